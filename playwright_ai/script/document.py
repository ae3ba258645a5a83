"""A script: its text, and the parsed blocks that cover it."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cached_property
from itertools import accumulate
from pkgutil import resolve_name
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.script.anchors import Anchor, Anchors
from playwright_ai.script.edit import Edit, all_applied
from playwright_ai.script.elements import Block, Element, ElementType, Note, Span, TitleField
from playwright_ai.script.files import clean_text
from playwright_ai.script.parser import parse_block
from playwright_ai.script.places import Places
from playwright_ai.script.scanner import first_unclosed_boneyard, note_reaching, scan

# The public API puts `read` on `Script`, but the formats are built on this module, which therefore can't import them.
_READER = "playwright_ai.formats:read_script"


class Change(NamedTuple):
    """From block `first` on, `removed` blocks of the script before gave way to `added` new ones."""

    first: int
    removed: int
    added: int


class Script:
    """Immutable. Lines count from 1, offsets are code points, and lines end with "\\n" alone.

    `block_offsets` and `block_lines` say where each of `blocks` begins. Scripts are equal if their texts are, whatever
    their `anchors`.
    """

    def __init__(self, text: str = "", anchors: Iterable[Anchor] = ()) -> None:
        self.text, self.anchors = clean_text(text), Anchors(anchors)
        self.blocks = [parse_block(*found, first=not index) for index, found in enumerate(scan(self.text))]
        self.block_offsets, self.block_lines = (Places(places[:-1]) for places in _places(self.blocks, 0, 1))
        self.change = Change(0, 0, len(self.blocks))

    @classmethod
    def read(cls, path: str | os.PathLike[str], encoding: str | None = None) -> "Script":
        """Reads a Fountain, Final Draft or PDF file. Where it has to guess a code page, a `UnicodeWarning` names it."""
        return resolve_name(_READER)(path, encoding)

    def apply(self, edit: Edit) -> "Script":
        """The script after an edit. Blocks that it can't have changed are shared with this one."""
        if "\r" in edit.text:
            edit = Edit(edit.start, edit.end, clean_text(edit.text))
        script = self.with_text_edited([edit])
        script.anchors = self.anchors.mapped(edit)
        return script

    def with_text_edited(self, edits: Sequence[Edit]) -> "Script":
        """Without anchors. The edits are in order, don't overlap, and are all placed in the present text.

        Only the blocks around each are scanned, and `change` runs from the first of those to the last.
        """
        text = all_applied(self.text, edits)
        growths = list(accumulate((each.growth for each in edits), initial=0))  # of the text before each edit
        firsts = self._first_affected(edits, growths, text)
        first = resume = firsts[0]
        added: list[Block] = []
        passed = 0  # edits
        # A wide edit, such as a rename, covers many blocks that it leaves as they were.
        spans = (self.blocks[self.block_at_offset(each.start) or 1 : self.block_at_offset(each.end)] for each in edits)
        covered = {block.text: block for span in spans for block in span}
        while passed < len(edits) and resume < len(self.blocks):
            added += self.blocks[resume : firsts[passed]]
            position, begun, resume = self.block_offsets[firsts[passed]] + growths[passed], passed, len(self.blocks)
            for count, (source, hidden) in enumerate(scan(text, position)):
                while passed < len(edits) and edits[passed].end + growths[passed + 1] <= position:
                    passed += 1
                if count and passed > begun:
                    old = self.block_at_offset(offset := position - growths[passed])
                    # The first block alone can be a title page, so it can't be reused further down.
                    if 0 < old <= firsts[passed] and self.block_offsets[old] == offset:
                        resume = old
                        break
                opens = not first and not added
                reused = None if opens else covered.pop(source, None)
                added.append(reused or parse_block(source, hidden, opens))
                position += len(source)
        while len(added) > 1 and first < resume - 1 and _same(added[0], self.blocks[first]):
            first, added = first + 1, added[1:]
        offsets, lines = _places(added, self.block_offsets[first], self.block_lines[first])
        places = self.block_offsets.spliced(first, resume, offsets), self.block_lines.spliced(first, resume, lines)
        return self.with_blocks(text, Change(first, resume - first, len(added)), added, *places)

    def marked(self, anchors: Iterable[Anchor]) -> "Script":
        """The same text with these anchors in place of its own."""
        script = copy(self)
        script.anchors = anchors if isinstance(anchors, Anchors) else Anchors(anchors)
        return script

    def _first_affected(self, edits: Sequence[Edit], growths: list[int], text: str) -> list[int]:
        """For each edit, the first block that it or a later one can change; and then the number of blocks."""
        firsts, searched = [], 0
        for edit, growth in zip(edits, growths, strict=False):
            start, place = edit.start, edit.start + growth
            if "*/" in text[max(place - 1, 0) : place + len(edit.text) + 1]:
                opening = first_unclosed_boneyard(self.text, start)
                start = opening if opening >= 0 else start
            # A note may have been cut short by what the edit changed. One that opens earlier reaches the edit before.
            if (note := note_reaching(text, place, searched)) >= 0:
                start = min(start, max(note - growth, 0))
            searched = max(place - 1, 0)
            # An edit on a block's first line can make that line blank, which hands it to the block before.
            firsts.append(self.block_at_offset(max(self.text.rfind("\n", 0, start), 0)))
        return list(accumulate(reversed(firsts), min, initial=len(self.blocks)))[::-1]

    def with_blocks(self, text: str, change: Change, added: list[Block], offsets: Places, lines: Places) -> "Script":
        """Without anchors. Nothing is parsed: the text and the places must be the blocks' once `change` is made."""
        script = object.__new__(type(self))
        script.text, script.anchors, script.change = text, Anchors(), change
        script.blocks = self.blocks.copy()  # once; joining slices would copy it twice, on every key
        script.blocks[change.first : change.first + change.removed] = added
        script.block_offsets, script.block_lines = offsets, lines
        return script

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Script) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"<Script {self.title.get('title', 'untitled')!r}, {self.line_count} lines>"

    @property
    def title_fields(self) -> tuple[TitleField, ...]:
        return self.blocks[0].title

    @property
    def title(self) -> dict[str, str]:
        return {field.key: field.text for field in self.title_fields}

    @cached_property
    def elements(self) -> tuple[Element, ...]:
        return tuple(self.elements_from(0))

    @cached_property
    def notes(self) -> tuple[Note, ...]:
        placed = zip(self.blocks, self.block_lines, strict=True)
        return tuple(Note(note.text, line + note.line) for block, line in placed for note in block.notes)

    @cached_property
    def line_count(self) -> int:
        """The empty line after a final line end counts, as it does in an editor."""
        return self.block_lines[-1] + self.blocks[-1].text.count("\n")

    def block_elements(self, index: int) -> list[Element]:
        """One block's elements, with their lines in the script."""
        line = self.block_lines[index]
        return [element.shifted(line) for element in self.blocks[index].elements]

    def elements_from(self, block: int) -> Iterator[Element]:
        for index in range(block, len(self.blocks)):
            yield from self.block_elements(index)

    def block_at(self, line: int) -> int:
        """The index of the block that holds a line."""
        if not 1 <= line <= self.line_count:
            raise PlaywrightError(f"there is no line {line}: the script has lines 1 to {self.line_count}")
        return self.block_lines.index_at(line)

    def block_at_offset(self, offset: int) -> int:
        return self.block_offsets.index_at(offset)

    def offset_of(self, line: int) -> int:
        index = self.block_at(line)
        block = self.blocks[index].text
        return self.block_offsets[index] + len(block) - len(block.split("\n", line - self.block_lines[index])[-1])

    def end_of(self, line: int) -> int:
        """The offset just before a line's line end."""
        end = self.text.find("\n", self.offset_of(line))
        return end if end >= 0 else len(self.text)

    def line_at(self, offset: int) -> int:
        index = self.block_at_offset(offset)
        return self.block_lines[index] + self.text.count("\n", self.block_offsets[index], offset)

    def line_text(self, line: int) -> str:
        index = self.block_at(line)
        row = line - self.block_lines[index]
        return self.blocks[index].text.split("\n", row + 1)[row]

    def element_at(self, line: int) -> Element | None:
        """`None` on the title page, on blank lines, and on lines that only notes or boneyard fill."""
        index = self.block_at(line)
        elements, start = self.blocks[index].elements, self.block_lines[index]
        found = bisect_right(elements, line - start, key=lambda element: element.line) - 1
        return elements[found].shifted(start) if found >= 0 and line - start <= elements[found].end_line else None

    def line_type(self, line: int) -> ElementType | None:
        element = self.element_at(line)
        return element.type if element else None

    def spans(self, line: int) -> Sequence[Span]:
        """The ranges of a source line that are styled or don't print, in order and never overlapping."""
        index = self.block_at(line)
        return self.blocks[index].spans.get(line - self.block_lines[index], ())


def _places(blocks: list[Block], offset: int, line: int) -> tuple[list[int], list[int]]:
    """The offset and the line at which each block begins, and at which the one after the last would."""
    return (
        list(accumulate((len(block.text) for block in blocks), initial=offset)),
        list(accumulate((block.text.count("\n") for block in blocks), initial=line)),
    )


def _same(new: Block, old: Block) -> bool:
    return new.text == old.text and new.spans == old.spans
