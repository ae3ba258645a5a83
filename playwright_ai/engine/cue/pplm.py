"""PPLM (Dathathri et al., 2020): move the key/value cache up the gradient of an attribute's likelihood."""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.cue.cache import Place, TreeCache
from playwright_ai.engine.cue.network import Network, Shift
from playwright_ai.suggest.requests import Pplm


@dataclass(frozen=True)
class Steered:
    hidden: Tensor  # [rows, width]
    log_probs: Tensor  # [rows, choices], fused with the plain ones
    rows: Tensor  # [rows, used slots]: each now sees its own perturbed copies


def top_layers(network: Network, settings: Pplm) -> range:
    return range(max(network.depth - (settings.layers or network.depth), 0), network.depth)


def steer(
    network: Network,
    cache: TreeCache,
    x: Tensor,  # [rows, width]: each row's newest token, as it enters the top layers
    place: Place,
    choices: Tensor,  # [choices, width]: the embeddings of the tokens under consideration
    plain: Tensor,  # [rows, choices]: their log-probabilities without steering
    likelihood: Callable[[Tensor, Tensor], Tensor],  # (hidden, log-probabilities) -> [rows]
    settings: Pplm,
) -> Steered:
    """One token's steering. The perturbed cache is kept for the tokens that follow."""
    layers = top_layers(network, settings)
    place, slots, owners = _own_window(cache, place, settings.window)

    def predict(shift: Shift | None) -> tuple[Tensor, Tensor]:
        hidden = network.hidden(network.run(x, place, cache, layers, shift)[-1])
        return hidden, (hidden.float() @ choices.T).log_softmax(-1)

    delta = torch.zeros_like(cache.store[layers.start :, :, :, slots], dtype=torch.float32)
    for _ in range(settings.updates):
        with torch.enable_grad():
            hidden, log_probs = predict(Shift(slots, delta.requires_grad_().unbind()))
            divergence = (log_probs.exp() * (log_probs - plain)).sum(-1)  # its gradient is zero until the second update
            loss = (settings.kl_scale * divergence - likelihood(hidden, log_probs)).sum()
            (gradient,) = torch.autograd.grad(loss, delta)
        delta = delta.detach() - settings.step_size * gradient / _norms(gradient, owners, len(x)) ** settings.gamma

    cache.nudge(layers.start, slots, delta)
    hidden, log_probs = predict(None)
    fused = torch.lerp(plain, log_probs, settings.fusion).log_softmax(-1)  # steered^0.95 * plain^0.05
    return Steered(hidden, fused, place.visible)


def _own_window(cache: TreeCache, place: Place, window: int | None) -> tuple[Place, Tensor, Tensor]:
    """Each row's newest past slots (the reference code takes the oldest), made its own, and the row of each slot."""
    oldest = (window or cache.used) + 1
    # A row that shares any of them copies them all, its newest token too, so that its slots stay in the text's order.
    recent = place.visible & (_ages(place.visible) <= oldest)
    owners, slots = (recent & (recent & cache.borrowed(place.visible)).any(1, keepdim=True)).nonzero(as_tuple=True)
    rows = cache.fork(place.visible, slots, owners)
    ages = _ages(rows) * rows
    owners, slots = ((ages > 1) & (ages <= oldest)).nonzero(as_tuple=True)
    return Place((ages == 1).nonzero()[:, 1], rows), slots, owners


def _ages(rows: Tensor) -> Tensor:
    """1 at the newest slot that a row sees, 2 at the one before..."""
    return rows.flip(1).cumsum(1).flip(1)


def _norms(gradient: Tensor, owners: Tensor, rows: int) -> Tensor:
    """For each layer and each row, so that a row's step is as long in any batch. Shaped to divide the gradient."""
    squares = gradient.square().sum((1, 2, 4))  # [layers, window]
    totals = squares @ torch.nn.functional.one_hot(owners, rows).float()  # [layers, rows]
    return totals.sqrt().clamp_min(1e-20)[:, None, None, owners, None]
