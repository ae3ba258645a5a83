"""The cue model: answers requests for parentheticals, directions and lines."""

import random
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import msgspec
import torch

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue import ranking
from playwright_ai.engine.cue.attributes import Attribute, Bag, Head, Label
from playwright_ai.engine.cue.decoding import Candidate, decode
from playwright_ai.engine.cue.grammars import Grammars
from playwright_ai.engine.cue.reader import Reader
from playwright_ai.engine.emotion import EmotionModel, shared_classifier
from playwright_ai.engine.hardware import choose_weight_dtype
from playwright_ai.script.files import read_text
from playwright_ai.suggest.cue_checks import Checks
from playwright_ai.suggest.cue_messages import Odds, ReadAhead, WeighLines, Write, Written
from playwright_ai.suggest.cue_prompt import Kind
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.manifest import ModelName
from playwright_ai.worker.messages import Reply

HEADS = "heads.safetensors"
LEXICON = "lexicon.txt"
EMOTION_WEIGHT = 4.0  # of the classifier's log-probability, against fit
_CLEAR = 0.7  # past this share the emotion is plain enough, and fit decides
_ENOUGH = 0.6  # decoding stops once this share of the candidates is finished and fit; the stragglers are the long ones
_ROUNDS = 4


class CueModel:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.reader = Reader.load(folder, device, choose_weight_dtype(device))
        self.grammars = Grammars(self.reader.tokens, device)
        self._lexicon = frozenset(read_text(folder / LEXICON).split())
        weights = read_weights(folder / HEADS, device)
        self._discriminator, self._emotions, self._earns_cue = (
            Head(weights[f"{name}.weight"].float(), weights[f"{name}.bias"].float())
            for name in ("cue", "emotion", "earns")
        )

    def answer(self, request: Write | ReadAhead | WeighLines, check: Callable[[], None]) -> Reply:
        match request:
            case Write():
                return Written(self._write(request, check))
            case ReadAhead():
                self.reader.starts(request.prompt)
                self._classifier  # noqa: B018  (loaded now, so that the first click on an emotion is quick)
                return Reply()
            case WeighLines():
                return Odds(self._weigh(request, check))

    def attributes(self, request: Write) -> list[Attribute]:
        steering, tokens = request.steering, self.reader.tokens
        attributes: list[Attribute] = [Label(self._discriminator, sign=-1 if request.kind is Kind.DIALOGUE else 1)]
        if steering.emotion:
            attributes.append(Label(self._emotions, list(Emotion).index(steering.emotion)))
        if steering.words:
            attributes.append(Bag(steering.words, tokens, every=True))
        if steering.keywords:
            attributes.append(Bag(steering.keywords, tokens, every=False))
        return attributes

    def _write(self, request: Write, check: Callable[[], None]) -> list[str]:
        checks = Checks(request, self._lexicon)
        found = self._draw(request, checks, check)
        if not request.method.rank or not found:
            return list(found)[: request.count]
        texts = list(found)
        scores = torch.tensor([-checks.weakness(text) for text in texts])
        if request.steering.emotion:
            scores += EMOTION_WEIGHT * self._shows(texts, request.steering.emotion, request.kind)
        return ranking.choose(found, scores.tolist(), request.kind, request.count)

    def _draw(self, request: Write, checks: Checks, check: Callable[[], None]) -> dict[str, Candidate]:
        """Fit candidates, in the order in which they finished. Further rounds are rare, and each is a little wilder."""
        method, rng = request.method, random.Random(request.seed)
        openings = ["to"] * 3 if checks.needs_addressee else []
        grammar = self.grammars.of(
            request.kind, [*request.prompt.people, *request.steering.words], openings, request.steering.emotion
        )
        attributes = self.attributes(request)
        enough = max(request.count, _ENOUGH * method.candidates)
        found: dict[str, Candidate] = {}
        for _ in range(_ROUNDS):
            starts = self.reader.starts(request.prompt)[: 2 if method.guidance or method.rank else 1]
            for finished in decode(self.reader.network, self.reader.cache, starts, grammar, attributes, method, rng):
                check()
                texts = {self.reader.tokens.decode(each.line).strip(): each for each in finished}
                found |= {text: each for text, each in texts.items() if checks.is_fit(text)}
                if len(found) >= enough:
                    break
            if len(found) >= request.count:
                break
            method = msgspec.structs.replace(method, temperature=method.temperature + 0.15)
        return found

    def _shows(self, texts: list[str], emotion: Emotion, kind: Kind) -> torch.Tensor:
        """The log of the emotion's share in the classifier's reading of each text."""
        scores = self._classifier.scores([kind.shown(text) for text in texts])
        return (scores[:, list(Emotion).index(emotion)] / scores.sum(1)).clamp(1e-4, _CLEAR).log()

    @cached_property
    def _classifier(self) -> EmotionModel:
        return shared_classifier(model_folder(ModelName.EMOTION), self.reader.network.device)

    def _weigh(self, request: WeighLines, check: Callable[[], None]) -> list[float]:
        odds = []
        for prompt in request.prompts:
            check()
            (hidden,) = self.reader.read([self.reader.tokens.encode(*prompt.context[-2:])])
            odds.append(float(self._earns_cue(hidden[-1:].float())))
        return odds
