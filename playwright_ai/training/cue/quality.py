"""Figures that stock cues can't win: fit, control, and use of a writer's words."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import AutoModel, AutoTokenizer

from playwright_ai.emotions.emotion import PLUTCHIK
from playwright_ai.english.wording import names_emotion, words_of
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Write
from playwright_ai.suggest.scene import Surroundings, all_scenes, surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.training.corpus import has_plain_cue, sample_up_to
from playwright_ai.training.judge import Judge
from playwright_ai.weights.catalog import base_path
from playwright_ai.weights.sizes import Size
from playwright_ai.worker.messages import Backend

EMBEDDER = "sentence-transformers/all-mpnet-base-v2"  # like the judge, it takes no part in training or ranking
WORDS = ("rain", "door", "phone", "knife", "window", "mirror", "umbrella", "photograph", "lighthouse", "saxophone")
Figures = dict[str, float]


@dataclass(frozen=True)
class Trial:
    script: Script
    scene: Surroundings  # ends with the line; the prompt for its cue never shows the real one

    @property
    def real_cue(self) -> str:
        cue = self.scene.before[-1].cue
        return cue.text.strip("() ") if cue else ""


def choose_trials(paths: Sequence[Path], count: int, seed: int, *, cued: bool) -> list[Trial]:
    """Random lines of dialogue; with `cued`, lines that their author gave a cue of at most eight words."""
    places = [
        (script, turn.line)
        for script in map(Script.read, paths)
        for _, turns in all_scenes(script)
        for turn in turns
        if turn.speaker and (not cued or has_plain_cue(turn))
    ]
    if len(places) < 2:
        raise PlaywrightError(f"the scripts have too few lines{' with a cue' if cued else ''} to measure anything")
    chosen = sorted(sample_up_to(range(len(places)), count, random.Random(seed)))  # so that a scene is read once
    return [Trial(script, surroundings(script, line)) for script, line in map(places.__getitem__, chosen)]


class Embedder:
    def __init__(self) -> None:
        base = base_path(EMBEDDER)
        self._tokenizer, self._model = AutoTokenizer.from_pretrained(base), AutoModel.from_pretrained(base)
        self._known: dict[str, Tensor] = {}

    @torch.no_grad()
    def __call__(self, texts: Sequence[str]) -> Tensor:
        if new := [text for text in dict.fromkeys(texts) if text not in self._known]:
            inputs = self._tokenizer(new, padding=True, return_tensors="pt")
            sums = (self._model(**inputs)[0] * inputs["attention_mask"][..., None]).sum(1)
            self._known.update(zip(new, torch.nn.functional.normalize(sums), strict=True))
        return torch.stack([self._known[text] for text in texts])


def fit(real: Sequence[str], offered: Sequence[Sequence[str]], embed: Embedder) -> float:
    """How often a real cue is nearer to the best of its own offers than to another line's. A tie counts half."""
    targets = embed(real)
    nearest = torch.stack([(targets @ embed(texts or [""]).T).amax(1) for texts in offered], dim=1)  # [real, offers]
    margins = (nearest.diagonal()[:, None] - nearest).round(decimals=4)
    return float((margins.sign()[~torch.eye(len(real), dtype=torch.bool)].mean() + 1) / 2)


class Bench:
    """Asks as the product does. `variant` changes each request, for the ablation."""

    def __init__(
        self, backend: Backend, size: Size, seed: int, variant: Callable[[Write], Write] = lambda request: request
    ) -> None:
        self._backend, self._size, self._seed, self._variant = backend, size, seed, variant
        self.seconds: list[float] = []

    def ask(self, trial: Trial, kind: Kind, wishes: Wishes) -> list[str]:
        wishes = replace(wishes, seed=self._seed + len(self.seconds), size=self._size)
        speaker = trial.scene.before[-1].speaker if kind is Kind.PARENTHETICAL else None
        request = request_for(trial.script, trial.scene, kind, wishes, speaker or "")
        start = time.process_time()
        texts = self._backend.ask(self._variant(request)).texts
        self.seconds.append(time.process_time() - start)
        return texts

    def fit(self, trials: Sequence[Trial], embed: Embedder, *, steered: bool = False) -> Figures:
        """`steered` asks for the eight emotions in turn, whatever the line."""
        offered = [
            self.ask(trial, Kind.PARENTHETICAL, Wishes(emotion=PLUTCHIK[index % 8] if steered else None))
            for index, trial in enumerate(tqdm(trials, "Fit", leave=False, disable=None))
        ]
        return {
            "fit": fit([trial.real_cue for trial in trials], offered, embed),
            "five offered": statistics.mean(len(texts) == 5 for texts in offered),
            "distinct": _distinct([text for texts in offered for text in texts]),
        }

    def control(self, trials: Sequence[Trial], judge: Judge) -> Figures:
        cases = [(trial, emotion) for trial in trials for emotion in PLUTCHIK]
        firsts = [
            "".join(self.ask(trial, Kind.PARENTHETICAL, Wishes(emotion=emotion))[:1])
            for trial, emotion in tqdm(cases, "Control", leave=False, disable=None)
        ]
        wanted = [emotion for _, emotion in cases]
        return {
            "control": judge.accuracy(firsts, wanted),
            "first cues distinct": _distinct(firsts),
            "names the emotion": statistics.mean(map(names_emotion, firsts, wanted)),
        }

    def words(self, trials: Sequence[Trial]) -> Figures:
        cases = [(trial, WORDS[index % len(WORDS)]) for index, trial in enumerate(trials)]
        used = [
            word in words_of("".join(self.ask(trial, Kind.DIRECTION, Wishes(words=(word,)))[:1]))
            for trial, word in tqdm(cases, "Words", leave=False, disable=None)
        ]
        return {"word in the first direction": statistics.mean(used)}


def _distinct(texts: Sequence[str]) -> float:
    return len(set(texts)) / max(len(texts), 1)
