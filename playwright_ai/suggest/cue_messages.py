"""What can be asked of the cue model."""

import msgspec

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.stand_ins import Gender
from playwright_ai.suggest.cue_prompt import Kind, Prompt
from playwright_ai.weights.manifest import ModelName
from playwright_ai.worker.messages import Message, Reply, Request


class Pplm(Message, frozen=True):
    """How the cache is perturbed. `None` means all of them."""

    step_size: float = 1.0
    layers: int | None = 4  # from the top
    tokens: int | None = 2  # of the text being written, from its start
    window: int | None = 3  # of the cache, from its newest token
    updates: int = 1
    gamma: float = 1.0
    kl_scale: float = 0.01
    fusion: float = 0.95


PAPER_PPLM = Pplm(step_size=0.04, layers=None, tokens=None, window=None)
# For PPLM without help from the prompt. The top four layers can shade a choice, but not overturn it.
DEEP_PPLM = Pplm(step_size=10.0, layers=12, window=8)


class Method(Message, frozen=True):
    """How candidates are drawn and chosen."""

    candidates: int
    longest: int  # in tokens
    temperature: float = 1.0
    guidance: float = 0.0  # how far to lean away from what the model would write without the scene
    repeat: float = 0.03  # scales the odds of a token that a like candidate has just taken; 1 makes draws independent
    pplm: Pplm = Pplm()
    rank: bool = True


class Steering(Message, frozen=True):
    emotion: Emotion | None = None
    words: tuple[str, ...] = ()  # all of these
    keywords: tuple[str, ...] = ()  # a topic: any of these


class Written(Reply, frozen=True):
    texts: list[str]  # best first, without brackets


class Write(Request[Written], frozen=True):
    model_name = ModelName.CUE
    kind: Kind
    prompt: Prompt
    speaker: str
    count: int
    method: Method
    steering: Steering = Steering()
    seed: int | None = None
    stage: bool = False
    exclude: tuple[str, ...] = ()
    setting: str = ""  # `Surroundings.setting`
    genders: dict[str, Gender] = msgspec.field(default_factory=dict)  # of the prompt's people


class ReadAhead(Request[Reply], frozen=True):
    """Fills the cache with a scene, while the writer thinks."""

    model_name = ModelName.CUE
    prompt: Prompt


class Odds(Reply, frozen=True):
    odds: list[float]


class WeighLines(Request[Odds], frozen=True):
    """The log-odds that a writer would give each prompt's last line a cue."""

    model_name = ModelName.CUE
    prompts: list[Prompt]
