"""Emotion labels for the corpus, from the sentence classifier. The paper used DeepMoji here."""

from collections.abc import Sequence
from dataclasses import replace

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.english.wording import names_emotion
from playwright_ai.training.cue.examples import Example

_SURE = 0.55


def label(examples: Sequence[Example], classifier: EmotionModel) -> list[Example]:
    """Only where the classifier is sure, and the text shows the emotion without naming it. Given labels stay."""
    texts = [each.kind.shown(each.answer) for each in examples]
    distinct = list(dict.fromkeys(texts))
    chances, winners = classifier.scores(distinct).max(1)
    readings = {
        text: emotion
        for text, chance, winner in zip(distinct, chances.tolist(), winners.tolist(), strict=True)
        if chance > _SURE and not names_emotion(text, emotion := list(Emotion)[winner])
    }
    return [
        replace(each, emotion=each.emotion or readings.get(text)) for each, text in zip(examples, texts, strict=True)
    ]
