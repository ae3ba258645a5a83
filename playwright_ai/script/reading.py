"""How each character of a stretch of text reads: its style, and what it is part of."""

from collections.abc import Iterator

from playwright_ai.script.document import Script
from playwright_ai.script.elements import Span, Style
from playwright_ai.script.scanner import scan

Role = str | None  # an `ElementType`, or `TITLE_PAGE`
TITLE_PAGE = "title page"
EMPHASIS_MARK = Style.MARK | Style.ITALIC  # a star or an underscore; every other mark is plain `Style.MARK`
HIDDEN = (Style.NOTE, Style.BONEYARD)
UNPRINTED = frozenset({*HIDDEN, Style.MARK, EMPHASIS_MARK})


def asides(script: Script, start: int, end: int) -> Iterator[Span]:
    """The notes and boneyard in the blocks between two offsets, with their marks, as offsets."""
    offset = script.block_offsets[script.block_at(script.line_at(start))]
    for text, hidden in scan(script.text, offset):
        yield from (Span(offset + each.start, offset + each.end, each.style) for each in hidden)
        offset += len(text)
        if offset > end:
            return


def aside_at(script: Script, offset: int) -> Span | None:
    return next((each for each in asides(script, offset, offset) if each.start < offset < each.end), None)


def read_characters(script: Script, start: int, end: int) -> tuple[list[Style | None], list[Role]]:
    """One style and one role for each character between two offsets."""
    first, last = (script.block_at(script.line_at(each)) for each in (start, max(end - 1, start)))
    styles: list[Style | None] = []
    roles: list[Role] = []
    for block in script.blocks[first : last + 1]:
        kinds = {row: each.type for each in block.elements for row in range(each.line, each.end_line + 1)}
        for row, text in enumerate(block.text.split("\n")):
            offset, length = len(styles) + bool(row), len(text) + bool(row)  # with the line end before it
            styles += [Style.PLAIN] * length
            roles += [kinds.get(row, TITLE_PAGE if block.title else None)] * length
            for low, high, style in block.spans.get(row, ()):
                emphasis = style is Style.MARK and not text[low:high].strip("*_")
                styles[offset + low : offset + high] = [EMPHASIS_MARK if emphasis else style] * (high - low)
    base = script.block_offsets[first]
    for low, high, style in asides(script, start, max(end - 1, start)):  # their line ends are hidden too
        styles[low - base : high - base] = [style] * (high - low)
    return styles[start - base : end - base], roles[start - base : end - base]


def hidden_in(text: str) -> list[Style | None]:
    """For each character of a text by itself, the kind of aside that holds it."""
    styles: list[Style | None] = []
    for block, hidden in scan(text):
        offset = len(styles)
        styles += [None] * len(block)
        for start, end, style in hidden:
            styles[offset + start : offset + end] = [style] * (end - start)
    return styles
