"""An emotion judge for cues and action sentences. It takes no part in any training, steering or ranking."""

from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.weights.catalog import base_path

BASE = "facebook/bart-large-mnli"
_BATCH = 8  # texts, each paired with eight hypotheses
# The model agrees with some hypotheses more readily than others. Its mean on these, two for each emotion, is the zero.
_BALANCED = (
    *("happily", "gently", "nervously", "amazed", "sadly", "with distaste", "angrily", "eagerly"),
    *("She laughs.", "He takes her hand.", "She backs away.", "He gasps."),
    *("She weeps.", "He gags.", "She slams the door.", "He waits by the phone."),
)


class Judge:
    """Zero-shot: which "This shows EMOTION." a text entails most. It never answers neutral, so chance is 1 in 8."""

    def __init__(self, device: torch.device) -> None:
        base = base_path(BASE)
        self._tokenizer = AutoTokenizer.from_pretrained(base)
        self._model = AutoModelForSequenceClassification.from_pretrained(base, dtype=choose_dtype(device)).to(device)
        self._known: dict[str, Tensor] = {}

    def emotions(self, texts: Sequence[str]) -> list[Emotion]:
        """A cue may come with or without its brackets."""
        if not texts:
            return []
        scores = self._entailment([text.strip("() ") for text in texts]) - self._entailment(_BALANCED).mean(0)
        return [PLUTCHIK[index] for index in scores.argmax(1).tolist()]

    def accuracy(self, texts: Sequence[str], intended: Sequence[Emotion]) -> float:
        return sum(found == wanted for found, wanted in zip(self.emotions(texts), intended, strict=True)) / len(texts)

    @torch.no_grad()
    def _entailment(self, texts: Sequence[str]) -> Tensor:
        """[texts, 8]. No text is read twice."""
        new = sorted(dict.fromkeys(text for text in texts if text not in self._known), key=len)
        for start in tqdm(range(0, len(new), _BATCH), "Judging", leave=False, disable=None):
            batch = new[start : start + _BATCH]
            pairs = [(text, f"This shows {emotion}.") for text in batch for emotion in PLUTCHIK]
            inputs = self._tokenizer(pairs, padding=True, truncation=True, return_tensors="pt").to(self._model.device)
            logits = self._model(**inputs, use_cache=False).logits[:, self._model.config.label2id["entailment"]]
            self._known.update(zip(batch, logits.float().cpu().view(len(batch), -1), strict=True))
        return torch.stack([self._known[text] for text in texts])
