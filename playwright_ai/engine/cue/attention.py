"""Attention over the cache.

Queries are [key heads, rows, head width], keys and values together [2, key heads, slots, head width], and a mask is
[rows, slots], with -inf at what a row can't see.
"""

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention


def attend(queries: Tensor, past: Tensor, mask: Tensor) -> Tensor:
    """In the type of `past`, which the mask must have too."""
    keys, values = past
    # On a CPU the fused kernel has a slow backward pass, and doesn't use the instructions for bfloat16.
    if past.is_cpu and (past.dtype is torch.bfloat16 or past.requires_grad):
        return (_scores(queries, keys).add_(mask).softmax(-1) @ values).to(queries.dtype)
    return scaled_dot_product_attention(queries[None], keys[None], values[None], mask)[0]


def attend_with_gradient(queries: Tensor, own: Tensor, own_slots: Tensor, past: Tensor, mask: Tensor) -> Tensor:
    """`own` stands in for some slots of `past`. Kept apart, it spares a copy of the cache and a gradient as large."""
    scores = _scores(queries, past[0]).float().index_copy(2, own_slots, _scores(queries, own[0].float()))
    shares = (scores + mask).softmax(-1)
    attended = shares.index_fill(2, own_slots, 0).to(past.dtype) @ past[1] + shares[:, :, own_slots] @ own[1].float()
    return attended.to(queries.dtype)


def _scores(queries: Tensor, keys: Tensor) -> Tensor:
    return (queries * keys.shape[-1] ** -0.5).to(keys.dtype) @ keys.mT
