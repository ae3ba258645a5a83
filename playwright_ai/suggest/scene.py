"""A scene as the models read it: who says and does what around a line, in ordinary sentence case."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from playwright_ai.english.wording import display_name
from playwright_ai.script import Element, ElementType, Script
from playwright_ai.script.outline import Speech, passages

REACH = 40  # blocks each way; a play's scene can be a whole act
_SETTING_LETTERS = 8000
_BOUNDARIES = (ElementType.SCENE_HEADING, ElementType.SECTION)
_INITIALISMS = ("AI", "CIA", "FBI", "ID", "TV")
_CAPITALS = re.compile(r"\b[^\W\d_a-z]{2,}(?:['’][A-Z]{1,2})?\b")


@dataclass(frozen=True, slots=True)
class Turn:
    """An action paragraph, or a stretch of one speech between parentheticals."""

    speaker: str | None  # as `display_name` writes it; `None` for action
    text: str
    line: int
    end_line: int
    block: int
    cue: Element | None = None  # the parenthetical above it


@dataclass(frozen=True, slots=True)
class Surroundings:
    heading: str
    before: tuple[Turn, ...]  # up to and including the one that holds the line
    after: tuple[Turn, ...]

    @property
    def speakers(self) -> list[str]:
        """The latest to speak first, then those who are yet to."""
        return list(dict.fromkeys(turn.speaker for turn in (*reversed(self.before), *self.after) if turn.speaker))

    @property
    def setting(self) -> str:
        """The heading and the action so far. What is only talked about may not be there."""
        return " ".join([self.heading, *(turn.text for turn in self.before if not turn.speaker)])[-_SETTING_LETTERS:]


def surroundings(script: Script, line: int) -> Surroundings:
    """Notes, boneyard and synopses are private, and stay out."""
    block = script.block_at(line)
    first = max(block - REACH, 0)
    heading: str | None = None  # until the scene's start is met
    before: list[Turn] = []
    after: list[Turn] = []
    near = range(first, min(block + REACH + 1, len(script.blocks)))
    for part in (part for index in near for part in _parts(script, index)):
        if isinstance(part, Turn):
            (before if part.line <= line else after).append(part)
        elif part.line <= line:
            heading, before = (part.text if part.type is ElementType.SCENE_HEADING else ""), []
        else:
            break
    return Surroundings(_heading_before(script, first) if heading is None else heading, tuple(before), tuple(after))


def all_scenes(script: Script) -> Iterator[tuple[str, list[Turn]]]:
    """Each heading with its turns, for training."""
    heading = ""
    turns: list[Turn] = []
    for index in range(len(script.blocks)):
        for part in _parts(script, index):
            if isinstance(part, Turn):
                turns.append(part)
                continue
            if turns:
                yield heading, turns
            heading, turns = (part.text if part.type is ElementType.SCENE_HEADING else ""), []
    if turns:
        yield heading, turns


def sentence_case(text: str, names: Collection[str]) -> str:
    """Scripts put names and sounds in capitals, which a tokenizer cuts into crumbs."""
    name_words = {word.upper() for name in names for word in re.findall(r"\w+", name)}

    def calm(found: re.Match[str]) -> str:
        word = found.group()
        opens = found.start() == 0 or text[found.start() - 2 : found.start()] in (". ", "! ", "? ")
        if not word.isupper() or word in _INITIALISMS:
            return word
        return word.capitalize() if opens or re.split("['’]", word)[0] in name_words else word.lower()

    return _CAPITALS.sub(calm, text)


def action_text(script: Script) -> str:
    """Every paragraph of action, one to a line."""
    elements = (each for block in script.blocks for each in block.elements)
    return "\n".join(" ".join(each.text.split()) for each in elements if each.type is ElementType.ACTION)


def _heading_before(script: Script, block: int) -> str:
    earlier = (each for index in reversed(range(block)) for each in reversed(script.blocks[index].elements))
    boundary = next((each for each in earlier if each.type in _BOUNDARIES), None)
    return boundary.text if boundary and boundary.type is ElementType.SCENE_HEADING else ""


def _parts(script: Script, block: int) -> Iterator[Turn | Element]:
    """A block's turns, and the elements that start a new scene."""
    for passage in passages(script, block):
        if isinstance(passage, Speech):
            cue = None
            for part in passage.parts:
                if part.type is ElementType.PARENTHETICAL:
                    cue = part
                elif text := " ".join(part.text.split()):
                    yield Turn(display_name(passage.speaker), text, part.line, part.end_line, block, cue)
                    cue = None
        elif passage.type in _BOUNDARIES:
            yield passage
        elif passage.type is ElementType.ACTION and (text := " ".join(passage.text.split())):
            yield Turn(None, text, passage.line, passage.end_line, block)
