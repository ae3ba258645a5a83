"""One moment: its words, how it reads, and a button for each feeling that it could have instead."""

from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFormLayout, QGridLayout, QLabel, QPushButton, QSizePolicy, QWidget

from playwright_ai.emotions.arcs import Arc
from playwright_ai.emotions.emotion import PLUTCHIK, Emotion, parse_emotion
from playwright_ai.emotions.moments import Moment
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.emotions.chart import rich_tip
from playwright_ai.gui.emotions.live import LiveStudy
from playwright_ai.gui.emotions.widgets import Choice, plain_label

_LONGEST = 400  # characters of a quotation; fewer than that ever fit
_QUOTE_LINES = 4  # of a quotation that wraps
_LONGEST_TIP = 1500


class MomentCard(QWidget):
    aboutToAct = Signal()  # before a click takes effect, so that the card's owner can bring its moment up to date

    def __init__(self, live: LiveStudy, *, wraps: bool = False) -> None:
        super().__init__()
        self.moment: Moment | Reading | None = None
        self.reading: Reading | None = None
        self._live, self._words = live, ""
        self.quote = plain_label(wraps=wraps)
        self.quote.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.correction = Choice("This line reads as", "", list(Emotion))
        self.correction.activated.connect(self._correct)
        self._chips = QWidget(styleSheet="QPushButton { padding: 3px 0; }")
        self._grid = QGridLayout(self._chips, spacing=2)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(QLabel("Ask for a suggestion with another feeling", objectName="aside"), 0, 0, 1, -1)
        self.cues = self._add_chips(1, "Cue", "Suggest a cue here with {}", live.ask_for_cue)
        self.beats = self._add_chips(2, "Beat", "Suggest a beat of {} to follow this", live.ask_for_beat)
        self.form = QFormLayout(self)
        self.form.setContentsMargins(0, 0, 0, 0)
        self.form.addRow(self.quote)
        self.form.addRow("This line reads as", self.correction)
        self.form.addRow(self._chips)
        self._chips.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        if wraps:  # the controls stay where they are, however long the quotation
            self.quote.setFixedHeight(_QUOTE_LINES * self.fontMetrics().lineSpacing() + 2)

    def show_moment(self, arc: Arc, line: int) -> None:
        """The character's latest at that line, or else their first."""
        index = max(bisect_right(arc.moments, line, key=lambda each: each.first_line) - 1, 0)
        self.moment = moment = arc.moments[index] if arc.moments else None
        self.reading = reading = moment and next((each for each in arc.readings if each.line == moment.line), None)
        self._words = f"{moment.character}: {moment.text[: _LONGEST + 1]}" if moment else ""
        self._show_quote()
        self.quote.setToolTip(rich_tip(moment.character, moment.text[:_LONGEST_TIP]) if moment else "")
        self.correction.setEnabled(reading is not None)
        self.correction.setItemText(0, _models_view(reading))
        self.correction.select(reading.emotion if reading and reading.corrected else None)
        self._chips.setEnabled(moment is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_quote()

    def _show_quote(self) -> None:
        lines = _QUOTE_LINES - 0.5 if self.quote.wordWrap() else 1  # wrapping wastes the end of each line
        room = int(self.width() * lines)
        self.quote.setText(self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, room))

    def _add_chips(
        self, row: int, title: str, hint: str, ask: Callable[[Moment | Reading, Emotion], None]
    ) -> dict[Emotion, QPushButton]:
        self._grid.addWidget(QLabel(f"{title} "), row, 0)
        chips = {}
        for column, emotion in enumerate(PLUTCHIK, 1):
            chips[emotion] = chip = QPushButton(emotion, toolTip=hint.format(emotion))
            chip.setAccessibleName(chip.toolTip())
            chip.clicked.connect(partial(self._ask, ask, emotion))
            chip.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)  # all eight fit the panel
            self._grid.addWidget(chip, row, column)
            self._grid.setColumnStretch(column, self.fontMetrics().horizontalAdvance(f" {emotion} "))
        return chips

    def _catch_up(self) -> None:
        self._live.catch_up()
        self.aboutToAct.emit()

    def _ask(self, ask: Callable[[Moment | Reading, Emotion], None], emotion: Emotion) -> None:
        self._catch_up()
        if self.moment:
            ask(self.moment, emotion)

    def _correct(self) -> None:
        emotion = parse_emotion(self.correction.value)
        self._catch_up()
        if self.reading:
            self.correction.select(emotion)
            self._live.marks.correct(self.reading, emotion, self._live.study.moments)


def _models_view(reading: Reading | None) -> str:
    if reading is None:
        return "not read yet"
    return "whatever the model reads" if reading.corrected else f"{reading.label}, {min(reading.confidence, 0.99):.0%}"
