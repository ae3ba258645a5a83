"""What the next-sentence model is asked, and what it answers."""

from collections.abc import Iterable, Sequence, Sized
from enum import StrEnum

import msgspec
from msgspec.structs import force_setattr

from playwright_ai.emotions.emotion import parse_emotion
from playwright_ai.english.stand_ins import Gender
from playwright_ai.errors import PlaywrightError
from playwright_ai.weights.manifest import ModelName
from playwright_ai.worker.messages import Reply, Request

MAX_CHARACTERS = 2  # the paper's k: there is one emotion head for each
MAX_NAME = 100  # characters
MAX_ACTIONS = 400  # characters, for all of one person's actions
MAX_BEAMS = 32


class Condition(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One character's part in the next sentence.

    An action is a motive ("to hide the letter") or a deed ("hides the letter"). No emotion means any emotion, which
    isn't the same as neutral. No name means whoever the scene suggests.
    """

    name: str = ""
    emotion: str | None = None
    actions: Sequence[str] = ()

    def __post_init__(self) -> None:
        given = () if self.actions is None else self.actions
        actions = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not all(isinstance(text, str) for text in (self.name, *actions)):
            raise PlaywrightError("a character's name and actions must be text")
        force_setattr(self, "name", " ".join(self.name.split()))
        force_setattr(self, "emotion", parse_emotion(self.emotion))
        force_setattr(self, "actions", tuple(" ".join(action.split()) for action in actions if action.strip()))
        if len(self.name) > MAX_NAME:
            raise PlaywrightError(f"a character's name can have at most {MAX_NAME} letters")
        if sum(map(len, self.actions)) > MAX_ACTIONS:
            raise PlaywrightError(f"a character's actions can have at most {MAX_ACTIONS} letters in all")


def check_size(people: Sized) -> None:
    if len(people) > MAX_CHARACTERS:
        raise PlaywrightError(f"a sentence can be given at most two characters, not {len(people)}")


class Strategy(StrEnum):
    SAMPLE = "sample"
    GREEDY = "greedy"
    BEAM = "beam"


class Decoding(msgspec.Struct, frozen=True):
    """`top_k` and `temperature` apply to sampling, `beams` to beam search."""

    strategy: Strategy = Strategy.SAMPLE
    top_k: int = 50
    temperature: float = 0.8
    beams: int = 3

    def __post_init__(self) -> None:
        if self.strategy not in tuple(Strategy):
            raise PlaywrightError(f"unknown decoding {self.strategy!r}; choose from {', '.join(Strategy)}")
        if type(self.top_k) is not int or self.top_k < 1:
            raise PlaywrightError("top-k must be a whole number, and at least 1")
        if type(self.temperature) not in (int, float) or not 0.01 <= self.temperature <= 100:
            raise PlaywrightError("the temperature must be between 0.01 and 100")
        if type(self.beams) is not int or not 1 <= self.beams <= MAX_BEAMS:
            raise PlaywrightError(f"the number of beams must be between 1 and {MAX_BEAMS}")


class Drafter(StrEnum):
    """Who writes the drafts of a next sentence. The one ranker chooses among them in any case."""

    BOTH = "both"
    CHAE = "chae"
    SCRIPT = "script"


class Voice(StrEnum):
    """Which adapter writes. Also the stem of its file."""

    STORY = "story"  # the paper's model: past tense, pronouns
    SCRIPT = "script"  # that model, adapted: present tense, named people, things that can be filmed


class Sentences(Reply, frozen=True):
    texts: list[str]  # drafts for the ranker; those that keep to the conditions come first


class WriteSentences(Request[Sentences], frozen=True):
    """Asks CHAE for `count` drafts. With a count of 0 this only loads the model."""

    model_name = ModelName.CHAE
    context: str
    conditions: tuple[Condition, ...]
    count: int = 1
    decoding: Decoding = Decoding()
    seed: int | None = None
    people: dict[str, Gender] = msgspec.field(default_factory=dict)  # the conditions' characters, then others present
    first_sentence: str = ""  # of a story, whose tense chooses the voice

    @property
    def asked(self) -> str:
        """The conditions' names and actions."""
        return " ".join(part for person in self.conditions for part in (person.name, *person.actions))
