"""What is read for its emotion: each speech, and the sentences of action that are about a character."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import Block, Element, ElementType, Script
from playwright_ai.script.outline import Speech, cast, passages
from playwright_ai.script.presence import Roster
from playwright_ai.script.together import members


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
        self._roster = Roster([])
        self._cast: set[str] = set()
        self._found: dict[Block, list[Moment]] = {}  # with lines that count from the block's

    def find(self, script: Script) -> list[Moment]:
        if (speakers := set(cast(script))) != self._cast:
            self._cast, self._roster = speakers, Roster(speakers)
            self._found = {block: found for block, found in self._found.items() if not _has_action(block)}
        self._found = {
            block: self._found[block] if block in self._found else self._look_into(script, index)
            for index, block in enumerate(script.blocks)
        }
        placed = zip(script.blocks, script.block_lines, strict=True)
        found = [_shifted(moment, line) for block, line in placed for moment in self._found[block]]
        return [each for moment in found for each in self._apart(moment)]

    def _apart(self, moment: Moment) -> list[Moment]:
        """A speech of ODA AND BRAM is a moment for each."""
        if moment.character in self._cast:
            return [moment]
        return [moment._replace(character=name) for name in members(moment.character, self._cast)]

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
        for sentence in split_sentences(_one_line([action.text])):
            mentions = list(self._roster.mentions(sentence))
            subject = next((each.name for each in mentions if each.is_subject), None)
            if re.match(r"(?i)\W*(?:he|she|his|her)\b", sentence):
                subject = antecedent
            if subject:
                about.setdefault(subject, []).append(sentence)
            antecedent = subject if all(each.name == subject for each in mentions) else None
        for name, sentences in about.items():
            yield Moment(name, Kind.ACTION, " ".join(sentences), action.line, action.line, action.end_line)


def _spoken(speech: Speech) -> list[Moment]:
    text = _one_line(part.text for part in speech.parts)
    line = next((part.line for part in speech.parts if part.type is not ElementType.PARENTHETICAL), speech.line)
    return (
        [Moment(speech.speaker, Kind.SPEECH, text, line, speech.line, speech.end_line)]
        if text and speech.speaker
        else []
    )


def _one_line(texts: Iterable[str]) -> str:
    return " ".join(word for text in texts for word in text.split())


def _has_action(block: Block) -> bool:
    return any(element.type is ElementType.ACTION for element in block.elements)


def _shifted(moment: Moment, lines: int) -> Moment:
    character, kind, text, line, first_line, last_line = moment
    return Moment(character, kind, text, line + lines, first_line + lines, last_line + lines)
