"""Between printed text and the Fountain text that it came from.

Printing changes the spaces and hides the marks, so a place is found by counting the other characters: the ink.
"""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache

from playwright_ai.pages.paragraphs import Paragraph
from playwright_ai.script import Block, Element, Script, Span, Style

HIDDEN = Style.MARK | Style.NOTE | Style.BONEYARD


def source_offset(script: Script, block: int, paragraph: Paragraph, index: int) -> int:
    """Where a place in a paragraph's text lies in the script's."""
    assert paragraph.element, "only (MORE) and repeated names have no source"
    offset = script.offset_of(script.block_lines[block] + paragraph.element.line)
    if not index or script.text.startswith(paragraph.text, offset):
        return offset + index
    printed = _ink(paragraph.uncut or paragraph.text)
    passed = bisect_left(printed, index) - bisect_left(printed, paragraph.lead)
    block_start, ink = script.block_offsets[block], _ink(_visible(script.blocks[block]))
    found = bisect_left(ink, offset - block_start) + passed
    return block_start + ink[found] if found < len(ink) else offset


def printed_index(script: Script, block: int, paragraph: Paragraph, offset: int) -> int:
    """The place in a paragraph's text of its first character from an offset on: 0 or its length, if that is outside."""
    assert paragraph.element
    block_start, ink = script.block_offsets[block], _ink(_visible(script.blocks[block]))
    start = script.offset_of(script.block_lines[block] + paragraph.element.line)
    passed = bisect_left(ink, offset - block_start) - bisect_left(ink, start - block_start)
    if passed <= 0:
        return 0
    printed = _ink(paragraph.uncut or paragraph.text)
    found = passed + bisect_left(printed, paragraph.lead)
    if found >= len(printed) or passed >= len(_ink(paragraph.element.text)):
        return len(paragraph.text)
    return min(printed[found], len(paragraph.text))


def offsets_of(script: Script, element: Element) -> list[int]:
    """Where each character of an element's text lies in the script's. A space is put just after what precedes it."""
    block, offset = script.block_at(element.line), script.offset_of(element.line)
    block_start, visible = script.block_offsets[block], _visible(script.blocks[block])
    if visible.startswith(element.text, offset - block_start):
        return list(range(offset, offset + len(element.text)))
    ink = _ink(visible)
    found, offsets = bisect_left(ink, offset - block_start), []
    for character in element.text:
        if not character.isspace():
            offset, found = block_start + ink[found], found + 1
        offsets.append(
            min(offset, block_start + ink[found] - 1) if character.isspace() and found < len(ink) else offset
        )
        offset += 1
    return offsets


# One paragraph can fill hundreds of pages, each of which asks for these two.
@lru_cache(maxsize=4)
def _ink(text: str) -> Sequence[int]:
    """Where each character but a space stands."""
    return array("L", [index for index, character in enumerate(text) if not character.isspace()])


@lru_cache(maxsize=1)
def _visible(block: Block) -> str:
    return "\n".join(masked(text, block.spans.get(line, ())) for line, text in enumerate(block.text.split("\n")))


def masked(text: str, spans: Sequence[Span], filler: str = " ") -> str:
    """A source line with a filler in place of what doesn't print."""
    pieces, position = [], 0
    for start, end, style in spans:
        if style & HIDDEN:
            pieces += [text[position:start], filler * (end - start)]
            position = end
    return "".join(pieces) + text[position:]
