"""A character's readings as evidence of each emotion, and the curves that it adds up to.

Evidence is summed, not averaged, and every character has the same scale. So a run of strong readings stands far above
one stray reading, and a quiet part stays low.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain

import numpy as np

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.emotions.moments import Kind, Moment
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.timeline import Axis, Flags, Floats, Indices, Span, Timeline

FEWEST_MOMENTS = 5  # a character with fewer is barely there, and has no curves or findings
REACH = 0.5  # pages: the standard deviation of the bell over which a reading counts

_FLAT, _STRONG = 0.25, 0.8  # the strengths that weigh nothing and 1; between and beyond, weight grows as the cube
_UNLIKELY = 0.2  # any moment gets a chance like this of several emotions
_UNSURE = 0.6  # what an unsure reading counts for
_ACTION = 0.6  # and a sentence of action, which often tells what befalls somebody more than what they feel
# Grief and love take few, quiet words, where fear and anger come in loud runs. Anticipation goes with any plan.
_WORTH = {Emotion.SADNESS: 1.5, Emotion.JOY: 1.25, Emotion.TRUST: 1.25, Emotion.ANTICIPATION: 0.7}
_USUAL_LENGTH = 60  # characters; a long speech counts for up to 1.6 such moments, and a single word for 0.7
_HALF_HEIGHT = 2.0  # the evidence, in strong and certain readings, that fills half of a lane
_STEPS = 4  # points of a curve in each standard deviation
_DETAIL = 40  # a chart of a few pages narrows the bell to this fraction of its width
_AFTERGLOW = (1.0, 0.35, 0.12)  # what the latest reading and the two before it count for in the present state
_FELT = 0.04  # the evidence below which a scene's mood is neutral


class Arc:
    """One person's moments, under all of their names. `readings` are of those that have been read so far."""

    def __init__(self, name: str, timeline: Timeline) -> None:
        self.name, self.timeline = name, timeline
        self.moments: list[Moment | Reading] = []  # under the names that they are written with
        self.readings: list[Reading] = []

    @property
    def is_slight(self) -> bool:
        return len(self.moments) < FEWEST_MOMENTS

    @cached_property
    def speeches(self) -> int:
        return sum(moment.kind is Kind.SPEECH for moment in self.moments)

    @cached_property
    def appearances(self) -> Floats:
        """The position of each moment."""
        return self.timeline.positions([moment.line for moment in self.moments])

    @cached_property
    def unread(self) -> Flags:
        """For each moment."""
        return ~np.isin([moment.line for moment in self.moments], [reading.line for reading in self.readings])

    @cached_property
    def scenes(self) -> set[int]:
        return set(self.timeline.scenes_at(self.appearances).tolist())

    # These have an entry for each reading.

    @cached_property
    def positions(self) -> Floats:
        return self.timeline.positions([reading.line for reading in self.readings])

    @cached_property
    def strengths(self) -> Floats:
        return np.array([reading.strength for reading in self.readings])

    @cached_property
    def sure(self) -> Flags:
        return np.array([reading.sure for reading in self.readings], bool)

    @cached_property
    def lanes(self) -> Indices:
        """Its emotion's place in `Emotion`."""
        lanes = {emotion: lane for lane, emotion in enumerate(Emotion)}
        return np.array([lanes[reading.emotion] for reading in self.readings], np.intp)

    @cached_property
    def evidence(self) -> Floats:
        """[readings, 8]: about 1 for an emotion that is strong and certain, and a tenth of that for a mild one."""
        weights = ((self.strengths - _FLAT).clip(0) / (_STRONG - _FLAT)) ** 3 * np.where(self.sure, 1, _UNSURE)
        weights *= np.cbrt([len(reading.text) / _USUAL_LENGTH for reading in self.readings]).clip(0.7, 1.6)
        weights *= [_ACTION if reading.kind is Kind.ACTION else 1 for reading in self.readings]
        certainty = ((_scores(self.readings)[:, :-1] - _UNLIKELY).clip(0) / (1 - _UNLIKELY)) ** 2
        return weights[:, None] * certainty * [_WORTH.get(emotion, 1) for emotion in PLUTCHIK]

    def only(self, axis: Axis) -> "Arc":
        """With just the moments that the axis shows."""
        if axis.spans == (self.timeline.whole,):
            return self
        arc = Arc(self.name, self.timeline)
        arc.moments = [self.moments[index] for index in np.flatnonzero(axis.holds(self.appearances)).tolist()]
        arc.readings = [self.readings[index] for index in np.flatnonzero(axis.holds(self.positions)).tolist()]
        return arc

    def heights(self, span: Span, reach: float = REACH) -> tuple[Floats, Floats]:
        """Evenly spaced positions [points] over the span and a little beyond, and heights [points, 8] from 0 to 1."""
        step, margin = reach / _STEPS, 3 * _STEPS
        points = span.start + step * np.arange(-margin, int((span.end - span.start) / step) + margin + 2)
        nearest = np.rint((self.positions - points[0]) / step).astype(np.intp)
        inside = (nearest >= 0) & (nearest < len(points)) & (not self.is_slight)
        totals = np.zeros((len(points), len(PLUTCHIK)))
        np.add.at(totals, nearest[inside], self.evidence[inside])
        # A narrower bell gathers fewer readings, so each counts for more.
        bell = np.exp(-0.5 * (np.arange(-margin, margin + 1) / _STEPS) ** 2) * np.sqrt(REACH / reach)
        sums = np.column_stack([np.convolve(lane, bell, "same") for lane in totals.T])
        return points, 1 - 0.5 ** (sums / _HALF_HEIGHT)

    def curves(self, axis: Axis, count: int) -> tuple[Floats, Floats]:
        """x [count] and heights [count, 8]. Each point is the highest that it stands for, so no peak falls between."""
        reach = float(np.clip(axis.length / _DETAIL, REACH / 16, REACH))
        pooled = int(axis.length / count / (reach / 2)) + 1
        positions = axis.positions_at(np.linspace(0, axis.length, count * pooled))
        points, heights = self.heights(Span(positions[0], positions[-1]), reach)
        sampled = np.column_stack([np.interp(positions, points, lane) for lane in heights.T])
        return np.linspace(0, axis.length, count), sampled.reshape(count, pooled, -1).max(axis=1)

    def unread_spans(self) -> list[Span]:
        """From the first to the last of each run of moments that await the model."""
        return [Span(*self.appearances[[start, stop - 1]].tolist()) for start, stop in runs(self.unread)]

    @cached_property
    def moods(self) -> dict[int, tuple[Emotion, Reading]]:
        """For each scene with a reading: the emotion with most evidence, and the reading that gives most of that."""
        scenes = self.timeline.scenes_at(self.positions)
        starts = np.flatnonzero(np.diff(scenes, prepend=-1))
        if not len(starts):
            return {}
        totals = np.add.reduceat(self.evidence, starts)
        lanes, felt = totals.argmax(axis=1), totals.max(axis=1) >= _FELT
        shares = self.evidence[np.arange(len(scenes)), np.repeat(lanes, np.diff(starts, append=len(scenes)))]
        best = np.lexsort((-shares, scenes))[starts]
        return {
            scene: (PLUTCHIK[lane] if is_felt else Emotion.NEUTRAL, self.readings[index])
            for scene, lane, is_felt, index in zip(
                *(each.tolist() for each in (scenes[starts], lanes, felt, best)), strict=True
            )
        }


def present_state(so_far: Sequence[Reading], timeline: Timeline) -> Floats:
    """[9]: the latest reading, tinged by the last few in its scene unless the writer corrected it."""
    if not so_far:
        return np.zeros(len(Emotion))
    recent = so_far[::-1][: 1 if so_far[-1].corrected else len(_AFTERGLOW)]
    scenes = timeline.scenes_at(timeline.positions([reading.line for reading in recent]))
    return np.average(_scores(recent), axis=0, weights=np.array(_AFTERGLOW[: len(recent)]) * (scenes == scenes[0]))


def runs(flags: Flags) -> list[list[int]]:
    """The start and the stop of each run of true ones."""
    return np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2).tolist()


def _scores(readings: Sequence[Reading]) -> Floats:
    scores = chain.from_iterable(reading.scores.values() for reading in readings)
    return np.fromiter(scores, float).reshape(-1, len(Emotion))
