"""How each line is shown: where it is set, what is hidden of it, and what printing adds. No Qt."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from playwright_ai.gui.editor.concealed import Columns, empty_rows, hidden_columns, may_have_empty_rows, text_rows
from playwright_ai.gui.editor.continueds import Cut, cut_at, printed_name
from playwright_ai.gui.editor.ghost import Ghost
from playwright_ai.gui.editor.pairs import Pair, pair_at
from playwright_ai.gui.editor.title_page import TitleLine, title_lines
from playwright_ai.pages.layout import SCREENPLAY, Kind, Layout, Setting, in_dual_column
from playwright_ai.pages.paragraphs import Paragraph, paragraphs
from playwright_ai.script import Block, Edit, ElementType, Script

_OUTLINE = (ElementType.SECTION, ElementType.SYNOPSIS)
_LOOSE_SPACE = re.compile(r"^[^\S\n]|[^\S\n]$", re.MULTILINE)
_BELOW_TITLE = 2  # rows
_LOOK_BACK = 16  # characters in which to count the blank lines above a paragraph


class Look(NamedTuple):
    setting: Setting
    closed: bool = False  # shown as it prints, since the caret is elsewhere
    hidden: Sequence[Columns] = ()
    gap: int = 0  # blank rows above
    paired: bool = False  # it stands beside other lines
    # What prints without being in the text, or in another place: a direction's brackets, (CONT'D), a scene's number.
    lead: str = ""
    tail: str = ""
    number: str = ""


class Stretch(NamedTuple):
    """A part of a line that starts a row of its own. Only ghost text and page breaks give a line more than one."""

    start: int  # in code points, counting any pre-edit text
    setting: Setting
    gap: int = 0
    cut: Cut | None = None  # what fills the gap


class Looks:
    """The page changes these attributes, and then lays the lines that they bear on out again."""

    def __init__(self) -> None:
        self.script = Script()
        self.marks_shown = False
        self.opened: frozenset[int] = frozenset()  # the blocks that are being edited, whose marks show
        self.favoured = 1  # a line; its column of a pair is the one that Qt knows of
        self.assumed: Mapping[int, ElementType] = {}
        self.page_starts: Collection[int] = ()  # the offsets of those near the screen
        self.ghost: Ghost | None = None
        self.set_layout(SCREENPLAY)

    def set_layout(self, layout: Layout) -> None:
        self.layout = layout
        self._title: tuple[Block | None, dict[int, TitleLine]] = (None, {})
        self.paragraphs = lru_cache(maxsize=64)(self._paragraphs_by_row)
        self._printed = lru_cache(maxsize=8)(partial(paragraphs, layout=layout, notes=False))

    def load(self, script: Script) -> None:
        self.script, self.opened, self.assumed, self.page_starts = script, frozenset(), {}, ()

    def follow(self, edit: Edit, script: Script) -> None:
        first, removed, added = script.change
        edited = script.block_at_offset(edit.inserted[1])
        self.opened = frozenset(
            index if index < first else edited if index < first + removed else index + added - removed
            for index in self.opened
        )
        self.script, self.page_starts = script, [edit.map(offset) for offset in self.page_starts]

    def block_to_open(self, line: int) -> int | None:
        """The block whose marks show while the caret is on a line. A blank line between paragraphs opens none."""
        index = self.script.block_at(line)
        block, row = self.script.blocks[index], line - self.script.block_lines[index]
        return index if row in text_rows(block) or row in empty_rows(block) else None

    def is_closed(self, line: int) -> bool:
        return not self.marks_shown and self.script.block_at(line) not in self.opened

    def hides_any(self, index: int) -> bool:
        """Whether a block may look different once it is closed."""
        block = self.script.blocks[index]
        return bool(block.spans) or _LOOSE_SPACE.search(block.text) is not None

    def is_folded(self, line: int) -> bool:
        """Whether it takes no room at all. Qt's scrolling needs the first line and the last."""
        script = self.script
        index = script.block_at(line)
        if self.marks_shown or index in self.opened or not 1 < line < script.line_count:
            return False
        if not index and line in self.title:
            return self.title[line].empty
        return line - script.block_lines[index] in empty_rows(script.blocks[index])

    def folding_blocks(self) -> list[int]:
        """Those that may have folded lines."""
        return [index for index, block in enumerate(self.script.blocks) if not index or may_have_empty_rows(block)]

    def is_outline(self, line: int) -> bool:
        """Whether it is a section or a synopsis, other than an act, which prints."""
        if self.script.line_type(line) not in _OUTLINE:
            return False
        index = self.script.block_at(line)
        printed = self._printed(self.script.blocks[index])
        row = line - self.script.block_lines[index]
        return self.marks_shown or not any(each.element and each.element.line == row for each in printed)

    @property
    def title(self) -> dict[int, TitleLine]:
        if self._title[0] is not self.script.blocks[0]:
            self._title = self.script.blocks[0], title_lines(self.script, self.layout)
        return self._title[1]

    def pair_at(self, line: int) -> Pair | None:
        return pair_at(self.script, self.layout, line)

    def cut_at(self, offset: int) -> Cut | None:
        """Where a page starts inside a paragraph, if the screen makes room for that."""
        if self.marks_shown or offset not in self.page_starts:
            return None
        line = self.script.line_at(offset)
        if (self.ghost and self.ghost.line == line) or ((pair := self.pair_at(line)) and pair.dual):
            return None
        return cut_at(self.script, self.layout, offset, self._printed(self.script.blocks[self.script.block_at(line)]))

    def of(self, line: int, additions: bool = True) -> Look:
        script, assumed = self.script, self.assumed.get(line)
        index = script.block_at(line)
        row = line - script.block_lines[index]
        paragraph = self.paragraphs(script.blocks[index]).get(row)
        if assumed and paragraph and paragraph.element and paragraph.element.type is not assumed:
            paragraph = None
        pair = self.pair_at(line)
        setting = self._setting(paragraph.kind if paragraph else Kind(assumed or Kind.ACTION), pair, line)
        if self.marks_shown:
            return Look(setting)
        closed = index not in self.opened
        if not index and (field := self.title.get(line)):
            return (
                Look(field.setting, True, field.hidden, field.closed_gap)
                if closed
                else Look(field.setting, gap=field.gap)
            )
        look = Look(
            setting, closed, hidden_columns(script, line) if closed else (), self._gap(line, setting), bool(pair)
        )
        if not (additions and paragraph) or (self.ghost and self.ghost.line == line and len(self.ghost.kinds) > 1):
            return look
        if paragraph.kind is Kind.CHARACTER:
            paragraph = printed_name(script, self.layout, index, paragraph)
        element = paragraph.element
        assert element
        own = len(element.text.upper() if paragraph.setting.capitals else element.text)
        return look._replace(
            lead=paragraph.text[: paragraph.lead] if row == element.line else "",
            tail=paragraph.text[paragraph.lead + own :] if row == element.end_line else "",
            number=(element.number or "") if closed and row == element.line else "",
        )

    def stretches(self, line: int, look: Look) -> list[Stretch]:
        if self.ghost and self.ghost.line == line and len(self.ghost.kinds) > 1:
            pair = self.pair_at(line)
            return [
                Stretch(start, self._setting(Kind(kind or Kind.ACTION), pair, line), 0 if start else look.gap)
                for start, kind in self.ghost.kinds
            ]
        stretches = [Stretch(0, look.setting, look.gap)]
        if self.page_starts:
            start, end = self.script.offset_of(line), self.script.end_of(line)
            for offset in self.page_starts:
                if start <= offset < end and (cut := self.cut_at(offset)):
                    stretches.append(Stretch(offset - start, look.setting, cut.rows, cut))
        return stretches

    def _gap(self, line: int, setting: Setting) -> int:
        """The blank rows that printing leaves above a paragraph, beyond those in the text."""
        if line - 1 in self.title and line not in self.title:
            return _BELOW_TITLE
        if setting.before < 2:
            return 0
        start = self.script.offset_of(line)
        above = self.script.text[max(start - _LOOK_BACK, 0) : start]
        blank = above.count("\n", len(above.rstrip())) - 1
        return max(setting.before - blank, 0) if blank > 0 else 0

    def _setting(self, kind: Kind, pair: Pair | None, line: int) -> Setting:
        setting = self.layout.settings[kind]
        return in_dual_column(kind, setting, line in pair.right) if pair and pair.dual else setting

    def _paragraphs_by_row(self, block: Block) -> dict[int, Paragraph]:
        own = set(map(id, block.elements))  # notes come as elements too
        return {
            row: each
            for each in paragraphs(block, self.layout, notes=True)
            if each.element and id(each.element) in own
            for row in range(each.element.line, each.element.end_line + 1)
        }
