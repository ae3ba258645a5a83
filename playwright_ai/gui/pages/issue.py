"""The preview's choices for one issue of a script: which pages, whose sides, and for whom."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QGroupBox, QLineEdit

from playwright_ai.pages.options import Options
from playwright_ai.production.revisions import REVISED
from playwright_ai.production.state import production_of
from playwright_ai.script import Script
from playwright_ai.script.outline import cast


class IssueChoices(QGroupBox):
    changed = Signal()

    def __init__(self, script: Script) -> None:
        super().__init__("This copy")
        self.revised, self.tinted = QCheckBox("Only the &revised pages"), QCheckBox("&Tint revised pages")
        self.pages, self.scenes = (QLineEdit(placeholderText="All, or 4, 7-9") for _ in range(2))
        self.character, self.highlight = _cast_box("Everybody", names := list(cast(script))), _cast_box("Nobody", names)
        self.names = QLineEdit(placeholderText="Ann, Bo", toolTip="Each name gets a PDF with that watermark")
        form = QFormLayout(self)
        has_sets = bool(production_of(script).revisions)
        for switch, shown in ((self.revised, has_sets or bool(script.anchors.of(REVISED))), (self.tinted, has_sets)):
            form.addRow(switch)
            form.setRowVisible(switch, shown)
            switch.toggled.connect(self.changed)
        for caption, field in (("Pa&ges", self.pages), ("&Scenes", self.scenes)):
            form.addRow(caption, field)
            field.textChanged.connect(self.changed)
        for caption, box in (("Scenes w&ith", self.character), ("&Highlight", self.highlight)):
            form.addRow(caption, box)
            box.currentIndexChanged.connect(self.changed)
        form.addRow("One each &for", self.names)

    def added_to(self, options: Options) -> Options:
        return replace(
            options,
            revised=self.revised.isChecked(),
            tinted=self.tinted.isChecked(),
            pages=self.pages.text().strip(", "),
            scenes=self.scenes.text().strip(", "),
            character=self.character.currentData(),
            highlight=self.highlight.currentData(),
        )

    @property
    def recipients(self) -> list[str]:
        return [name for name in self.names.text().split(",") if name.strip()]


def _cast_box(first: str, names: list[str]) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.addItem(first, "")
    for name in names:
        box.addItem(name, name)
    return box
