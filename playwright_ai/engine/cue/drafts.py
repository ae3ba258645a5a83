"""A draft as the script model read it, which is all that the ranker needs from the model."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

Line = tuple[int, ...]  # tokens
_PROBED = (0.6, 0.8)  # shares of the depth. The top layers are about the next token, and these about the meaning


@dataclass(frozen=True)
class Draft:
    line: Line
    log_probs: tuple[float, ...]  # of each token, given the whole prompt and no steering
    ending: float  # the log-probability that the text ends here
    states: Tensor  # [2, probes * width]: the mean over its tokens, and the last token's
    draws: int = 0  # how many of the model's own draws ended here, for figures about independent samples


def probe(states: Sequence[Tensor], rows: Tensor) -> Tensor:
    """[rows, probes * width] from every layer's states. Each is scaled to the same length, whatever the layer."""
    layers = [states[int((len(states) - 1) * share)][rows].float() for share in _PROBED]
    return torch.cat([torch.nn.functional.rms_norm(layer, layer.shape[1:]) for layer in layers], dim=1)
