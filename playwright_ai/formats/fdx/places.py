"""Where the characters of Final Draft's paragraphs lie in the Fountain text. Reading and writing both go by this."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.vocabulary import is_hidden, length_of, text_of
from playwright_ai.pages.source import offsets_of
from playwright_ai.script import Script


class Edges(NamedTuple):
    """The offsets before and after each character of a paragraph. They are equal for one that the script lacks."""

    starts: list[int]
    ends: list[int]


class Places:
    """`stretches` gives the range of the script's text that each paragraph with words stands for.

    A position is Final Draft's count of the characters of `paragraphs`, the outermost ones.
    """

    def __init__(self, script: Script, paragraphs: Iterable[Node], stretches: dict[Node, tuple[int, int]]) -> None:
        self.script, self.paragraphs, self.stretches = script, list(paragraphs), stretches
        self._printed = lru_cache(maxsize=1)(self._printed_in)  # a block's paragraphs come one after another
        self.edges = lru_cache(maxsize=1)(self._edges_of)  # and so do a paragraph's cuts and locks

    @cached_property
    def positions(self) -> list[int]:
        """Of each paragraph, and of the end."""
        return list(accumulate(map(length_of, self.paragraphs), initial=0))

    def _edges_of(self, paragraph: Node) -> Edges:
        """Importing drops spaces and adds brackets, and exporting capitalises, so the two texts are read in step."""
        start, end = self.stretches[paragraph]
        printed, offsets = self._printed(self.script.block_at(self.script.line_at(start)))
        index, stop = bisect_left(offsets, start), bisect_left(offsets, end)
        texts = [(text_of(text), is_hidden(text)) for text in paragraph.findall("Text")]
        if not any(hidden for _, hidden in texts) and "".join(text for text, _ in texts) == printed[index:stop]:
            return Edges(offsets[index:stop], [offset + 1 for offset in offsets[index:stop]])  # as in most
        edges, edge = Edges([], []), offsets[index] if index < stop else start
        for character, hidden in ((character, hidden) for text, hidden in texts for character in text):
            if not hidden and not character.isspace():
                while index < stop and (printed[index].isspace() or printed[index] == "(" != character):
                    index += 1
            found = not hidden and index < stop and _alike(character, printed[index])
            edges.starts.append(offsets[index] if found else edge)
            if found:
                index = min(index + (len(character.upper()) if character != printed[index] else 1), stop)  # ß is SS
                edge = offsets[index - 1] + 1
            edges.ends.append(edge)
        return edges

    def offset_at(self, position: int) -> int:
        """A position in a paragraph without words goes to the next with some, and a stale one to the end."""
        number = max(bisect_right(self.positions, position) - 1, 0)
        found = bisect_left(self._placed, number, key=lambda each: each[0])
        if found == len(self._placed):
            return len(self.script.text)
        placed, start, _ = self._placed[found]
        paragraph, index = self.paragraphs[placed], position - self.positions[placed]
        if index <= 0 or paragraph not in self.stretches:
            return start
        starts, ends = self.edges(paragraph)
        return starts[index] if index < len(starts) else ends[-1] if ends else start

    def position_at(self, offset: int, after_words: bool = True) -> int:
        """Unless it may lie `after_words`, a place at a paragraph's end goes to the start of the next."""
        found = bisect_left(self._placed, offset, key=lambda each: each[2])
        if found == len(self._placed):
            return max(self.positions[-1] - 1, 0)
        number, start, _ = self._placed[found]
        paragraph = self.paragraphs[number]
        if offset <= start or paragraph not in self.stretches:
            return self.positions[number]
        starts, ends = self.edges(paragraph)
        if offset >= (ends[-1] if ends else start) and not after_words:
            return min(self.positions[number + 1], self.positions[-1] - 1)
        return self.positions[number] + bisect_left(starts, offset)

    @cached_property
    def _placed(self) -> list[tuple[int, int, int]]:
        """The number, start and end of each outer paragraph that has a stretch. A pair's covers both its speeches."""
        placed = []
        for number, paragraph in enumerate(self.paragraphs):
            parts = (paragraph, *paragraph.iterfind("DualDialogue/Paragraph"))
            if found := [self.stretches[each] for each in parts if each in self.stretches]:
                placed.append((number, found[0][0], found[-1][1]))
        return placed

    def _printed_in(self, block: int) -> tuple[str, list[int]]:
        elements = self.script.block_elements(block)
        return "".join(each.text for each in elements), [
            at for each in elements for at in offsets_of(self.script, each)
        ]


def _alike(character: str, printed: str) -> bool:
    return character.isspace() == printed.isspace() and (character != "(" or printed == "(")
