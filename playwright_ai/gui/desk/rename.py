"""Renaming a character, with every change shown first."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QLabel, QLineEdit, QTreeView

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.desk.dialog import Dialog
from playwright_ai.gui.desk.rename_changes import Changes
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.script.outline import cast, speaker_name, speech_at
from playwright_ai.script.renaming import Mention, mentions, renaming


class RenameDialog(Dialog):
    def __init__(self, editor: ScriptEditor, renamed: Callable[[str, str], None]) -> None:
        self._renamed = renamed
        self._editor, self._script, self._cast = editor, editor.script, cast(editor.script)
        if not self._cast:
            raise PlaywrightError("Nobody speaks in this script yet, so there is nobody to rename.")
        super().__init__(editor.window(), "Rename character", "Rename")
        self.background = Background(self)
        self.changes = Changes(self._script, self)
        self.old, self.new = QComboBox(), QLineEdit()
        self.old.addItems(list(self._cast))
        if speech := speech_at(self._script, editor.current_line()):
            self.old.setCurrentText(speech.speaker)
        self.preview = QTreeView(accessibleName="Changes", rootIsDecorated=False, uniformRowHeights=True)
        self.preview.setModel(self.changes)
        self.preview.setColumnWidth(0, 84)
        self.preview.setColumnWidth(1, 310)
        self._summary = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        form = QFormLayout()
        form.addRow("&Character", self.old)
        form.addRow("&New name", self.new)
        self.body.addLayout(form)
        self.body.addWidget(self.preview)
        self.body.addWidget(self._summary)
        self.resize(760, 520)
        self.old.currentIndexChanged.connect(self._list)
        self.new.textChanged.connect(self._show_changes)
        self.accepted.connect(self._rename)
        editor.edited.connect(self.reject)  # a linked file can change the text under the preview
        editor.loaded.connect(self.reject)  # and macOS can open another file
        self._list()
        self.start_at(self.new)

    def _list(self) -> None:
        self._show_mentions([])
        self._summary.setText("Looking…")
        self.background.restart(partial(mentions, self._script, self.old.currentText()), self._show_mentions)

    def _show_mentions(self, found: list[Mention]) -> None:
        self.changes.set_mentions(found)
        self._show_changes()

    def _show_changes(self) -> None:
        name = self.new.text().strip()
        self.changes.set_name(name)
        self.confirm.setEnabled(bool(name))
        summary = f"{self.changes.rowCount():,} found. Untick any that should stay."
        if speaker_name(name) in self._cast and speaker_name(name) != self.old.currentText():
            summary += f" {speaker_name(name)} is already in the cast: the two will become one."
        self._summary.setText(summary)

    def _rename(self) -> None:
        self.background.finish()
        self._editor.edited.disconnect(self.reject)
        chosen, name = self.changes.ticked, self.new.text()
        done = partial(self._renamed, self.old.currentText(), speaker_name(name))
        self._editor.sweeps.edit(lambda script: renaming(script, chosen, name), done)
