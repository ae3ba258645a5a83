"""BART's weights, under the names that its files and our adapters give them. `network.py` runs the layers."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from playwright_ai.engine.adapters import read_config, read_weights
from playwright_ai.engine.layers import Attention, EncoderLayer, fix_layers
from playwright_ai.engine.products import activation_dtype, table_dtype
from playwright_ai.errors import PlaywrightError

_FIRST_POSITION = 2  # BART leaves two rows of its table unused
_WORD_TABLES = ("shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight")  # a file may keep any


class DecoderLayer(EncoderLayer):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__(width, heads, inner)
        self.encoder_attn, self.encoder_attn_layer_norm = Attention(width, heads), nn.LayerNorm(width)


class Stack(nn.Module):
    """The encoder or the decoder."""

    def __init__(self, words: nn.Embedding, positions: int, layers: Iterable[EncoderLayer]) -> None:
        super().__init__()
        self.embed_tokens = words
        self.embed_positions = _empty_table(_FIRST_POSITION + positions, words.embedding_dim)
        self.layernorm_embedding = nn.LayerNorm(words.embedding_dim)
        self.layers: Any = nn.ModuleList(layers)

    def embed(self, tokens: Tensor) -> Tensor:
        return self.embed_tokens(tokens).to(self.embed_positions.weight.dtype)

    def place(self, embedded: Tensor, start: int) -> Tensor:
        """The first layer's input, for tokens [..., T, D] that follow `start` others."""
        positions = self.embed_positions.weight[_FIRST_POSITION + start :][: embedded.shape[-2]]
        return self.layernorm_embedding(embedded + positions)


class Bart(nn.Module):
    def __init__(self, base: Path, dtype: torch.dtype) -> None:
        super().__init__()
        config = _bart_config(base)
        width, positions = config["d_model"], config["max_position_embeddings"]

        def stack(half: str, layer: type[EncoderLayer]) -> Stack:
            sizes = width, config[f"{half}_attention_heads"], config[f"{half}_ffn_dim"]
            return Stack(words, positions, (layer(*sizes) for _ in range(config[f"{half}_layers"])))

        with torch.device("meta"):
            words = _empty_table(config["vocab_size"], width)
            self.encoder, self.decoder = stack("encoder", EncoderLayer), stack("decoder", DecoderLayer)
        saved = {name.removeprefix("model."): each for name, each in read_weights(base / "model.safetensors").items()}
        # Copied, or the last small weight would keep the whole file mapped.
        table = next(saved[name] for name in _WORD_TABLES if name in saved).to(dtype, copy=True)
        weights = {
            name: table if name in _WORD_TABLES else saved[name].to(dtype, copy=True) for name in self.state_dict()
        }
        self.load_state_dict(weights, assign=True)

    def fix(self, dtype: torch.dtype) -> None:
        self.decoder.embed_tokens.to(table_dtype(dtype))
        for stack in (self.encoder, self.decoder):
            fix_layers(stack.layers, dtype)
            stack.embed_positions.to(activation_dtype(dtype))
            stack.layernorm_embedding.to(activation_dtype(dtype))


def _empty_table(rows: int, width: int) -> nn.Embedding:
    return nn.Embedding.from_pretrained(torch.empty(rows, width), freeze=False)


def _bart_config(base: Path) -> dict[str, Any]:
    config = read_config(base)
    is_bart = config.get("model_type") == "bart" and config.get("activation_function") == "gelu"
    if not is_bart or config.get("scale_embedding"):
        raise PlaywrightError(
            f"the next-sentence model needs a base like bart-base, but {base} is another kind of model"
        )
    return config
