"""The emotion panel: the cast, the character at the caret, and the whole script."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from playwright_ai.emotions.arcs import Timeline, by_character, present_state
from playwright_ai.emotions.emotion import Emotion, parse_emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.emotions.arc import ArcChart
from playwright_ai.gui.emotions.cast import CastList
from playwright_ai.gui.emotions.heat_map import HeatMap
from playwright_ai.gui.emotions.marks import ALIASES, CORRECTION, Marks
from playwright_ai.gui.emotions.status import status_of
from playwright_ai.gui.emotions.tracker import Tracker
from playwright_ai.gui.emotions.wheel import Wheel
from playwright_ai.gui.pages.marks import PageMarks
from playwright_ai.gui.suggest.service import ModelService

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_STEP_MS = 10  # between the steps of a redraw, in which keys are served
_CARET_MS = 60  # a held arrow key redraws nothing until it is let go
_WHEEL_HEIGHT, _ARC_HEIGHT = 176, 300


class Choice(QComboBox):
    """Its first entry stands for `None`."""

    def __init__(self, name: str, first: str, values: Sequence[str] = ()) -> None:
        super().__init__(minimumContentsLength=7)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems([first, *values])

    @property
    def value(self) -> str | None:
        return self.currentText() if self.currentIndex() > 0 else None

    def select(self, value: str | None) -> None:
        self.setCurrentIndex(next((row for row in range(1, self.count()) if self.itemText(row) == value), 0))

    def offer(self, values: list[str]) -> None:
        if values != [self.itemText(row) for row in range(1, self.count())]:
            first, chosen = self.itemText(0), self.value
            self.clear()
            self.addItems([first, *values])
            self.select(chosen)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not correct a reading


def _label(*, wraps: bool = False) -> QLabel:
    label = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wraps)
    label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # long names don't widen the dock
    return label


def _row(*parts: tuple[QWidget, int]) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget, stretch in parts:
        row.addWidget(widget, stretch)
    return row


class EmotionPanel(QWidget):
    def __init__(self, window: "MainWindow", pages: PageMarks, service: ModelService) -> None:
        super().__init__()
        self.character = ""
        self.reading: Reading | None = None  # the character's latest at the caret
        self.readings: list[Reading] = []  # with the writer's corrections
        self._window, self._editor, self._pages = window, window.editor, pages
        self._cast: dict[str, list[Reading]] = {}
        self._timeline = Timeline()
        self._caret_line = 0
        self._steps: list[Callable[[], None]] = []  # what is left of a redraw
        self.marks = Marks(window.session)
        self.tracker = Tracker(self._editor, service, self)

        self.status, self.quote, self._map_title = _label(wraps=True), _label(), _label()
        self.retry = QPushButton("Try again")
        self.cast, self.wheel, self.arc, self.heat_map = CastList(self.marks), Wheel(), ArcChart(), HeatMap()
        self.correction = Choice("This line reads as", "", list(Emotion))
        self.next_emotion = Choice("Should feel next", "anything", list(Emotion))
        self.second = Choice("Compare with", "nobody")
        self.unit = Choice("Along the script", "by scene", ["by page"])
        self._body = QWidget()
        self._lay_out()
        self._connect(service)
        self._follow_theme()

    def _lay_out(self) -> None:
        self.cast.setFixedHeight(_WHEEL_HEIGHT)
        self.wheel.setFixedSize(260, _WHEEL_HEIGHT)
        self.arc.setFixedHeight(_ARC_HEIGHT)
        self.next_emotion.setToolTip("Suggested cues and sentences for this character start from it")
        form = QFormLayout()
        form.addRow(self.quote)
        form.addRow("This line reads as", self.correction)
        form.addRow("Should feel next", self.next_emotion)
        form.addRow("Compare with", _row((self.second, 3), (self.unit, 2)))
        body = QVBoxLayout(self._body)
        body.setContentsMargins(0, 0, 0, 0)
        body.addLayout(_row((self.cast, 1), (self.wheel, 0)))
        body.addLayout(form)
        for widget in (self.arc, self._map_title, self.heat_map):
            body.addWidget(widget)
        column = QVBoxLayout(self)
        column.addLayout(_row((self.status, 1), (self.retry, 0)))
        column.addWidget(self._body)
        column.addStretch()

    def _connect(self, service: ModelService) -> None:
        session = self._window.session
        self._caret_rest = QTimer(self, singleShot=True, interval=_CARET_MS)
        self._caret_rest.timeout.connect(self._follow_caret)
        self._next_step = QTimer(self, singleShot=True, interval=_STEP_MS)
        self._next_step.timeout.connect(self._take_step)
        self._editor.cursorPositionChanged.connect(self._caret_rest.start)
        self._editor.themeChanged.connect(self._follow_theme)
        self.tracker.changed.connect(self._show_gradually)
        service.downloadNeeded.connect(self._show_status)
        session.opened.connect(self._open)
        session.rangesChanged.connect(self._follow_marks)
        session.settingChanged.connect(self._follow_marks)
        self.retry.clicked.connect(self.tracker.retry)
        self.cast.picked.connect(self._show_character)
        self.correction.activated.connect(self._correct)
        self.next_emotion.activated.connect(self._set_next)
        self.second.activated.connect(self._show_arcs)
        self.unit.activated.connect(self._show_all)
        self.arc.chosen.connect(self._go_to)
        self.heat_map.chosen.connect(self._go_to)

    # Following the script

    def _open(self) -> None:
        self._caret_line = 0
        if self.isVisible():
            self.tracker.retry()

    def _follow_theme(self) -> None:
        for chart in (self.wheel, self.arc, self.heat_map):
            chart.set_theme(self._editor.theme)
        self._show_all()

    def _follow_marks(self, key: str) -> None:
        if key in (CORRECTION, ALIASES, "layout", "paper") and self.isVisible():
            self._show_all()

    def _follow_caret(self) -> None:
        if self.isVisible() and self.tracker.current and self._editor.current_line() != self._caret_line:
            name = self._character_at_caret()
            if name == self.character:
                self._show_present()
            else:
                self._show_character(name)

    def _character_at_caret(self) -> str:
        """Whoever speaks or acts there, or last did."""
        self._caret_line, moments = self._editor.current_line(), self.tracker.moments
        if not moments:
            return ""
        latest = moments[max(bisect_right(moments, self._caret_line, key=lambda each: each.first_line) - 1, 0)]
        present = [self.marks.person(each.character) for each in moments if each.first_line == latest.first_line]
        return self.character if self.character in present else present[0]

    # Showing

    def _show_all(self) -> None:
        if self.tracker.current:
            self._show_cast()
            self._show_chosen()
            self._show_map()

    def _show_gradually(self) -> None:
        """At ten times a feature's length, the three steps together would hold up a key."""
        self._steps = [self._show_cast, self._show_chosen, self._show_map]
        self._take_step()

    def _take_step(self) -> None:
        if self._steps and self.tracker.current:
            if self._pages.pagination.done:
                self._steps.pop(0)()
            self._next_step.start()

    def _show_cast(self) -> None:
        self.readings = self.marks.corrected(self.tracker.readings)
        self._cast = by_character(self.readings, self.marks.aliases)
        self._timeline = Timeline.choose(self._pages.pagination, by_page=bool(self.unit.value))
        self._show_status()
        self._body.setVisible(bool(self.tracker.moments))
        self.cast.show_cast(self.tracker.moments)
        self.second.offer(self.cast.names)

    def _show_chosen(self) -> None:
        stays = self._editor.current_line() == self._caret_line and self.character in self.cast.names
        self._show_character(self.character if stays else self._character_at_caret())

    def _show_map(self) -> None:
        self.heat_map.show_cast(self._timeline, self._cast)
        self.heat_map.show_caret(self._editor.current_line())
        self._map_title.setText(f"What each mostly feels, by {self._timeline.unit}")

    def _show_status(self) -> None:
        self.status.setText(status_of(self.tracker, self._editor.current_line()))
        self.status.setVisible(bool(self.status.text()))
        self.retry.setVisible(bool(self.tracker.failure))

    def _show_character(self, name: str) -> None:
        self.character = name
        self.cast.highlight(name)
        self.next_emotion.select(self.marks.next_emotion(name))
        self._show_arcs()
        self._show_present()

    def _show_arcs(self) -> None:
        second = self.second.value if self.second.value != self.character else None
        self.arc.show_arcs(self._timeline, self._cast.get(self.character, []), self._cast.get(second or "", []))

    def _show_present(self) -> None:
        line, own = self._editor.current_line(), self._cast.get(self.character, [])
        so_far = own[: bisect_right(own, line, key=lambda reading: reading.first_line)] or own[:1]
        self.reading = reading = so_far[-1] if so_far else None
        self.wheel.show_state(present_state(so_far, self._timeline))
        self.arc.show_caret(line)
        self.heat_map.show_caret(line)
        quote = f"{self.character}: {reading.excerpt(200)}" if reading else self.character
        self.quote.setText(self.fontMetrics().elidedText(quote, Qt.TextElideMode.ElideRight, self.width() - 24))
        self.correction.setEnabled(reading is not None)
        self.correction.setItemText(0, _models_view(reading))
        self.correction.select(reading.emotion if reading and reading.corrected else None)

    # The writer's choices

    def _correct(self) -> None:
        emotion = parse_emotion(self.correction.value)
        self.tracker.catch_up()
        self._show_all()  # `self.reading` must be of the text as it is now
        if self.reading:
            self.marks.correct(self.reading, emotion, self.tracker.readings)

    def _set_next(self) -> None:
        self.marks.set_next(self.character, parse_emotion(self.next_emotion.value))

    def _go_to(self, reading: Reading) -> None:
        self._window.show_page()
        self._editor.go_to_line(min(reading.line, self._editor.script.line_count))
        self._caret_line = self._editor.current_line()
        self._show_character(reading.character)


def _models_view(reading: Reading | None) -> str:
    if reading is None:
        return "not read yet"
    return "whatever the model reads" if reading.corrected else f"{reading.label}, {reading.confidence:.0%}"
