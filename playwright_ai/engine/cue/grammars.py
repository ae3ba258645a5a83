"""The tokens that each kind of text may use. Ruling the rest out wastes fewer candidates than dropping them later."""

import re
from collections.abc import Collection, Sequence

import torch

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.decoding import Grammar
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.english.wording import EMOTION_NAMES
from playwright_ai.suggest.cue_prompt import Kind

_PATTERNS = {  # the first token, and the later ones
    Kind.PARENTHETICAL: (r" [a-z]+", r" ?[A-Za-z][a-z]*|[,:-]|'[st]"),
    Kind.DIRECTION: (r" [A-Z][a-z]*", r" ?[A-Za-z][a-z]*|[,.-]|'[st]"),
    Kind.DIALOGUE: (r" [A-Z][a-z]*", r""" ?[A-Za-z][a-z]*|[,.?!'-]+|'[a-z]+| --"""),
}


class Grammars:
    def __init__(self, tokens: Tokens, device: torch.device) -> None:
        self._tokens, self._texts, self._device = tokens, tokens.texts(), device
        self._masks: dict[str, torch.Tensor] = {}

    def of(
        self, kind: Kind, spellings: Collection[str], openings: Sequence[str] = (), unnamed: Emotion | None = None
    ) -> Grammar:
        """`spellings` may be written whatever their letters. The `unnamed` emotion has to be shown, not named."""
        (end,) = self._tokens.encode(kind.end)
        first, later = (self._mask(pattern).clone() for pattern in _PATTERNS[kind])
        if unnamed:
            naming = self._mask(f"(?i) ?(?:{EMOTION_NAMES[unnamed]})") == 0
            first[naming] = later[naming] = -torch.inf
        spelled = {spelling: self._tokens.encode(f" {spelling}") for spelling in spellings if spelling}
        later[[end, *(token for tokens in spelled.values() for token in tokens)]] = 0
        if kind is Kind.DIRECTION:
            first[[tokens[0] for spelling, tokens in spelled.items() if not spelling[0].islower()]] = 0
        return Grammar(first, later, end, tuple(self._tokens.encode(f" {word}")[0] for word in openings))

    def _mask(self, pattern: str) -> torch.Tensor:
        if pattern not in self._masks:
            allowed = torch.tensor([found is not None for found in map(re.compile(pattern).fullmatch, self._texts)])
            self._masks[pattern] = torch.where(allowed, 0.0, -torch.inf).to(self._device)
        return self._masks[pattern]
