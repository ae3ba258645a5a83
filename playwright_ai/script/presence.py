"""Who a paragraph of action puts in the scene."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from playwright_ai.script.outline import speaker_name

_WORD = re.compile(r"\w+|[,;:'’—.!?]|--")
_LONGEST_NAME = 6  # words
_ARTICLES = ("THE", "A", "AN")
# A subject opens its clause, or follows one of these.
_BEFORE_SUBJECT = re.compile(r"[,;:—.!?]|--|THEN|BUT|AS|WHEN|WHILE|NOW|SUDDENLY|FINALLY|SLOWLY|ONLY|EVEN")
# "Oda's hands shake" is about Oda, and "Oda's mother screams" isn't.
_OWN = re.compile(
    r"(?:FACE|EYE|EYEBROW|BROW|HAND|FIST|FINGER|JAW|HEART|VOICE|SMILE|GRIN|SHOULDER|MOUTH|LIP|KNEE|STOMACH|CHEEK"
    r"|BREATH|PULSE|EXPRESSION|GAZE|BLOOD|TEMPER|ARM|HEAD|\w+ING)S?"
)
_ONLY_NAMED = re.compile(r"(?:PHOTO\w*|PICTURES?|PORTRAIT|SIGN|THINKS|THINKING|MEMORY) OF|.* ABOUT|LETTER FROM")
_LEAVES = re.compile(r"(?:EXITS|LEAVES|(?:GOES|WALKS|RUNS|STORMS|HURRIES) (?:OUT|OFF)|IS GONE)(?: THE ROOM)?(?: \.|$)")
_CAPITALS = r"[^\W\d_a-z](?:[^\W\d_a-z]|['’-])+"
_INTRODUCED = re.compile(rf"\b((?:{_CAPITALS}\.? )?{_CAPITALS})(?=(,? \(?(?:\d|early|mid|late))|(?:,| \(| [a-z]+s\b))")


class Mention(NamedTuple):
    name: str  # as `speaker_name` gives it
    in_person: bool  # not merely "Oda's coat" or "a photo of Oda"
    is_subject: bool
    leaves: bool


class Roster:
    """The names to look for in action."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = {tuple(_WORD.findall(name)): name for name in sorted(names)}

    def mentions(self, text: str) -> Iterator[Mention]:
        """The longest name at each place. It must have a capital, or WILL would be in every other sentence."""
        words, end = _WORD.findall(text), 0
        upper = [speaker_name(word) for word in words]
        for start, word in enumerate(words):
            if start < end or word[0].islower():
                continue
            run = tuple(upper[start : start + _LONGEST_NAME])
            if length := next((length for length in range(len(run), 0, -1) if run[:length] in self._names), 0):
                end = start + length
                yield _mention(self._names[run[:length]], upper[max(start - 3, 0) : start], upper[end : end + 5])

    def present(self, text: str) -> list[str]:
        return list(dict.fromkeys(each.name for each in self.mentions(text) if each.in_person))


def introduced(text: str) -> list[tuple[str, bool]]:
    """Words in capitals that may bring on someone who hasn't spoken yet, and whether an age makes that certain."""
    return [(name, bool(age)) for name, age in _INTRODUCED.findall(text) if name.isupper()]


def _mention(name: str, before: list[str], after: list[str]) -> Mention:
    if before and before[-1] in _ARTICLES:
        before = before[:-1]
    owns_something = after[:2] in (["'", "S"], ["’", "S"]) and not _OWN.fullmatch(after[:3][-1])
    in_person = not owns_something and not _ONLY_NAMED.fullmatch(" ".join(before[-2:]))
    is_subject = in_person and (not before or bool(_BEFORE_SUBJECT.fullmatch(before[-1])))
    return Mention(name, in_person, is_subject, is_subject and bool(_LEAVES.match(" ".join(after))))
