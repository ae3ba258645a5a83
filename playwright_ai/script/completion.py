"""The names, places, times and transitions that could finish the line being typed."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import filterfalse

from playwright_ai.script.cast_list import listed_names
from playwright_ai.script.document import Script
from playwright_ai.script.elements import Block, ElementType
from playwright_ai.script.headings import split_heading, split_unfinished
from playwright_ai.script.medium import Medium
from playwright_ai.script.retype import SETTINGS, Extra, Intent, unforced
from playwright_ai.script.rules import HEADING_PREFIX
from playwright_ai.script.speakers import likely_speakers
from playwright_ai.script.together import JOINER, members
from playwright_ai.script.wording import next_division


class Part(Enum):
    NAME = auto()
    EXTENSION = auto()
    SETTING = auto()
    PLACE = auto()
    TIME = auto()
    TRANSITION = auto()
    DIVISION = auto()  # an act or a play's scene


_WIDE = 100  # blocks
_USUAL = {
    Part.EXTENSION: ("(V.O.)", "(O.S.)", "(O.C.)", "(CONT'D)"),
    Part.SETTING: tuple(f"{setting} " for setting in SETTINGS),
    Part.TIME: (
        "DAY",
        "NIGHT",
        "CONTINUOUS",
        "LATER",
        "MOMENTS LATER",
        "MORNING",
        "AFTERNOON",
        "EVENING",
        "DAWN",
        "DUSK",
    ),
    Part.TRANSITION: ("CUT TO:", "DISSOLVE TO:", "SMASH CUT TO:", "MATCH CUT TO:", "FADE TO:", "FADE OUT."),
}
_USUAL_IN: dict[Medium, dict[Part, tuple[str, ...]]] = {
    Medium.STAGE: {
        Part.EXTENSION: ("(OFF)", "(ASIDE)", "(CONT'D)"),
        Part.TRANSITION: ("BLACKOUT.", "LIGHTS FADE.", "CURTAIN."),
    },
    Medium.AUDIO: {
        Part.EXTENSION: ("(OFF)", "(CLOSE)", "(V.O.)", "(DISTORT)", "(CONT'D)"),
        Part.TRANSITION: ("FADE.", "CROSSFADE TO:", "CUT TO:"),
    },
}


@dataclass(frozen=True)
class Completion:
    part: Part
    typed: str  # the end of the line, which a choice replaces
    choices: list[str]


class Vocabulary:
    """Counts a script's own terms, and follows each edit by recounting only the blocks that it replaced.

    A whole script, or a wide edit, is counted only when that is needed, so as not to add to the pause that it makes.
    """

    def __init__(self, script: Script) -> None:
        self.script = script
        self._counts: dict[Part, Counter[str]] = {part: Counter() for part in Part}
        self._uncounted: list[tuple[list[Block], list[Block]]] = [(script.blocks, [])]  # the new and the old

    @property
    def counts(self) -> dict[Part, Counter[str]]:
        self._catch_up()
        return self._counts

    def follow(self, script: Script) -> None:
        """To the script that one edit made of the last."""
        first, removed, added = script.change
        self._uncounted.append((script.blocks[first : first + added], self.script.blocks[first : first + removed]))
        self.script = script
        if removed + added < _WIDE:
            self._catch_up()

    def _catch_up(self) -> None:
        for new, old in self._uncounted:
            shared = set(old).intersection(new)  # most of those that a wide edit covers
            gained, lost = (_named(filterfalse(shared.__contains__, blocks)) for blocks in (new, old))
            self._count(gained - lost, 1)
            self._count(lost - gained, -1)
        self._uncounted = []

    def _count(self, named: Counter[tuple[ElementType, str]], step: int) -> None:
        for (kind, text), times in named.items():
            for part, term in _terms(kind, text):
                self._counts[part][term] += step * times
                if not self._counts[part][term]:
                    del self._counts[part][term]

    def complete(self, line: int, kind: Intent, medium: Medium = Medium.SCREENPLAY) -> Completion | None:
        """For a line that is meant to be of this type, and that is being typed at its end."""
        words = unforced(self.script.line_text(line), kind)
        if kind is Extra.SHOT:
            return None
        if kind is Extra.ACT or (
            kind is ElementType.SCENE_HEADING and medium.is_play and not HEADING_PREFIX.match(words)
        ):
            return _narrowed(Part.DIVISION, words, [next_division(self.script, line, kind)])
        part, typed = _part_being_typed(kind, words)
        counts = self.counts[part].copy()
        if element := self.script.element_at(line):  # half a word isn't a term
            counts -= Counter(term for each, term in _terms(element.type, element.text) if each is part)
        terms = [*(term for term, _ in counts.most_common()), *(_USUAL | _USUAL_IN.get(medium, {})).get(part, ())]
        if part is not Part.NAME:
            return _narrowed(part, typed, terms)
        speakers = [name for name in terms if len(members(name, counts)) == 1]
        listed = [name for name in listed_names(self.script) if counts.keys().isdisjoint(name.split())]
        people = [*likely_speakers(self.script, line, dict.fromkeys([*speakers, *listed])), *speakers, *listed]
        *others, last = JOINER.split(typed)
        if others and all(name in people for name in others):  # after NORA AND comes someone else
            return _narrowed(part, last, [name for name in people if name not in others])
        # MARA QUINN, who has yet to speak, may do so as MARA.
        short = [typed] * any(typed in name.split() for name in people if name not in counts)
        return _narrowed(part, typed, short + people + terms)


def _narrowed(part: Part, typed: str, terms: list[str]) -> Completion | None:
    begun = typed.upper()
    choices = sorted((term for term in dict.fromkeys(terms) if term.upper().startswith(begun)), key=begun.__ne__)
    return Completion(part, typed, choices) if choices and choices != [begun] else None


_NAMED = (ElementType.CHARACTER, ElementType.SCENE_HEADING, ElementType.TRANSITION)


def _named(blocks: Iterable[Block]) -> Counter[tuple[ElementType, str]]:
    return Counter([(each.type, each.text) for block in blocks for each in block.elements if each.type in _NAMED])


def _name(character: str) -> str:
    """As it is written, since @McCoy is not to become MCCOY."""
    return character.partition("(")[0].strip()


def _terms(kind: ElementType, text: str) -> Iterator[tuple[Part, str]]:
    terms: dict[Part, str | None] = {}
    if kind is ElementType.CHARACTER:
        terms = {Part.NAME: _name(text)}
    elif kind is ElementType.TRANSITION:
        terms = {Part.TRANSITION: text.upper()}
    elif kind is ElementType.SCENE_HEADING:
        _, place, time = split_heading(text)
        # KITCHEN in HOUSE - KITCHEN is no time, but is typed where one is.
        terms = dict(
            zip((Part.PLACE, Part.TIME), (place, time) if time else split_unfinished(text.upper()), strict=True)
        )
    return ((part, term) for part, term in terms.items() if term)


def _part_being_typed(kind: Intent, words: str) -> tuple[Part, str]:
    if kind is ElementType.CHARACTER:
        return (Part.EXTENSION, words[words.rindex("(") :]) if "(" in words else (Part.NAME, words)
    if kind is ElementType.TRANSITION:
        return Part.TRANSITION, words
    place, time = split_unfinished(words)
    if time is not None:
        return Part.TIME, time
    if any(setting.startswith(words) for setting in SETTINGS):
        return Part.SETTING, words
    return Part.PLACE, place
