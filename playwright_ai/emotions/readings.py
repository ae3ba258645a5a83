"""How each character feels, moment by moment."""

from dataclasses import dataclass, replace

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.emotions.moments import Kind

NOT_ENGLISH = "This doesn't look like English, and the model reads only English: don't rely on these readings."
SURE = 0.7  # from here on, a reading is right at least four times in five
STRONG = 0.7  # the strength from which a moment is a high point


@dataclass(frozen=True, slots=True)
class Reading:
    """A `Moment`, and what it shows. Each score is the chance that a writer would accept that emotion for it."""

    character: str
    kind: Kind
    text: str
    line: int
    first_line: int
    last_line: int
    emotion: Emotion
    scores: dict[Emotion, float]
    strength: float  # 0 is flat, 0.5 mild and 1 strong
    corrected: bool = False

    @property
    def confidence(self) -> float:
        return self.scores[self.emotion]

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE

    @property
    def label(self) -> str:
        """Such as "joy (unsure)", or "surprise and anger" where a second emotion is sure too."""
        others = [each for each in PLUTCHIK if each is not self.emotion and self.scores[each] >= SURE]
        if others and self.emotion is not Emotion.NEUTRAL:
            return f"{self.emotion} and {max(others, key=self.scores.__getitem__)}"
        return f"{self.emotion}{' (corrected)' if self.corrected else '' if self.sure else ' (unsure)'}"

    def excerpt(self, length: int) -> str:
        return self.text if len(self.text) <= length else f"{self.text[: length - 1]}…"

    def corrected_to(self, emotion: Emotion) -> "Reading":
        scores = {each: float(each is emotion) for each in Emotion}
        return replace(self, emotion=emotion, scores=scores, strength=1 - scores[Emotion.NEUTRAL], corrected=True)
