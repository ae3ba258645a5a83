"""Sheets on a QPainter, for the preview and for printers. One unit is a point."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrinter

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.pdf.shaping import MAGNIFIED, shape
from playwright_ai.formats.pdf.watermark import GREY, watermark_of
from playwright_ai.pages.drawing import HIGHLIGHTER, Document, Text
from playwright_ai.pages.layout import POINTS_PER_INCH, Paper

_PAGE_SIZES = {Paper.LETTER: QPageSize.PageSizeId.Letter, Paper.A4: QPageSize.PageSizeId.A4}


def paint_sheet(painter: QPainter, document: Document, index: int) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)  # or an underline can fall between two rows of pixels
    sheet = document.sheets[index]
    if sheet.tint:
        painter.fillRect(QRectF(0, 0, *document.paper.points), QColor(sheet.tint))
    for text in sheet.highlighted:
        painter.fillRect(QRectF(*text.box), QColor(HIGHLIGHTER))
    if watermark := watermark_of(document):
        painter.save()
        painter.translate(QPointF(*document.paper.points) / 2)
        painter.rotate(-watermark.degrees)
        painter.scale(watermark.scale, watermark.scale)
        painter.setPen(QColor.fromRgbF(GREY, GREY, GREY))
        _paint(painter, watermark.text)
        painter.restore()
    painter.setPen(Qt.GlobalColor.black)
    for text in sheet.texts:
        _paint(painter, text)


def _paint(painter: QPainter, text: Text) -> None:
    shaped = shape(text)
    painter.save()
    painter.translate(shaped.left, text.baseline)
    painter.scale(shaped.squeeze, 1 / MAGNIFIED)
    for run in shaped.layout.glyphRuns():
        run.setUnderline(False)
        painter.drawGlyphRun(QPointF(0, -shaped.ascent), run)
    for line in shaped.underlines():
        painter.fillRect(line, painter.pen().color())
    painter.restore()


def printer_for(document: Document) -> QPrinter:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setPageSize(QPageSize(_PAGE_SIZES[document.paper]))
    printer.setFullPage(True)  # margins count from the paper's edge, not from where the printer can reach
    printer.setDocName(document.title)
    return printer


def print_document(document: Document, printer: QPrinter) -> None:
    """The sheets that the print dialog chose, counting the title page as the first."""
    ranges = printer.pageRanges()
    chosen = [index for index in range(len(document.sheets)) if ranges.isEmpty() or ranges.contains(index + 1)]
    if not chosen:
        raise PlaywrightError(f"nothing to print: the last sheet is number {len(document.sheets)}")
    if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
        chosen.reverse()
    painter = QPainter()
    if not painter.begin(printer):
        raise PlaywrightError(f"can't print to {printer.outputFileName() or printer.printerName()}")
    painter.scale(printer.logicalDpiX() / POINTS_PER_INCH, printer.logicalDpiY() / POINTS_PER_INCH)
    for count, index in enumerate(chosen * (1 if printer.supportsMultipleCopies() else printer.copyCount())):
        if count:
            printer.newPage()
        paint_sheet(painter, document, index)
    if not painter.end():
        raise PlaywrightError("the printer didn't take the whole script")
