"""Where the locks of a script break its passages."""

import re
from collections.abc import Sequence

from playwright_ai.pages.layout import Kind
from playwright_ai.pages.locks import PAGE
from playwright_ai.pages.paragraphs import Paragraph
from playwright_ai.pages.passages import Column, Passage
from playwright_ai.pages.source import printed_index
from playwright_ai.pages.splits import Cursor
from playwright_ai.script import Script

_LONGEST_WORD = 30
_WORD_START = r"(?<= )[^\s\u2e80-\U0010ffff-]*[^\W\u2e80-\U0010ffff]\Z"  # slow to compile, and only locks need it


class Stops:
    """A lock breaks the text before the first printed character from its offset on. `lock` is an index of `locks`."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self.locks = script.anchors.of(PAGE)

    def may_break(self, passage: Passage, lock: int) -> bool:
        """A quick test, which most passages fail."""
        script, starts, block = self._script, self.locks.starts, passage.columns[-1].block
        return lock < len(starts) and starts[lock] < script.block_offsets[block] + len(script.blocks[block].text)

    def cursor(self, column: Column, start: Cursor, lock: int) -> Cursor | None:
        """Where a lock breaks a column that is read from `start` on, or `None` if it lies beyond."""
        if lock >= len(self.locks):
            return None
        offset = self.locks.starts[lock]
        if column.name and self._index(column.block, column.name, offset) is not None:
            return start
        for part in range(start.part, len(column.parts)):
            if (index := self._index(column.block, column.parts[part], offset)) is not None:
                return max(Cursor(part, index), start)
        return None

    def past(self, column: Column, place: Cursor, lock: int) -> int:
        """The first lock that breaks the text after a place, and not at it or before."""
        while self.cursor(column, place, lock) == place:
            lock += 1
        return lock

    def beyond(self, column: Column, lock: int) -> int:
        while self.cursor(column, Cursor(), lock) is not None:
            lock += 1
        return lock

    def _index(self, block: int, paragraph: Paragraph, offset: int) -> int | None:
        assert paragraph.element
        first_line = self._script.block_lines[block] + paragraph.element.line
        if paragraph.kind is Kind.NOTE or not paragraph.text.strip():  # these have no printed characters of the text
            return 0 if offset <= self._script.offset_of(first_line) else None
        index, text = printed_index(self._script, block, paragraph, offset), paragraph.text
        if index == len(text):
            return None
        # An edit can leave a lock inside a word. And a line takes its indent with it.
        if text[index].isalnum() and (
            word := re.compile(_WORD_START).search(text, max(index - _LONGEST_WORD, 0), index)
        ):
            index = word.start()
        line = text.rfind("\n", 0, index) + 1
        return index if text[line:index].strip() else line


def parts_before(parts: Sequence[Paragraph], stop: Cursor) -> tuple[Paragraph, ...]:
    """The parts as far as a cursor."""
    last = parts[stop.part]
    text = last.text[: stop.offset].removesuffix("\n").rstrip(" ")
    cut = [last._replace(text=text, uncut=last.text)] if stop.offset else []
    return (*parts[: stop.part], *cut)
