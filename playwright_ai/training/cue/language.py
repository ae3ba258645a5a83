"""Tuning the script model with LoRA, through the same network that makes the suggestions.

Its frozen weights may then be int8, which on a CPU takes half the time and a quarter of the memory of float32.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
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

_RANK = 16
_SCALE = 2.0
_FROZEN_SHARE = 0.6  # of the layers, from the bottom


class _Tuned(nn.Module):
    """A frozen product plus a low-rank one, which starts at zero."""

    def __init__(self, frozen: Product, inputs: int, outputs: int) -> None:
        super().__init__()
        self.frozen = frozen
        self.down = nn.Linear(inputs, _RANK, bias=False)
        self.up = nn.Parameter(torch.zeros(outputs, _RANK))

    def forward(self, x: Tensor) -> Tensor:
        return self.frozen(x) + ((_SCALE * self.down(x.float())) @ self.up.T).to(x.dtype)


class LanguageModel(nn.Module):
    """The base with `earlier` tuning merged in, and a new adapter on its upper layers."""

    def __init__(self, base: Path, device: torch.device, earlier: Mapping[str, Tensor] | None = None) -> None:
        super().__init__()
        self.earlier = dict(earlier or {})
        self.network = network = Network(base, self.earlier, device, choose_weight_dtype(device))
        self.tuned = nn.ModuleDict()
        for index in range(int(network.depth * _FROZEN_SHARE), network.depth):
            layer = network.layers[index]
            products = {name: _Tuned(getattr(layer, name), *network.shapes[name]) for name in PRODUCTS}
            self.tuned[str(index)] = nn.ModuleDict(products)
            network.layers[index] = replace(layer, **products)  # type: ignore[arg-type]
        self.to(device)

    def forward(
        self, input_ids: Tensor, visible: Tensor, places: Tensor, labels: Tensor, weights: Tensor
    ) -> dict[str, Tensor]:
        network = self.network
        with torch.autocast(network.device.type, enabled=False):  # the network chooses its own number types
            place = Place(torch.arange(len(input_ids), device=network.device), visible)
            x = network.run(network.embed(input_ids.tolist()), place, None)[-1]
            nodes, rows = places.unique(return_inverse=True)  # only where there is something to learn
            losses = -network.logits(network.hidden(x[nodes])).log_softmax(-1)[rows, labels]
        return {"loss": (losses * weights).sum() / weights.sum(), "losses": losses}

    def adapter(self, strength: float = 1.0) -> dict[str, Tensor]:
        """Earlier and new factors side by side: the product of the joined pair is the sum of theirs.

        `strength` scales the new ones.
        """
        tensors = {}
        for name, product in self.tuned.named_modules():
            if isinstance(product, _Tuned):
                tensors[name + DOWN], tensors[name + UP] = product.down.weight, product.up * (_SCALE * strength)
        tensors = {name: tensor.detach().to("cpu", torch.float16) for name, tensor in tensors.items()}
        for name, earlier in self.earlier.items():
            tensors[name] = torch.cat([earlier, tensors[name]], dim=0 if name.endswith(DOWN) else 1)
        return tensors

    @torch.no_grad()
    def perplexity(self, trees: Sequence[Packed]) -> float:
        """Of the answers' tokens, the closing one included."""
        batches = ({name: each.to(self.network.device) for name, each in collate([tree]).items()} for tree in trees)
        return math.exp(torch.cat([self(**batch)["losses"] for batch in batches]).mean().item())
