"""The tuned language model with its cache. It keeps what it has read of a scene, and extends it as that grows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.drafts import Draft, Line, probe
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.cue.tree import Tree, chain
from playwright_ai.engine.hardware import choose_weight_dtype
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path
from playwright_ai.weights.manifest import read_needs

ADAPTER = "adapter.safetensors"
_STRETCH = 48  # tokens. Longer ones are read a little faster, but the unfinished one is read again at each change
_MOST_TOKENS = 40 * _STRETCH  # reached only by text that takes many tokens a word, such as another alphabet


@dataclass(frozen=True)
class Start:
    """The cached slots that a draft sees, the rest of its prompt, and the network that reads on from there."""

    network: Network
    row: Tensor  # [1, slots]
    tokens: list[int]


class Reader:
    def __init__(self, network: Network, tokens: Tokens) -> None:
        self.network, self.tokens, self.cache = network, tokens, network.new_cache()
        self._stretches: list[list[int]] = []  # of the scene that the cache holds

    @classmethod
    def load(cls, folder: Path, device: torch.device) -> "Reader":
        base, dtype = base_path(read_needs(folder).bases[SCRIPT_ROLE]), choose_weight_dtype(device, memory_bound=True)
        return cls(Network(base, read_weights(folder / ADAPTER), device, dtype), Tokens(base))

    @torch.no_grad()
    def read(self, scene: list[int], check: Callable[[], None] = lambda: None) -> Tensor:
        """Brings the cache up to the scene's end, and returns one row that sees it all: [1, slots].

        A scene is always cut into the same stretches, and only those that match whole are kept. Reading "whatever is
        new" would round differently each time, and a seed's result would then depend on the requests before it.
        """
        scene = scene[-_MOST_TOKENS:]
        starts = range(0, len(scene), _STRETCH)
        for index, start in enumerate(starts):
            stretch = scene[start : start + _STRETCH]
            if self._stretches[index : index + 1] != [stretch]:
                check()
                del self._stretches[index:]
                place = self.cache.branch(self.cache.chain(start), chain(len(stretch)))
                self.network.step(self.network.embed(stretch), place, self.cache)
                self._stretches.append(stretch)
        del self._stretches[len(starts) :]  # the drafts will write over them
        return self.cache.chain(len(scene))

    @torch.no_grad()
    def branches(self, start: Start, lines: Sequence[Line]) -> tuple[list[Tensor], list[list[int]]]:
        """Reads lines side by side after a prompt.

        Gives every layer's states, and each line's rows in them, led by the row of the prompt's last token.
        """
        tree = Tree()
        root = tree.add(start.tokens)[-1]
        paths = [[root, *tree.add(line, root)] for line in lines]
        place = self.cache.branch(start.row, tree.parents)
        return start.network.step(self.network.embed(tree.tokens), place, self.cache), paths

    @torch.no_grad()
    def appraise(self, start: Start, lines: Sequence[Line], ends: Tensor) -> list[Draft]:
        """What `decode` would have known of these lines, had it written them."""
        states, paths = self.branches(start, lines)
        log_probs = self.network.logits(self.network.hidden(states[-1])).log_softmax(-1)
        drafts = []
        for line, path in zip(lines, paths, strict=True):
            probed = probe(states, ends.new_tensor(path[1:]))
            own, ending = log_probs[path[:-1], list(line)].tolist(), float(log_probs[path[-1], ends].logsumexp(0))
            drafts.append(Draft(line, tuple(own), ending, torch.stack([probed.mean(0), probed[-1]])))
        return drafts
