"""The sheets as they will print, beside the choices that shape them."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QVBoxLayout,
)

from playwright_ai.formats.left_out import OPENING, left_out
from playwright_ai.gui.background import Background
from playwright_ai.gui.pages.export import Exports
from playwright_ai.gui.pages.painter import paint_sheet, print_document, printer_for
from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.drawing import Document
from playwright_ai.pages.layout import Paper
from playwright_ai.pages.numbers import prints_numbers
from playwright_ai.pages.options import CHOICES, Options
from playwright_ai.production.sheets import script_document
from playwright_ai.script import Script

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_GAP = 16  # pixels around each sheet


class SheetsView(QAbstractScrollArea):
    """Sheets at the width of the view. Only those in sight are painted."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Preview")
        self.document = Document([], Paper.LETTER)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)

    def show_document(self, document: Document) -> None:
        self.document = document
        self._fit()
        self.viewport().update()

    def _scale(self) -> float:
        return max(self.viewport().width() - 2 * _GAP, 1) / self.document.paper.points[0]

    def _pitch(self) -> int:
        return round(self.document.paper.points[1] * self._scale()) + _GAP

    def _fit(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        bar.setPageStep(self._pitch())
        bar.setMaximum(max(len(self.document.sheets) * self._pitch() + _GAP - height, 0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        top, pitch, scale = self.verticalScrollBar().value(), self._pitch(), self._scale()
        last = min((top + self.viewport().height()) // pitch + 1, len(self.document.sheets))
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), Qt.GlobalColor.darkGray)
            for index in range(top // pitch, last):
                painter.save()
                painter.translate(_GAP, _GAP + index * pitch - top)
                painter.scale(scale, scale)
                painter.fillRect(QRectF(0, 0, *self.document.paper.points), Qt.GlobalColor.white)
                paint_sheet(painter, self.document, index)
                painter.restore()


class PreviewDialog(QDialog):
    """Layout, paper, numbers and (CONT'D) stay with the script. Notes and the watermark hold for this copy only."""

    def __init__(self, window: "MainWindow", exports: Exports, compared: Script | None, printing: bool) -> None:
        super().__init__(window)
        self.setWindowTitle("Print" if printing else "Export PDF")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._exports, self._compared = window, exports, compared
        self.background = Background(self)
        self.view, self.summary = SheetsView(), QLabel()
        self.left_out = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.choices = {key: QComboBox() for key in CHOICES}
        self.scene_numbers = QCheckBox("Scene &numbers")
        self.continueds = QCheckBox("(&CONT'D) after action")
        self.notes = QCheckBox("N&otes, sections and synopses")
        self.watermark = QLineEdit(placeholderText="None", maxLength=80)
        self.export_button, self.print_button = QPushButton("&Export PDF…"), QPushButton("&Print…")
        self._arrange(printing)

        self._rebuild()
        self.scene_numbers.clicked.connect(lambda on: self._choose("scene_numbers", on))
        self.continueds.clicked.connect(lambda on: self._choose("continueds", on))
        self.notes.toggled.connect(self._rebuild)
        self.watermark.textChanged.connect(self._show_watermark)
        self.export_button.clicked.connect(self._export)
        self.print_button.clicked.connect(self._print)

    @property
    def script(self) -> Script:
        return self._compared or self._window.editor.script

    @property
    def options(self) -> Options:
        stored = Options.from_settings(self._window.session.setting)
        notes, watermark = self.notes.isChecked(), self.watermark.text()
        return replace(stored, notes=notes, watermark=watermark)

    def _arrange(self, printing: bool) -> None:
        form = QFormLayout()
        for key, box in self.choices.items():
            for value, text in CHOICES[key].items():
                box.addItem(text, value)
            box.activated.connect(lambda _, key=key, box=box: self._choose(key, box.currentData()))
            form.addRow(key.capitalize(), box)
        form.addRow("&Watermark", self.watermark)
        for switch in (self.scene_numbers, self.continueds, self.notes):
            form.addRow(switch)
        form.addRow(self.left_out)
        close = QPushButton("Close")
        close.clicked.connect(self.reject)
        side = QVBoxLayout()
        side.addLayout(form)
        side.addStretch()
        for widget in (self.summary, self.export_button, self.print_button, close):
            side.addWidget(widget)
        whole = QHBoxLayout(self)
        whole.addWidget(self.view, 1)
        whole.addLayout(side)
        (self.print_button if printing else self.export_button).setDefault(True)
        self.resize(920, max(self._window.height() - 40, 400))

    def _choose(self, key: str, value: object) -> None:
        self._window.session.set_setting(key, value)
        self._rebuild()

    def _rebuild(self) -> None:
        script, options = self.script, self.options
        layout = layout_for(script, options)
        for key, box in self.choices.items():
            box.setCurrentIndex(box.findData(layout.choices[key]))
        self.scene_numbers.setChecked(prints_numbers(script, options))
        self.continueds.setChecked(layout.continueds)
        self.summary.setText("Laying out…")
        self.background.restart(
            lambda: (script_document(script, options), left_out(script, ".pdf", options)), self._show_sheets
        )

    def _show_sheets(self, result: tuple[Document, str]) -> None:
        document, missing = result
        self.left_out.setText(missing and f"Left out: {missing.removeprefix(OPENING)}.")
        self.view.show_document(replace(document, watermark=self.watermark.text()))
        sheets = len(document.sheets)
        self.summary.setText(f"{sheets} sheet{'s' * (sheets > 1)}{', with revision marks' * bool(self._compared)}")

    def _show_watermark(self, text: str) -> None:
        self.view.show_document(replace(self.view.document, watermark=text))

    def _export(self) -> None:
        if self._exports.export_script(self, self.script, ".pdf", self.options):
            self.accept()

    def _print(self) -> None:
        self.background.finish()
        printer = printer_for(self.view.document)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.view.document.sheets))
        if dialog.exec():
            work = partial(print_document, self.view.document, printer)  # Qt lets any one thread paint on a printer
            self._exports.send(work, "Printing…", "Sent to the printer", "Printing failed")
            self.accept()
