"""Bold, italics and underline within one line."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from playwright_ai.script.elements import Run, Span, Style

# A backslash escapes any mark; a dot or hyphen only at the start, where it would keep a heading from being forced.
_MARKS = re.compile(r"\\[*_\\\[(~=^#<]|^\\[.-]|\*+|_+")
_STYLES = {"*": Style.ITALIC, "**": Style.BOLD, "_": Style.UNDERLINE}
_LONGEST = {"*": 3, "_": 1}  # longer rows, such as a blank to fill in, are text
# Not those of Thai, Chinese or Korean, where a phrase in italics has no space before or after it.
# The ranges are those that are left, since `re` compiles a range one character at a time.
_LETTER = re.compile(r"(?=[\0-\u0dff\u0f00-\u0fff\u10a0-\u177f\u1800-\u2e7f])[^\W_]|[\u0300-\u036f\u0900-\u0dff]")
_WORD_END = re.compile(rf"(?!{_LETTER.pattern})[^*_'’]")
_LONE_MARK = re.compile(r"(?<=[^\s*_])[*_](?=[^\s*_])")
_SPACE = re.compile(r"\s")
# Words in which a mark between letters is text: an address or a file's name; a sum, and one such as M*A*S*H.
_LITERAL_IN = {
    "_": re.compile(r"@\w|://|www\.|\w\.[a-z][a-z0-9]{1,7}(?![^\W_])|\d_\d"),
    "*": re.compile(r"\d\*\d|(?<![\w*\\])[^\W_]++\*(?:[^\W_]++\*[^\W_]++\*)++[^\W_]++(?![\w*])"),
}
_WORD = re.compile(r"\S+")


@dataclass(slots=True)
class _Row:
    """Stars or underscores in a row. `start` and `end` close in as it is used up."""

    start: int
    end: int
    inside_word: bool
    # How many spaces, and how many ends of words, the line has before it. Only differences between rows matter.
    spaces: int
    words: int

    @property
    def width(self) -> int:
        return self.end - self.start

    def reaches(self, closer: "_Row") -> bool:
        """A mark inside a word pairs only within that word, so that "f**k this s**t" keeps its stars."""
        if self.inside_word and closer.inside_word:
            return self.words == closer.words
        return self.spaces == closer.spaces or not (self.inside_word or closer.inside_word)


def has_marks(text: str) -> bool:
    return "*" in text or "_" in text or "\\" in text


def emphasis_spans(text: str) -> list[Span]:
    """Covers the whole line, in order. Marks and escapes get `Style.MARK`; a mark without a partner is text."""
    marks: list[tuple[int, int, Style, int]] = []  # start, end, style, +1 to open it or -1 to close it
    waiting: dict[str, list[_Row]] = {"*": [], "_": []}
    spaces = words = position = 0
    literal = _literal_marks(text)
    for found in _MARKS.finditer(text):
        start, end = found.span()
        sign = text[start]
        if sign == "\\":
            marks.append((start, start + 1, Style.PLAIN, 0))
            continue
        if end - start > _LONGEST[sign] or start in literal:
            continue
        spaces += bool(_SPACE.search(text, position, start))
        words += bool(_WORD_END.search(text, position, start))
        row, position = _Row(start, end, _between_letters(text, start, end), spaces, words), end
        openers = waiting[sign]
        can_close = start > 0 and not text[start - 1].isspace()
        can_open = end < len(text) and not text[end].isspace()
        while can_close and row.width and (opener := _partner(openers, row)):
            if can_open and {opener.width, end - start} == {1, 2}:
                break  # as in *one**two**three*: this row opens the other style
            width = min(opener.width, row.width, 2)
            style = _STYLES[sign * width]
            marks += [(opener.end - width, opener.end, style, 1), (row.start, row.start + width, style, -1)]
            opener.end -= width
            row.start += width
            if not opener.width:
                openers.pop()
        if can_open and row.width:
            openers.append(row)
    return _cover(len(text), sorted(marks))


def emphasis_runs(text: str) -> tuple[Run, ...]:
    """A line as it prints."""
    spans = (span for span in emphasis_spans(text) if span.style is not Style.MARK)
    return merge_runs(Run(text[start:end], style) for start, end, style in spans)


def _between_letters(text: str, start: int, end: int) -> bool:
    return bool(start and _LETTER.match(text, start - 1) and _LETTER.match(text, end))


def _inner_marks(text: str) -> list[int]:
    return [mark.start() for mark in _LONE_MARK.finditer(text) if _between_letters(text, *mark.span())]


def _literal_marks(text: str) -> set[int]:
    found: set[int] = set()
    for word in _WORD.finditer(text) if _inner_marks(text) else ():
        if marks := _inner_marks(word[0]):
            signs = [sign for sign, pattern in _LITERAL_IN.items() if pattern.search(word[0])]
            found.update(word.start() + mark for mark in marks if word[0][mark] in signs)
    return found


def _partner(openers: list[_Row], closer: _Row) -> _Row | None:
    """The last of `openers`, once those that can pair with nothing any more have been taken off."""
    while openers and openers[-1].inside_word:
        # In "*oh sh*t*" the last star closes the first, and the one between is text.
        outer = openers[-2] if len(openers) > 1 and not closer.inside_word else None
        if openers[-1].reaches(closer) and not (outer and outer.width == closer.width and outer.reaches(closer)):
            break
        openers.pop()
    return openers[-1] if openers and openers[-1].reaches(closer) else None


def _cover(length: int, marks: list[tuple[int, int, Style, int]]) -> list[Span]:
    spans = []
    depths = dict.fromkeys((Style.PLAIN, *_STYLES.values()), 0)
    position = 0
    for start, end, style, step in marks:
        if position < start:
            spans.append(Span(position, start, Style(sum(each for each, count in depths.items() if count))))
        spans.append(Span(start, end, Style.MARK))
        depths[style] += step
        position = end
    if position < length:
        spans.append(Span(position, length, Style.PLAIN))
    return spans


def merge_runs(runs: Iterable[Run]) -> tuple[Run, ...]:
    """Joins neighbours of one style, and drops empty runs."""
    by_style = groupby((run for run in runs if run.text), key=lambda run: run.style)
    return tuple(Run("".join(run.text for run in group), style) for style, group in by_style)
