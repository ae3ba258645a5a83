"""Plutchik's eight emotions, and neutral."""

from enum import StrEnum

from playwright_ai.errors import PlaywrightError


class Emotion(StrEnum):
    """In the order of the wheel, which is also the order of every model's outputs."""

    JOY = "joy"
    TRUST = "trust"
    FEAR = "fear"
    SURPRISE = "surprise"
    SADNESS = "sadness"
    DISGUST = "disgust"
    ANGER = "anger"
    ANTICIPATION = "anticipation"
    NEUTRAL = "neutral"


PLUTCHIK = tuple(Emotion)[:8]


def parse_emotion(name: str | None) -> Emotion | None:
    """`None` and the empty string mean unspecified, which isn't neutral."""
    if not name:
        return None
    try:
        return Emotion(str(name).strip().lower())
    except ValueError:
        raise PlaywrightError(f"unknown emotion {name!r}; choose from {', '.join(Emotion)}") from None
