"""Rows in any script, shaped by Qt with whichever installed fonts have their glyphs."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import accumulate

from PySide6.QtCore import QLoggingCategory, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontDatabase, QGlyphRun, QTextLayout, QTextOption
from PySide6.QtWidgets import QApplication

from playwright_ai.formats.pdf import fonts
from playwright_ai.pages.drawing import Text
from playwright_ai.script import Style

# Text is shaped this many times too large, because Qt rounds sizes and positions to fractions of a pixel.
MAGNIFIED = 10
# Typewriter faces of Courier's width, tried first so that Cyrillic and Greek keep to the columns.
_KINDRED = ("Courier New", "Liberation Mono", "Noto Sans Mono", "DejaVu Sans Mono")
_ACCENTED = re.compile("[A-Za-zÀ-ɏ][\u0300-\u036f]+")


@dataclass(frozen=True, slots=True)
class Shaped:
    """A row in magnified units from its top left corner, and where that lands on the sheet, in points."""

    text: str
    layout: QTextLayout
    width: float
    ascent: float
    left: float
    squeeze: float  # across: from magnified units to points

    def underlines(self) -> Iterator[QRectF]:
        """Measured down from the baseline. Qt's own differ with each font, and go astray under a scaled painter."""
        for styled in self.layout.formats():
            if styled.format.fontUnderline():
                for run in self.layout.glyphRuns(styled.start, styled.length):
                    box, drop = run.boundingRect(), fonts.UNDERLINE_DROP * MAGNIFIED
                    yield QRectF(box.left(), drop, box.width(), fonts.UNDERLINE_WEIGHT * MAGNIFIED)

    def glyphs_of(self, pieces: list[str]) -> Iterator[list[QGlyphRun]]:
        """The glyphs of each piece, where the pieces add up to the text."""
        start = 0
        for length in map(_utf16_length, pieces):
            yield self.layout.glyphRuns(start, length)
            start += length


def shape(text: Text) -> Shaped:
    """A row that a proportional font makes too long for its margins is squeezed between them."""
    words = "".join(run.text for run in text.runs)
    layout = QTextLayout(_ACCENTED.sub(_composed, words), _font(Style.PLAIN))
    option = QTextOption(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignAbsolute)
    option.setTextDirection(Qt.LayoutDirection.RightToLeft if text.right_to_left else Qt.LayoutDirection.LeftToRight)
    option.setUseDesignMetrics(True)
    option.setWrapMode(QTextOption.WrapMode.NoWrap)
    layout.setTextOption(option)
    layout.setFormats(_formats(text))
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(0)
    line.setPosition(QPointF())
    layout.endLayout()
    width = line.naturalTextWidth()
    room = text.right - text.left + fonts.ADVANCE * words.endswith("-")  # a hyphen may hang
    squeeze = min(fonts.NARROWING / MAGNIFIED, room / max(width, 1))
    return Shaped(words, layout, width, line.ascent(), text.start(width * squeeze), squeeze)


def _composed(letter: re.Match[str]) -> str:
    """Courier Prime sets a separate accent beside its letter. Word joiners, which don't show, keep the length."""
    return unicodedata.normalize("NFC", letter[0]).ljust(len(letter[0]), "\u2060")


def _utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _formats(text: Text) -> list[QTextLayout.FormatRange]:
    ranges = []
    starts = list(accumulate((_utf16_length(run.text) for run in text.runs), initial=0))
    for run, start, end in zip(text.runs, starts, starts[1:], strict=False):
        if run.style:
            styled = QTextLayout.FormatRange()
            styled.start, styled.length = start, end - start
            styled.format.setFont(_font(run.style))
            ranges.append(styled)
    return ranges


@cache
def _font(style: Style) -> QFont:
    families = _families()
    font = QFont(families)
    font.setPixelSize(fonts.SIZE * MAGNIFIED)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setBold(bool(style & Style.BOLD))
    font.setItalic(bool(style & Style.ITALIC))
    font.setUnderline(bool(style & Style.UNDERLINE))
    font.setKerning(False)
    font.setFeature(QFont.Tag("liga"), 0)  # Courier Prime would set "fi" in one column
    return font


@cache
def _families() -> list[str]:
    if not QApplication.instance():  # fonts need one; it lives until the process ends
        QApplication(["playwright-ai", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    # Qt thickens a font that has no bold face, but only below 64 pixels unless it is told otherwise.
    os.environ["QT_NO_SYNTHESIZED_BOLD_LIMIT"] = "1"
    QLoggingCategory.setFilterRules("qt.text.font.db=false")  # it remarks on every font that it passes over
    for path in fonts.FILES.values():
        QFontDatabase.addApplicationFont(str(path))
    return [fonts.FAMILY, *filter(QFontDatabase.hasFamily, _KINDRED)]
