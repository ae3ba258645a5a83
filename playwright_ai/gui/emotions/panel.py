"""The emotion panel beside the page: the cast, the character at the caret, and their arc."""

from bisect import bisect_right
from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from playwright_ai.emotions.arcs import present_state
from playwright_ai.emotions.emotion import Emotion, parse_emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.timeline import Axis, Span
from playwright_ai.gui.emotions.arc import ArcChart
from playwright_ai.gui.emotions.card import MomentCard
from playwright_ai.gui.emotions.cast import CastList
from playwright_ai.gui.emotions.heat_map import HeatMap
from playwright_ai.gui.emotions.live import LiveStudy
from playwright_ai.gui.emotions.status import Status
from playwright_ai.gui.emotions.wheel import Wheel
from playwright_ai.gui.emotions.widgets import Choice, plain_label, row

_STEP_MS = 10  # between the steps of a redraw, in which keys are served
_CARET_MS = 60  # a held arrow key redraws nothing until it is let go
_WHEEL_HEIGHT, _ARC_HEIGHT = 176, 330
_ACT, _SCENE = "this act", "this scene"


class EmotionPanel(QWidget):
    widened = Signal(object)  # asks for the wide view, zoomed to a `Division` or a `Span`; `None` keeps its zoom

    def __init__(self, live: LiveStudy) -> None:
        super().__init__()
        self.character = ""
        self.tracker, self.marks = live.tracker, live.marks
        self._live, self._editor, self._study = live, live.window.editor, live.study
        self._caret_line = 0
        self._span: Span | None = None  # the part of the script that the arc shows, unless it is the whole
        self._steps: list[Callable[[], None]] = []  # what is left of a redraw

        self.status, self.card, self.cast = Status(live, self), MomentCard(live), CastList(self.marks)
        self.wheel, self.arc, self.heat_map = Wheel(), ArcChart(wide=False), HeatMap()
        self.correction = self.card.correction
        self.next_emotion = Choice("Should feel next", "anything", list(Emotion))
        self.second = Choice("Compare with", "nobody")
        self.zoom = Choice("Show", "whole script", [_ACT, _SCENE])
        self.wide = QPushButton("Open wide", toolTip="With this character's peaks, turns, flat stretches and absences")
        self._arc_title, self._map_title, self._body = plain_label(), plain_label(), QWidget()
        self._lay_out()
        self._connect()
        self._follow_theme()

    @property
    def readings(self) -> list[Reading]:
        """With the writer's corrections."""
        return self._study.readings

    @property
    def reading(self) -> Reading | None:
        """The character's latest at the caret."""
        return self.card.reading

    def _lay_out(self) -> None:
        self.cast.setFixedHeight(_WHEEL_HEIGHT)
        self.wheel.setFixedSize(260, _WHEEL_HEIGHT)
        self.arc.setFixedHeight(_ARC_HEIGHT)
        self.next_emotion.setToolTip("Suggested cues and sentences for this character start from it")
        self.card.form.addRow("Should feel next", self.next_emotion)
        self.card.form.addRow("Compare with", row((self.second, 1), (self.zoom, 1)))
        body = QVBoxLayout(self._body)
        body.setContentsMargins(0, 0, 0, 0)
        body.addLayout(row((self.cast, 1), (self.wheel, 0)))
        body.addWidget(self.card)
        body.addLayout(row((self._arc_title, 1), (self.wide, 0)))
        for widget in (self.arc, self._map_title, self.heat_map):
            body.addWidget(widget)
        column = QVBoxLayout(self)
        column.addWidget(self.status)
        column.addWidget(self._body)
        column.addStretch()

    def _connect(self) -> None:
        self._caret_rest = QTimer(self, singleShot=True, interval=_CARET_MS)
        self._caret_rest.timeout.connect(self._follow_caret)
        self._next_step = QTimer(self, singleShot=True, interval=_STEP_MS)
        self._next_step.timeout.connect(self._take_step)
        self._editor.cursorPositionChanged.connect(self._caret_rest.start)
        self._editor.themeChanged.connect(self._follow_theme)
        self._live.changed.connect(self._show_gradually)
        self.card.aboutToAct.connect(self._show_at_once)
        self.cast.picked.connect(self._show_character)
        self.next_emotion.activated.connect(self._set_next)
        self.second.activated.connect(self._show_arcs)
        self.zoom.activated.connect(self._show_arcs)
        self.wide.clicked.connect(lambda: self.widened.emit(None))
        self.arc.zoomed.connect(self.widened)
        self.arc.chosen.connect(self._go_to)
        self.heat_map.chosen.connect(self._go_to)

    # Following the script

    def showEvent(self, event: QShowEvent) -> None:
        self._show_gradually()

    def _follow_theme(self) -> None:
        for chart in (self.wheel, self.arc, self.heat_map):
            chart.set_theme(self._editor.theme)
        self._show_gradually()

    def _follow_caret(self) -> None:
        if self.isVisible() and self.tracker.current and self._editor.current_line() != self._caret_line:
            name = self._character_at_caret()
            if name == self.character and self._span == self._span_at_caret():
                self._show_present()
            else:
                self._show_character(name)

    def _character_at_caret(self) -> str:
        self._caret_line = self._editor.current_line()
        return self._study.person_at(self._caret_line, self.character)

    def _span_at_caret(self) -> Span | None:
        timeline, line = self._study.timeline, self._editor.current_line()
        if self.zoom.value == _SCENE:
            return timeline.scene_span(int(timeline.scenes_at(timeline.position(line))))
        return next((each.span for each in timeline.around(line) if each.depth), None) if self.zoom.value else None

    # Showing

    def _show_gradually(self) -> None:
        """At ten times a feature's length, the three steps together would hold up a key."""
        self._steps = [self._show_cast, self._show_chosen, self._show_map] if self.isVisible() else []
        self._take_step()

    def _take_step(self) -> None:
        if self._steps:
            self._steps.pop(0)()
            self._next_step.start()

    def _show_at_once(self) -> None:
        self._show_cast()
        self._show_chosen()

    def _show_cast(self) -> None:
        self._study = study = self._live.study
        self._body.setVisible(bool(study.moments))
        self.cast.show_cast(study)
        self.second.offer(self.cast.names)
        self.zoom.offer([_ACT] * any(each.depth for each in study.timeline.divisions) + [_SCENE])

    def _show_chosen(self) -> None:
        stays = self._editor.current_line() == self._caret_line and self.character in self._study.arcs
        self._show_character(self.character if stays else self._character_at_caret())

    def _show_map(self) -> None:
        self.heat_map.show_cast(Axis.of(self._study.timeline), list(self._study.arcs.values()))
        self.heat_map.show_caret(self._editor.current_line())
        self._map_title.setText(f"What each mostly feels, by {self._study.timeline.unit}")

    def _show_character(self, name: str) -> None:
        self.character = name
        self.cast.highlight(name)
        self.next_emotion.select(self.marks.next_emotion(name))
        self._show_arcs()
        self._show_present()

    def _show_arcs(self) -> None:
        self._span = self._span_at_caret()
        picture = self._study.picture(self.character, self.second.value, self._span)
        self.arc.show_picture(picture)
        self.arc.show_caret(self._editor.current_line())
        self._arc_title.setText(picture.slightness or f"{picture.title}: {picture.scope}")

    def _show_present(self) -> None:
        line, arc = self._editor.current_line(), self._study.arc(self.character)
        self.card.show_moment(arc, line)
        count = bisect_right(arc.readings, self.reading.line, key=lambda each: each.line) if self.reading else 0
        self.wheel.show_state(present_state(arc.readings[:count], self._study.timeline))
        self.arc.show_caret(line)
        self.heat_map.show_caret(line)

    # The writer's choices

    def _set_next(self) -> None:
        self.marks.set_next(self.character, parse_emotion(self.next_emotion.value))

    def _go_to(self, reading: Reading) -> None:
        self._live.go_to(reading.line)
        self._caret_line, name = self._editor.current_line(), self._study.people.get(reading.character, "")
        if name == self.second.value:  # the comparison stays, the other way round
            self.second.select(self.character)
        self._show_character(name)
