"""The transformer layer that BART and BERT share, under BART's names for its weights.

transformers has these too, but importing it takes longer than loading a model, and each suggestion on the command line
would pay that. There is no dropout: training reads each example once or twice.

Shapes: T tokens; D hidden units; H heads.
"""

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

from playwright_ai.engine.products import activation_dtype, product_with


class Fixed(nn.Module):
    """Linear layers that will never be trained again, side by side as one product."""

    def __init__(self, dtype: torch.dtype, *layers: nn.Linear) -> None:
        super().__init__()
        weight = torch.cat([layer.weight.detach() for layer in layers])
        self._product = product_with(weight, dtype, torch.cat([layer.bias.detach() for layer in layers]))

    def forward(self, states: Tensor) -> Tensor:
        return self._product(states)


class Attention(nn.Module):
    """The projections alone. Each turns [..., T, D] into [..., H, T, D/H], and `output` turns that back."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.q_proj, self.k_proj, self.v_proj, self.out_proj = (nn.Linear(width, width) for _ in range(4))
        self._heads = heads
        self._fused: Fixed | None = None

    def fuse(self, dtype: torch.dtype) -> None:
        """Afterwards the three projections can only be had together."""
        self._fused = Fixed(dtype, self.q_proj, self.k_proj, self.v_proj)
        del self.q_proj, self.k_proj, self.v_proj

    def all_three(self, states: Tensor) -> tuple[Tensor, ...]:
        if self._fused:
            return tuple(map(self._split, self._fused(states).chunk(3, -1)))
        return self.queries(states), *self.keys_and_values(states)

    def queries(self, states: Tensor) -> Tensor:
        return self._split(self.q_proj(states))

    def keys_and_values(self, states: Tensor) -> tuple[Tensor, Tensor]:
        return self._split(self.k_proj(states)), self._split(self.v_proj(states))

    def output(self, heads: Tensor) -> Tensor:
        return self.out_proj(heads.transpose(-2, -3).flatten(-2))

    def _split(self, states: Tensor) -> Tensor:
        return states.unflatten(-1, (self._heads, -1)).transpose(-2, -3)


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int, epsilon: float = 1e-5) -> None:
        super().__init__()
        self.self_attn, self.self_attn_layer_norm = Attention(width, heads), nn.LayerNorm(width, epsilon)
        self.fc1, self.fc2 = nn.Linear(width, inner), nn.Linear(inner, width)
        self.final_layer_norm = nn.LayerNorm(width, epsilon)

    def forward(self, states: Tensor, real: Tensor) -> Tensor:
        """[batch, T, D]. `real` is [batch, T], and false on padding."""
        queries, keys, values = self.self_attn.all_three(states)
        read = scaled_dot_product_attention(queries, keys, values, attn_mask=real[:, None, None])
        return self.feed_forward(self.self_attn_layer_norm(states + self.self_attn.output(read)))

    def feed_forward(self, states: Tensor) -> Tensor:
        return self.final_layer_norm(states + self.fc2(gelu(self.fc1(states))))


def fix_layers(layers: nn.ModuleList, dtype: torch.dtype) -> None:
    """Lays the weights out for quick products in `dtype`."""
    for layer in layers:
        assert isinstance(layer, EncoderLayer)
        layer.self_attn.fuse(dtype)
        for name, part in list(layer.named_modules()):
            if isinstance(part, nn.Linear):
                layer.set_submodule(name, Fixed(dtype, part))
    layers.to(activation_dtype(dtype))
