"""Fits the ranker to the grades: ridge regression on the differences between drafts for the same place."""

import dataclasses
import statistics
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from msgspec.structs import replace
from torch import Tensor

from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.engine.cue.guide import guide_features
from playwright_ai.engine.ranker.ranker import pick
from playwright_ai.suggest.prompt import Steering
from playwright_ai.suggest.requests import Write
from playwright_ai.training.ranker.sheets import Graded

_COMPONENTS = 640  # of the states. Ridge would shrink the rest to nearly nothing
_FOLDS = 5
_LINES_TOGETHER = 120  # neighbouring places share a fold, since their drafts are alike


@dataclass(frozen=True)
class Penalties:
    figures: float = 1_000.0
    states: float = 60_000.0
    own: float = 2.0  # on a job's own weights, as a multiple of that on the weights which all jobs share


_GUIDE_PENALTIES = Penalties(states=30_000.0)  # it has half as many states
_GUIDE_AIMS = (1.0, 2.0)  # how much being sound and being worth keeping count. Keepers are the scarcer


@dataclass(frozen=True)
class Pool:
    """The graded drafts for one place."""

    row: Graded
    request: Write
    drafts: dict[str, Draft]
    features: Tensor  # [drafts, features]

    @property
    def targets(self) -> Tensor:
        """[drafts, 2]: sound, and worth keeping."""
        return (torch.tensor(list(self.row.grades.values()))[:, None] >= torch.tensor([1, 2])).float()

    @property
    def fold(self) -> int:
        return zlib.crc32(f"{self.row.place.script} {self.row.place.line // _LINES_TOGETHER}".encode()) % _FOLDS


class Fitting:
    def __init__(self, pools: Sequence[Pool], state_count: int | None = None) -> None:
        """The last `state_count` features are the model's states. By default they are all that a draft has."""
        self._pools = pools
        # Taking off each place's mean makes the squared error a pairwise one: an easy place teaches nothing by itself.
        x = torch.cat([pool.features - pool.features.mean(0) for pool in pools])
        self._y = torch.cat([pool.targets - pool.targets.mean(0) for pool in pools])
        self._figures = x.shape[1] - (state_count or next(iter(pools[0].drafts.values())).states.numel())
        spread = x.std(0).clamp_min(0.1)
        x /= spread
        states = x[:, self._figures :]
        directions = torch.svd_lowrank(states, min(_COMPONENTS, *states.shape), niter=2)[2]
        self._basis = torch.block_diag(torch.eye(self._figures), directions) / spread[:, None]  # [features, columns]
        self._x = torch.cat([x[:, : self._figures], states @ directions], dim=1)
        self._job_names = sorted({pool.request.job for pool in pools})
        self._jobs = torch.tensor([self._job_names.index(pool.request.job) for pool in pools for _ in pool.drafts])
        self._folds = torch.tensor([pool.fold for pool in pools for _ in pool.drafts])

    def weights(self, penalties: Penalties, without_fold: int = -1) -> dict[str, Tensor]:
        """For each job, [features, 2]: the sum of the weights that all jobs share and of its own."""
        size, count = self._x.shape[1], len(self._job_names)
        ridge = torch.where(torch.arange(size) < self._figures, penalties.figures, penalties.states)
        gram = torch.diag(torch.cat([ridge, *[ridge * penalties.own] * count])).view(count + 1, size, count + 1, size)
        moments = torch.zeros(count + 1, size, 2)
        for job in range(count):
            rows = (self._jobs == job) & (self._folds != without_fold)
            x, blocks = self._x[rows], (0, job + 1)
            product = x.T @ x
            for block in blocks:
                moments[block] += x.T @ self._y[rows]
                for other in blocks:
                    gram[block, :, other] += product
        solved = torch.linalg.solve(gram.flatten(2).flatten(0, 1), moments.flatten(0, 1)).view(count + 1, size, 2)
        return {
            job: (self._basis @ (solved[0] + own)).contiguous()
            for job, own in zip(self._job_names, solved[1:], strict=True)
        }

    def held_out_scores(self, penalties: Penalties) -> list[Tensor]:
        """Each pool's, by weights that were fitted without its fold."""
        folds = [self.weights(penalties, fold) for fold in range(_FOLDS)]
        return [pool.features @ folds[pool.fold][pool.request.job] for pool in self._pools]


def fit_guide(pools: Sequence[Pool]) -> dict[str, Tensor]:
    """For each kind, [1 + probes * width]."""
    plain = []
    for pool in pools:
        drafts = pool.drafts.values()
        means = torch.stack([draft.states[0] for draft in drafts]).float().cpu()
        plain.append(dataclasses.replace(pool, features=guide_features([draft.log_probs for draft in drafts], means)))
    weights = Fitting(plain, means.shape[1]).weights(_GUIDE_PENALTIES)
    return {kind: both @ torch.tensor(_GUIDE_AIMS) for kind, both in weights.items()}


def summary(pools: Sequence[Pool], scores: Sequence[Tensor]) -> Iterator[tuple[str, dict[str, float]]]:
    """For each task: how the ranker's choices were graded, beside the drafts from which it chose."""
    figures: defaultdict[str, defaultdict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for pool, score in zip(pools, scores, strict=True):
        chosen = pick(replace(pool.request, count=3), pool.drafts, score, pool.features[:, 0])
        shown = list(map(pool.request.kind.shown, chosen))
        grades, found = (
            pool.row.grades,
            figures[pool.row.place.label + " steered" * (replace(pool.request.steering, about="") != Steering())],
        )
        found["drafts sound"] += [grade > 0 for grade in grades.values()]
        found["drafts kept"] += [grade == 2 for grade in grades.values()]
        found["a keeper anywhere"].append(2 in grades.values())
        found["first sound"].append(grades[shown[0]] > 0)
        found["sound in three"].append(any(grades[text] for text in shown))
        found["a keeper in three"].append(any(grades[text] == 2 for text in shown))
        if chae := pool.row.offers.get("chae"):
            found["CHAE's share of drafts"] += [text in chae for text in grades]
            found["CHAE's sound"] += [grades[text] > 0 for text in chae]
            found["CHAE's kept"] += [grades[text] == 2 for text in chae]
            found["CHAE first"].append(shown[0] in chae)
    for task, found in figures.items():
        means = {name: statistics.fmean(values) for name, values in found.items()}
        yield f"{task}, {len(found['first sound'])} places", means
