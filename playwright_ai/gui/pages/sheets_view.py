"""A document's sheets, one below another."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from playwright_ai.gui.pages.painter import paint_sheet
from playwright_ai.pages.drawing import Document
from playwright_ai.pages.layout import Paper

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
