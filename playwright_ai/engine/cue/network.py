"""A Llama decoder over a `TreeCache`.

transformers trains it, but doesn't run it: PPLM has to run the top layers again by themselves, on a changed cache.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from playwright_ai.engine.adapters import check_layers, merged_weight, read_config
from playwright_ai.engine.cue.cache import Place, TreeCache
from playwright_ai.engine.products import Product, activation_dtype, product_with, table_dtype
from playwright_ai.errors import PlaywrightError


@dataclass(frozen=True)
class _Layer:
    attention_norm: Tensor
    query_key_value: Product
    attention_out: Product
    mlp_norm: Tensor
    gate_up: Product
    down: Product


@dataclass(frozen=True)
class Shift:
    """PPLM's perturbation of some slots, in the top layers."""

    slots: Tensor  # [window]
    # Each layer's apart, [2, key heads, window, head width]. Indexing one tensor would make a whole gradient for each.
    deltas: Sequence[Tensor]


class Network:
    def __init__(self, base: Path, adapter: Mapping[str, Tensor], device: torch.device, dtype: torch.dtype) -> None:
        """`dtype` is that of the weights."""
        config = _llama_config(base)
        self.device, self.dtype, self.width = device, activation_dtype(dtype), config["hidden_size"]
        self._heads, self._key_heads = config["num_attention_heads"], config["num_key_value_heads"]
        self._head_width, self._epsilon = config.get("head_dim") or self.width // self._heads, config["rms_norm_eps"]
        theta = config.get("rope_parameters", config)["rope_theta"]
        self._frequencies = theta ** -(torch.arange(0, self._head_width, 2, device=device) / self._head_width)

        with safe_open(base / "model.safetensors", "pt") as file:
            check_layers(adapter, file.keys())

            def weight(*names: str) -> Tensor:
                layers = [f"model.{name}" for name in names]
                return torch.cat([merged_weight(file.get_tensor(f"{each}.weight"), each, adapter) for each in layers])

            def norm(name: str) -> Tensor:
                return weight(name).to(device, self.dtype)

            def product(*names: str) -> Product:
                return product_with(weight(*names).to(device), dtype)

            self.embeddings = weight("embed_tokens").to(device, table_dtype(dtype))  # [vocabulary, width]
            self._output = product_with(self.embeddings, dtype)
            self._norm = norm("norm")
            self._layers = [
                _Layer(
                    norm(f"{layer}.input_layernorm"),
                    product(*(f"{layer}.self_attn.{part}_proj" for part in "qkv")),
                    product(f"{layer}.self_attn.o_proj"),
                    norm(f"{layer}.post_attention_layernorm"),
                    product(f"{layer}.mlp.gate_proj", f"{layer}.mlp.up_proj"),
                    product(f"{layer}.mlp.down_proj"),
                )
                for layer in (f"layers.{index}" for index in range(config["num_hidden_layers"]))
            ]
        self.depth = len(self._layers)

    def new_cache(self) -> TreeCache:
        return TreeCache(self.depth, self._key_heads, self._head_width, self.dtype, self.device)

    def embed(self, tokens: list[int]) -> Tensor:
        return self.embeddings[torch.tensor(tokens, device=self.device)].to(self.dtype)

    def run(self, x: Tensor, place: Place, cache: TreeCache, layers: range, shift: Shift | None = None) -> Tensor:
        """[tokens, width] through some layers. With a `shift` the cache is only read, and gradients reach the shift."""
        tokens, used = place.visible.shape
        angles = (place.visible.sum(1, keepdim=True) - 1) * self._frequencies  # a token's position is how many it sees
        cos = angles.cos().repeat(1, 2).to(self.dtype)  # [tokens, head width]
        sin = torch.cat([-angles.sin(), angles.sin()], dim=1).to(self.dtype)
        # The query heads that share a key head go in as more rows, which spares copying the cache for each.
        group = self._heads // self._key_heads
        mask = torch.where(place.visible, 0.0, -torch.inf).to(self.dtype).repeat(group, 1)  # [group * tokens, used]
        for index in layers:
            layer = self._layers[index]
            heads = layer.query_key_value(self._normalise(x, layer.attention_norm))
            heads = heads.view(tokens, -1, self._head_width).transpose(0, 1)  # [q + k + v heads, tokens, head width]
            turned = heads[: -self._key_heads]
            turned = torch.addcmul(turned * cos, turned.roll(self._head_width // 2, -1), sin)
            fresh = torch.stack([turned[self._heads :], heads[-self._key_heads :]])
            past = cache.store[index, :, :, :used]  # [2, key heads, used, head width]
            if shift:
                past = past.index_add(2, shift.slots, shift.deltas[index - layers.start].to(self.dtype))
            past.index_copy_(2, place.slots, fresh)
            queries = turned[: self._heads].reshape(self._key_heads, -1, self._head_width)
            attended = _attend(queries, past[0], past[1], mask).reshape(self._heads, tokens, -1)
            x = x + layer.attention_out(attended.transpose(0, 1).reshape(tokens, -1))
            gate, up = layer.gate_up(self._normalise(x, layer.mlp_norm)).chunk(2, dim=-1)
            x = x + layer.down(functional.silu(gate) * up)
        return x

    def hidden(self, x: Tensor) -> Tensor:
        """The top layer's output, as the output layer and the attribute models read it."""
        return self._normalise(x, self._norm)

    def logits(self, hidden: Tensor) -> Tensor:
        return self._output(hidden).float()

    def log_probs(self, hidden: Tensor, logits: Tensor, columns: Tensor) -> Tensor:
        """[rows, columns]. Their logits are made again in float32, since rounding costs most in the output layer."""
        exact = hidden.float() @ self.embeddings[columns].float().T
        return logits.index_copy_(1, columns, exact).log_softmax(-1)[:, columns]

    def _normalise(self, x: Tensor, scale: Tensor) -> Tensor:
        return functional.rms_norm(x, (self.width,), scale, self._epsilon)


def _llama_config(base: Path) -> dict[str, Any]:
    config = read_config(base)
    scaled = config.get("rope_scaling") or config.get("rope_parameters", {}).get("rope_type", "default") != "default"
    if config.get("model_type") != "llama" or not config.get("tie_word_embeddings") or scaled:
        raise PlaywrightError(f"the cue model needs a base like SmolLM2, but {base} is another kind of model")
    return config


def _attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor) -> Tensor:
    if keys.requires_grad:  # the fused kernel's backward pass is slow on a CPU
        scores = torch.baddbmm(mask.float(), queries.float(), keys.float().mT, alpha=keys.shape[-1] ** -0.5)
        return (scores.softmax(-1) @ values.float()).to(values.dtype)
    return functional.scaled_dot_product_attention(queries[None], keys[None], values[None], mask)[0]
