"""BART with CHAE's additions: six embeddings, the copy gate and the emotion heads. Equation numbers are the paper's.

Shapes: P prompts of S tokens; R sentences being written for each prompt; T tokens of a sentence; D hidden units;
H attention heads; V words. The R sentences share their prompt's keys and values.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, scaled_dot_product_attention
from torch.nn.utils.rnn import pad_sequence

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.chae.bart import Bart
from playwright_ai.engine.chae.prompt import PAD, Prompt, Special
from playwright_ai.engine.hardware import choose_weight_dtype
from playwright_ai.engine.products import Product, product_with, table_dtype
from playwright_ai.suggest.conditions import MAX_CHARACTERS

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
    """What has been written so far. A prompt's sentences share one list of N tokens, in which each sees its own."""

    layers: dict[int, tuple[Tensor, Tensor]] = field(default_factory=dict)  # keys and values, [P, H, N, D/H]
    visible: Tensor | None = None  # [P, R, N]
    length: int = 0  # of each sentence

    def admit(self, tokens: Tensor) -> Tensor:
        """Adds tokens [P, R, T] to the list, and returns what each of them sees: [P, 1, R*T, N]."""
        prompts, rows, count = tokens.shape
        owner = torch.arange(rows * count, device=tokens.device) // count
        seen = (owner[:, None] == owner).tril().expand(prompts, -1, -1)
        if self.visible is not None:
            seen = torch.cat([self.visible[:, owner], seen], -1)
        self.visible, self.length = seen[:, count - 1 :: count], self.length + count
        return seen[:, None]

    def extend(self, layer: int, keys: Tensor, values: Tensor) -> tuple[Tensor, Tensor]:
        if layer in self.layers:
            old_keys, old_values = self.layers[layer]
            keys, values = torch.cat([old_keys, keys], 2), torch.cat([old_values, values], 2)
        self.layers[layer] = keys, values
        return keys, values

    def keep(self, rows: Tensor) -> None:
        """Repeats, drops and reorders each prompt's sentences, by their numbers [P, R]."""
        if self.visible is not None:
            self.visible = self.visible.take_along_dim(rows[..., None], 1)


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


class ChaeNetwork(nn.Module):
    def __init__(self, bart: Bart, *, copy: bool = True) -> None:
        super().__init__()
        self.bart = bart
        self.vocabulary_size, width = bart.decoder.embed_tokens.weight.shape
        self.additions = Additions(width)
        self.copy = copy
        self._logits: Product = lambda hidden: linear(hidden, bart.decoder.embed_tokens.weight)

    @classmethod
    def from_base(cls, base: Path, dtype: torch.dtype, *, copy: bool = True) -> "ChaeNetwork":
        return cls(Bart(base, dtype), copy=copy)

    def fix_weights(self, dtype: torch.dtype | None = None) -> None:
        """Lays the weights out for quick steps, by default as suits this machine. No training or moving afterwards."""
        words = self.bart.decoder.embed_tokens.weight.detach()
        dtype = dtype or choose_weight_dtype(words.device, memory_bound=True)
        self.bart.fix(dtype)
        self._logits = product_with(words.to(table_dtype(dtype)), dtype)

    def encode(self, ids: Tensor, copyable: Tensor) -> Memory:
        """Equation 1."""
        device = self.additions.special.device
        ids, copyable = ids.to(device), copyable.to(device)
        special = ids >= self.vocabulary_size
        word_ids, real = ids.masked_fill(special, PAD), ids != PAD
        words = self.bart.encoder.embed(word_ids)
        added = self.additions.special[(ids - self.vocabulary_size).clamp(min=0)].to(words.dtype)
        states = self.bart.encoder.place(torch.where(special[..., None], added, words), 0)
        for layer in self.bart.encoder.layers:
            states = layer(states, real)
        layers = [layer.encoder_attn.keys_and_values(states) for layer in self.bart.decoder.layers]
        return Memory(word_ids, real, copyable & self.copy, states, layers)

    def decode(self, tokens: Tensor, memory: Memory, past: Past) -> Decoded:
        """Equations 3, 4 and 6, for tokens [P, R, T] that follow `past`."""
        decoder = self.bart.decoder
        embedded = decoder.embed(tokens)
        hidden = decoder.place(embedded, past.length).flatten(1, 2)  # [P, R*T, D]
        seen = past.admit(tokens)
        for index, layer in enumerate(decoder.layers):
            queries, *fresh = layer.self_attn.all_three(hidden)
            read = scaled_dot_product_attention(queries, *past.extend(index, *fresh), attn_mask=seen)
            hidden = layer.self_attn_layer_norm(hidden + layer.self_attn.output(read))
            queries = layer.encoder_attn.queries(hidden)  # [P, H, R*T, D/H]
            read = scaled_dot_product_attention(queries, *memory.layers[index], attn_mask=memory.real[:, None, None])
            hidden = layer.feed_forward(layer.encoder_attn_layer_norm(hidden + layer.encoder_attn.output(read)))
        hidden = hidden.view_as(embedded)
        pointer = _pointer(queries, memory)
        context = (pointer.to(memory.states.dtype) @ memory.states).view_as(hidden)  # h_con
        gate = self.additions.gate(torch.cat([hidden, context, embedded], -1).float()).float().sigmoid()
        generate = torch.where(memory.copyable.any(-1)[:, None, None, None], gate, 1.0)
        return Decoded(hidden, pointer.unflatten(1, tokens.shape[1:]), generate)

    @torch.no_grad()
    def next_word(self, decoded: Decoded, memory: Memory) -> Tensor:
        """Equation 5 after the last token: P(y) for every y, [P, R, V]."""
        generate, pointer = decoded.generate[:, :, -1], decoded.pointer[:, :, -1]
        # Equation 2. W_voc is BART's embedding table.
        mixed = self._logits(decoded.hidden[:, :, -1]).float().softmax(-1).mul_(generate)
        return mixed.scatter_add_(-1, memory.ids[:, None].expand_as(pointer), (1 - generate) * pointer)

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


def _pointer(queries: Tensor, memory: Memory) -> Tensor:
    """Equation 4, from the last layer: the heads' mean attention, renormalised over names and actions. [P, R*T, S]"""
    keys = memory.layers[-1][0]
    scores = (queries @ keys.mT).float() * keys.shape[-1] ** -0.5
    attention = scores.masked_fill(~memory.real[:, None, None], -torch.inf).softmax(-1).mean(1)
    attention = (attention + _TINY) * memory.copyable[:, None]
    return attention / attention.sum(-1, keepdim=True).clamp(min=_TINY)
