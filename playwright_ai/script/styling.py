"""Writing emphasis marks that read back as the given styles."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, permutations

from playwright_ai.script.elements import Style
from playwright_ai.script.emphasis import emphasis_spans

MARKS = {Style.UNDERLINE: "_", Style.BOLD: "**", Style.ITALIC: "*"}
# An empty boneyard. It keeps a slash from the star after it, which would open a real one, in any Fountain program.
SPACER = "/**/"
_ESCAPABLE = ("*", "_", "\\")


def marks_around(letters: Sequence[str], styles: Sequence[Style]) -> list[tuple[str, str]] | None:
    """What goes before and after each letter of a line, or `None` if Fountain can't write those styles.

    A letter is one character, with its backslash if it has one. Marks that meet can run together, so each way of
    writing them is tried, from the plainest, until one reads back right.
    """
    wanted = [(letter[-1], style) for letter, style in zip(letters, styles, strict=True) if not letter.isspace()]
    for around in _attempts(letters, styles):
        text = "".join(before + letter + after for letter, (before, after) in zip(letters, around, strict=True))
        spans = (span for span in emphasis_spans(text) if span.style is not Style.MARK)
        if [(each, style) for start, end, style in spans for each in text[start:end] if not each.isspace()] == wanted:
            return around
    return None


def _attempts(letters: Sequence[str], styles: Sequence[Style]) -> Iterator[list[tuple[str, str]]]:
    used = [style for style in MARKS if any(style & each for each in set(styles))]
    for attempt in (styles, _word_by_word(letters, styles)):
        nestings = []
        for order in permutations(used):
            before, after = [""] * len(letters), [""] * len(letters)
            _nest(letters, attempt, range(len(letters)), order, before, after)
            nestings.append((before, after))
        for before, after in sorted(nestings, key=lambda nesting: len("".join(nesting[0]))):
            yield list(zip(before, after, strict=True))
            escapes = ("\\" if letter in _ESCAPABLE else "" for letter in letters)
            yield list(zip(map(str.__add__, before, escapes), after, strict=True))


def _nest(
    letters: Sequence[str],
    styles: Sequence[Style],
    places: Sequence[int],
    order: Sequence[Style],
    before: list[str],
    after: list[str],
) -> None:
    """Adds the marks of the first style in `order`, and inside and between them those of the rest."""
    for styled, group in groupby(places if order else (), key=lambda place: order[0] in styles[place]):
        run = list(group)
        if styled and (inked := [place for place in run if not letters[place].isspace()]):  # a mark touches its text
            before[inked[0]] += MARKS[order[0]]
            after[inked[-1]] = MARKS[order[0]] + after[inked[-1]]
        _nest(letters, styles, run, order[1:], before, after)


def _word_by_word(letters: Sequence[str], styles: Sequence[Style]) -> list[Style]:
    """A mark inside a word pairs only within it, so a word whose style changes is parted from its neighbours."""
    parted = list(styles)
    for word in re.finditer(r"(\s*)(\S+)(?=(\s*))|\s+", "".join(letter[-1] for letter in letters)):
        if word[2] and len(set(styles[word.start(2) : word.end(2)])) > 1:
            for place in (*range(*word.span(1)), *range(*word.span(3))):
                parted[place] = Style.PLAIN
    return parted
