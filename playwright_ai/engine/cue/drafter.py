"""Gathers the drafts for a request: the script model writes its own under PPLM, and reads those from elsewhere."""

import dataclasses
import random
import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

import torch
from msgspec.structs import replace

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.attributes import Attribute, Bag, Head, Label
from playwright_ai.engine.cue.decoding import decode
from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.engine.cue.grammars import Grammar, Grammars
from playwright_ai.engine.cue.guide import GUIDE, Guide
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.reader import Reader, Start
from playwright_ai.english.grammar import first_clause, is_word
from playwright_ai.english.wording import words_of
from playwright_ai.suggest.checks import Checks
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Write
from playwright_ai.weights.catalog import script_model_file

HEADS = "heads.safetensors"
DRAFTING = "drafting.safetensors"
INSTRUCTIONS = "instructions.safetensors"
_STRAGGLERS = 0.15  # with only this share of the rows left, another step costs much and adds little
_ROUNDS = 3
_MOST_RETYPED = 4  # tokens


def adapter_for(request: Write) -> str:
    return INSTRUCTIONS if request.is_instructed else DRAFTING


class Drafter:
    def __init__(self, folder: Path, device: torch.device) -> None:
        self.reader, self._folder = Reader.load(folder, device), folder
        self.grammars = Grammars(self.reader.tokens, device)
        self._networks: dict[str, Network] = {}
        weights = read_weights(folder / HEADS, device)
        self._discriminator, self._emotions = (
            Head(weights[f"{name}.weight"].float(), weights[f"{name}.bias"].float()) for name in ("cue", "emotion")
        )

    def drafts(self, request: Write, check: Callable[[], None] = lambda: None) -> dict[str, Draft]:
        """Those that are fit to show, by their text. Further rounds are rare, unguided and a little wilder."""
        checks, method, rng = Checks(request), request.method, random.Random(request.seed)
        found = self.appraise(request, [text for text in request.drafts if checks.is_fit(text)], check)
        enough = max(request.count, method.drafts * method.kept // 2)
        for _ in range(_ROUNDS if method.drafts else 0):
            start, grammar, retyped = self.begin(request, check)
            guide = Guide(self._guides[request.kind], method.kept) if method.kept < 1 else None
            steps = decode(self.reader.cache, start, grammar, self.attributes(request), method, rng, guide)
            for finished, rows in steps:
                check()
                for draft in finished:
                    text = self.reader.tokens.decode(draft.line)[len(retyped) :]
                    if checks.is_fit(text := text.rstrip() if request.begun else text.strip()):
                        found[text] = draft
                if rows <= _STRAGGLERS * method.drafts and len(found) >= enough:
                    break
            if len(found) >= request.count:
                break
            method = replace(method, temperature=method.temperature + 0.15, kept=1.0)
        if request.kind is Kind.SYNOPSIS:  # what is untrue of a scene is mostly in the second clause
            shorter = dict.fromkeys(map(first_clause, found))
            found |= self.appraise(
                request, [text for text in shorter if text not in found and checks.is_fit(text)], check
            )
        return found

    def appraise(self, request: Write, texts: list[str], check: Callable[[], None] = lambda: None) -> dict[str, Draft]:
        """Reads texts that the model didn't write, in one pass."""
        if not texts:
            return {}
        start, grammar, _ = self.begin(request, check)
        lines = [tuple(self.reader.tokens.encode(request.kind.written(text))) for text in texts]
        return dict(zip(texts, self.reader.appraise(start, lines, grammar.ends), strict=True))

    def begin(self, request: Write, check: Callable[[], None] = lambda: None) -> tuple[Start, Grammar, str]:
        """Reads the scene. Also gives the letters with which every draft starts, because the writer has typed them."""
        tokens, steering = self.reader.tokens, request.steering
        row, rest = self.reader.read(tokens.encode(*request.prompt.context), check), tokens.encode(request.prompt.ask)
        retyped = None
        if request.begun:
            typed = tokens.encode(request.kind.written(request.begun))
            settled = self._settled(typed, request)
            rest, retyped = rest + typed[:settled], tokens.decode(typed[settled:])
        spellings = [*request.people, *steering.words, *(person.name for person in steering.conditions)]
        grammar = self.grammars.of(request.kind, [*spellings, *request.original.split()], steering.feeling, retyped)
        start = Start(self._network(adapter_for(request)), row, rest)
        return start, dataclasses.replace(grammar, one_sentence=False) if request.restates else grammar, retyped or ""

    def attributes(self, request: Write) -> list[Attribute]:
        steering, tokens = request.steering, self.reader.tokens
        attributes: list[Attribute] = [Label(self._discriminator, sign=-1 if request.kind is Kind.DIALOGUE else 1)]
        if steering.feeling:
            attributes.append(Label(self._emotions, list(Emotion).index(steering.feeling)))
        if steering.words:
            attributes.append(Bag(steering.words, tokens, every=True))
        if steering.keywords:
            attributes.append(Bag(steering.keywords, tokens, every=False))
        return attributes

    @cached_property
    def _guides(self) -> dict[str, torch.Tensor]:
        return read_weights(script_model_file(self._folder, GUIDE), self.reader.network.device)

    def _network(self, adapter: str) -> Network:
        """The adapter takes over where the scene ends, so what has been read serves every kind of request."""
        if adapter not in self._networks:
            weights = read_weights(script_model_file(self._folder, adapter))
            self._networks[adapter] = self.reader.network.with_adapter(weights)
        return self._networks[adapter]

    def _settled(self, typed: list[int], request: Write) -> int:
        """How many tokens of a begun sentence stand. The others are written again: "co", "f" may start "coffee".

        A whole word or name gives up only its last token, or "The", "o" would have to become "Theory".
        """
        tokens, known = self.reader.tokens, words_of(" ".join([*request.prompt.context, *request.cast]))
        is_whole = all(word in known or is_word(word) for word in words_of(request.begun)[-1:])
        for size in range(min(len(typed), 1 if is_whole else _MOST_RETYPED), 0, -1):
            letters = tokens.decode(typed[-size:])
            if re.fullmatch(" ?[A-Za-z]*", letters) and self.grammars.has_token_starting(letters):
                return len(typed) - size
        return len(typed)
