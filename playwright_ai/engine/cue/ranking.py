"""Choosing the few candidates to show: those that fit best, and that differ from each other."""

from collections.abc import Sequence

import torch
from torch import Tensor

from playwright_ai.assist.cue_prompt import Kind
from playwright_ai.assist.wording import stems
from playwright_ai.engine.cue.decoding import Candidate

# How much of a candidate's likelihood without the scene is taken off. At 1, rare oddities would win; at 0, stock cues.
DISCOUNT = {Kind.PARENTHETICAL: 0.3, Kind.DIRECTION: 0.3, Kind.DIALOGUE: 0.35}
SHARED_WORD = 5.0  # the costs, in nats, of resembling a candidate that is already chosen
SHARED_MEANING = 6.0


def fit(candidate: Candidate, kind: Kind) -> float:
    return candidate.sighted - DISCOUNT[kind] * candidate.blind


def choose(texts: Sequence[str], scores: Sequence[float], meanings: Tensor, count: int) -> list[str]:
    """Greedy maximal marginal relevance. `meanings` is [candidates, features]."""
    directions = torch.nn.functional.normalize(meanings - meanings.mean(0), dim=1)
    closeness = (directions @ directions.T).clamp_min(0).tolist()
    words = [stems(text) for text in texts]

    def worth(index: int) -> float:
        shared = [
            len(words[index] & words[other]) / (min(len(words[index]), len(words[other])) or 1) for other in chosen
        ]
        alike = [closeness[index][other] for other in chosen]
        return scores[index] - SHARED_WORD * max(shared, default=0) - SHARED_MEANING * max(alike, default=0)

    chosen: list[int] = []
    while len(chosen) < min(count, len(texts)):
        chosen.append(max((index for index in range(len(texts)) if index not in chosen), key=worth))
    return [texts[index] for index in chosen]
