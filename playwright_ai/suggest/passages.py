"""The script cut into the passages in which the model reads its moments: a scene, or part of a long one.

The model reads from left to right, so a moment's reading depends only on the text before it in its passage. That text
and the character's name make the moment's key, and an edit changes no key outside its passage or above it.
"""

import hashlib
import zlib
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from playwright_ai.emotions.moments import Moment
from playwright_ai.english.wording import display_name
from playwright_ai.script import Block, Script
from playwright_ai.suggest.prompt import read_heading, read_turns
from playwright_ai.suggest.scene import block_contents
from playwright_ai.worker.messages import Message

# A long scene is cut at a paragraph that its own text chooses, so that an edit seldom moves the cuts below it.
_SHORTEST, _LONGEST = 1200, 2600  # characters
_CUT_ODDS = 4
_LEAD_IN = 2  # paragraphs from before a cut, which are read again for the sake of what follows
_LEAD_IN_LETTERS = 400
_MOST_LETTERS = 1600  # of one paragraph, from its end


class Question(NamedTuple):
    after: int  # how many of the passage's pieces
    name: str


class Passage(Message, frozen=True):
    pieces: tuple[str, ...]  # a heading, then a paragraph or a speech each
    questions: tuple[Question, ...]


class Keyed(NamedTuple):
    key: bytes
    passage: Passage
    question: Question

    @property
    def heading(self) -> str:
        return self.passage.pieces[0]


class _Paragraph(NamedTuple):
    heading: str | None  # if a scene starts here
    text: str


class PassageFinder:
    """Remembers the last script's paragraphs and passages, so that after an edit only the new ones cost anything."""

    def __init__(self) -> None:
        self._paragraphs: dict[Block, _Paragraph] = {}
        self._keyed: dict[Passage, list[Keyed]] = {}

    def find(self, script: Script, moments: Sequence[Moment]) -> list[Keyed]:
        """One for each moment."""
        self._paragraphs = {
            block: self._paragraphs.get(block) or _paragraph(script, index) for index, block in enumerate(script.blocks)
        }
        in_blocks = groupby(moments, lambda moment: script.block_at(moment.first_line))
        names = {block: [moment.character for moment in found] for block, found in in_blocks}
        passages = list(_cut([self._paragraphs[block] for block in script.blocks], names))
        self._keyed = {passage: self._keyed.get(passage) or list(keys_of(passage)) for passage in passages}
        return [keyed for passage in passages for keyed in self._keyed[passage]]


def _paragraph(script: Script, block: int) -> _Paragraph:
    heading, turns = block_contents(script, block)
    return _Paragraph(heading and read_heading(heading), "".join(read_turns(turns))[-_MOST_LETTERS:])


def _cut(paragraphs: Sequence[_Paragraph], names: dict[int, list[str]]) -> Iterator[Passage]:
    pieces, questions, letters = [""], list[Question](), 0
    for block, (heading, text) in enumerate(paragraphs):
        if heading is not None or (text and letters > _SHORTEST and _is_cut(text, letters)):
            if questions:
                yield Passage(tuple(pieces[: questions[-1].after]), tuple(questions))
            lead_in = [piece[-_LEAD_IN_LETTERS:] for piece in pieces[1:][-_LEAD_IN:]]
            pieces, questions, letters = [pieces[0], *lead_in] if heading is None else [heading], [], 0
        if text:
            pieces.append(text)
            letters += len(text)
        questions += [Question(len(pieces), name) for name in names.get(block, ())]
    if questions:
        yield Passage(tuple(pieces[: questions[-1].after]), tuple(questions))


def _is_cut(text: str, letters: int) -> bool:
    return letters > _LONGEST or zlib.crc32(_encoded(text)) % _CUT_ODDS == 0


def keys_of(passage: Passage) -> Iterator[Keyed]:
    for question in passage.questions:
        text = "".join(passage.pieces[: question.after]) + asking(question.name)
        yield Keyed(hashlib.sha256(_encoded(text)).digest()[:16], passage, question)


def asking(name: str) -> str:
    """What the model reads after a moment: a cue opens, and stops just short of naming the feeling."""
    return f" ( {read_heading(display_name(name))} is feeling"


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")
