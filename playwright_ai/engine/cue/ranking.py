"""Choosing the few candidates to show: those that fit best, and that differ from each other."""

from collections.abc import Mapping, Sequence

import torch

from playwright_ai.engine.cue.decoding import Candidate
from playwright_ai.english.wording import stems
from playwright_ai.suggest.cue_prompt import Kind

# How much of a candidate's likelihood without the scene is taken off, for the first choice and the fifth. At 1, rare
# oddities would win, and at 0 stock phrases. So the safest comes first, and those after it are more particular.
DISCOUNTS = {Kind.PARENTHETICAL: (0.25, 0.9), Kind.DIRECTION: (0.15, 0.35), Kind.DIALOGUE: (0.3, 0.5)}
SHARED_WORD = 5.0  # the costs, in nats, of resembling a candidate that is already chosen
SHARED_MEANING = 6.0


def choose(found: Mapping[str, Candidate], extra: Sequence[float], kind: Kind, count: int) -> list[str]:
    """Greedy maximal marginal relevance. `extra` is added to each candidate's log-likelihood."""
    texts, candidates = list(found), list(found.values())
    meanings = torch.stack([each.features / len(each.line) for each in candidates])
    directions = torch.nn.functional.normalize(meanings - meanings.mean(0), dim=1)
    closeness = (directions @ directions.T).clamp_min(0).tolist()
    words = [stems(text) for text in texts]
    first, fifth = DISCOUNTS[kind]

    def worth(index: int) -> float:
        shared = [
            len(words[index] & words[other]) / (min(len(words[index]), len(words[other])) or 1) for other in chosen
        ]
        alike = [closeness[index][other] for other in chosen]
        discount = first + (fifth - first) * min(len(chosen) / 4, 1)
        score = candidates[index].sighted - discount * candidates[index].blind + extra[index]
        return score - SHARED_WORD * max(shared, default=0) - SHARED_MEANING * max(alike, default=0)

    chosen: list[int] = []
    while len(chosen) < min(count, len(texts)):
        chosen.append(max((index for index in range(len(texts)) if index not in chosen), key=worth))
    return [texts[index] for index in chosen]
