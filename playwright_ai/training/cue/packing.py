"""Examples that begin alike share their tokens, as branches of one tree. That makes training several times cheaper."""

import random
from collections import defaultdict
from collections.abc import Sequence

import torch
from torch import Tensor

from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.suggest.cue_prompt import Kind
from playwright_ai.training.cue.examples import Example
from playwright_ai.training.loop import Example as Tree

# A line has many more tokens than a cue, and would drown it.
_WEIGHTS = {Kind.PARENTHETICAL: 1.0, Kind.DIRECTION: 0.6, Kind.DIALOGUE: 0.3}


def group(examples: Sequence[Example]) -> list[list[Example]]:
    groups = defaultdict(list)
    for example in examples:
        prompt = example.prompt
        groups[prompt.head, prompt.context[:2]].append(example)
    return list(groups.values())


def pack(
    examples: Sequence[Example], tokens: Tokens, rng: random.Random, blind_share: float = 0.0, openings: bool = False
) -> Tree:
    """`blind_share` of the answers are also taught without their scene, since ranking compares the two.

    `openings` also teaches whether "(" or a name starts the next line, for which the examples must be a fair mix.
    """
    ids: list[int] = []
    parents: list[int] = []
    nodes: dict[tuple[int, int], int] = {}
    targets: list[tuple[int, int, float]] = []  # the node that predicts, the token that it should, and a weight

    def walk(node: int, path: Sequence[int]) -> int:
        for token in path:
            if (node, token) not in nodes:
                nodes[node, token] = len(ids)
                ids.append(token)
                parents.append(node)
            node = nodes[node, token]
        return node

    def teach(prompt: Sequence[str], answer: Sequence[int], weight: float) -> None:
        node = walk(-1, tokens.encode(*prompt))
        for index, token in enumerate(answer):
            targets.append((node, token, weight))
            if index + 1 < len(answer):
                node = walk(node, [token])

    for example in examples:
        prompt, weight = example.prompt, _WEIGHTS[example.kind]
        answer = tokens.encode(f" {example.answer}", example.kind.end)
        teach(prompt.sighted, answer, weight)
        if rng.random() < blind_share:
            teach(prompt.blind, answer, weight)
        if openings and example.kind is not Kind.PARENTHETICAL:
            teach((*prompt.sighted[:-1], "\n"), tokens.encode(example.opening)[:1], _WEIGHTS[Kind.DIALOGUE])
    return {"input_ids": ids, "parents": parents, "targets": targets}


def collate(trees: list[Tree]) -> dict[str, Tensor]:
    length = max(len(tree["input_ids"]) for tree in trees)
    ids = torch.zeros(len(trees), length, dtype=torch.long)
    visible = torch.eye(length, dtype=torch.bool).repeat(len(trees), 1, 1)  # [batch, query, key]
    for row, tree in enumerate(trees):
        ids[row, : len(tree["input_ids"])] = torch.tensor(tree["input_ids"])
        sees = visible[row].numpy()
        for node, parent in enumerate(tree["parents"]):
            if parent >= 0:
                sees[node] |= sees[parent]
    targets = [(row * length + node, *rest) for row, tree in enumerate(trees) for node, *rest in tree["targets"]]
    places, labels, weights = map(torch.tensor, zip(*targets, strict=True))
    return {"input_ids": ids, "visible": visible, "places": places, "labels": labels, "weights": weights}
