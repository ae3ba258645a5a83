"""How each kind of request is decoded. The figures were tuned on the validation plays and the modern check scripts."""

from msgspec.structs import replace

from playwright_ai.suggest.cue_messages import PAPER_PPLM, Method, Pplm, Steering
from playwright_ai.suggest.cue_prompt import Kind

# A sentence's candidates may open alike (`repeat`): forced apart, most would start with a pronoun or a stray prop.
_METHODS = {
    Kind.PARENTHETICAL: Method(candidates=32, longest=8, temperature=0.9, guidance=0.6),
    Kind.DIRECTION: Method(candidates=12, longest=16, temperature=0.6, guidance=0.1, repeat=0.4),
    Kind.DIALOGUE: Method(candidates=12, longest=18, temperature=0.6, guidance=0.2, repeat=0.2),
}
# Steering already moves a cue away from the usual ones. Full guidance on top of it costs grammar.
_STEERED_CUE = Method(candidates=24, longest=8, temperature=0.8, guidance=0.25)
_EMOTION = Pplm(step_size=2.0)  # beside the tag; a harder push piles up synonyms
_WORDS = Pplm(step_size=1.0, tokens=6)  # the prompt asks for them too, and a harder push puts them in too early
_TOPIC = Pplm(step_size=3.0, tokens=4)


def method_for(kind: Kind, count: int, steering: Steering, strength: float = 1.0, paper: bool = False) -> Method:
    """`strength` scales PPLM's step: at 0 the cache is left alone. `paper` takes the cue paper's PPLM settings."""
    method = _STEERED_CUE if kind is Kind.PARENTHETICAL and steering != Steering() else _METHODS[kind]
    if steering.words or steering.keywords:  # guidance would favour the word again after it has been used
        method = replace(method, guidance=0.0)
    choices = [(paper, PAPER_PPLM), (steering.words, _WORDS), (steering.keywords, _TOPIC), (steering.emotion, _EMOTION)]
    pplm = next((settings for asked, settings in choices if asked), method.pplm)
    pplm = replace(pplm, step_size=pplm.step_size * strength)
    return replace(method, candidates=max(method.candidates, 2 * count), pplm=pplm)
