"""The text that the cue model reads. Training and suggesting both build it here.

    # Int. Ferry - Night; Oda, Bram
    ( Bram coils a rope.)
    Oda: You knew. [then Bram; anger] ( low, through her teeth)

A cue follows its line, so that a left-to-right model has read the line first. A direction is asked for with what
follows it in the square brackets, which is the paper's infilling. The space after "(" makes a first word one token.
"""

from collections.abc import Sequence
from enum import StrEnum, auto

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.suggest.scene import Surroundings, Turn, sentence_case
from playwright_ai.worker.messages import Message

_STRIDE = 3  # the context starts on every third block, so that neighbouring requests share a cache
_LEAST_CONTEXT = 2
_MOST_TURNS = 8
_MOST_PEOPLE = 6
_LONGEST_WORD = 24
# The writer's own brackets must not read as the prompt's.
_BRACKETS = str.maketrans(dict.fromkeys("()[]", "") | {"’": "'", "‘": "'", "“": '"', "”": '"', "…": "...", "—": "--"})


class Kind(StrEnum):
    PARENTHETICAL = auto()
    DIRECTION = auto()
    DIALOGUE = auto()

    @property
    def end(self) -> str:
        return "\n" if self is Kind.DIALOGUE else ")"

    def shown(self, text: str) -> str:
        """As it stands in a script, which is also how the emotion classifier learned to read it."""
        return f"({text})" if self is Kind.PARENTHETICAL else text


class Prompt(Message, frozen=True):
    """Each string is tokenised by itself, so that equal beginnings give equal tokens."""

    head: str
    context: tuple[str, ...]
    ask: str
    blind_ask: str  # follows `head` alone: the same question, without the scene or the steering
    people: tuple[str, ...] = ()  # as `head` names them

    @property
    def sighted(self) -> tuple[str, ...]:
        return self.head, *self.context, self.ask

    @property
    def blind(self) -> tuple[str, ...]:
        return self.head, self.blind_ask


def build_prompt(
    kind: Kind, scene: Surroundings, speaker: str = "", emotion: Emotion | None = None, words: Sequence[str] = ()
) -> Prompt:
    """A parenthetical is for the last turn of `scene.before`. The other kinds follow it; `speaker` has the line."""
    turns, people = _window(scene)
    names = tuple(clip(name, 4) for name in people)
    head = f"# {clip(scene.heading.title(), 10)}; {', '.join(names)}"
    following = scene.after[0] if scene.after else None
    tags = [emotion or "", f"with {clip(', '.join(words), 12)}" if words else ""]
    if kind is Kind.PARENTHETICAL:
        then = f"then {clip(following.speaker, 4)}" if following and following.speaker else ""
        ask, blind_ask = f" {_tagged(then, *tags)} (", f"\n{clip(turns[-1].speaker or '', 4)}: ... [] ("
    elif kind is Kind.DIRECTION:
        then = f"then {_written(following, people, 16)}" if following else ""
        ask, blind_ask = f"\n{_tagged(then, *tags)} (", "\n[] ("
    else:
        blind_ask = f"\n{clip(speaker, 4)}:"
        ask = f"\n{_tagged(*tags)}{blind_ask}" if any(tags) else blind_ask
    return Prompt(head, tuple("\n" + _written(turn, people, 32) for turn in turns), ask, blind_ask, names)


def clip(text: str, most: int) -> str:
    """At most `most` words: the start, on which a cue bears, and the end, to which the next turn replies."""
    words = [word[:_LONGEST_WORD] for word in text.translate(_BRACKETS).split()]
    return " ".join(words if len(words) <= most else [*words[: most - most // 3], "...", *words[-(most // 3) :]])


def _tagged(*tags: str) -> str:
    return f"[{'; '.join(filter(None, tags))}]"


def _written(turn: Turn, people: Sequence[str], most: int) -> str:
    if turn.speaker:
        return f"{clip(turn.speaker, 4)}: {clip(turn.text, most)}"
    return f"( {sentence_case(clip(turn.text, most), people)})"


def _window(scene: Surroundings) -> tuple[list[Turn], list[str]]:
    """The latest turns, led by the last action before them since it places the props; and who is about."""
    before = scene.before
    first_block = (before[-1].block - _LEAST_CONTEXT) // _STRIDE * _STRIDE if before else 0
    start = max(sum(turn.block < first_block for turn in before), len(before) - _MOST_TURNS)
    earlier = before[max(start - 8, 0) : start]
    actions = [turn for turn in earlier if not turn.speaker]
    nearby = (*(*before[start:], *scene.after)[:10], *reversed(earlier))
    people = list(dict.fromkeys(turn.speaker for turn in nearby if turn.speaker))
    return [*actions[-1:], *before[start:]], people[:_MOST_PEOPLE]
