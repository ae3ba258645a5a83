"""The fields that steer a suggestion. Each set turns into keyword arguments of an `Assistant` method."""

from collections.abc import Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QSizePolicy,
    QSlider,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.suggest.arguments import MAX_STRENGTH
from playwright_ai.suggest.conditions import MAX_ACTIONS, MAX_CHARACTERS, MAX_NAME, Condition
from playwright_ai.suggest.topics import Topic

_TYPING_PAUSE_MS = 600
_KEYWORDS_SHOWN = 4
_STEPS = 4  # of the slider, for each unit of strength


class Controls(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.fields: list[QWidget] = []  # in the order of the Tab key
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.changed)

    def options(self) -> dict[str, Any]:
        raise NotImplementedError

    def flush(self) -> bool:
        """Reports at once any typing that is waiting for a pause. Returns whether there was some."""
        if waiting := self._pause.isActive():
            self._change_now()
        return waiting

    def _change_now(self) -> None:
        self._pause.stop()
        self.changed.emit()

    def _change_soon(self) -> None:
        self._pause.start()


class SteeringControls(Controls):
    """For the cue model: emotion, topic, words and strength. `wide` fits them in two rows, under a paragraph."""

    def __init__(self, emotion: str | None = None, *, wide: bool = False) -> None:
        super().__init__()
        self.emotions = {each: _Chip(each.title() if each else "Any") for each in (None, *PLUTCHIK)}
        self.topic = _narrow(QComboBox(accessibleName="Topic", maxVisibleItems=24))
        self.words = QLineEdit(accessibleName="Words", placeholderText="rain, door")
        self.strength = QSlider(Qt.Orientation.Horizontal, accessibleName="Strength", pageStep=_STEPS)
        self.fields = [*self.emotions.values(), self.topic, self.words, self.strength]
        self._strength_figure = QLabel(objectName="hint", minimumWidth=32, alignment=Qt.AlignmentFlag.AlignCenter)

        group = QButtonGroup(self)
        for chip in self.emotions.values():
            group.addButton(chip)
        self.topic.addItem("Any", None)
        self.topic.addItem("Follow the dialogue", "auto")
        self.strength.setRange(0, round(MAX_STRENGTH * _STEPS))
        self.strength.valueChanged.connect(lambda value: self._strength_figure.setText(f"{value / _STEPS:g}×"))
        self.strength.setValue(_STEPS)
        self.set_emotion(emotion)
        self._arrange(wide)

        group.buttonClicked.connect(self._change_now)
        self.topic.activated.connect(self._change_now)
        self.words.textEdited.connect(self._change_soon)
        self.strength.valueChanged.connect(self._change_soon)

    def set_emotion(self, emotion: str | None) -> None:
        next((chip for each, chip in self.emotions.items() if each == emotion), self.emotions[None]).setChecked(True)

    def add_topics(self, topics: Sequence[Topic]) -> None:
        self.topic.insertSeparator(self.topic.count())
        for topic in topics:
            self.topic.addItem(
                f"{topic.name.capitalize()}  ({', '.join(topic.keywords[:_KEYWORDS_SHOWN])})", topic.name
            )
        self.topic.view().setMinimumWidth(self.topic.view().sizeHintForColumn(0))

    def options(self) -> dict[str, Any]:
        return {
            "emotion": next(emotion for emotion, chip in self.emotions.items() if chip.isChecked()),
            "topic": self.topic.currentData(),
            "words": self.words.text(),
            "strength": self.strength.value() / _STEPS,
        }

    def _arrange(self, wide: bool) -> None:
        chips, fields, slider = QGridLayout(), QGridLayout(), QHBoxLayout()
        chips.setSpacing(4)
        for index, chip in enumerate(self.emotions.values()):
            chips.addWidget(chip, *divmod(index, len(self.emotions) if wide else 3))
        slider.addWidget(self.strength, 1)
        slider.addWidget(self._strength_figure)
        cells = (QLabel("Topic"), self.topic, QLabel("Words"), self.words, QLabel("Strength"))
        across = len(cells) + 1 if wide else 2
        for index, cell in enumerate(cells):
            fields.addWidget(cell, *divmod(index, across))
        fields.addLayout(slider, *divmod(len(cells), across))
        for column in range(1, across, 2):
            fields.setColumnStretch(column, 1)
        self._stack = QVBoxLayout(self, spacing=6)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.addLayout(chips)
        self._stack.addLayout(fields)


class DialogueControls(SteeringControls):
    """The same, under a choice of speaker. `feelings` are the emotions that the panel has set for the speakers."""

    def __init__(self, names: Sequence[str], feelings: Mapping[str, str]) -> None:
        super().__init__()
        self._feelings = feelings
        self.speaker = _name_field(names, "Speaker: whoever is likely")
        self.fields.insert(0, self.speaker)
        self._stack.insertWidget(0, self.speaker)
        self.speaker.editTextChanged.connect(self._change_speaker)
        self.speaker.activated.connect(self._change_now)

    def options(self) -> dict[str, Any]:
        return super().options() | {"conditions": [Condition(self.speaker.currentText())]}

    def _change_speaker(self, name: str) -> None:
        if feeling := self._feelings.get(name.upper()):
            self.set_emotion(feeling)
        self._change_soon()


class ConditionControls(Controls):
    """For the next-sentence model: a row of name, actions and emotion for each of two characters."""

    def __init__(self, names: Sequence[str], conditions: Sequence[Condition] = ()) -> None:
        super().__init__()
        filled = [*conditions, *[Condition()] * MAX_CHARACTERS][:MAX_CHARACTERS]
        self.rows = [ConditionRow(names, condition) for condition in filled]
        column = QVBoxLayout(self, spacing=4)
        column.setContentsMargins(0, 0, 0, 0)
        for row in self.rows:
            column.addLayout(row)
            self.fields += [row.name, row.deeds, row.emotion]
            row.name.editTextChanged.connect(self._change_soon)
            row.deeds.textEdited.connect(self._change_soon)
            row.name.activated.connect(self._change_now)
            row.emotion.activated.connect(self._change_now)

    def conditions(self) -> list[Condition]:
        return [condition for row in self.rows if (condition := row.condition()) != Condition()]

    def options(self) -> dict[str, Any]:
        return {"conditions": self.conditions()}


class ConditionRow(QHBoxLayout):
    def __init__(self, names: Sequence[str], condition: Condition) -> None:
        super().__init__()
        self.name = _name_field(names, "Character")
        self.name.setEditText(condition.name)
        self.deeds = QLineEdit("; ".join(condition.actions), accessibleName="Actions", maxLength=MAX_ACTIONS)
        self.deeds.setPlaceholderText("does what, or wants to")
        self.deeds.setToolTip("A deed (hides the letter) or a motive (to get away). Put a semicolon between two.")
        self.emotion = QComboBox(accessibleName="Emotion")
        self.emotion.addItems(["Any emotion", *(each.title() for each in Emotion)])
        self.emotion.setCurrentText((condition.emotion or "").title())
        self.addWidget(self.name, 2)
        self.addWidget(self.deeds, 3)
        self.addWidget(self.emotion)

    def condition(self) -> Condition:
        emotion = (None, *Emotion)[self.emotion.currentIndex()]
        return Condition(self.name.currentText(), emotion, self.deeds.text().split(";"))


class _Chip(QToolButton):
    """Left and Right go round its whole group, since Up and Down belong to the list of choices."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.setText(text)
        self.setCheckable(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            super().keyPressEvent(event)
            return
        chips = self.group().buttons()
        chip = chips[(chips.index(self) + (1 if event.key() == Qt.Key.Key_Right else -1)) % len(chips)]
        chip.setFocus()
        chip.click()


def _name_field(names: Sequence[str], placeholder: str) -> QComboBox:
    field = _narrow(QComboBox(accessibleName="Character", insertPolicy=QComboBox.InsertPolicy.NoInsert))
    field.setLineEdit(QLineEdit(placeholderText=placeholder, maxLength=MAX_NAME))
    field.addItems(names)
    field.setCurrentIndex(-1)
    return field


def _narrow(field: QComboBox) -> QComboBox:
    """A long entry mustn't widen the card."""
    field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    field.setMinimumContentsLength(6)
    return field
