"""BART with CHAE's additions: six embeddings, the copy gate and the emotion heads. Equation numbers are the paper's.

Shapes: P prompts of S tokens; R sentences being written for each prompt; T tokens of a sentence; D hidden units;
H attention heads; V words. The R sentences share their prompt's keys and values, which is why the decoder's layers
are driven from here: `BartDecoder` would want a copy for each sentence, and under SDPA it returns no attention weights.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence
from transformers import BartModel

from playwright_ai.assist.conditions import MAX_CHARACTERS
from playwright_ai.assist.emotion import Emotion
from playwright_ai.engine.chae.prompt import PAD, Prompt, Special
from playwright_ai.engine.products import Product, product_with

_GATE_BIAS = 3.0  # p_gen starts at 0.95: an untrained pointer would only spoil BART's own words
_TINY = 1e-12


@dataclass(frozen=True)
class Memory:
    """The encoded prompts, as the decoder reads them."""

    ids: Tensor  # [P, S]
    real: Tensor  # [P, S], false on padding
    copyable: Tensor  # [P, S]
    states: Tensor  # [P, S, D], h_enc
    layers: list[tuple[Tensor, Tensor]]  # each decoder layer's keys and values, [P, H, S, D/H]


@dataclass
class Past:
    """Each decoder layer's keys and values for the tokens written so far, [P, R, H, T, D/H]."""

    layers: dict[int, tuple[Tensor, Tensor]] = field(default_factory=dict)

    @property
    def length(self) -> int:
        return self.layers[0][0].shape[3] if self.layers else 0

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        if layer in self.layers:
            old_keys, old_values = self.layers[layer]
            keys, values = torch.cat([old_keys, keys], 3), torch.cat([old_values, values], 3)
        self.layers[layer] = keys, values
        return keys, values

    def keep(self, rows: Tensor) -> None:
        """Repeats and reorders each prompt's sentences, by their numbers [P, R]."""
        index = torch.arange(len(rows), device=rows.device)[:, None], rows
        self.layers = {layer: (keys[index], values[index]) for layer, (keys, values) in self.layers.items()}


@dataclass(frozen=True)
class Decoded:
    hidden: Tensor  # [P, R, T, D], h_dec
    pointer: Tensor  # [P, R, T, S], the attention on names and actions
    generate: Tensor  # [P, R, T, 1], p_gen


def pad(rows: Sequence[Sequence[int]], value: int) -> Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=value)


def pad_prompts(prompts: Sequence[Prompt]) -> tuple[Tensor, Tensor]:
    """The ids and where they can be copied, both [P, S]."""
    return pad([prompt.ids for prompt in prompts], PAD), pad([prompt.copyable for prompt in prompts], False)


class Additions(nn.Module):
    """Every weight that the base doesn't have."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.special = nn.Parameter(torch.zeros(len(Special), width))
        self.gate = nn.Linear(3 * width, 1)
        self.heads = nn.Linear(width, MAX_CHARACTERS * len(Emotion))  # the heads side by side
        nn.init.zeros_(self.gate.weight)
        nn.init.constant_(self.gate.bias, _GATE_BIAS)


class _Fixed(nn.Module):
    """A linear layer that will never be trained again."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.product, self.bias = product_with(layer.weight.detach()), layer.bias

    def forward(self, states: Tensor) -> Tensor:
        return self.product(states) + self.bias


class ChaeNetwork(nn.Module):
    def __init__(self, bart: BartModel, *, copy: bool = True) -> None:
        super().__init__()
        self.bart = bart
        self.additions = Additions(bart.config.d_model)
        self.copy = copy
        self.vocabulary_size: int = bart.config.vocab_size
        self._logits: Product = lambda hidden: linear(hidden, bart.decoder.embed_tokens.weight)

    @classmethod
    def from_base(cls, base: Path, dtype: torch.dtype, *, copy: bool = True) -> "ChaeNetwork":
        # No dropout: a low-rank update hardly overfits in so few epochs, and random masks are slow on a CPU.
        bart = BartModel.from_pretrained(base, dtype=dtype, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0)
        return cls(bart, copy=copy)

    def fix_weights(self) -> None:
        """Lays the decoder's weights out for quick steps. The network can't be trained or moved afterwards."""
        self._logits = product_with(self.bart.decoder.embed_tokens.weight.detach())
        for name, layer in list(self.bart.decoder.named_modules()):
            if isinstance(layer, nn.Linear):
                self.bart.decoder.set_submodule(name, _Fixed(layer))

    def encode(self, ids: Tensor, copyable: Tensor) -> Memory:
        """Equation 1."""
        device = self.additions.special.device
        ids, copyable = ids.to(device), copyable.to(device)
        special = ids >= self.vocabulary_size
        word_ids, real = ids.masked_fill(special, PAD), ids != PAD
        words = self.bart.encoder.embed_tokens(word_ids)
        added = self.additions.special[(ids - self.vocabulary_size).clamp(min=0)].to(words.dtype)
        embedded = torch.where(special[..., None], added, words)
        states = self.bart.encoder(inputs_embeds=embedded, attention_mask=real).last_hidden_state
        attentions = [layer.encoder_attn for layer in self.bart.decoder.layers]
        layers = [(self._split(each.k_proj(states)), self._split(each.v_proj(states))) for each in attentions]
        return Memory(word_ids, real, copyable & self.copy, states, layers)

    def decode(self, tokens: Tensor, memory: Memory, past: Past) -> Decoded:
        """Equations 3, 4 and 6, for tokens [P, R, T]. Once `past` holds anything, T must be 1."""
        decoder = self.bart.decoder
        positions = decoder.embed_positions
        start = positions.offset + past.length
        embedded = decoder.embed_tokens(tokens)
        hidden = decoder.layernorm_embedding(embedded + positions.weight[start : start + tokens.shape[2]])
        for index, layer in enumerate(decoder.layers):
            hidden = layer.self_attn_layer_norm(hidden + self._attend_to_self(layer.self_attn, hidden, past, index))
            queries = self._split(layer.encoder_attn.q_proj(hidden).flatten(1, 2))  # [P, H, R*T, D/H]
            read = scaled_dot_product_attention(queries, *memory.layers[index], attn_mask=memory.real[:, None, None])
            hidden = layer.encoder_attn_layer_norm(hidden + layer.encoder_attn.out_proj(_join(read)).view_as(hidden))
            hidden = layer.final_layer_norm(hidden + layer.fc2(layer.activation_fn(layer.fc1(hidden))))
        pointer = _pointer(queries, memory)
        context = (pointer.to(memory.states.dtype) @ memory.states).view_as(hidden)  # h_con
        gate = self.additions.gate(torch.cat([hidden, context, embedded], -1).float()).float().sigmoid()
        generate = torch.where(memory.copyable.any(-1)[:, None, None, None], gate, 1.0)
        return Decoded(hidden, pointer.unflatten(1, tokens.shape[1:]), generate)

    def next_word(self, decoded: Decoded, memory: Memory) -> Tensor:
        """Equation 5 after the last token: log P(y) for every y, [P, R, V]."""
        generate, pointer = decoded.generate[:, :, -1], decoded.pointer[:, :, -1]
        mixed = generate * self._vocabulary(decoded.hidden[:, :, -1])
        mixed.scatter_add_(-1, memory.ids[:, None].expand_as(pointer), (1 - generate) * pointer)
        return mixed.clamp_(min=_TINY).log_()

    def likelihood(self, decoded: Decoded, memory: Memory, targets: Tensor) -> Tensor:
        """Equation 5 for known words [P, R, T]: log P(y), and 0 on padding. It never builds the mixture's V columns."""
        real = targets != PAD
        generated = (-cross_entropy(self._logits(decoded.hidden[real]).float(), targets[real], reduction="none")).exp()
        copied = (decoded.pointer * (memory.ids[:, None, None] == targets[..., None])).sum(-1)[real]
        generate = decoded.generate[..., 0][real]
        mixed = generate * generated + (1 - generate) * copied
        return torch.zeros_like(targets, dtype=mixed.dtype).masked_scatter(real, (mixed + _TINY).log())

    def emotions(self, hidden: Tensor) -> Tensor:
        """Equation 8: log P_emo, [..., characters, emotions], from the state that has read a whole sentence."""
        return self.additions.heads(hidden.float()).float().unflatten(-1, (MAX_CHARACTERS, -1)).log_softmax(-1)

    def _vocabulary(self, hidden: Tensor) -> Tensor:
        """Equation 2. W_voc is BART's embedding table."""
        return self._logits(hidden).softmax(-1, dtype=torch.float32)

    def _attend_to_self(self, attention: nn.Module, hidden: Tensor, past: Past, index: int) -> Tensor:
        queries, keys, values = (self._split(getattr(attention, f"{part}_proj")(hidden)) for part in "qkv")
        keys, values = past.extend(index, keys, values)
        read = scaled_dot_product_attention(
            queries.flatten(0, 1), keys.flatten(0, 1), values.flatten(0, 1), is_causal=hidden.shape[2] > 1
        )
        return attention.get_submodule("out_proj")(_join(read)).view_as(hidden)

    def _split(self, states: Tensor) -> Tensor:
        """[..., T, D] -> [..., H, T, D/H]"""
        return states.unflatten(-1, (self.bart.config.decoder_attention_heads, -1)).transpose(-2, -3)


def _join(heads: Tensor) -> Tensor:
    return heads.transpose(-2, -3).flatten(-2)


def _pointer(queries: Tensor, memory: Memory) -> Tensor:
    """Equation 4, from the last layer: the heads' mean attention, renormalised over names and actions. [P, R*T, S]"""
    keys = memory.layers[-1][0]
    scores = (queries @ keys.mT).float() * keys.shape[-1] ** -0.5
    attention = scores.masked_fill(~memory.real[:, None, None], -torch.inf).softmax(-1).mean(1)
    attention = (attention + _TINY) * memory.copyable[:, None]
    return attention / attention.sum(-1, keepdim=True).clamp(min=_TINY)
