"""Finding and replacing text, as it prints or as it is written."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType
from playwright_ai.script.flow import IN_CAPITALS
from playwright_ai.script.outline import speech_at
from playwright_ai.script.reading import EMPHASIS_MARK, HIDDEN, UNPRINTED, read_characters
from playwright_ai.script.rework import Rework, Splice

LETTER = r"(?:[^\W_]|[\u0300-\u036f])"  # an underscore is emphasis, and an accent may be a character of its own
_ALIKE = {mark: f"[{marks}]" for marks in ("'‘’", '"“”', " \xa0") for mark in marks}
# What may stand between two letters without printing: emphasis marks, and a short note or boneyard.
_BETWEEN = r"(?:[*_\\]|/\*[^*\n]{0,500}\*/|\[\[[^]\n]{0,500}\]\]){0,12}+"
_ASIDE_MARK = re.compile(r"\[\[|\]\]|/\*|\*/")
_HAS_MARKS = re.compile(r"[*_\\]|\[\[")


@dataclass(frozen=True)
class Query:
    text: str
    match_case: bool = False
    whole_words: bool = False
    kind: ElementType | None = None
    speaker: str | None = None

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return self._compiled("")

    @cached_property
    def _across_marks(self) -> re.Pattern[str]:
        return self._compiled(r"\\?" if _HAS_MARKS.search(self.text) else _BETWEEN)

    def _compiled(self, between: str) -> re.Pattern[str]:
        """Straight and curly quotes find each other, and so do the two ways of writing an accent."""
        forms = dict.fromkeys(unicodedata.normalize(form, self.text) for form in ("NFC", "NFD"))
        words = "|".join(between.join(_ALIKE.get(each) or re.escape(each) for each in form) for form in forms)
        if self.whole_words:
            words = f"(?<!{LETTER})(?:{words})(?!{LETTER})"
        return re.compile(words, 0 if self.match_case else re.IGNORECASE)

    def covers(self, script: Script, line: int) -> bool:
        if self.kind and script.line_type(line) is not self.kind:
            return False
        return not self.speaker or bool((speech := speech_at(script, line)) and speech.speaker == self.speaker)

    def find(self, script: Script, start: int = 0, end: int | None = None) -> Iterator[tuple[int, int]]:
        end = len(script.text) if end is None else end
        while self.text and (found := self._across_marks.search(script.text, start, end)):
            if (self.kind or self.speaker) and not self.covers(script, line := script.line_at(found.start())):
                start = script.end_of(line) + 1
            elif self._is_match(script, *found.span()):
                yield found.span()
                start = found.end()
            else:
                start = found.start() + 1

    def _is_match(self, script: Script, start: int, end: int) -> bool:
        """The line of two spaces that holds a speech together is a mark, and a star that prints is a letter."""
        written = script.text[start:end]
        if written.isspace() and script.line_text(script.line_at(start)) == "  ":
            return False
        if self.pattern.fullmatch(written):
            return True
        letters = zip(written, read_characters(script, start, end)[0], strict=True)
        printed = "".join(letter for letter, style in letters if style not in UNPRINTED)
        return not printed or bool(self.pattern.fullmatch(printed))

    def replacing(self, script: Script, matches: list[tuple[int, int]], text: str) -> list[Edit]:
        """From the last to the first. A writer who replaces Fountain's own marks means the text to read otherwise."""
        edits = [Edit(start, end, self._in_old_case(script, start, end, text)) for start, end in matches]
        return edits[::-1] if any(self._is_markup(script, *each) for each in matches) else rewording(script, edits)

    def _is_markup(self, script: Script, start: int, end: int) -> bool:
        """Whether the query names marks there, and doesn't just reach across them."""
        only_words = self.text.replace(" ", "").isalnum()
        if only_words or not script.spans(script.line_at(start)) or not self.pattern.fullmatch(script.text[start:end]):
            return False
        styles = set(read_characters(script, start, end)[0])
        return bool(_ASIDE_MARK.search(self.text)) if styles <= set(HIDDEN) else not UNPRINTED.isdisjoint(styles)

    def _in_old_case(self, script: Script, start: int, end: int, text: str) -> str:
        """Unless case was matched it follows the old words' case, on which a name or a heading depends."""
        old = script.text[start:end]
        if self.match_case:
            return text
        if old == old.upper() and ((len(old) > 1 and old.isupper()) or _in_capitals(script, start)):
            return text.upper()
        return text[:1].upper() + text[1:] if old[0].isupper() else text


def rewording(script: Script, edits: list[Edit]) -> list[Edit]:
    """Carries out edits, given in order, on the words alone: the result runs from the last to the first.

    New words take the style of the first old one, and notes among the old ones stay.
    """
    if not edits:
        return []
    work = Rework(script, edits[0].start, edits[-1].end)
    # Headings, names and transitions stay so. Other lines may become what the new words make them.
    work.roles = [role if role in IN_CAPITALS else None for role in work.roles]
    splices = []
    for edit in edits:
        start, end = edit.start - work.base, edit.end - work.base
        styles = work.styles[start:end]
        if styles[0] in UNPRINTED:
            splices.append(Splice(start, end, edit.text, styles[0]))
            continue
        style = None if _HAS_MARKS.search(edit.text) else styles[0]
        splices.append(Splice(start, start, edit.text, style, work.roles[start]))
        splices += [Splice(at, at + 1) for at, each in enumerate(styles, start) if each not in (*HIDDEN, EMPHASIS_MARK)]
    work.splice(splices)
    work.settle()
    return work.edits()


def _in_capitals(script: Script, offset: int) -> bool:
    """Up to any bracket, since a name's extension may be in any case."""
    return script.line_text(script.line_at(offset)).partition("(")[0].isupper()
