"""The (CONT'D) and (MORE) that printing adds, found by the printed page's own rules."""

from typing import NamedTuple

from playwright_ai.pages.layout import Kind, Layout
from playwright_ai.pages.paragraphs import Paragraph
from playwright_ai.pages.passages import Passages, continued, grouped
from playwright_ai.script import Block, Element, ElementType, Script
from playwright_ai.script.outline import speaker_name

_MOST_APART = 200  # paragraphs of action across which the screen still shows a speech as continued
_SPEAKER_CHANGES = (ElementType.CHARACTER, ElementType.SCENE_HEADING)


class Cut(NamedTuple):
    """A page's end inside a paragraph or a speech. It takes a blank row, with `more` above it and `name` below."""

    more: str = ""
    name: Paragraph | None = None

    @property
    def rows(self) -> int:
        return 1 + bool(self.more) + bool(self.name)


def changes_speaker(block: Block) -> bool:
    return any(each.type in _SPEAKER_CHANGES for each in block.elements)


def nearest_speech(script: Script, block: int, step: int) -> int | None:
    """The next block, up or down, that has a name or a heading. Only that one bears on a (CONT'D)."""
    for index in range(block + step, min(max(block + step * _MOST_APART, -1), len(script.blocks)), step):
        if changes_speaker(script.blocks[index]):
            return index
    return None


def printed_name(script: Script, layout: Layout, block: int, name: Paragraph) -> Paragraph:
    """With (CONT'D), if the same person spoke last in the scene."""
    start = nearest_speech(script, block, -1) if layout.continueds else None
    if start is None or any(each.dual for each in (*script.blocks[start].elements, *script.blocks[block].elements)):
        return name
    spoken = [each for each in script.blocks[start].elements if each.type is ElementType.CHARACTER]
    if name.element is script.blocks[block].elements[0] and not (spoken and _speaker(spoken[-1]) == _speaker(name)):
        return name  # as for most speeches, without setting the paragraphs between
    for passage in Passages(script, layout, notes=False).read(start, 0, ""):
        printed = passage.columns[0].name
        if passage.block == block and printed and printed.element == name.element:
            return printed
        if passage.block > block:
            break
    return name


def _speaker(name: Element | Paragraph) -> str:
    return speaker_name(name.text).casefold()


def cut_at(script: Script, layout: Layout, offset: int, printed: list[Paragraph]) -> Cut | None:
    """For an offset at which a page starts, and its block's paragraphs. `None` if it is between two of them."""
    first = script.block_lines[script.block_at_offset(offset)]
    for group in grouped(printed):
        opening, closing = group[0].element, group[-1].element
        assert opening and closing
        if script.offset_of(first + opening.line) < offset < script.end_of(first + closing.end_line):
            return Cut(layout.more, continued(group[0], layout)) if group[0].kind is Kind.CHARACTER else Cut()
    return None
