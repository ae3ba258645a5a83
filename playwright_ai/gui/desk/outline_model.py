"""The script's sections and scenes, for both the outline and the index cards."""

import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, Qt, QTimer, Signal

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.desk.survey import Survey, find_casts, find_lengths
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.pages.tables import Eighths
from playwright_ai.script import Script, scene_edits
from playwright_ai.script.scene_edits import Entry
from playwright_ai.script.scene_filter import Facet, Filter, matching
from playwright_ai.script.tags import Tags

Index = QModelIndex | QPersistentModelIndex

_PAUSE_MS = 400
_REST_MS = 2500  # a survey slows the keys that meet it, so typing inside a scene starts one only after this long
_ROOT = QModelIndex()


class OutlineModel(QAbstractListModel):
    """It catches up with the text at a pause in the typing, and before it is used to change the text.

    A `row` is an index in `entries`, whatever the filter. Qt's indexes count only the rows that are `shown`.
    """

    refreshed = Signal()
    shownChanged = Signal()  # which rows are shown, or what is known of them

    def __init__(self, editor: ScriptEditor, options: Callable[[], Options]) -> None:
        super().__init__(editor)
        self.editor, self._options = editor, options
        self.entries: list[Entry] = []
        self.shown: list[int] = []
        self.filter: Filter = {}
        self.searching = False  # for the scenes of the filter's character
        self._shape: list[tuple[int, bool]] = []  # on which the views' layout depends
        self._script: weakref.ref[Script] | None = None  # weak, or a long text would be held twice
        self._casts = Survey(self, find_casts, self._show_findings)
        self._lengths = Survey(self, find_lengths, self._show_findings)
        self._eighths: list[int | None] = []
        self._measuring = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.refresh)
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self.survey)
        editor.edited.connect(self._wait)
        editor.loaded.connect(self._start_afresh)
        self.refresh()

    @property
    def is_current(self) -> bool:
        return self._script is not None and self._script() == self.editor.script

    def refresh(self) -> None:
        if self.is_current:
            return
        self._script = weakref.ref(script := self.editor.script)
        former, self.entries = self.entries, scene_edits.outline(script, scene_numbers(script))
        if [entry[1:] for entry in former] != [entry[1:] for entry in self.entries]:  # more than the lines
            self._show()
            self.survey()
        self.refreshed.emit()

    # What is shown

    def set_filter(self, wanted: Filter) -> None:
        self.refresh()
        self.filter = wanted
        self._show()
        self.survey()
        self.refreshed.emit()

    def set_measuring(self, on: bool) -> None:
        """Lengths are kept up only while something shows them."""
        self._measuring = on
        self.survey()

    def survey(self) -> None:
        for survey, wanted in ((self._casts, Facet.CHARACTER in self.filter), (self._lengths, self._measuring)):
            if wanted:
                self.refresh()
                survey.ask(self.editor.script, self._options(), self.entries)

    def length_of(self, row: int) -> str:
        """A section's is that of everything under it. It is empty until it has been measured."""
        parts = [self._eighths[each] for each in scene_edits.extent(self.entries, row)]
        eighths = sum(filter(None, parts))
        return f"{Eighths(eighths)} page{'s' * (eighths > 8)}" if eighths else ""

    def _wait(self) -> None:
        self._pause.start()
        self._rest.start()

    def _start_afresh(self) -> None:
        self._casts.forget()
        self._lengths.forget()
        self.filter, self.entries, self._script = {}, [], None
        self._show()
        self.editor.after_paint_if_long(self.refresh)

    def _show_findings(self) -> None:
        if self._show():
            self.refreshed.emit()

    def _show(self) -> bool:
        """Whether the views had to be laid out again, which loses their place."""
        entries, casts = self.entries, self._casts.of(self.entries)
        self._eighths = self._lengths.of(entries)
        self.searching = Facet.CHARACTER in self.filter and bool(casts) and all(each is None for each in casts)
        shown = matching(entries, self.filter, casts)
        shape = [(row, has_details(entries[row])) for row in shown]
        if reshaped := shape != self._shape:
            self.beginResetModel()
            self.shown, self._shape = shown, shape
            self.endResetModel()
        self.shownChanged.emit()
        return reshaped

    # Finding a row

    def row_at(self, line: int) -> int:
        """-1 before the first entry."""
        return bisect_right(self.entries, line, key=lambda entry: entry.line) - 1

    def row_of(self, index: Index) -> int:
        return self.shown[index.row()] if index.isValid() else -1

    def index_of(self, row: int) -> QModelIndex:
        """Not valid if the filter hides it."""
        place = bisect_left(self.shown, row)
        return self.index(place) if self.shown[place : place + 1] == [row] else QModelIndex()

    def go_to(self, row: int) -> None:
        self.refresh()
        if 0 <= row < len(self.entries):
            self.editor.go_to_line(self.entries[row].line)

    # Changing the text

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
        """Past the neighbouring entry that is shown; a section goes past the neighbouring section of its rank."""
        self.refresh()
        entries, own, depth = self.entries, scene_edits.extent(self.entries, row), self.entries[row].depth
        earlier, later = [each for each in self.shown if each < row], [each for each in self.shown if each >= own.stop]
        if step > 0 and later:
            peer = entries[later[0]].depth == depth
            self.move(row, scene_edits.extent(entries, later[0]).stop if peer else later[0] + 1)
        elif step < 0 and earlier:
            peers = (each for each in reversed(earlier) if not depth or 0 < entries[each].depth <= depth)
            self.move(row, next(peers, earlier[0]))

    def set_synopsis(self, row: int, synopsis: str) -> None:
        self.refresh()
        self.editor.apply_all(scene_edits.set_synopsis(self.editor.script, self.entries, row, synopsis))
        self.refresh()

    def set_tags(self, row: int, tags: Tags) -> None:
        self.refresh()
        try:
            self.editor.apply_all(scene_edits.set_tags(self.editor.script, self.entries[row], tags))
        except PlaywrightError as error:
            self.editor.refused.emit(str(error))
        self.refresh()

    # For Qt

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[row := self.row_of(index)]
        if role == Qt.ItemDataRole.DisplayRole:
            return entry.text
        if role == Qt.ItemDataRole.AccessibleTextRole:
            length = self.length_of(row) if self._measuring else ""
            parts = (entry.text, length, entry.tags.colour, *entry.tags.storylines, entry.synopsis)
            return f"{'Section' if entry.depth else f'Scene {entry.number}'}: {'. '.join(filter(None, parts))}"
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsDragEnabled


def has_details(entry: Entry) -> bool:
    """They take a second line in the outline."""
    return bool(entry.synopsis or entry.tags.storylines)
