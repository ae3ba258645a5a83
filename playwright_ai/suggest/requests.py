"""What can be asked of the script model."""

from playwright_ai.english.grammar import Tense
from playwright_ai.suggest.passages import Passage
from playwright_ai.suggest.prompt import SHORTER, SHOW_IT, Kind, Prompt, Steering
from playwright_ai.weights.manifest import ModelName
from playwright_ai.weights.sizes import Size
from playwright_ai.worker.messages import Message, Reply, ReplyT, Request


class Pplm(Message, frozen=True):
    """How the cache is perturbed. `None` means all of them."""

    step_size: float = 1.0
    layers: int | None = 4  # from the top
    tokens: int | None = 1  # of the text being written, from its start
    window: int | None = 3  # of the cache, from its newest token
    updates: int = 1
    gamma: float = 1.0
    kl_scale: float = 0.01
    fusion: float = 0.95


PAPER_PPLM = Pplm(step_size=0.04, layers=None, tokens=None, window=None)
# For PPLM without help from the prompt. The top four layers can shade a choice, but not overturn it.
DEEP_PPLM = Pplm(step_size=10.0, layers=12, tokens=2, window=8)


class Method(Message, frozen=True):
    """How the script model's drafts are drawn."""

    drafts: int  # with none, only those that come with the request are ranked
    longest: int  # in tokens
    temperature: float = 1.0
    repeat: float = 0.03  # scales the odds of a token that a like draft has just taken; 1 makes draws independent
    pplm: Pplm = Pplm()
    rank: bool = True
    kept: float = 1.0  # below 1, weak drafts are dropped half-written; see `Guide`


class ScriptModelRequest(Request[ReplyT], frozen=True, kw_only=True):
    size: Size = Size.LARGE

    @property
    def model_name(self) -> ModelName:  # type: ignore[override]
        return self.size.model_name


class Written(Reply, frozen=True):
    texts: list[str]  # best first. A cue has no brackets; the end of a begun sentence starts with any space it needs


class Write(ScriptModelRequest[Written], frozen=True):
    """The seam between drafting and ranking: `drafts` from any other source meet the model's own in one ranking."""

    kind: Kind
    prompt: Prompt
    count: int
    method: Method
    steering: Steering = Steering()
    seed: int | None = None
    speaker: str = ""  # of the line that is written, or that the cue is for
    people: tuple[str, ...] = ()  # those in the scene
    cast: tuple[str, ...] = ()  # those in the script, who may be spoken of
    drafts: tuple[str, ...] = ()
    begun: str = ""  # the writer's own start of the paragraph or speech, which is to be finished
    original: str = ""  # the writer's text, which ends the prompt's context, when it is to be reworked
    exclude: tuple[str, ...] = ()
    stage: bool = False
    story: Tense | None = None  # the tense of a story in prose; `None` in a script
    # Only a server is told these two. The script model has what it can use of them in its prompt.
    synopses: tuple[str, ...] = ()  # of the scenes and sections before this one
    following: tuple[str, ...] = ()  # the next turns of the scene, in the form of a prompt's context

    @property
    def restates(self) -> bool:
        """Whether the answer says again what `original` says, and so may be as long."""
        return bool(self.original) and self.steering.about != SHOW_IT

    @property
    def job(self) -> str:
        """The ranker has weights for each."""
        if self.restates:
            return SHORTER if self.steering.about == SHORTER else "rework"
        return "request" if self.is_instructed and self.kind is not Kind.SYNOPSIS else self.kind

    @property
    def is_instructed(self) -> bool:
        """Whether the model has to follow an instruction, for which it has an adapter of its own."""
        return bool(self.steering.about or self.original) or self.kind is Kind.SYNOPSIS


class ReadAhead(ScriptModelRequest[Reply], frozen=True):
    """Fills the cache with a scene, while the writer thinks."""

    context: tuple[str, ...]


class Odds(Reply, frozen=True):
    odds: list[float]


class WeighLines(ScriptModelRequest[Odds], frozen=True):
    """The log-probability that a cue follows each context's last line."""

    contexts: list[tuple[str, ...]]


class Scores(Reply, frozen=True):
    rows: list[list[float]]  # for each question: the chance of each `Emotion`, then the strength


class ReadEmotions(ScriptModelRequest[Scores], frozen=True):
    passage: Passage
