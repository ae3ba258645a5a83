"""A Llama decoder over a `TreeCache`.

transformers can't stand in for it: PPLM has to run the top layers again by themselves, on a changed cache.
"""

import copy
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from playwright_ai.engine.adapters import DOWN, UP, check_layers, merged_weight, read_config
from playwright_ai.engine.converted import int8_products
from playwright_ai.engine.cue.attention import attend, attend_with_gradient
from playwright_ai.engine.cue.cache import Place, TreeCache
from playwright_ai.engine.cue.graphs import can_record
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.engine.products import Product, activation_dtype, product_with, table_dtype
from playwright_ai.errors import PlaywrightError

# Each of a layer's products, and the base's weights that are stacked to make it. Adapters are named after the products.
PRODUCTS = {
    "query_key_value": ("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"),
    "attention_out": ("self_attn.o_proj",),
    "gate_up": ("mlp.gate_proj", "mlp.up_proj"),
    "down": ("mlp.down_proj",),
}
_REPLAYED_TOKENS = (32, 64)  # a pass is padded to one of these, so that a few graphs serve every request


@dataclass(frozen=True)
class Layer:
    attention_norm: Tensor
    mlp_norm: Tensor
    query_key_value: Product
    attention_out: Product
    gate_up: Product
    down: Product


@dataclass(frozen=True)
class Shift:
    """PPLM's perturbation of some slots, in the top layers."""

    slots: Tensor  # [window]
    # Each layer's apart, [2, key heads, window, head width]. Indexing one tensor would make a whole gradient for each.
    deltas: Sequence[Tensor]


@dataclass(frozen=True)
class _Adapted:
    """A product plus a low-rank one."""

    product: Product
    down: Tensor  # [inputs, rank]
    up: Tensor  # [rank, outputs]

    def __call__(self, x: Tensor) -> Tensor:
        return torch.addmm(self.product(x), x @ self.down, self.up)


class Network:
    def __init__(self, base: Path, adapter: Mapping[str, Tensor], device: torch.device, dtype: torch.dtype) -> None:
        """`dtype` is that of the weights."""
        config = _llama_config(base)
        self.device, self.dtype, self.width = device, activation_dtype(dtype), config["hidden_size"]
        self._heads, self._key_heads = config["num_attention_heads"], config["num_key_value_heads"]
        self._head_width, self._epsilon = config.get("head_dim") or self.width // self._heads, config["rms_norm_eps"]
        self._cache_dtype = choose_dtype(device) if dtype is torch.int8 else dtype
        theta = config.get("rope_parameters", config)["rope_theta"]
        self._frequencies = theta ** -(torch.arange(0, self._head_width, 2, device=device) / self._head_width)

        self.depth = config["num_hidden_layers"]
        self._weight_names = [f"{index}.{name}.weight" for index in range(self.depth) for name in PRODUCTS]
        check_layers(adapter, self._weight_names)

        def weight(*names: str) -> Tensor:
            # Opened each time, or all of the file's pages would count as our memory until the last was read.
            with safe_open(base / "model.safetensors", "pt") as file:
                return torch.cat([file.get_tensor(f"model.{name}.weight") for name in names])

        def norm(name: str) -> Tensor:
            return weight(name).to(device, self.dtype)

        def merged(index: int, name: str) -> Tensor:
            stacked = weight(*(f"layers.{index}.{part}" for part in PRODUCTS[name]))
            return merged_weight(stacked, f"{index}.{name}", adapter).to(device)

        self.embeddings = weight("embed_tokens").to(device, table_dtype(dtype))  # [vocabulary, width]
        weights = {"output": lambda: self.embeddings}
        weights |= {f"{index}.{name}": partial(merged, index, name) for index in range(self.depth) for name in PRODUCTS}
        if dtype is torch.int8:
            products = int8_products(weights, [base / "model.safetensors"], adapter)
        else:
            products = {name: product_with(make(), dtype) for name, make in weights.items()}
        self._output, self._norm = products["output"], norm("norm")
        self.layers = [
            Layer(
                norm(f"layers.{index}.input_layernorm"),
                norm(f"layers.{index}.post_attention_layernorm"),
                **{name: products[f"{index}.{name}"] for name in PRODUCTS},
            )
            for index in range(self.depth)
        ]
        attention, inner = self._heads * self._head_width, config["intermediate_size"]
        self.shapes = {  # of each product: its inputs and outputs
            "query_key_value": (self.width, attention + 2 * self._key_heads * self._head_width),
            "attention_out": (attention, self.width),
            "gate_up": (self.width, 2 * inner),
            "down": (inner, self.width),
        }

    def with_products(self, products: Mapping[str, Product]) -> "Network":
        """Shares all other weights with this one. `products` are named like "3.down"."""
        other = copy.copy(self)
        other.layers = list(self.layers)
        for name, product in products.items():
            index, _, field = name.partition(".")
            other.layers[int(index)] = replace(other.layers[int(index)], **{field: product})  # type: ignore[arg-type]
        return other

    def with_adapter(self, adapter: Mapping[str, Tensor]) -> "Network":
        """The adapter isn't merged, so both networks can be used by turns, on one cache."""
        check_layers(adapter, self._weight_names)
        products: dict[str, Product] = {}
        for name in [name.removesuffix(DOWN) for name in adapter if name.endswith(DOWN)]:
            down, up = (adapter[name + part].to(self.device, self.dtype).T.contiguous() for part in (DOWN, UP))
            products[name] = _Adapted(self.product(name), down, up)
        return self.with_products(products)

    def product(self, name: str) -> Product:
        index, _, field = name.partition(".")
        return getattr(self.layers[int(index)], field)

    def new_cache(self) -> TreeCache:
        return TreeCache(self.depth, self._key_heads, self._head_width, self._cache_dtype, self.device)

    def embed(self, tokens: list[int]) -> Tensor:
        return self.embeddings[torch.tensor(tokens, device=self.device)].to(self.dtype)

    def run(
        self, x: Tensor, place: Place, cache: TreeCache | None, layers: range | None = None, shift: Shift | None = None
    ) -> list[Tensor]:
        """[tokens, width] as it enters each of the layers, and as it leaves the last.

        With a `shift`, or with weights that are being trained, the cache is only read. Without a cache the tokens see
        only each other.
        """
        layers, states, tokens = layers or range(self.depth), [x], len(x)
        angles = (place.visible.sum(1, keepdim=True) - 1) * self._frequencies  # a token's position is how many it sees
        cos = angles.cos().repeat(1, 2).to(self.dtype)  # [tokens, head width]
        sin = torch.cat([-angles.sin(), angles.sin()], dim=1).to(self.dtype)
        visible = cache.spanning(place.visible) if cache else place.visible
        # The query heads that share a key head go in as more rows, which spares copying the cache for each.
        mask = torch.where(visible, 0.0, -torch.inf).to(self._cache_dtype).repeat(self._heads // self._key_heads, 1)
        for index in layers:
            layer = self.layers[index]
            heads = layer.query_key_value(self._normalise(x, layer.attention_norm))
            heads = heads.view(tokens, -1, self._head_width).transpose(0, 1)  # [q + k + v heads, tokens, head width]
            turned = heads[: -self._key_heads]
            turned = torch.addcmul(turned * cos, turned.roll(self._head_width // 2, -1), sin)
            queries = turned[: self._heads].reshape(self._key_heads, -1, self._head_width)
            own = torch.stack([turned[self._heads :], heads[-self._key_heads :]])
            past = cache.store[index, :, :, : cache.span] if cache else own.to(self._cache_dtype)
            if shift:
                own = torch.cat([past[:, :, shift.slots] + shift.deltas[index - layers.start], own], dim=2)
                attended = attend_with_gradient(queries, own, torch.cat([shift.slots, place.slots]), past, mask)
            elif cache and own.requires_grad:
                attended = attend_with_gradient(queries, own, place.slots, past, mask)
            else:
                attended = attend(
                    queries, past.index_copy_(2, place.slots, own.to(past.dtype)) if cache else past, mask
                )
            attended = attended.reshape(self._heads, tokens, -1)
            x = x + layer.attention_out(attended.transpose(0, 1).reshape(tokens, -1))
            gate, up = layer.gate_up(self._normalise(x, layer.mlp_norm)).chunk(2, dim=-1)
            x = x + layer.down(functional.silu(gate) * up)
            states.append(x)
        return states

    def step(self, x: Tensor, place: Place, cache: TreeCache) -> list[Tensor]:
        """`run` through every layer, without gradients. An NVIDIA GPU replays a short pass as a graph."""
        if not can_record(self.device) or len(x) > _REPLAYED_TOKENS[-1]:
            return self.run(x, place, cache)

        def work(x: Tensor, slots: Tensor, visible: Tensor) -> Tensor:
            return torch.stack(self.run(x, Place(slots, visible), cache))

        # The padding repeats the last token, and so writes only what that token does.
        size = next(size for size in _REPLAYED_TOKENS if size >= len(x))
        rows = torch.arange(size, device=self.device).clamp_max(len(x) - 1)
        states = cache.graphs.run(self, work, [x[rows], place.slots[rows], cache.spanning(place.visible[rows])])
        return list(states[:, : len(x)])

    def hidden(self, x: Tensor) -> Tensor:
        """The top layer's output, as the output layer and the attribute models read it."""
        return self._normalise(x, self._norm)

    def logits(self, hidden: Tensor) -> Tensor:
        return self._output(hidden).float()

    def log_probs(self, hidden: Tensor, logits: Tensor, columns: Tensor) -> Tensor:
        """[rows, vocabulary]. `columns` are made again in float32, since rounding costs most in the output layer."""
        exact = hidden.float() @ self.embeddings[columns].float().T
        return logits.index_copy_(1, columns, exact).log_softmax(-1)

    def _normalise(self, x: Tensor, scale: Tensor) -> Tensor:
        return functional.rms_norm(x, (self.width,), scale, self._epsilon)


def _llama_config(base: Path) -> dict[str, Any]:
    config = read_config(base)
    scaled = config.get("rope_scaling") or config.get("rope_parameters", {}).get("rope_type", "default") != "default"
    if config.get("model_type") != "llama" or not config.get("tie_word_embeddings") or scaled:
        raise PlaywrightError(f"the cue model needs a base like SmolLM2, but {base} is another kind of model")
    return config
