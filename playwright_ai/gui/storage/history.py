"""A script's versions, each beside the present text, scene by scene."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from playwright_ai.gui.background import Background
from playwright_ai.gui.storage.prompts import when
from playwright_ai.gui.storage.side_by_side import Columns
from playwright_ai.gui.storage.widgets import LibraryDialog, Table, row_of
from playwright_ai.library import Draft, Reason
from playwright_ai.library.comparison import SceneChange, scene_changes
from playwright_ai.production.tracking import compared
from playwright_ai.script import Script

if TYPE_CHECKING:
    from playwright_ai.gui.storage.commands import Commands
    from playwright_ai.gui.window import MainWindow

T = TypeVar("T")


class HistoryDialog(LibraryDialog):
    def __init__(self, window: "MainWindow", commands: "Commands", script_id: int, version_id: int | None) -> None:
        super().__init__(window, f"History of {window.session.title}")
        self._window, self._session, self._commands, self._script_id = window, window.session, commands, script_id
        self._draft, self._chosen = Draft(""), False  # the version on show, if there is one
        self.background = Background(self)
        self.versions = Table("Version", "Saved")
        self.scenes = Table("Scenes that differ", "")
        self._columns = Columns(window.editor.theme, "", "Now")
        self.view = self._columns.view

        self.name_button = self.button("Save a &named version…", self._name)
        self.copy_button = self.button("Open as a &copy", self._open_copy)
        self.pdf_button = self.button("&PDF with revision marks…", self._export_revisions)
        self.scene_button = self.button("Restore this &scene", self._restore_scene)
        self.restore_button = self.button("&Restore this version", self._restore_version)
        self._lay_out()

        self.versions.itemSelectionChanged.connect(lambda: self.attempt(self._choose_version))
        self.scenes.itemSelectionChanged.connect(self._show_scene)
        # A linked file or another window can change the text even while this is open.
        window.editor.edited.connect(self._compare)
        self.attempt(lambda: self._list(version_id))
        self.versions.setFocus()

    def _lay_out(self) -> None:
        lists = QVBoxLayout(spacing=12)
        for table in (self.versions, self.scenes):
            table.setFixedWidth(340)
            lists.addWidget(table)
        grid = QGridLayout(self, horizontalSpacing=14, verticalSpacing=10)
        grid.setContentsMargins(18, 16, 18, 16)
        grid.addLayout(lists, 0, 0)
        grid.addWidget(self._columns, 0, 1)
        grid.addWidget(self.message, 1, 0, 1, 2)
        close = self.button("Close", self.reject)
        buttons = (self.name_button, self.copy_button, self.pdf_button, None, self.scene_button, self.restore_button)
        grid.addLayout(row_of(*buttons, close), 2, 0, 1, 2)
        self.resize(self._window.size() * 0.94)

    def _list(self, version_id: int | None) -> None:
        versions = self._session.call(lambda: self._session.library.versions(self._script_id))
        row = next((row for row, version in enumerate(versions) if version.id == version_id), 0)
        self.versions.fill([(version, [version.label, when(version.created)]) for version in versions], row)

    def _choose_version(self) -> None:
        version, self._chosen = self.versions.value, False
        try:
            if version:
                self._draft = self._session.call(lambda: self._session.library.version(self._script_id, version.id))
                self._chosen = True
                self._columns.left.setText(f"{version.label}  ·  {when(version.created)}")
        finally:  # a version that can't be read must not leave the one before on show
            self._compare()

    def _compare(self) -> None:
        present = self._window.editor.script
        for button in (self.copy_button, self.pdf_button):
            button.setEnabled(self._chosen)
        self.restore_button.setEnabled(self._chosen and self._draft.text != present.text)
        self.background.cancel()
        self._list_scenes([])  # none of the old ones may be restored meanwhile
        if self._chosen:
            self.view.explain("Comparing…")
            self.background.start(partial(_beside, scene_changes, self._draft.text, present), self._list_scenes)

    def _list_scenes(self, changes: list[SceneChange]) -> None:
        self.scenes.fill([(change, [change.heading, change.fate]) for change in changes])

    def _show_scene(self) -> None:
        change = self.scenes.value
        self.scene_button.setEnabled(bool(change and change.restorable))
        if change:
            self.view.compare(change.old.text, change.new.text)
        elif self._chosen:
            self.view.explain("This version has the same words as the present text.")
        else:
            self.view.explain("Versions are kept as you write, and whenever you name one.")

    def _name(self) -> None:
        self._commands.name_version()
        self._list(None)

    def _restore_scene(self) -> None:
        change, version = self.scenes.value, self.versions.value
        restored = change.restoration(self._draft, self._window.editor.script.text)
        self._commands.keep_version(self._script_id, Reason.REPLACED)
        self._session.live.replace(change.new.start, change.new.end, restored)
        heading = change.new.start + restored.text.index(change.old.text)
        self._window.editor.go_to_line(self._window.editor.script.line_at(heading))
        self._list(version.id)
        self.say(f"Restored {change.heading}. Undo in the editor takes it back.")

    def _restore_version(self) -> None:
        window, session, script_id, version = self._window, self._session, self._script_id, self._draft
        notice = f"Restored “{self.versions.value.label}”. Undo takes it back."

        def restored(script: Script) -> Draft:
            present = Draft.of(script)
            session.call(lambda: session.library.keep_version(script_id, Reason.REPLACED, "", present))
            return present.restored(version)

        session.live.sweep(restored, lambda: window.notify(notice))
        self.accept()

    def _open_copy(self) -> None:
        session, title = self._session, f"{self._session.title} ({self.versions.value.label})"
        settings = session.call(lambda: session.library.load(self._script_id)).settings
        session.open_copy(self._draft, title, settings)
        self.accept()

    def _export_revisions(self) -> None:
        work = partial(_beside, compared, self._draft.text, self._window.editor.script)
        self.pdf_button.setEnabled(False)
        self.background.start(work, self._preview_revisions)

    def _preview_revisions(self, starred: Script) -> None:
        self.pdf_button.setEnabled(True)
        self._commands.preview_changes(starred)


def _beside(compare: Callable[[Script, Script], T], earlier: str, present: Script) -> T:
    return compare(Draft(earlier).beside(present), present)
