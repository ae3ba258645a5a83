"""From readings to what the charts show: a timeline, smoothed arcs, a present state and a cast-by-scene map."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.moments import Kind
from playwright_ai.emotions.readings import Reading
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script.outline import scenes

Floats = NDArray[np.float64]

_ARC_POINTS = 240
_SMOOTHING = 4.0  # the kernel's standard deviation, in points of the arc
_ABSENCE = 1.0  # an empty reading at every point, so that an arc sinks where the character has few of their own
_BACKGROUND = 0.1  # any line scores about this for every emotion, which would flatten the arcs
_AFTERGLOW = (1.0, 0.35, 0.12)  # what the latest reading and the two before it count for in the present state
_NEUTRAL_SHARE = 0.25  # a scene with one outburst among flat lines is about the outburst


@dataclass(frozen=True)
class Timeline:
    """The script cut into scenes or pages. Part `n` runs from position `n - 0.5` to `n + 0.5`, counting from 1."""

    unit: str = "page"
    starts: tuple[int, ...] = (1,)  # each part's first line
    line_count: int = 1

    @classmethod
    def choose(cls, pagination: Pagination, *, by_page: bool = False) -> "Timeline":
        """By scene, unless the script has fewer than two, as many plays have."""
        script = pagination.script
        if not by_page and len(starts := tuple(scene.line for scene in scenes(script))) > 1:
            return cls("scene", starts, script.line_count)
        starts = tuple(script.line_at(pagination.offset_of(page + 1)) for page in range(pagination.finish().count))
        return cls("page", starts or (1,), script.line_count)

    @property
    def span(self) -> tuple[float, float]:
        return 0.5, len(self.starts) + 0.5

    def positions(self, lines: Sequence[int]) -> Floats:
        """Whatever stands before the first part counts as its beginning."""
        return np.interp(lines, [*self.starts, self.line_count + 1], np.arange(len(self.starts) + 1) + 0.5)

    def parts(self, lines: Sequence[int]) -> NDArray[np.intp]:
        """From 0."""
        return np.maximum(np.searchsorted(self.starts, lines, side="right") - 1, 0)


def by_character(readings: Sequence[Reading], aliases: Mapping[str, str]) -> dict[str, list[Reading]]:
    """Each character's readings with those of their aliases. Who speaks most comes first."""
    grouped: dict[str, list[Reading]] = {}
    for reading in readings:
        name = aliases.get(reading.character, reading.character)
        grouped.setdefault(name, []).append(reading if name == reading.character else replace(reading, character=name))
    return dict(sorted(grouped.items(), key=lambda item: -count_speeches(item[1])))


def count_speeches(readings: Sequence[Reading]) -> int:
    return sum(reading.kind is Kind.SPEECH for reading in readings)


def arc(readings: Sequence[Reading], timeline: Timeline) -> tuple[Floats, Floats]:
    """Positions [points], and a Gaussian-weighted mean of the scores around each [points, 9]."""
    points = np.linspace(*timeline.span, _ARC_POINTS)
    nearest = np.searchsorted(points, timeline.positions([reading.line for reading in readings]))
    totals = np.zeros((_ARC_POINTS, len(Emotion)))
    np.add.at(totals, nearest, (_scores(readings) - _BACKGROUND).clip(0))
    steps = np.arange(_ARC_POINTS)
    width = max(_SMOOTHING, _ARC_POINTS / len(timeline.starts) / 12)  # a short script has few readings to smooth
    kernel = np.exp(-0.5 * ((steps[:, None] - steps) / width) ** 2)
    presence = kernel @ np.bincount(nearest, minlength=_ARC_POINTS)
    return points, kernel @ totals / (presence + _ABSENCE)[:, None]


def present_state(so_far: Sequence[Reading], timeline: Timeline) -> Floats:
    """[9]: the latest reading, tinged by the last few in its part of the timeline unless the writer corrected it."""
    if not so_far:
        return np.zeros(len(Emotion))
    recent = so_far[::-1][: 1 if so_far[-1].corrected else len(_AFTERGLOW)]
    parts = timeline.parts([reading.line for reading in recent])
    return np.average(_scores(recent), axis=0, weights=np.array(_AFTERGLOW[: len(recent)]) * (parts == parts[0]))


def moods(readings: Sequence[Reading], timeline: Timeline) -> dict[int, Reading]:
    """For each part that a character is in, the clearest reading of the emotion that prevails there."""
    grouped: dict[int, list[Reading]] = {}
    for part, reading in zip(timeline.parts([reading.line for reading in readings]).tolist(), readings, strict=True):
        grouped.setdefault(part, []).append(reading)
    return {part: _prevailing(found) for part, found in grouped.items()}


def _prevailing(readings: list[Reading]) -> Reading:
    votes: dict[Emotion, float] = defaultdict(float)
    for reading in readings:
        votes[reading.emotion] += reading.confidence * (_NEUTRAL_SHARE if reading.emotion is Emotion.NEUTRAL else 1)
    return max(readings, key=lambda reading: (votes[reading.emotion], reading.confidence))


def _scores(readings: Sequence[Reading]) -> Floats:
    scores = chain.from_iterable(reading.scores.values() for reading in readings)
    return np.fromiter(scores, float).reshape(-1, len(Emotion))
