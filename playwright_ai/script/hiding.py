"""Putting text into a note or the boneyard, and taking it out again."""

import re
from collections.abc import Iterable, Iterator

from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType, Span, Style
from playwright_ai.script.emphasis import emphasis_spans
from playwright_ai.script.marking import Marking, marking_of, opened
from playwright_ai.script.outline import speech_at
from playwright_ai.script.reading import EMPHASIS_MARK, HIDDEN, asides, hidden_in
from playwright_ai.script.rework import Rework, Splice
from playwright_ai.script.styling import SPACER

_ASIDES = {Style.NOTE: ("[[", "]]"), Style.BONEYARD: ("/*", "*/")}
_LINE = re.compile(".+")
_PARAGRAPH = re.compile(r"\S(?:.|\n(?![^\S\n]*\n))*")


def toggle_aside(script: Script, start: int, end: int, style: Style) -> Marking:
    """A note takes the selection, or opens at the caret. The boneyard takes whole lines when nothing is selected."""
    near = list(asides(script, start, end))
    for parts in _in_parts(script.text, [each for each in near if each.style is style]):
        if parts[0].start <= start and end <= parts[-1].end:
            return marking_of(_released(script, parts), start, end)
    first, last = start, end
    if start == end and style is Style.BONEYARD:
        line = script.line_at(start)
        first, last = script.offset_of(line), script.end_of(line)
        if script.line_type(line) is ElementType.CHARACTER and (speech := speech_at(script, line)):
            last = script.end_of(speech.end_line)
    if not script.text[first:last].strip():
        return opened(script, end, style, *_ASIDES[style])
    work = Rework(script, first, last)
    first, last = _with_its_marks(work, first - work.base, last - work.base)
    # Neither kind nests, and other programs end a note at a blank line, so each stretch between gets its own marks.
    hidden = [Span(each.start - work.base, each.end - work.base, each.style) for each in near]
    obstacles = [
        each for each in hidden if each.style in (style, Style.BONEYARD) or each.start < first or each.end > last
    ]
    splices = []
    for low, high in _gaps(first, last, obstacles):
        found = [
            (each.start(), each.start() + len(each[0].rstrip())) for each in _PARAGRAPH.finditer(work.text, low, high)
        ]
        for stretch in found if style is Style.NOTE or not found else [(found[0][0], found[-1][1])]:
            splices += _hiding(work, *stretch, style)
    work.splice(splices)
    work.settle()
    return marking_of(work.edits(), start, end)


def _with_its_marks(work: Rework, start: int, end: int) -> tuple[int, int]:
    """Widens a selection over the marks that would otherwise be left with nothing to mark."""
    line_start, line_end = work.text.rfind("\n", 0, start) + 1, (work.text + "\n").index("\n", end)
    before, after = range(line_start, start), range(end, line_end)
    rest = [at for at in (*before, *after) if not work.text[at].isspace()]
    if all(work.styles[at] in (Style.MARK, EMPHASIS_MARK) for at in rest):
        return line_start, line_end
    while start and end < line_end and work.styles[start - 1] == work.styles[end] == EMPHASIS_MARK:
        start, end = start - 1, end + 1
    return start - (work.text[start - 1 : start] == "\\" and work.styles[start - 1] == Style.MARK), end


def _hiding(work: Rework, start: int, end: int, style: Style) -> list[Splice]:
    """Wraps a stretch. A closing mark inside it is split, and an emphasis mark whose partner stays outside goes."""
    opening, closing = _ASIDES[style]
    splices = [Splice(start, start, opening, style)]
    for line in _LINE.finditer(work.text, start, end):
        visible = [at for at in range(*line.span()) if work.styles[at] not in HIDDEN]
        spans = emphasis_spans("".join(work.text[at] for at in visible))
        lone = (visible[at] for span in spans if span.style is not Style.MARK for at in range(span.start, span.end))
        splices += [Splice(at, at + 1) for at in lone if work.styles[at] == EMPHASIS_MARK]
    pattern, split = (r"\](?=\]|$)", " ") if style is Style.NOTE else (r"\*(?=/)", closing + opening)
    splices += [Splice(at.end(), at.end(), split, style) for at in re.compile(pattern).finditer(work.text, start, end)]
    work.styles[start:end] = [style] * (end - start)
    return [*sorted(splices, key=lambda splice: splice[:2]), Splice(end, end, closing, style)]


def _in_parts(text: str, found: list[Span]) -> list[list[Span]]:
    """Gathers the boneyards into which `_hiding` split one stretch, around a `*/` or a spacer."""
    groups: list[list[Span]] = []
    for each in found:
        last = groups[-1][-1] if groups else None
        spaced = last and SPACER in (text[last.start : last.end], text[each.start : each.end])
        if last and last.end == each.start and (spaced or text.startswith("**//*/", last.end - 3)):
            groups[-1].append(each)
        else:
            groups.append([each])
    return [group for group in groups if len(group) > 1 or not text.startswith(f"/{SPACER}*", group[0].start - 1)]


def _released(script: Script, parts: list[Span]) -> list[Edit]:
    """The words come back as what they were, and may make their neighbours that again: a name gets its speech."""
    work = Rework(script, parts[0].start, parts[-1].end)
    parts = [each for each in parts if len(parts) == 1 or script.text[each.start : each.end] != SPACER]
    work.roles = [None] * len(work.text)
    splices = []
    for start, end in ((each.start - work.base, each.end - work.base) for each in parts):
        work.styles[start + 2 : end - 2] = hidden_in(work.text[start + 2 : end - 2])
        splices += [Splice(start, start + 2), Splice(end - 2, end)]
    work.splice(splices)
    work.settle()
    return work.edits()


def _gaps(start: int, end: int, obstacles: Iterable[Span]) -> Iterator[tuple[int, int]]:
    for each in obstacles:
        if each.end > start and each.start < end:
            yield start, each.start
            start = each.end
    yield start, end
