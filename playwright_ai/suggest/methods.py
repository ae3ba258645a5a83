"""How the drafts of each kind of request are drawn."""

from msgspec.structs import replace

from playwright_ai.suggest.prompt import SHOW_IT, Kind, Steering
from playwright_ai.suggest.requests import PAPER_PPLM, Method, Pplm

# Sentences may open alike (`repeat`): forced apart, most would start with a pronoun or a stray prop.
_METHODS = {
    Kind.PARENTHETICAL: Method(drafts=24, longest=7, temperature=0.9, repeat=0.1),
    Kind.DIRECTION: Method(drafts=16, longest=18, temperature=0.7, repeat=0.5),
    Kind.DIALOGUE: Method(drafts=16, longest=16, temperature=0.7, repeat=0.2),
    Kind.SYNOPSIS: Method(drafts=8, longest=24, temperature=0.35, repeat=0.5),
}
_REWORK = Method(drafts=8, longest=10, temperature=0.6, repeat=0.3)  # `longest` is what it may add to the original
_GUIDED_DRAFTS = {Kind.PARENTHETICAL: 30, Kind.DIRECTION: 26, Kind.DIALOGUE: 26}  # they share many of their tokens
_KEPT = 0.5
STORY_TOKENS = 30
_LETTERS_A_TOKEN = 4
_EMOTION = Pplm(step_size=2.0, tokens=2)  # beside the tag; a harder push piles up synonyms
_WORDS = Pplm(step_size=1.0, tokens=6)  # the prompt asks for them too, and a harder push puts them in too early
_TOPIC = Pplm(step_size=3.0, tokens=4)


def method_for(
    kind: Kind, count: int, steering: Steering, strength: float = 1.0, paper: bool = False, original: str = ""
) -> Method:
    """`strength` scales PPLM's step: at 0 the cache is left alone. `paper` takes the cue paper's PPLM settings."""
    method = _METHODS[kind]
    if original and steering.about != SHOW_IT:
        method = replace(_REWORK, longest=_REWORK.longest + len(original) // _LETTERS_A_TOKEN)
    elif kind in _GUIDED_DRAFTS and not any([steering.words, steering.keywords, steering.actions, steering.about]):
        # Otherwise the guide could drop a draft before it has got to what was asked for.
        method = replace(method, drafts=_GUIDED_DRAFTS[kind], kept=_KEPT)
    choices = [(paper, PAPER_PPLM), (steering.words, _WORDS), (steering.keywords, _TOPIC), (steering.feeling, _EMOTION)]
    pplm = next((settings for asked, settings in choices if asked), method.pplm)
    pplm = replace(pplm, step_size=pplm.step_size * strength)
    asked_words = " ".join([*steering.words, *steering.actions])
    longest = method.longest + min(len(asked_words.split()), method.longest)
    return replace(method, drafts=max(method.drafts, 2 * count), longest=longest, pplm=pplm)
