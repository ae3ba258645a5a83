"""Scores drafts with weights fitted to grades, and picks a few that differ from each other."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path

import torch
from torch import Tensor

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.drafter import DRAFTING
from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.engine.ranker.figures import Measurer
from playwright_ai.engine.ranker.following import following_figures
from playwright_ai.english.wording import stems
from playwright_ai.suggest.checks import Checks
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Write
from playwright_ai.weights.catalog import model_folder, script_model_file
from playwright_ai.weights.manifest import ModelName

RANKER = "ranker.safetensors"
INSTRUCTED_RANKER = "instructed-ranker.safetensors"
# How much being sound and being worth keeping count. The first choice must above all not be wrong; the others can dare.
_FIRST = (1.0, 0.4)
_LATER = (0.15, 1.0)
_SAMENESS = 0.12  # taken from the score of a draft that is just like one already chosen
_SHOWS = 0.3  # of the classifier's reading, from which a draft counts as showing an emotion


class Features:
    """What the ranker sees of a draft: its figures, then the script model's states as it read it."""

    def __init__(self, device: torch.device) -> None:
        self._device = device

    def of(self, request: Write, drafts: Mapping[str, Draft]) -> Tensor:
        """[drafts, features], on the CPU."""
        measurer, shown = Measurer(request), self._shown(request, list(drafts))
        figures = [
            [*measurer.figures(*draft, share).values()] for draft, share in zip(drafts.items(), shown, strict=True)
        ]
        states = torch.stack([draft.states.flatten() for draft in drafts.values()])
        return torch.cat([torch.tensor(figures, dtype=torch.float32), states.float().cpu()], dim=1)

    def _shown(self, request: Write, texts: Sequence[str]) -> list[float]:
        if (emotion := request.steering.feeling) is None:
            return [0.0] * len(texts)
        scores = self._classifier.scores([request.kind.shown(request.begun + text) for text in texts])
        return (scores[:, list(Emotion).index(emotion)] / scores.sum(1)).tolist()

    @cached_property
    def _classifier(self) -> EmotionModel:
        return EmotionModel(model_folder(ModelName.EMOTION), self._device)


class Ranker:
    """Its files have [features, 2] for each job: toward being sound, and toward being worth keeping."""

    def __init__(self, folder: Path, device: torch.device) -> None:
        # Its weights suit one drafting adapter's states. A tuned folder that borrows the adapter borrows them too.
        self._folder, self._features = script_model_file(folder, DRAFTING).parent, Features(device)

    def choose(self, request: Write, drafts: Mapping[str, Draft]) -> list[str]:
        if not drafts:
            return []
        features = self.features(request, drafts)
        weights = self._instructed_weights if request.is_instructed else self._weights
        return pick(request, drafts, features @ weights[request.job].float(), features[:, 0])

    def features(self, request: Write, drafts: Mapping[str, Draft]) -> Tensor:
        """Drafts under an instruction have few grades, so the scores from the many other grades are among theirs."""
        features = self._features.of(request, drafts)
        if not request.is_instructed:
            return features
        kind = Kind.DIRECTION if request.kind is Kind.SYNOPSIS else request.kind
        following = torch.tensor([[*following_figures(request, text).values()] for text in drafts])
        return torch.cat([features[:, :1], following, features @ self._weights[kind].float(), features[:, 1:]], dim=1)

    @cached_property
    def _weights(self) -> Mapping[str, Tensor]:
        return read_weights(self._folder / RANKER)

    @cached_property
    def _instructed_weights(self) -> Mapping[str, Tensor]:
        return read_weights(self._folder / INSTRUCTED_RANKER)


def pick(request: Write, drafts: Mapping[str, Draft], scores: Tensor, shown: Tensor | None = None) -> list[str]:
    """Greedy maximal marginal relevance, among the drafts that do most of what was asked.

    `scores` is [drafts, 2], and `shown` is each draft's share of the emotion that was asked for.
    """
    texts, checks = list(drafts), Checks(request)
    unmet, alike = torch.tensor([checks.unmet(text) for text in texts]), _likeness(request, drafts)
    if shown is not None:
        unmet = 2 * unmet + (shown < _SHOWS)  # a word or a name that is missing is the worse lapse
    chosen: list[int] = []
    while len(chosen) < min(request.count, len(texts)):
        worth = scores @ torch.tensor(_LATER if chosen else _FIRST)
        if chosen:
            worth -= _SAMENESS * alike[:, chosen].amax(1)
        left = [index for index in range(len(texts)) if index not in chosen]
        chosen.append(min(left, key=lambda index: (unmet[index], -worth[index])))
    return [texts[index] for index in chosen]


def _likeness(request: Write, drafts: Mapping[str, Draft]) -> Tensor:
    """[drafts, drafts]: the share of words in common, plus the nearness of the model's states."""
    given = stems(" ".join([request.steering.text, *request.people]))
    words = [stems(text) - given for text in drafts]
    shared = torch.tensor([[len(a & b) / (min(len(a), len(b)) or 1) for b in words] for a in words])
    meanings = torch.stack([draft.states[0] for draft in drafts.values()]).float().cpu()
    directions = torch.nn.functional.normalize(meanings - meanings.mean(0), dim=1)
    return shared + (directions @ directions.T).clamp_min(0)
