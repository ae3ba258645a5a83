"""The script's sections and scenes, for both the outline and the index cards."""

import weakref
from bisect import bisect_right
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, QTimer, Signal

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.script import Script, scene_edits
from playwright_ai.script.scene_edits import Entry

Index = QModelIndex | QPersistentModelIndex

_PAUSE_MS = 400
_ROOT = QModelIndex()


class OutlineModel(QAbstractListModel):
    """It catches up with the text at a pause in the typing, and before it is used to change the text."""

    refreshed = Signal()

    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(editor)
        self.editor = editor
        self.entries: list[Entry] = []
        self._script: weakref.ref[Script] | None = None  # weak, or a long text would be held twice
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        editor.edited.connect(lambda: self._pause.start())
        editor.loaded.connect(self.refresh)
        self.refresh()

    @property
    def is_current(self) -> bool:
        return self._script is not None and self._script() == self.editor.script

    def refresh(self) -> None:
        if self.is_current:
            return
        self._script = weakref.ref(script := self.editor.script)
        entries = scene_edits.outline(script, scene_numbers(script))
        if [entry[1:] for entry in entries] == [entry[1:] for entry in self.entries]:  # only the lines have moved
            self.entries = entries
        else:
            self.beginResetModel()
            self.entries = entries
            self.endResetModel()
        self.refreshed.emit()

    def row_at(self, line: int) -> int:
        """-1 before the first entry."""
        return bisect_right(self.entries, line, key=lambda entry: entry.line) - 1

    def go_to(self, row: int) -> None:
        self.refresh()
        if 0 <= row < len(self.entries):
            self.editor.go_to_line(self.entries[row].line)

    def move(self, row: int, before: int) -> None:
        self.refresh()
        try:
            edits, offset = scene_edits.move(self.editor.script, self.entries, row, before)
        except PlaywrightError as error:
            self.editor.refused.emit(str(error))
            return
        self.editor.apply_all(edits)
        self.refresh()
        arrived = self.row_at(self.editor.script.line_at(offset) - 1) + 1
        self.go_to(arrived)

    def nudge(self, row: int, step: int) -> None:
        """Past the neighbouring entry; a section goes past the neighbouring section of its rank."""
        self.refresh()
        own, depth = scene_edits.extent(self.entries, row), self.entries[row].depth
        if step > 0 and own.stop < len(self.entries):
            peer = self.entries[own.stop].depth == depth
            self.move(row, scene_edits.extent(self.entries, own.stop).stop if peer else own.stop + 1)
        elif step < 0 and row:
            earlier = (each for each in range(row - 1, -1, -1) if not depth or 0 < self.entries[each].depth <= depth)
            self.move(row, next(earlier, 0))

    def set_synopsis(self, row: int, synopsis: str) -> None:
        self.refresh()
        self.editor.apply_all(scene_edits.set_synopsis(self.editor.script, self.entries, row, synopsis))
        self.refresh()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            return f"{'Section' if entry.depth else f'Scene {entry.number}'}: {entry.text}. {entry.synopsis}"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled
