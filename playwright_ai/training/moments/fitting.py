"""Fits the head that reads a moment's emotions from the script model's states, and scores its readings."""

import statistics
import zlib
from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import SURE
from playwright_ai.training.minimise import minimise
from playwright_ai.training.moments.labels import Labelled, Strength

_RIDGE = 2.0  # beside features whose squares add up to about 1
_SECOND_BEST = 0.7  # what a label counts for when it is accepted, but isn't the best
_FOLDS = 4
_LINES_TOGETHER = 1500  # neighbours share a fold, since they share their people and their mood


def fit_head(states: Tensor, rows: Sequence[Labelled]) -> tuple[dict[str, Tensor], Tensor]:
    """The head, and each row's scores by a head that was fitted without it: [rows, 10].

    Ridge regression does the reading. A small logistic layer then turns its held-out results into honest chances, and
    the two are multiplied into one.
    """
    mean, spread = states.mean(0), states.std(0).clamp_min(1e-3) * states.shape[1] ** 0.5
    x, y = (states - mean) / spread, _targets(rows, _SECOND_BEST)
    y, kernel, held_out = y - y.mean(0), x @ x.T, torch.zeros_like(y)  # there are fewer rows than features
    folds = torch.tensor([zlib.crc32(f"{row.script} {row.line // _LINES_TOGETHER}".encode()) % _FOLDS for row in rows])
    for fold in folds.unique():
        held, kept = folds == fold, folds != fold
        held_out[held] = kernel[held][:, kept] @ _solve(kernel[kept][:, kept], y[kept])
    layer = _logistic(held_out, _targets(rows, 1.0))
    weight = layer.weight @ (x.T @ _solve(kernel, y)).T / spread
    return {"weight": weight.contiguous(), "bias": layer.bias - weight @ mean}, layer(held_out).sigmoid()


def figures(scores: Tensor, rows: Sequence[Labelled]) -> dict[str, float]:
    """A reading is right when its emotion is among those that the labeller would accept."""
    confidence, top = scores[:, : len(Emotion)].max(1)
    targets = _targets(rows, 1.0)
    right, strong = targets[torch.arange(len(rows)), top], targets[:, -1] == 1
    sure = (confidence >= SURE) & (top != list(Emotion).index(Emotion.NEUTRAL))
    return {
        "right": float(right.mean()),
        f"right at {int(strong.sum())} strong moments": float(right[strong].mean()),
        f"right at {int(sure.sum())} that are sure and not neutral": float(right[sure].mean()),
        "always neutral": statistics.fmean(Emotion.NEUTRAL in row.emotions for row in rows),
        "correlation of strength": float(torch.corrcoef(torch.stack([scores[:, -1], targets[:, -1]]))[0, 1]),
    }


def _targets(rows: Sequence[Labelled], second_best: float) -> Tensor:
    strengths = {Strength.FLAT: 0.0, Strength.MILD: 0.5, Strength.STRONG: 1.0, None: 0.0}
    targets = [[second_best * (each in row.emotions) for each in Emotion] + [strengths[row.strength]] for row in rows]
    for target, row in zip(targets, rows, strict=True):
        target[list(Emotion).index(row.emotions[0])] = 1.0
    return torch.tensor(targets)


def _solve(kernel: Tensor, targets: Tensor) -> Tensor:
    return torch.cholesky_solve(targets, torch.linalg.cholesky(kernel + _RIDGE * torch.eye(len(kernel))))


def _logistic(inputs: Tensor, targets: Tensor) -> torch.nn.Linear:
    layer = torch.nn.Linear(inputs.shape[1], targets.shape[1])

    def loss() -> Tensor:
        error = functional.binary_cross_entropy_with_logits(layer(inputs), targets, reduction="sum")
        return error + 0.1 * layer.weight.square().sum()

    minimise(loss, layer.parameters(), steps=200)
    return layer.requires_grad_(False)
