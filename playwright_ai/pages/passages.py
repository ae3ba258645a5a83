"""Paragraphs gathered into the units that page breaks treat as one: a paragraph, a speech or a dual pair."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from playwright_ai.pages.layout import Kind, Layout, in_dual_column
from playwright_ai.pages.paragraphs import Paragraph, paragraphs
from playwright_ai.script import Block, Script
from playwright_ai.script.outline import speaker_name

_SAYS_CONTINUED = re.compile(r"\bCONT(?:['’‘`]?D\b|INUED\b|INUING\b|\.?\))", re.IGNORECASE)
_VOICE_OVER = re.compile(r"\(\s*V\.?\s?O\b", re.IGNORECASE)
_IN_SPEECH = (Kind.DIALOGUE, Kind.PARENTHETICAL, Kind.LYRIC, Kind.NOTE)
_FRESH_START = (Kind.SCENE_HEADING, Kind.NEW_ACT, Kind.END_OF_ACT)
_ONE_A_LINE = (Kind.CENTERED, Kind.LYRIC)


class Column(NamedTuple):
    block: int
    name: Paragraph | None
    parts: tuple[Paragraph, ...]


class Passage(NamedTuple):
    block: int
    ordinal: int  # among the block's passages
    speaker: str  # who spoke last in the scene, before this
    kind: Kind  # of its first paragraph
    before: int
    columns: tuple[Column, ...]

    @property
    def blank_rows(self) -> int:
        """How many rows it takes if it is an empty paragraph, and otherwise 0."""
        name, parts = self.columns[0][1:]
        if name or len(parts) > 1 or parts[0].text.strip("\n "):
            return 0
        return self.before + parts[0].text.count("\n") + 1


def continued(name: Paragraph, layout: Layout) -> Paragraph:
    said = layout.continued.casefold() in name.text.casefold() or _SAYS_CONTINUED.search(name.text)
    return name if said else name.between("", f" {layout.continued}")


class Passages:
    """Reads a script forwards from any passage. `reach` is the last block that the reading depended on."""

    def __init__(self, script: Script, layout: Layout, notes: bool) -> None:
        self._blocks, self._layout, self._notes = script.blocks, layout, notes
        self._recent: dict[Block, list[tuple[Paragraph, ...]]] = {}
        self.reach = 0

    def read(self, block: int, index: int, speaker: str) -> Iterator[Passage]:
        # A page looks a little way into the next, and one block can fill many pages: those aren't set again.
        self._recent = dict(list(self._recent.items())[-8:])
        groups = self._groups(block, index)
        following = next(groups, None)
        while following:
            block, index, group = following
            following, first = next(groups, None), group[0]
            if first.kind is not Kind.CHARACTER:
                yield Passage(block, index, speaker, first.kind, first.setting.before, (Column(block, None, group),))
                speaker = "" if first.kind in _FRESH_START else speaker
                continue
            name = speaker_name(first.text)
            name = "" if _VOICE_OVER.search(first.text) else name  # a voice-over neither continues nor is continued
            again = self._layout.continueds and name and name == speaker
            printed = continued(first, self._layout) if again else first
            columns: tuple[Column, ...] = (Column(block, printed, group[1:]),)
            if following and (other := following[2][0].element) and other.dual:
                right = Column(following[0], following[2][0], following[2][1:])
                columns, name, following = (_narrowed(columns[0], 0), _narrowed(right, 1)), "", next(groups, None)
            yield Passage(block, index, speaker, first.kind, first.setting.before, columns)
            speaker = name

    def _groups(self, start: int, skipped: int) -> Iterator[tuple[int, int, tuple[Paragraph, ...]]]:
        for number in range(start, len(self._blocks)):
            self.reach, block = number, self._blocks[number]
            groups = self._recent.get(block)
            if groups is None:
                groups = self._recent[block] = grouped(paragraphs(block, self._layout, self._notes))
            for index in range(skipped, len(groups)):
                yield number, index, groups[index] if index else spaced(groups[0], self._blocks, number)
            skipped = 0


def spaced(group: tuple[Paragraph, ...], blocks: list[Block], number: int) -> tuple[Paragraph, ...]:
    """A block's first group, with a blank row for each empty line above it if that is more than the layout gives."""
    above, first = blocks[number - 1].text if number else "", group[0]
    empty_lines = above.count("\n", len(above.rstrip())) - 1
    if empty_lines <= max(first.setting.before, 1):
        return group
    return first._replace(setting=replace(first.setting, before=empty_lines)), *group[1:]


def grouped(found: list[Paragraph]) -> list[tuple[Paragraph, ...]]:
    """A name takes its speech, and lines of centred text or of a song stay together."""
    groups: list[list[Paragraph]] = []
    for paragraph in found:
        opening = groups[-1][0] if groups else None
        if opening and opening.kind is Kind.CHARACTER and paragraph.kind in _IN_SPEECH:
            if paragraph.kind is Kind.NOTE:
                paragraph = paragraph._replace(setting=replace(paragraph.setting, left=2.5, right=6))
            groups[-1].append(paragraph)
        elif opening and opening.kind is paragraph.kind and paragraph.kind in _ONE_A_LINE:
            groups[-1].append(paragraph)
        elif paragraph.kind is Kind.LYRIC:  # outside a speech, nothing else sets it off
            groups.append([paragraph._replace(setting=replace(paragraph.setting, before=1))])
        else:
            groups.append([paragraph])
    return [tuple(group) for group in groups]


def _narrowed(column: Column, side: int) -> Column:
    def narrow(paragraph: Paragraph) -> Paragraph:
        return paragraph._replace(setting=in_dual_column(paragraph.kind, paragraph.setting, side))

    return Column(column.block, column.name and narrow(column.name), tuple(map(narrow, column.parts)))
