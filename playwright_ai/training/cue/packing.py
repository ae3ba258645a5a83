"""A scene's examples as one tree of tokens, which makes training several times cheaper than reading each apart."""

from collections.abc import Sequence
from typing import Protocol

import torch
from torch import Tensor

from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.cue.tree import ROOT, Tree, ancestry
from playwright_ai.suggest.prompt import Kind, Prompt
from playwright_ai.training.loop import Example as Packed

# A line has many more tokens than a cue and would drown it, and the base writes dialogue better than it writes cues.
_WEIGHTS = {Kind.PARENTHETICAL: 1.0, Kind.DIRECTION: 0.7, Kind.DIALOGUE: 0.35}


class Lesson(Protocol):
    @property
    def kind(self) -> Kind: ...
    @property
    def prompt(self) -> Prompt: ...
    @property
    def answer(self) -> str: ...
    @property
    def ending(self) -> str: ...


def pack(lessons: Sequence[Lesson], tokens: Tokens, *, answers_only: bool = False) -> Packed:
    """With `answers_only`, the adapter starts at each request, after the scene, and all kinds weigh the same."""
    tree = Tree()
    targets: list[tuple[int, int, float]] = []  # the node that predicts, the token that it should, and a weight
    prompts = [lesson.prompt for lesson in lessons]
    scenes = [[ROOT, *tree.add(tokens.encode(*prompt.context))][-1] for prompt in prompts]
    read = tree.seal() if answers_only else 0
    for lesson, prompt, scene in zip(lessons, prompts, scenes, strict=True):
        start = tree.add(tokens.encode(prompt.ask), scene)[-1]
        answer = tokens.encode(lesson.kind.written(lesson.answer), lesson.ending)
        nodes, weight = [start, *tree.add(answer[:-1], start)], 1.0 if answers_only else _WEIGHTS[lesson.kind]
        targets += [(node, token, weight) for node, token in zip(nodes, answer, strict=True)]
    return {"input_ids": tree.tokens, "parents": tree.parents, "read": read, "targets": targets}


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
        "read": torch.cat([torch.arange(len(tree["input_ids"])) < tree["read"] for tree in trees]),
        "places": places,
        "labels": labels,
        "weights": weights,
    }
