"""Stands in for the classifier: a text shows whichever emotion it names."""

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import ReadEmotions, Scores
from tests.worker.fake_models import FakeModels


def scores_of(text):
    shown = next((emotion for emotion in Emotion if emotion in text), Emotion.NEUTRAL)
    return [(0.3 if "maybe" in text else 0.9) if emotion is shown else 0.05 for emotion in Emotion]


class WordReader(FakeModels):
    def ask(self, request):
        reply = super().ask(request)
        return Scores([scores_of(text) for text in request.texts]) if isinstance(request, ReadEmotions) else reply

    @property
    def texts(self):
        return [text for request in self.asked(ReadEmotions) for text in request.texts]
