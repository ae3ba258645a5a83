"""What the emotion classifier reads: each speech, and the sentences of action that are about a character."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from itertools import pairwise
from typing import NamedTuple

from playwright_ai.pages.sentences import sentence_ends
from playwright_ai.script import Block, Element, ElementType, Script
from playwright_ai.script.outline import Speech, cast, passages, speaker_name

_WORD = re.compile(r"\w+|[,;:'’—]|--")
_LONGEST_NAME = 6  # words
# A subject opens its clause, or follows one of these.
_BEFORE_SUBJECT = re.compile(r"[,;:—]|--|THEN|BUT|AS|WHEN|WHILE|NOW|SUDDENLY|FINALLY|SLOWLY|ONLY|EVEN")
_ARTICLES = ("THE", "A", "AN")
# "Oda's hands shake" is about Oda, and "Oda's mother screams" isn't.
_OWN = re.compile(
    r"(?:FACE|EYE|EYEBROW|BROW|HAND|FIST|FINGER|JAW|HEART|VOICE|SMILE|GRIN|SHOULDER|MOUTH|LIP|KNEE|STOMACH|CHEEK"
    r"|BREATH|PULSE|EXPRESSION|GAZE|BLOOD|TEMPER|\w+ING)S?"
)


class Kind(StrEnum):
    SPEECH = auto()
    ACTION = auto()


class Moment(NamedTuple):
    character: str
    kind: Kind
    text: str  # a speech keeps its parentheticals: "(furious) Fine."
    line: int  # a speech's first line of dialogue
    first_line: int  # of the whole speech or paragraph
    last_line: int


class MomentFinder:
    """Remembers the blocks of the last script, so that after an edit only the new ones are looked into."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, ...], str] = {}
        self._cast: set[str] = set()
        self._found: dict[Block, list[Moment]] = {}  # with lines that count from the block's

    def find(self, script: Script) -> list[Moment]:
        if (speakers := set(cast(script))) != self._cast:
            self._cast, self._names = speakers, {tuple(_WORD.findall(name)): name for name in sorted(speakers)}
            self._found = {block: found for block, found in self._found.items() if not _has_action(block)}
        self._found = {
            block: self._found[block] if block in self._found else self._look_into(script, index)
            for index, block in enumerate(script.blocks)
        }
        placed = zip(script.blocks, script.block_lines, strict=True)
        return [_shifted(moment, line) for block, line in placed for moment in self._found[block]]

    def _look_into(self, script: Script, block: int) -> list[Moment]:
        found: list[Moment] = []
        for passage in passages(script, block):
            if isinstance(passage, Speech):
                found += _spoken(passage)
            elif passage.type is ElementType.ACTION:
                found += self._acted(passage)
        return [_shifted(moment, -script.block_lines[block]) for moment in found]

    def _acted(self, action: Element) -> Iterator[Moment]:
        """One moment for each character who is the subject of a sentence, by name or by a plain "he" or "she"."""
        about: dict[str, list[str]] = {}
        antecedent = None
        for sentence in _sentences(_one_line([action.text])):
            words = _WORD.findall(sentence)
            mentions = list(self._mentions(words))
            subject = next((name for name, start, end in mentions if _is_subject(words, start, end)), None)
            if words and words[0].upper() in ("HE", "SHE", "HIS", "HER"):
                subject = antecedent
            if subject:
                about.setdefault(subject, []).append(sentence)
            antecedent = subject if all(name == subject for name, _, _ in mentions) else None
        for name, sentences in about.items():
            yield Moment(name, Kind.ACTION, " ".join(sentences), action.line, action.line, action.end_line)

    def _mentions(self, words: list[str]) -> Iterator[tuple[str, int, int]]:
        """The longest name at each place. It must have a capital, or WILL would be in every other sentence."""
        end = 0
        for start, word in enumerate(words):
            if start < end or word[0].islower():
                continue
            run = tuple(speaker_name(each) for each in words[start : start + _LONGEST_NAME])
            if length := next((length for length in range(len(run), 0, -1) if run[:length] in self._names), 0):
                end = start + length
                yield self._names[run[:length]], start, end


def _is_subject(words: list[str], start: int, end: int) -> bool:
    after = [word.upper() for word in words[end : end + 3]]
    if after[:2] in (["'", "S"], ["’", "S"]) and not _OWN.fullmatch(after[-1]):
        return False
    if start and words[start - 1].upper() in _ARTICLES:
        start -= 1
    return not start or bool(_BEFORE_SUBJECT.fullmatch(words[start - 1].upper()))


def _spoken(speech: Speech) -> list[Moment]:
    text = _one_line(part.text for part in speech.parts)
    line = next((part.line for part in speech.parts if part.type is not ElementType.PARENTHETICAL), speech.line)
    return (
        [Moment(speech.speaker, Kind.SPEECH, text, line, speech.line, speech.end_line)]
        if text and speech.speaker
        else []
    )


def _sentences(text: str) -> list[str]:
    starts = [0, *(start for _, start, _ in sentence_ends(text, 0, len(text))), len(text)]
    return [text[start:end].strip() for start, end in pairwise(starts)]


def _one_line(texts: Iterable[str]) -> str:
    return " ".join(word for text in texts for word in text.split())


def _has_action(block: Block) -> bool:
    return any(element.type is ElementType.ACTION for element in block.elements)


def _shifted(moment: Moment, lines: int) -> Moment:
    character, kind, text, line, first_line, last_line = moment
    return Moment(character, kind, text, line + lines, first_line + lines, last_line + lines)
