"""What a command that adds or removes marks gives: its edits, and the selection after them."""

from dataclasses import dataclass

from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType, Style
from playwright_ai.script.reading import EMPHASIS_MARK, HIDDEN
from playwright_ai.script.retype import looks_like_name
from playwright_ai.script.rework import Rework, Splice
from playwright_ai.script.rules import IN_SPEECH

_STAND_IN = "X"  # a capital, which leaves a name a name


@dataclass(frozen=True)
class Marking:
    edits: list[Edit]
    start: int  # what is selected afterwards
    end: int


def marking_of(edits: list[Edit], start: int, end: int) -> Marking:
    """The selection stays on its words."""
    selected = start < end
    for edit in edits:
        start, end = edit.map(start, after=selected), edit.map(end)
    return Marking(edits, min(start, end), end)


def opened(script: Script, offset: int, style: Style, opening: str = "", closing: str = "") -> Marking:
    """Marks for the caret to type between, so that what it types has a style.

    They are written around a stand-in for the words to come, which is then taken out.
    """
    line = script.line_at(offset)
    work = Rework(script, script.offset_of(max(line - 1, 1)), min(offset + 1, len(script.text)))
    place, above, below = offset - work.base, "", ""
    if not script.line_text(line):  # it may be all that keeps two paragraphs apart
        before = script.line_text(line - 1) if line > 1 else ""
        speaking = before and (script.line_type(line - 1) in IN_SPEECH or looks_like_name(before))
        below = "\n" * (line < script.line_count and bool(script.line_text(line + 1).strip()))
        if speaking and opening != "> ":
            work.roles[place - len(before) - 1 : place] = [None] * (len(before) + 1)
        elif before.strip() and (below or speaking or script.line_type(line - 1) is not ElementType.ACTION):
            above = "\n"
    marks = style if style in HIDDEN else Style.MARK
    pieces = [(above, Style.PLAIN), (opening, marks), (_STAND_IN, style), (closing, marks), (below, Style.PLAIN)]
    work.splice(Splice(place, place, *piece) for piece in pieces)
    work.settle()
    work.edits()  # fails unless typed words would read right
    place = work.place_of_new(_STAND_IN)
    for step in (-1, 1):  # emphasis marks with nothing between them show as text
        at = place + step
        while 0 <= at < len(work.text) and work.styles[at] == EMPHASIS_MARK:
            work.styles[at], at = None, at + step
    work.splice([Splice(place, place + 1)])
    return Marking(work.edits(), work.base + place, work.base + place)
