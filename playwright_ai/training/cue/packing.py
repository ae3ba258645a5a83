"""A scene's examples as one tree of tokens, which makes training several times cheaper than reading each apart."""

from collections.abc import Sequence

import torch
from torch import Tensor

from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.cue.tree import ROOT, Tree, ancestry
from playwright_ai.suggest.prompt import Kind
from playwright_ai.training.cue.examples import Example
from playwright_ai.training.loop import Example as Packed

# A line has many more tokens than a cue and would drown it, and the base writes dialogue better than it writes cues.
_WEIGHTS = {Kind.PARENTHETICAL: 1.0, Kind.DIRECTION: 0.7, Kind.DIALOGUE: 0.35}


def pack(examples: Sequence[Example], tokens: Tokens) -> Packed:
    tree = Tree()
    targets: list[tuple[int, int, float]] = []  # the node that predicts, the token that it should, and a weight
    for example in examples:
        prompt = example.prompt
        start = tree.add(tokens.encode(*prompt.context, prompt.ask))[-1]
        answer = tokens.encode(example.kind.written(example.answer), example.ending)
        nodes = [start, *tree.add(answer[:-1], start)]
        targets += [(node, token, _WEIGHTS[example.kind]) for node, token in zip(nodes, answer, strict=True)]
    return {"input_ids": tree.tokens, "parents": tree.parents, "targets": targets}


def collate(trees: list[Packed]) -> dict[str, Tensor]:
    """The trees side by side in one sequence."""
    ids: list[int] = []
    parents: list[int] = []
    targets: list[tuple[int, int, float]] = []
    for tree in trees:
        parents += [parent if parent == ROOT else parent + len(ids) for parent in tree["parents"]]
        targets += [(node + len(ids), token, weight) for node, token, weight in tree["targets"]]
        ids += tree["input_ids"]
    places, labels, weights = map(torch.tensor, zip(*targets, strict=True))
    return {
        "input_ids": torch.tensor(ids),
        "visible": ancestry(parents),
        "places": places,
        "labels": labels,
        "weights": weights,
    }
