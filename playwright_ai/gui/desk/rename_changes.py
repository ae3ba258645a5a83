"""The list of what a rename will change. A lead has thousands of rows, so only those in view are worded."""

from itertools import compress
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt

from playwright_ai.gui.desk.outline_model import Index
from playwright_ai.script import Script
from playwright_ai.script.renaming import Mention, new_spellings

_HEADINGS = ("Line", "Now", "After")
_LINE, _NOW, _AFTER = range(3)
_CONTEXT = 20  # characters on each side of a name
_ROOT = QModelIndex()
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemNeverHasChildren
_TICKABLE = _PLAIN | Qt.ItemFlag.ItemIsUserCheckable


class Changes(QAbstractTableModel):
    def __init__(self, script: Script, parent: QObject) -> None:
        super().__init__(parent)
        self._script, self._name = script, ""
        self._mentions: list[Mention] = []
        self._ticks: list[bool] = []

    @property
    def ticked(self) -> list[Mention]:
        return list(compress(self._mentions, self._ticks))

    def set_mentions(self, found: list[Mention]) -> None:
        self.beginResetModel()
        self._mentions, self._ticks = found, [each.certain for each in found]
        self.endResetModel()

    def set_name(self, name: str) -> None:
        self._name = name
        if self._mentions:
            self.dataChanged.emit(self.index(0, _AFTER), self.index(len(self._mentions) - 1, _AFTER))

    def _words(self, mention: Mention, column: int) -> str:
        if column == _LINE:
            return str(mention.line)
        if column == _NOW:
            return self._around(mention, self._script.text[mention.start : mention.end])
        return self._around(mention, new_spellings(self._script, [mention], self._name)[0].text) if self._name else ""

    def _around(self, mention: Mention, name: str) -> str:
        text = self._script.text
        before = text[max(mention.start - _CONTEXT, 0) : mention.start].rpartition("\n")[2]
        after = text[mention.end : mention.end + _CONTEXT].partition("\n")[0]
        before = "…" + before.split(" ", 1)[-1] if len(before) == _CONTEXT else before
        after = after.rsplit(" ", 1)[0] + "…" if len(after) == _CONTEXT else after
        return before + name + after

    # For Qt

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._mentions)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return _HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _TICKABLE if index.column() == _LINE else _PLAIN

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role == Qt.ItemDataRole.DisplayRole:
            return self._words(self._mentions[index.row()], index.column())
        if role == Qt.ItemDataRole.CheckStateRole and index.column() == _LINE:
            return Qt.CheckState.Checked if self._ticks[index.row()] else Qt.CheckState.Unchecked
        return None

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if role != Qt.ItemDataRole.CheckStateRole:
            return False
        self._ticks[index.row()] = Qt.CheckState(value) is Qt.CheckState.Checked
        self.dataChanged.emit(index, index)
        return True
