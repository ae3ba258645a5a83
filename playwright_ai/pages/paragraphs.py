"""From a parsed block to the paragraphs that print."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from playwright_ai.pages.imported import is_line_label, line_labels, printed_note
from playwright_ai.pages.layout import Kind, Layout, Setting
from playwright_ai.pages.wrap import Span, wrap
from playwright_ai.script import Block, Element, ElementType, Run, Style
from playwright_ai.script.medium import Medium
from playwright_ai.script.retype import Extra
from playwright_ai.script.tags import is_tag
from playwright_ai.script.wording import division, ends_act, opens_act, unmarked_divisions

# Final Draft has more paragraph types than Fountain. A note that holds only a type's name gives a paragraph that type.
TYPE_NOTES = {
    "New Act": Kind.NEW_ACT,
    "End of Act": Kind.END_OF_ACT,
    "Shot": Kind.SHOT,
    "General": Kind.GENERAL,
    "Cast List": Kind.CAST_LIST,
    "Dialogue": Kind.DIALOGUE,  # these two for paragraphs with no name above them
    "Parenthetical": Kind.PARENTHETICAL,
}
_BLANK_ROWS = re.compile(r"([1-9]\d?) blank rows?")
# These have no glyph. Each gives way to one character, so that offsets into the text still hold.
_LINE_ENDS = "\v\f\x85\u2028\u2029"
_UNPRINTABLE = re.compile(f"[\0-\t\v-\x1f\x7f-\x9f{_LINE_ENDS}]")
_KINDS = {each: Kind(each) for each in ElementType}
_ASIDES = (ElementType.SECTION, ElementType.SYNOPSIS)


class Paragraph(NamedTuple):
    kind: Kind
    setting: Setting
    text: str
    styled: tuple[Run, ...] = ()  # empty when all of it is plain
    element: Element | None = None  # its lines count from the start of the block
    ends: tuple[int, ...] = ()  # of each of `styled`, so that a row finds its runs without reading those before
    lead: int = 0  # characters that printing has put in front of the element's own
    uncut: str = ""  # all of its text, if a page lock has cut `text` short

    @property
    def runs(self) -> tuple[Run, ...]:
        return self.styled or (Run(self.text, Style.PLAIN),)

    def rows(self, most: int, start: int = 0, stop: int | None = None) -> list[Span]:
        setting = self.setting
        rows = wrap(self.text, setting.columns, setting.columns if start else setting.first_columns, most, start, stop)
        if setting.spacing == 1:
            return rows
        return [span for row in rows for span in (*[(row[0], row[0])] * (setting.spacing - 1), row)][:most]

    def runs_in(self, start: int, end: int) -> tuple[Run, ...]:
        """A range of the text as it prints, in its own styles and the setting's."""
        if not self.styled:
            return (Run(self.text[start:end], self.setting.style),)
        runs, index = [], bisect_right(self.ends, start)
        while start < end:
            runs.append(
                Run(self.text[start : min(end, self.ends[index])], self.styled[index].style | self.setting.style)
            )
            start, index = self.ends[index], index + 1
        return tuple(runs)

    def between(self, before: str, after: str) -> "Paragraph":
        styled = self.styled and (Run(before, Style.PLAIN), *self.styled, Run(after, Style.PLAIN))
        return self._replace(text=before + self.text + after, styled=styled, ends=_ends(styled), lead=len(before))


def blank_rows_note(rows: int) -> str:
    """The note that stands for empty paragraphs. Empty lines can't, where a layout leaves blank rows of its own."""
    return f"{rows} blank row{'s' * (rows > 1)}"


def is_layout_note(note: str) -> bool:
    """Whether it only says how the script prints."""
    return note in TYPE_NOTES or bool(_BLANK_ROWS.fullmatch(note))


def act_kind(centered: str) -> Kind:
    """Centred text that reads as an act's start or end is one."""
    if opens_act(centered):
        return Kind.NEW_ACT
    return Kind.END_OF_ACT if ends_act(centered) else Kind.CENTERED


def kinds_of(block: Block, notes: bool) -> list[tuple[Kind, Element]]:
    """A block's elements, each with its finer kind. Blank rows, and notes if wanted, join them as elements."""
    kinds = [(act_kind(each.text) if each.type == "centered" else _KINDS[each.type], each) for each in block.elements]
    if not block.notes:
        return kinds
    retyped = {note.line: TYPE_NOTES[note.text] for note in block.notes if note.text in TYPE_NOTES}
    for index, (_, element) in enumerate(kinds):
        if element.type in (ElementType.ACTION, ElementType.CENTERED) and element.end_line in retyped:
            kinds[index] = (retyped[element.end_line], element)
    for text, line in (note for note in block.notes if not is_tag(block, note)):
        if blank := _BLANK_ROWS.fullmatch(text):
            kinds.append((Kind.GENERAL, Element(ElementType.ACTION, "\n" * (int(blank[1]) - 1), line, line)))
        elif notes and text.strip() and text not in TYPE_NOTES and not is_line_label(text):
            kinds.append((Kind.NOTE, Element(ElementType.ACTION, text, line, line + text.count("\n"))))
    return sorted(kinds, key=lambda pair: pair[1].line)


def is_act(section: Element, block: Block, medium: Medium) -> bool:
    """Whether a section prints: a play's do, and an episode's that read as acts, but not Final Draft's outline."""
    prints = section.type is ElementType.SECTION and (medium.is_play or division(section.text, medium))
    return bool(prints) and not (block.notes and section.line in line_labels(block))


def _divided(kinds: list[tuple[Kind, Element]], block: Block, medium: Medium) -> Iterator[tuple[Kind, Element]]:
    """With acts and scenes as what they are, however they were typed."""
    unmarked, nameless = unmarked_divisions(block, medium), False
    for kind, element in kinds:
        if kind is not Kind.NOTE and element.line in unmarked:
            nameless = nameless or kind is Kind.CHARACTER
            kind = Kind.SECTION if unmarked[element.line] is Extra.ACT else Kind.SCENE_HEADING
        elif nameless and kind in (Kind.DIALOGUE, Kind.PARENTHETICAL):  # what SCENE 2 seemed to say
            kind = Kind.ACTION
        opens = kind is Kind.SECTION and (element.line in unmarked or is_act(element, block, medium))
        yield Kind.NEW_ACT if opens and not medium.is_play else kind, element


def paragraphs(block: Block, layout: Layout, notes: bool) -> list[Paragraph]:
    found, kinds, medium = [], kinds_of(block, notes), layout.medium
    for kind, element in kinds if medium is Medium.SCREENPLAY else _divided(kinds, block, medium):
        if element.type in _ASIDES and not (notes or is_act(element, block, medium)):
            continue
        text = printed_note(element.text) if kind is Kind.NOTE else element.text
        paragraph = set_paragraph(kind, layout.settings[kind], text, element.styled, element)
        if kind is Kind.NOTE:
            paragraph = paragraph.between("[[", "]]")
        elif layout.brackets and kind is Kind.ACTION and not is_bracketed(element.text):
            paragraph = paragraph.between("(", ")")
        elif medium is Medium.AUDIO and kind is Kind.CHARACTER and not element.text.endswith(":"):
            paragraph = paragraph.between("", ":")
        found.append(paragraph)
    return found


def is_bracketed(text: str) -> bool:
    bare = text.strip()
    return not bare or (bare[0] in "([" and bare.rstrip(".")[-1] in ")]")


def set_paragraph(
    kind: Kind, setting: Setting, text: str, styled: tuple[Run, ...] = (), element: Element | None = None
) -> Paragraph:
    if styled:
        styled = tuple(Run(_printable(run.text, setting), run.style) for run in styled)
        return Paragraph(kind, setting, "".join(run.text for run in styled), styled, element, _ends(styled))
    return Paragraph(kind, setting, _printable(text, setting), (), element)


def _ends(runs: tuple[Run, ...]) -> tuple[int, ...]:
    return tuple(accumulate(len(run.text) for run in runs))


def _printable(text: str, setting: Setting) -> str:
    if not text.isprintable():
        text = _UNPRINTABLE.sub(lambda found: "\n" if found.group() in _LINE_ENDS else " ", text)
    return text.upper() if setting.capitals else text
