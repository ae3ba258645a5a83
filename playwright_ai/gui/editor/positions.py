"""Qt counts UTF-16 units and Python counts code points. They differ after an emoji, and only this module converts."""

import re
from bisect import bisect_left
from collections.abc import Callable

from PySide6.QtGui import QTextDocument

from playwright_ai.script import Script

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def units(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def units_before(text: str) -> Callable[[int], int]:
    """From a text's code points to its units, for when there are many to convert."""
    wide = [] if units(text) == len(text) else [found.start() for found in _TWO_UNITS.finditer(text)]
    return lambda column: column + bisect_left(wide, column)


def column_at(text: str, unit: int) -> int:
    """How many code points the first `unit` units of a line hold."""
    if text.isascii():
        return unit
    return len(text.encode("utf-16-le", "surrogatepass")[: 2 * unit].decode("utf-16-le", "surrogatepass"))


def to_position(document: QTextDocument, script: Script, offset: int) -> int:
    line = script.line_at(offset)
    return document.findBlockByNumber(line - 1).position() + units(script.text[script.offset_of(line) : offset])


def line_and_column(document: QTextDocument, position: int) -> tuple[int, int]:
    block = document.findBlock(position)
    return block.blockNumber() + 1, column_at(block.text(), position - block.position())


def to_offset(document: QTextDocument, script: Script, position: int) -> int:
    line, column = line_and_column(document, position)
    return script.offset_of(line) + column
