"""Switching emphasis, centring and dual dialogue on and off.

Each function gives edits from the last to the first, so that none moves another and the words between stay untouched.
"""

import re

from playwright_ai.errors import PlaywrightError
from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType, Style
from playwright_ai.script.marking import Marking, marking_of, opened
from playwright_ai.script.outline import Speech, speeches
from playwright_ai.script.reading import HIDDEN, UNPRINTED, aside_at
from playwright_ai.script.retype import words_of
from playwright_ai.script.rework import Rework, Splice
from playwright_ai.script.rules import IN_SPEECH
from playwright_ai.script.styling import MARKS

_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


def end_of_words(script: Script, line: int) -> int:
    """Where a closing mark can go: a note that runs on to the next line would swallow one at the line's end."""
    start, end = script.offset_of(line), script.end_of(line)
    aside = aside_at(script, end)
    return start + len(script.text[start : aside.start if aside else end].rstrip())


def toggle_emphasis(script: Script, start: int, end: int, style: Style) -> Marking:
    """With nothing selected: the word around the caret, or else a pair of marks to type between."""
    if start == end:
        return _emphasis_at_caret(script, start, style)
    return marking_of(_restyled(script, start, end, style), start, end)


def _restyled(script: Script, start: int, end: int, style: Style) -> list[Edit]:
    """Takes the style off if all that prints has it, and otherwise puts it on."""
    work = Rework(script, start, end)
    start, end = start - work.base, end - work.base
    styles = {work.styles[at] for at in range(start, end) if work.prints(at) and not work.text[at].isspace()}
    work.restyle(start, end, style, on=not all(each and style in each for each in styles))
    work.settle()
    return work.edits()


def _emphasis_at_caret(script: Script, offset: int, style: Style) -> Marking:
    line, text, mark = script.line_at(offset), script.text, MARKS[style]
    if aside_at(script, offset):
        raise PlaywrightError("Notes and the boneyard don't print, so they have no styles.")
    for low, high in _pairs(script, line, mark):
        if offset == high - len(mark):
            return Marking([], high, high)  # the styled words are finished
        if low < offset < high:
            return marking_of(_restyled(script, low, high, style), offset, offset)
    for word in _WORD.finditer(text, script.offset_of(line), script.end_of(line)):
        if word.start() < offset < word.end():
            return marking_of(_restyled(script, *word.span(), style), offset, offset)
    work = Rework(script, offset, offset)
    place = offset - work.base
    if text.endswith(mark, 0, offset) and text.startswith(mark, offset) and not _is_mark(script, line, offset):
        work.splice([Splice(place - len(mark), place + len(mark))])
        work.settle()
        return marking_of(work.edits(), offset, offset)
    before = next((work.styles[at] for at in reversed(range(place)) if work.styles[at] not in HIDDEN), None)
    return opened(script, offset, style | (before if before and before not in UNPRINTED else Style.PLAIN))


def _is_mark(script: Script, line: int, offset: int) -> bool:
    column = offset - script.offset_of(line)
    return any(span.style is Style.MARK and span.start <= column <= span.end for span in script.spans(line))


def _pairs(script: Script, line: int, mark: str) -> list[tuple[int, int]]:
    """Each stretch of a line that this mark opens and closes, marks included."""
    text, offset = script.line_text(line), script.offset_of(line)
    marks = [each for each in script.spans(line) if each.style is Style.MARK and text[each.start : each.end] == mark]
    return [(offset + low.start, offset + high.end) for low, high in zip(marks[::2], marks[1::2], strict=False)]


def toggle_centred(script: Script, offset: int) -> Marking:
    line = script.line_at(offset)
    text, kind = script.line_text(line), script.line_type(line)
    if not text.strip():
        return opened(script, script.end_of(line), Style.PLAIN, "> ", " <")
    if kind in (None, *IN_SPEECH) and kind is not ElementType.LYRIC:
        raise PlaywrightError("Speeches, notes and the title page can't be centred.")
    work = Rework(script, offset, offset)
    words, start = words_of(text, kind), script.offset_of(line) - work.base
    first, end = start + text.find(words), start + len(text)
    opening, closing = ("", "") if kind is ElementType.CENTERED else ("> ", " <")
    work.roles[start:end] = [ElementType.CENTERED if opening else ElementType.ACTION] * len(text)
    work.splice([Splice(start, first, opening), Splice(first + len(words), end, closing)])
    work.settle()
    caret = work.base + min(max(offset - work.base, first), first + len(words))
    marking = marking_of(work.edits(), caret, caret)
    caret = marking.start + len(opening) * (caret == work.base + start)
    return Marking(marking.edits, caret, caret)


def toggle_dual(script: Script, offset: int) -> Marking:
    """Pairs the speech at the caret with the one before it, or failing that the one after; or parts a pair."""
    index = script.block_at(script.line_at(offset))
    far, before, here, after = (_speech_in(script, each) for each in range(index - 2, index + 2))
    for speech in (here, after):
        if here and speech and speech.character.dual:
            line = speech.character.end_line
            text, start = script.line_text(line), script.offset_of(line)
            caret = [each for each in script.spans(line) if each.style is Style.MARK][-1]
            return marking_of([Edit(start + len(text[: caret.start].rstrip()), start + caret.end)], offset, offset)
    second = here if before and not (far and before.character.dual) else after
    if not here or not second:
        raise PlaywrightError("Dual dialogue needs two speeches, one after the other.")
    end = end_of_words(script, second.character.end_line)
    return marking_of([Edit(end, end, " ^")], offset, offset)


def _speech_in(script: Script, block: int) -> Speech | None:
    return next(iter(speeches(script, [block])), None) if 0 <= block < len(script.blocks) else None
