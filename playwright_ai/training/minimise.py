"""Fitting a few weights to all their examples at once, where the training loop would be too much."""

from collections.abc import Callable, Iterable

import torch
from torch import Tensor


def minimise(loss: Callable[[], Tensor], weights: Iterable[Tensor], steps: int) -> None:
    """Changes the weights in place, by at most that many steps of L-BFGS."""
    optimiser = torch.optim.LBFGS(weights, max_iter=steps, line_search_fn="strong_wolfe")

    def loss_with_gradient() -> Tensor:
        optimiser.zero_grad()
        (value := loss()).backward()
        return value

    optimiser.step(loss_with_gradient)
