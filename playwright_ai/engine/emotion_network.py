"""The emotion classifier's layers: a sentence encoder, a mean over its tokens, and a logit for each emotion."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.adapters import read_config, read_weights
from playwright_ai.engine.layers import EncoderLayer, fix_layers
from playwright_ai.engine.products import activation_dtype, table_dtype

WINDOW = 96  # tokens read at once
PAD = 0
_TABLES = ("word", "position", "token_type")
_RENAMED = {  # from BERT's names to those of `FixedNetwork`, in this order
    r"^(encoder\.)+layer": "layers",
    r"attention\.self\.([qkv])\w+": r"self_attn.\1_proj",
    "attention.output.dense": "self_attn.out_proj",
    "attention.output.LayerNorm": "self_attn_layer_norm",
    "intermediate.dense": "fc1",
    "output.dense": "fc2",
    "output.LayerNorm": "final_layer_norm",
    "embeddings.LayerNorm": "norm",
}


class FixedNetwork(nn.Module):
    def __init__(self, base: Path, tuned: Mapping[str, Tensor], device: torch.device, dtype: torch.dtype) -> None:
        """Raises `RuntimeError` if the tuned weights don't fit the base."""
        super().__init__()
        config = read_config(base)
        width, epsilon = config["hidden_size"], config["layer_norm_eps"]
        with torch.device("meta"):
            sizes = width, config["num_attention_heads"], config["intermediate_size"], epsilon
            self.layers = nn.ModuleList(EncoderLayer(*sizes) for _ in range(config["num_hidden_layers"]))
            self.norm, self.head = nn.LayerNorm(width, epsilon), nn.Linear(width, len(Emotion))
        pretrained = read_weights(base / "model.safetensors")
        words, places, kinds = (pretrained[f"embeddings.{each}_embeddings.weight"] for each in _TABLES)
        self._words = words.to(device, table_dtype(dtype), copy=True)
        self._places = (places[:WINDOW] + kinds[0]).to(device, activation_dtype(dtype))

        weights = {name: each for name, each in _renamed(pretrained).items() if name.startswith(("layers.", "norm."))}
        weights |= _renamed(tuned)
        copies = {name: each.to(device, torch.float32, copy=True) for name, each in weights.items()}
        self.load_state_dict(copies, assign=True)
        fix_layers(self.layers, dtype)
        self.norm.to(activation_dtype(dtype))

    def forward(self, input_ids: Tensor) -> Tensor:
        """[batch, tokens] -> logits, [batch, 9]"""
        real = input_ids != PAD
        states = self.norm(self._words[input_ids] + self._places[: input_ids.shape[1]])
        for layer in self.layers:
            states = layer(states, real)
        return self.head(mean_state(states, real))


def mean_state(states: Tensor, real: Tensor) -> Tensor:
    return ((states * real[..., None]).sum(1) / real.sum(1, keepdim=True)).float()


def _renamed(weights: Mapping[str, Tensor]) -> dict[str, Tensor]:
    names = list(weights)
    for old, new in _RENAMED.items():
        names = [re.sub(old, new, name) for name in names]
    return dict(zip(names, weights.values(), strict=True))


def load_tokenizer(base: Path) -> Tokenizer:
    """Whatever doesn't fit the window comes back in an encoding's `overflowing`."""
    tokenizer = Tokenizer.from_file(str(base / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(WINDOW)
    tokenizer.encode_special_tokens = True  # a writer's "[PAD]" is text
    return tokenizer


def pad(rows: Sequence[list[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([row + [PAD] * (width - len(row)) for row in rows])
