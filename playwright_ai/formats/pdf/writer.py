"""Sheets to PDF, with Courier Prime embedded."""

import re
import unicodedata
from functools import cache
from io import BytesIO
from typing import TYPE_CHECKING

from reportlab import rl_config
from reportlab.lib.rl_accel import escapePDF
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfdoc import PDFDocument
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from playwright_ai.formats.pdf import fonts
from playwright_ai.formats.pdf.labels import PRODUCER, stating
from playwright_ai.formats.pdf.watermark import GREY, Watermark, watermark_of
from playwright_ai.formats.results import Written
from playwright_ai.pages.custom import layout_warnings
from playwright_ai.pages.drawing import HIGHLIGHTER, NO_SPACE, Document, Shape, Sheet, Text
from playwright_ai.pages.layout import COLUMN_POINTS
from playwright_ai.pages.options import Options
from playwright_ai.production.sheets import script_document
from playwright_ai.script import Script, Style

if TYPE_CHECKING:
    from playwright_ai.formats.pdf.fallback import Fallback

rl_config.useA85 = False  # it makes streams larger, and takes longer than drawing them
_OWN_CODES = re.compile(r"[ -'*-\[\]-~]+")  # printable ASCII, less the brackets and backslash that PDF escapes


def write_pdf(script: Script, options: Options) -> Written:
    written = write_document(script_document(script, options))
    return Written(written.data, written.warnings + layout_warnings(script))


def write_document(document: Document) -> Written:
    return _Writer(document).write()


@cache
def _font(style: Style) -> TTFont:
    if style & ~fonts.FACES:
        return _font(style & fonts.FACES)
    font = TTFont(fonts.FILES[style].stem, str(fonts.FILES[style]), asciiReadable=True, shapable=False)
    pdfmetrics.registerFont(font)
    return font


@cache
def _courier_characters() -> frozenset[str]:
    """Those that fill a column each. Combining accents and the soft hyphen have glyphs, but need shaping."""
    characters = map(chr, _font(Style.PLAIN).face.charToGlyph)
    return frozenset(each for each in characters if unicodedata.category(each) not in ("Mn", "Cf", "Cc"))


def _encoded(words: str, font: TTFont, file: PDFDocument) -> list[tuple[int, str]]:
    """As PDF strings, each with its subset of the font. `asciiReadable` gives ASCII its own codes in the first."""
    if _OWN_CODES.fullmatch(words):
        return [(0, words)]
    return [(subset, escapePDF(codes)) for subset, codes in font.splitString(words, file)]


class _Writer:
    """PDF counts up from the foot of a sheet and `Text` down from its top, so drawing takes the top's height."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._width, self._height = document.paper.points
        plain = _font(Style.PLAIN).fontName  # or the file would name Helvetica, without embedding it
        self._canvas = Canvas(BytesIO(), document.paper.points, initialFontName=plain)  # type: ignore[arg-type]
        # A font keeps its subsets by document, which the canvas has no public way to give.
        self._file: PDFDocument = self._canvas._doc  # type: ignore[attr-defined]
        self._fallback: Fallback | None = None
        self._bookmarks, self._in_act = 0, False

    def write(self) -> Written:
        canvas, document = self._canvas, self._document
        canvas.setTitle(document.title)
        canvas.setAuthor(document.author)
        canvas.setSubject("")
        canvas.setCreator("Playwright AI")
        canvas.setProducer(PRODUCER)
        watermark = watermark_of(document)
        for sheet in document.sheets:
            self._draw_colours(sheet)
            for shape in sheet.shapes:
                self._draw_shape(shape)
            if watermark:
                self._draw_watermark(watermark)
            self._draw(sheet.texts, self._height)
            self._add_bookmarks(sheet)
            canvas.showPage()
        warnings = self._fallback.finish() if self._fallback else ()
        return Written(canvas.getpdfdata(), warnings)

    def _draw_colours(self, sheet: Sheet) -> None:
        boxes = [(sheet.tint, (0.0, 0.0, self._width, self._height))] * bool(sheet.tint)
        for colour, (left, top, width, height) in [*boxes, *((HIGHLIGHTER, text.box) for text in sheet.highlighted)]:
            self._canvas.saveState()
            self._canvas.setFillColor(colour)
            self._canvas.rect(left, self._height - top, width, -height, stroke=0, fill=1)
            self._canvas.restoreState()

    def _draw_shape(self, shape: Shape) -> None:
        canvas, path = self._canvas, self._canvas.beginPath()
        for index, (x, y) in enumerate(shape.points):
            (path.lineTo if index else path.moveTo)(round(x, 1), round(self._height - y, 1))
        canvas.saveState()
        canvas.setLineWidth(0.6)
        canvas.setStrokeColor(shape.stroke or "black")
        canvas.setFillColor(shape.fill or "black")
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
        canvas.restoreState()

    def _draw_watermark(self, watermark: Watermark) -> None:
        canvas = self._canvas
        canvas.saveState()
        canvas.addLiteral("/Artifact << /Type /Pagination /Subtype /Watermark >> BDC")
        canvas.translate(self._width / 2, self._height / 2)
        canvas.rotate(watermark.degrees)
        canvas.scale(watermark.scale, watermark.scale)
        canvas.setFillGray(GREY)
        self._draw([watermark.text], 0)
        canvas.addLiteral("EMC")
        canvas.restoreState()

    def _draw(self, texts: list[Text], top: float) -> None:
        """In the order given, which is the order in which a reader selects them."""
        courier = _courier_characters()
        rows: list[Text] = []
        for text in texts:
            in_courier = all(run.text.isascii() or courier.issuperset(run.text) for run in text.runs)
            if in_courier and not (text.tail and (text.tail == NO_SPACE or text.runs[-1].text.endswith("-"))):
                rows.append(text)
                continue
            self._draw_courier(rows, top)
            rows = []
            if in_courier:
                with stating(self._canvas, text, text.extent[1] - text.extent[0]):
                    self._draw_courier([text], top)
            else:
                self._with_fallback().draw(text, top)
        self._draw_courier(rows, top)

    def _draw_courier(self, texts: list[Text], top: float) -> None:
        """Writes PDF's operators itself: ReportLab's text object took a fifth of an export to format them."""
        if not texts:
            return
        canvas, current = self._canvas, None
        operators = [f"BT {100 * fonts.NARROWING:.5f} Tz"]
        for text in texts:
            x, y = text.start(COLUMN_POINTS * sum(len(run.text) for run in text.runs)), top - text.baseline
            operators.append(f"1 0 0 1 {round(x)} {round(y)} Tm")
            for count, (words, style) in enumerate(text.runs, 1):
                font, tail = _font(style), " " * (text.tail == " " and count == len(text.runs))
                for subset, codes in _encoded(words + tail, font, self._file):
                    if current != (font, subset):
                        operators.append(f"{font.getSubsetInternalName(subset, self._file)} {fonts.SIZE} Tf")
                        current = font, subset
                    operators.append(f"({codes}) Tj")
                length = COLUMN_POINTS * len(words)
                if style and style & Style.UNDERLINE:
                    canvas.rect(x, y - fonts.UNDERLINE_DROP, length, -fonts.UNDERLINE_WEIGHT, stroke=0, fill=1)
                x += length
        canvas.addLiteral(" ".join([*operators, "ET"]))

    def _with_fallback(self) -> "Fallback":
        if not self._fallback:
            from playwright_ai.formats.pdf.fallback import Fallback  # loading Qt would double an ordinary export's time

            self._fallback = Fallback(self._canvas)
        return self._fallback

    def _add_bookmarks(self, sheet: Sheet) -> None:
        for title, top, is_act in sheet.bookmarks:
            self._bookmarks += 1
            key = str(self._bookmarks)
            self._canvas.bookmarkPage(key, fit="XYZ", top=self._height - top)
            self._canvas.addOutlineEntry(title, key, level=int(self._in_act and not is_act))
            self._in_act |= is_act
