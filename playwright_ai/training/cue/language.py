"""Tuning the script model with LoRA, through the same network that makes the suggestions.

Its frozen weights may then be int8, which on a CPU takes half the time and a quarter of the memory of float32.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn

from playwright_ai.engine.adapters import DOWN, UP
from playwright_ai.engine.cue.cache import Place
from playwright_ai.engine.cue.network import PRODUCTS, Network
from playwright_ai.engine.hardware import choose_weight_dtype
from playwright_ai.engine.products import Product
from playwright_ai.training.cue.packing import collate
from playwright_ai.training.loop import Example as Packed

_SCALE = 2.0


@dataclass(frozen=True)
class Shape:
    """Of an adapter."""

    rank: int = 16
    frozen_share: float = 0.6  # of the layers, from the bottom


class _Tuned(nn.Module):
    """A frozen product plus a low-rank one, which starts at zero."""

    def __init__(self, frozen: Product, rank: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(inputs, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(outputs, rank))

    def forward(self, x: Tensor) -> Tensor:
        return self.frozen(x) + ((_SCALE * self.down(x.float())) @ self.up.T).to(x.dtype)


class LanguageModel(nn.Module):
    """The base with `earlier` tuning merged in, and a new adapter on its upper layers."""

    def __init__(
        self, base: Path, device: torch.device, earlier: Mapping[str, Tensor] | None = None, shape: Shape | None = None
    ) -> None:
        super().__init__()
        self.earlier, shape = dict(earlier or {}), shape or Shape()
        self.untuned = untuned = Network(base, self.earlier, device, choose_weight_dtype(device))
        self.tuned = nn.ModuleDict()
        for index in range(int(untuned.depth * shape.frozen_share), untuned.depth):
            self.tuned[str(index)] = nn.ModuleDict(
                {
                    name: _Tuned(untuned.product(f"{index}.{name}"), shape.rank, *untuned.shapes[name])
                    for name in PRODUCTS
                }
            )
        self.network = untuned.with_products(self._products())
        self._cache = untuned.new_cache()
        self.to(device)

    def forward(
        self, input_ids: Tensor, visible: Tensor, read: Tensor, places: Tensor, labels: Tensor, weights: Tensor
    ) -> dict[str, Tensor]:
        """The tokens at which `read` is true are read without the new adapter, and need no backward pass."""
        network, cache = self.network, self._cache if read.any() else None
        with torch.autocast(network.device.type, enabled=False):  # the network chooses its own number types
            place = Place(torch.arange(len(input_ids), device=network.device), visible)
            if cache:
                cache.chain(0)
                cache.claim(len(input_ids))
                with torch.no_grad():
                    self.untuned.run(network.embed(input_ids[read].tolist()), place[read], cache)
            x = network.run(network.embed(input_ids[~read].tolist()), place[~read], cache)[-1]
            nodes, rows = ((~read).cumsum(0) - 1)[places].unique(return_inverse=True)  # where there is a lesson
            losses = -network.logits(network.hidden(x[nodes])).log_softmax(-1)[rows, labels]
        return {"loss": (losses * weights).sum() / weights.sum(), "losses": losses}

    def new_adapter(self, strength: float = 1.0) -> dict[str, Tensor]:
        tensors = {}
        for name, product in self._products().items():
            tensors[name + DOWN], tensors[name + UP] = product.down.weight, product.up * (_SCALE * strength)
        return {name: tensor.detach().to("cpu", torch.float16) for name, tensor in tensors.items()}

    def adapter(self, strength: float = 1.0) -> dict[str, Tensor]:
        """Earlier and new factors side by side: the product of the joined pair is the sum of theirs.

        `strength` scales the new ones.
        """
        tensors = self.new_adapter(strength)
        for name, earlier in self.earlier.items():
            tensors[name] = torch.cat([earlier, tensors[name]], dim=0 if name.endswith(DOWN) else 1)
        return tensors

    @torch.no_grad()
    def perplexity(self, trees: Sequence[Packed]) -> float:
        """Of the answers' tokens, the closing one included."""
        batches = ({name: each.to(self.network.device) for name, each in collate([tree]).items()} for tree in trees)
        return math.exp(torch.cat([self(**batch)["losses"] for batch in batches]).mean().item())

    def _products(self) -> dict[str, _Tuned]:
        return {name: product for name, product in self.tuned.named_modules() if isinstance(product, _Tuned)}
