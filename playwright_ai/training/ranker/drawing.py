"""Drafts for the ranker to learn from: drawing new ones, and reading graded ones as the script model does."""

import functools
import hashlib
import random
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import cast

import msgspec
import torch
from safetensors.torch import load_file, save

from playwright_ai.emotions.emotion import PLUTCHIK
from playwright_ai.engine.cue.drafter import Drafter, adapter_for
from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.engine import Engine
from playwright_ai.english.wording import content_words
from playwright_ai.script.files import write_atomically
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.requests import Write, Written
from playwright_ai.suggest.scene import all_scenes
from playwright_ai.suggest.sentences import default_conditions
from playwright_ai.training.chae.written import read_actions
from playwright_ai.training.corpus import has_plain_cue
from playwright_ai.training.ranker.places import Place, Scripts, Task, ask, spots
from playwright_ai.training.ranker.sheets import Graded
from playwright_ai.weights.manifest import fingerprint
from playwright_ai.worker.messages import ReplyT, Request

_ASKED_SHARE = 0.42  # of the speeches
_BARE_CUE_SHARE = 0.04
_REVISING_SHARE = 0.15
_EMOTION_SHARE = 0.22
_OTHER_WISH_SHARE = 0.1  # an action for a sentence, and otherwise a word


class Bench:
    """Asks through the product, but takes the request for the script model instead of answering it."""

    def __init__(self, scripts: Scripts, model: Path, device: torch.device, cache: Path) -> None:
        self._scripts, self._model, self._device = scripts, model, device
        self._digest = functools.cache(lambda adapter: fingerprint(model / adapter).sha256)
        self._cache = cache / self._digest(ADAPTER)[:8]
        self._engine, self._taken = Engine(device.type), list[Write]()

    @functools.cached_property
    def drafter(self) -> Drafter:
        return Drafter(self._model, self._device)

    def ask(self, request: Request[ReplyT]) -> ReplyT:
        if not isinstance(request, Write):
            return self._engine.ask(request)
        self._taken.append(request)
        return cast(ReplyT, Written(["-"]))

    def request(self, place: Place, seed: int = 0, drafter: str = "script") -> Write:
        ask(Assistant(backend=self), self._scripts, place, seed, drafter)
        return self._taken.pop()

    def draw(self, place: Place, seed: int) -> Graded:
        request = self.request(place, seed, "both")
        drafts = self.drafter.drafts(request)
        self._keep(request, drafts)
        offers = {"script": [text for text in drafts if text not in request.drafts]}
        offers["chae"] = [text for text in drafts if text in request.drafts]
        return Graded(place, {name: list(map(request.kind.shown, texts)) for name, texts in offers.items() if texts})

    def read(self, row: Graded) -> tuple[Write, dict[str, Draft]]:
        """In the order of `row.grades`. What was read or drawn before comes from the cache, so a fitting can resume."""
        request = self.request(row.place)
        texts = [text[1:-1] if row.place.task is Task.PARENTHETICAL else text for text in row.grades]
        with suppress(FileNotFoundError):
            kept = load_file(self._path(request, texts))
            return request, {text: _unpacked(text, kept) for text in texts}
        drafts = self.drafter.appraise(request, texts)
        self._keep(request, drafts)
        return request, drafts

    def _path(self, request: Write, texts: list[str]) -> Path:
        key = [request.prompt, sorted(texts), self._digest(adapter_for(request))]
        return self._cache / hashlib.sha256(msgspec.json.encode(key)).hexdigest()[:24]

    def _keep(self, request: Write, drafts: dict[str, Draft]) -> None:
        tensors = {}
        for text, draft in drafts.items():
            tensors[f"line {text}"] = torch.tensor(draft.line)
            tensors[f"odds {text}"] = torch.tensor([*draft.log_probs, draft.ending])
            tensors[f"states {text}"] = draft.states.half().cpu()
        self._cache.mkdir(parents=True, exist_ok=True)
        write_atomically(self._path(request, list(drafts)), save(tensors))


def practice_places(scripts: Scripts, name: str, seed: int) -> Iterator[Place]:
    """Close together and in order, so that the model reads each scene once. Some are steered, as writers steer."""
    rng, script = random.Random(f"{name} {seed}"), scripts.read(name)
    if not any(spots(script)):
        for _, (first, *turns) in all_scenes(script):
            hero = first.text.split()[0]
            yield Place(name, rng.choice([first, *turns]).line, Task.STORY, conditions=(_condition(hero, "them", rng),))
    for turn, is_end in spots(script):
        tasks = [Task.PARENTHETICAL] if has_plain_cue(turn) or rng.random() < _BARE_CUE_SHARE else []
        if is_end and rng.random() < _ASKED_SHARE:
            tasks += [rng.choice((Task.DIRECTION, Task.SENTENCE)), Task.DIALOGUE]
        for task in tasks:
            revising = rng.random() < (1 - _REVISING_SHARE if task is Task.PARENTHETICAL else _REVISING_SHARE)
            yield _steered(Place(name, turn.line, task, revising), scripts, rng)


def _steered(place: Place, scripts: Scripts, rng: random.Random) -> Place:
    chance, emotion = rng.random(), rng.choice(PLUTCHIK)
    script, line = scripts.at(place)
    if place.task is Task.SENTENCE and len(names := [each.name for each in default_conditions(script, line)]) == 2:
        rng.shuffle(names)
        if chance < _EMOTION_SHARE:
            return msgspec.structs.replace(place, conditions=(Condition(names[0], emotion),))
        if chance < _EMOTION_SHARE + 2 * _OTHER_WISH_SHARE:
            return msgspec.structs.replace(place, conditions=(_condition(names[0], names[1], rng),))
    elif place.task is not Task.SENTENCE and chance < _EMOTION_SHARE:
        return msgspec.structs.replace(place, emotion=emotion)
    elif place.task is not Task.SENTENCE and chance < _EMOTION_SHARE + _OTHER_WISH_SHARE / 2:
        words = content_words(script.text[: script.end_of(line)][-1500:])
        return msgspec.structs.replace(place, words=(max(rng.sample(words, min(3, len(words))), key=len),))
    return place


def _condition(name: str, other: str, rng: random.Random) -> Condition:
    """An action that needs no prop, so that it could belong to any scene."""
    actions = [
        action for action, _ in read_actions() if not {"the", "a", "an", "his", "X"}.intersection(action.split())
    ]
    return Condition(name, rng.choice((None, rng.choice(PLUTCHIK))), [rng.choice(actions).replace("Y", other)])


def _unpacked(text: str, kept: dict[str, torch.Tensor]) -> Draft:
    *log_probs, ending = kept[f"odds {text}"].tolist()
    return Draft(tuple(kept[f"line {text}"].tolist()), tuple(log_probs), ending, kept[f"states {text}"])
