"""The find and replace bar."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import reduce
from itertools import chain, islice

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QTextCharFormat
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QHBoxLayout, QLabel, QLineEdit, QPushButton, QWidget

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.editor.styles import Decoration
from playwright_ai.gui.editor.typist import ENTER_KEYS
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.script import Edit, ElementType, Script
from playwright_ai.script.keys import SHORTCUTS, element_name
from playwright_ai.script.outline import cast
from playwright_ai.script.search import Query

_MOST_COUNTED = 999
_PAUSE_MS = 200


class FindBar(QWidget):
    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(accessibleName="Find and replace")
        self._editor = editor
        self._query = Query("")
        self.text = QLineEdit(placeholderText="Find", accessibleName="Find")
        self.new_text = QLineEdit(placeholderText="Replace with", accessibleName="Replace with")
        self.match_case, self.whole_words = QCheckBox("Match case"), QCheckBox("Whole words")
        self.kind = QComboBox(accessibleName="Type of element")
        self.speaker = QComboBox(accessibleName="Character", minimumContentsLength=10)
        self.speaker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.result = QLabel(accessibleName="Matches")
        self.kind.addItem("Any element")
        for kind in (*(each for each in SHORTCUTS if isinstance(each, ElementType)), ElementType.SYNOPSIS):
            self.kind.addItem(element_name(kind), kind.value)
        self._replacing = [self.new_text, _button("Replace", self.replace), _button("Replace all", self.replace_all)]
        self._lay_out()
        self.hide()

        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._count)
        for signal in (self.text.textChanged, self.match_case.toggled, self.whole_words.toggled):
            signal.connect(self._ask)
        for box in (self.kind, self.speaker):
            box.currentIndexChanged.connect(self._ask)
        editor.decorators.append(self._highlights)
        editor.edited.connect(lambda: self.isVisible() and self._pause.start())
        editor.loaded.connect(self.hide)
        editor.key_handlers.append(self._close_on_escape)

    def _lay_out(self) -> None:
        grid, limits = QGridLayout(self), QHBoxLayout()
        grid.setContentsMargins(12, 8, 12, 8)
        grid.setColumnStretch(0, 1)
        finding = [self.text, _button("Previous", self.find_previous), _button("Next", self.find_next)]
        for row, widgets in enumerate(([*finding, _button("Done", self.dismiss)], self._replacing)):
            for column, widget in enumerate(widgets):
                grid.addWidget(widget, row, column)
        for widget in (self.kind, self.speaker, self.match_case, self.whole_words):
            limits.addWidget(widget)
        limits.addStretch()
        limits.addWidget(self.result)
        grid.addLayout(limits, 2, 0, 1, 4)
        self.setTabOrder(self.text, self.new_text)

    def open(self, replacing: bool = False) -> None:
        start, end = self._editor.selection()
        chosen, selected = self.speaker.currentData(), self._editor.script.text[start:end]
        self.speaker.clear()
        self.speaker.addItem("Any character")
        for name in cast(self._editor.script):
            self.speaker.addItem(name, name)
        self.speaker.setCurrentIndex(max(self.speaker.findData(chosen), 0))
        if selected and "\n" not in selected:
            self.text.setText(selected)
        for widget in self._replacing:
            widget.setVisible(replacing)
        self.show()
        self._ask()
        self.text.setFocus()
        self.text.selectAll()

    def dismiss(self) -> None:
        self.hide()
        self._editor.restyle()
        self._editor.setFocus()

    def find_next(self) -> None:
        self._find_from(self._editor.selection()[1])

    def find_previous(self) -> None:
        script, start = self._editor.script, self._editor.selection()[0]
        last = deque(self._query.find(script, 0, start), maxlen=1) or deque(self._query.find(script, start), maxlen=1)
        self._select(last[0] if last else None)

    def replace(self) -> None:
        script, (start, end) = self._editor.script, self._editor.selection()
        if next(self._query.find(script, start), None) == (start, end):
            try:
                edits = self._query.replacing(script, [(start, end)], self.new_text.text())
            except PlaywrightError as error:
                self._editor.refused.emit(str(error))
                return
            self._editor.apply_all(edits, reduce(lambda place, edit: edit.map(place, after=True), edits, end))
        self.find_next()

    def replace_all(self) -> None:
        query, text = self._query, self.new_text.text()
        matches: list[tuple[int, int]] = []

        def plan(script: Script) -> list[Edit]:
            matches.extend(query.find(script))
            return query.replacing(script, matches, text)

        def report() -> None:
            self._pause.stop()
            self.result.setText(f"Replaced {len(matches):,}")

        self._editor.sweeps.edit(plan, report)

    def _ask(self) -> None:
        kind = self.kind.currentData()
        switches = self.match_case.isChecked(), self.whole_words.isChecked()
        self._query = Query(self.text.text(), *switches, kind and ElementType(kind), self.speaker.currentData())
        self._editor.restyle()
        if self.isVisible():
            self._find_from(self._editor.selection()[0])

    def _find_from(self, offset: int) -> None:
        script = self._editor.script
        self._select(next(chain(self._query.find(script, offset), self._query.find(script)), None))

    def _select(self, found: tuple[int, int] | None) -> None:
        if found:
            self._editor.select(*found)
        self._pause.start()

    def _count(self) -> None:
        if self._query.speaker:  # a name that was edited may have taken a speech in or out
            self._editor.restyle()
        found = list(islice(self._query.find(self._editor.script), _MOST_COUNTED + 1))
        total = f"{_MOST_COUNTED}+" if len(found) > _MOST_COUNTED else len(found)
        if (selection := self._editor.selection()) in found:
            self.result.setText(f"{found.index(selection) + 1} of {total}")
        else:
            self.result.setText(f"{total} found" if self._query.text else "")

    def _highlights(self, line: int) -> Iterator[Decoration]:
        if self.isVisible():
            script, look = self._editor.script, QTextCharFormat()
            look.setBackground(self._editor.theme.found)
            offset = script.offset_of(line)
            for start, end in self._query.find(script, offset, script.end_of(line)):
                yield start - offset, end - offset, look

    def _close_on_escape(self, event: QKeyEvent) -> bool:
        if closing := event.key() == Qt.Key.Key_Escape and self.isVisible():
            self.dismiss()
        return closing

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in ENTER_KEYS:
            event.setAccepted(self._close_on_escape(event))
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.find_previous()
        elif self.focusWidget() is self.new_text:
            self.replace()
        else:
            self.find_next()


def _button(text: str, slot: Callable[[], None]) -> QPushButton:
    button = QPushButton(text)
    button.clicked.connect(slot)
    return button
