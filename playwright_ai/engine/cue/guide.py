"""Dropping weak drafts while they are being written, so that the work goes to variations of the promising ones.

The ranker can tell a good deal from a draft's first tokens. This is a smaller one, fitted to the same grades.
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.cue.drafts import Line

GUIDE = "guide.safetensors"
_LEAST_TOKENS = 2  # a first token, often a name, says too little
_OPENING = 3  # tokens
_SAME_OPENING = 0.08  # taken from a draft's score for each better one that opens alike, or all would end up as one


def guide_features(log_probs: Sequence[Sequence[float]], mean_states: Tensor) -> Tensor:
    """[drafts, 1 + probes * width]. Both parts are means over tokens, so a beginning is scored like a whole draft."""
    likelihoods = mean_states.new_tensor([[sum(each) / len(each)] for each in log_probs])
    return torch.cat([likelihoods, mean_states], dim=1)


@dataclass(frozen=True)
class Guide:
    weights: Tensor  # [1 + probes * width]
    kept: float  # how many rows go on at each step, as a share of the drafts that are still to come

    def share_out(
        self, quotas: Sequence[int], lines: Sequence[Line], log_probs: Sequence[Sequence[float]], mean_states: Tensor
    ) -> list[int]:
        """The same number of drafts in all, divided evenly among the best rows. The other rows get none."""
        total = sum(quotas)
        room = math.ceil(total * self.kept)
        if len(lines) <= room or len(lines[0]) < _LEAST_TOKENS:
            return list(quotas)
        scores = (guide_features(log_probs, mean_states) @ self.weights).tolist()
        rows, openings = range(len(lines)), Counter[Line]()
        for row in sorted(rows, key=scores.__getitem__, reverse=True):
            scores[row] -= _SAME_OPENING * openings[lines[row][:_OPENING]]
            openings[lines[row][:_OPENING]] += 1
        shares = [0] * len(lines)
        for place, row in enumerate(sorted(rows, key=scores.__getitem__, reverse=True)[:room]):
            shares[row] = total // room + (place < total % room)
        return shares
