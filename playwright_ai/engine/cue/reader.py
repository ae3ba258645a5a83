"""The tuned language model with its cache: reads prompts, and keeps the last scene that it read."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.decoding import Start
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.suggest.cue_prompt import Prompt
from playwright_ai.weights.catalog import base_path
from playwright_ai.weights.manifest import read_needs

ADAPTER = "adapter.safetensors"
_SHARED_TURNS = 3  # the prompts of neighbouring lines begin with as many of the same


class Reader:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self.network, self.tokens, self.cache = network, tokens, network.new_cache()
        self._stretches: list[list[int]] = []  # of the scene that the cache holds

    @classmethod
    def load(cls, folder: Path, device: torch.device, dtype: torch.dtype | None = None) -> "Reader":
        """Without a `dtype` the weights are unquantised, as training wants them."""
        base = base_path(read_needs(folder).bases["language"])
        return cls(Network(base, read_weights(folder / ADAPTER), device, dtype or choose_dtype(device)), Tokens(base))

    def starts(self, prompt: Prompt) -> tuple[Start, Start]:
        """Where the sighted and the blind candidates begin.

        The scene is always read in the same stretches, and only whole ones are kept. Reading "whatever is new" would
        round differently each time, and a seed's result would then depend on the requests before it.
        """
        first, later = prompt.context[:_SHARED_TURNS], prompt.context[_SHARED_TURNS:]
        stretches = [self.tokens.encode(prompt.head, *first), *map(self.tokens.encode, later)]
        length = 0
        for index, stretch in enumerate(stretches):
            if self._stretches[index : index + 1] != [stretch]:
                del self._stretches[index:]
                self._run([stretch], after=length)
                self._stretches.append(stretch)
            length += len(stretch)
        del self._stretches[len(stretches) :]  # the candidates will write over them
        row = self.cache.chain(length)
        head_only = row & (torch.arange(length, device=row.device) < len(self.tokens.encode(prompt.head)))
        return Start(row, self.tokens.encode(prompt.ask)), Start(head_only, self.tokens.encode(prompt.blind_ask))

    def read(self, texts: Sequence[list[int]]) -> tuple[Tensor, ...]:
        """The hidden states of separate texts, each [tokens, width], from one pass over an emptied cache."""
        self._stretches = []
        return self.network.hidden(self._run(texts, after=0)).split([len(text) for text in texts])

    @torch.no_grad()
    def _run(self, texts: Sequence[list[int]], after: int) -> Tensor:
        place = self.cache.extend(self.cache.chain(after).expand(len(texts), after), [len(text) for text in texts])
        x = self.network.embed([token for text in texts for token in text])
        return self.network.run(x, place, self.cache, range(self.network.depth))
