"""Reading what other programs put on the clipboard."""

import re

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QFont, QTextCharFormat, QTextDocument

from playwright_ai.script import Run, Style

# Word processors and PDF readers copy their line and page breaks as these, and Qt starts a new block at the last three.
_BREAKS = re.compile("\r\n?|[\v\f\x85\u2028\u2029\ufdd0\ufdd1]")
_MOST_HTML = 5_000_000  # characters; more would hold up the window, so it goes in as plain text


def text_of(source: QMimeData) -> str:
    """Where there is only rich text, an empty line goes between its paragraphs."""
    text = source.text()
    if not source.hasText():
        paragraphs = _document(source.html()).toRawText().replace("\ufffc", "").split("\u2029")
        text = "\n\n".join(filter(str.strip, paragraphs))
    return _BREAKS.sub("\n", text).replace("\0", "").replace("\ufeff", "")


def runs_of(source: QMimeData) -> list[Run]:
    """The words of its rich text, if it has any, in their styles."""
    if not 0 < len(html := source.html()) <= _MOST_HTML:
        return []
    document = _document(html)
    runs, block = [], document.begin()
    while block.isValid():
        units = block.text().encode("utf-16-le", "surrogatepass")  # in which Qt counts
        for each in block.textFormats():
            text = units[2 * each.start : 2 * (each.start + each.length)].decode("utf-16-le", "surrogatepass")
            runs.append(Run(text.replace("\ufffc", ""), _style(each.format)))  # which stands for a picture
        block = block.next()
    return runs


def _document(html: str) -> QTextDocument:
    document = QTextDocument()
    document.setHtml(html)
    return document


def _style(look: QTextCharFormat) -> Style:
    """A link's underline isn't its writer's."""
    switches = {
        Style.BOLD: look.fontWeight() >= QFont.Weight.DemiBold.value,
        Style.ITALIC: look.fontItalic(),
        Style.UNDERLINE: look.fontUnderline() and not look.isAnchor(),
    }
    return Style(sum(style for style, on in switches.items() if on))
