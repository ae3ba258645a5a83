"""A script as the words that it prints, each with its place in the text. Revisions compare these."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from playwright_ai.pages.source import HIDDEN, masked
from playwright_ai.script import Block, Element, ElementType, Script

_UNPRINTED = (ElementType.SECTION, ElementType.SYNOPSIS, ElementType.PAGE_BREAK)
IN_CAPITALS = (ElementType.SCENE_HEADING, ElementType.CHARACTER, ElementType.TRANSITION)
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff"  # in these, each character counts as a word
_WORD = rf"[{UNSPACED}]|[^\s\0{UNSPACED}](?:\0*+[^\s\0{UNSPACED}])*"  # slow to compile, and only revisions need it
_START, _END = attrgetter("start"), attrgetter("end")


class Word(NamedTuple):
    """An empty one stands for the start of a line, just before its first word."""

    start: int
    end: int
    look: tuple[object, ...]  # equal for words that print alike


def words(script: Script, blocks: Iterable[int]) -> Iterator[Word]:
    for index in blocks:
        offset = script.block_offsets[index]
        yield from (Word(offset + start, offset + end, look) for start, end, look in _words(script.blocks[index]))


def word_before(script: Script, offset: int) -> Word | None:
    """The last that starts before an offset."""
    for index in range(script.block_at_offset(offset), -1, -1):
        found, start = _words(script.blocks[index]), script.block_offsets[index]
        if count := bisect_right(found, offset - start - 1, key=_START):
            return Word(start + found[count - 1].start, start + found[count - 1].end, found[count - 1].look)
    return None


def word_after(script: Script, offset: int) -> Word | None:
    """The first that ends after an offset."""
    for index in range(script.block_at_offset(offset), len(script.blocks)):
        found, start = _words(script.blocks[index]), script.block_offsets[index]
        first = bisect_right(found, offset - start, key=_END)
        for word in found[first : first + 2]:
            if word.start < word.end:
                return Word(start + word.start, start + word.end, word.look)
    return None


@lru_cache(maxsize=128)
def _words(block: Block) -> list[Word]:
    lines = block.text.split("\n")
    starts = list(accumulate((len(line) + 1 for line in lines), initial=0))
    return [
        word
        for element in block.elements
        if element.type not in _UNPRINTED
        for line in range(element.line, element.end_line + 1)
        for word in _words_of_line(block, element, line, lines[line], starts[line])
    ]


def _words_of_line(block: Block, element: Element, line: int, text: str, offset: int) -> Iterator[Word]:
    spans = block.spans.get(line, ())
    styled = [span for span in spans if not span.style & HIDDEN]
    for index, found in enumerate(re.finditer(_WORD, masked(text, spans, "\0"))):
        start, end = found.span()
        if not index:
            yield Word(offset + start, offset + start, (line == element.line, element.dual))
        letters = found.group().replace("\0", "")
        over = styled and styled[bisect_right(styled, start, key=_END) : bisect_right(styled, end - 1, key=_START)]
        styles = (span.style for span in over)
        look = letters.upper() if element.type in IN_CAPITALS else letters, element.type, *styles
        yield Word(offset + start, offset + end, look)
