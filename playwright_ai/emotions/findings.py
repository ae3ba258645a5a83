"""What a writer asks of an arc: where it peaks, where it turns, where it lies flat, and where the character is away."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import pairwise
from typing import Any

import numpy as np

from playwright_ai.emotions.arcs import REACH, Arc, runs
from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.emotions.moments import Kind, Moment
from playwright_ai.emotions.readings import STRONG, Reading
from playwright_ai.emotions.timeline import Floats, Span

_REPEATED = 2  # sure readings that can carry a peak or a side of a turn, as one strong one can
_LOWEST_PEAK = 0.12  # of a lane's height
_SHOULDER = 0.5  # a peak lasts while its curve stays above this share of its height

_SIDE, _SIDE_PAGES = 6, 3.0  # each side of a turn is up to so many readings, within so many pages
_LEAST_SIDE = 0.6  # evidence of its emotion
_MOST_CARRIED = 0.45  # each emotion must be below this share of itself on the other side

_FEWEST_FLAT = 10  # moments in a flat stretch
_HIGHEST_FLAT = 0.2  # of a lane's height
_FEWEST_TO_MISS = 12  # moments in all; a smaller part isn't missed when it is away
_GLIMPSE_PAGES = 4  # an absence may hold one silent moment for each so many pages
_LONG_SHARE, _LONG_PAGES = 0.1, (3.0, 10.0)  # an absence is this share of the script, within these limits


class FindingKind(StrEnum):
    PEAK = auto()
    TURN = auto()
    FLAT = auto()
    ABSENCE = auto()


@dataclass(frozen=True, slots=True)
class Finding:
    """`line`, `page`, `scene` and `text` are of the moment that shows it best, or the last before an absence."""

    character: str
    kind: FindingKind
    summary: str  # such as "From trust to anger"
    line: int
    page: str
    scene: str
    text: str
    span: Span  # all that it covers, in pages from the script's start
    size: float  # a peak's height or a turn's sharpness, from 0 to 1; the pages of the other two
    emotion: Emotion | None = None  # of a peak, or after a turn
    before: Emotion | None = None  # a turn


def names_of(findings: list[Finding]) -> list[str]:
    """Such as "Peak 2" and "Turn". Each character's peaks count from their tallest."""
    counts: Counter[str] = Counter()
    names = []
    for finding in findings:
        counts[finding.character] += finding.kind is FindingKind.PEAK
        names.append(finding.kind.title() + f" {counts[finding.character]}" * (finding.kind is FindingKind.PEAK))
    return names


def peaks(arc: Arc) -> Iterator[Finding]:
    """Tallest first. Of emotions that peak together, only the tallest is listed."""
    points, heights = arc.heights(arc.timeline.whole)
    is_top = (heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:]) & (heights[1:-1] >= _LOWEST_PEAK)
    tops = sorted(np.add(np.argwhere(is_top), (1, 0)).tolist(), key=lambda top: -heights[top[0], top[1]])
    taken = np.zeros(len(points), bool)
    for top, lane in tops:
        if taken[top]:
            continue
        first, last = _hill(heights[:, lane], top, _SHOULDER * heights[top, lane])
        if heights[first : last + 1, lane].max() > heights[top, lane]:  # a ledge on the side of a taller one
            continue
        witnesses = _witnesses(arc, lane, *np.searchsorted(arc.positions, points[[first, last]]))
        if witnesses:
            taken[first : last + 1] = True
            nearness = np.exp(-0.5 * ((arc.positions[witnesses] - points[top]) / (2 * REACH)) ** 2)
            best = arc.readings[witnesses[np.argmax(arc.evidence[witnesses, lane] * nearness)]]
            emotion, span = PLUTCHIK[lane], Span(*arc.positions[[witnesses[0], witnesses[-1]]].tolist())
            summary = f"{emotion.title()}, in {_count(len(witnesses), 'moment')}"
            yield _finding(arc, FindingKind.PEAK, summary, best, span, heights[top, lane], emotion=emotion)


def turns(arc: Arc) -> Iterator[Finding]:
    """Where one emotion gives way to another, and both are well shown. Sharpest first."""
    if arc.is_slight or not arc.readings:
        return
    at, running = np.arange(len(arc.readings)), np.vstack([np.zeros(len(PLUTCHIK)), arc.evidence.cumsum(axis=0)])
    starts = np.maximum(at - _SIDE, np.searchsorted(arc.positions, arc.positions - _SIDE_PAGES))
    stops = np.minimum(at + _SIDE, np.searchsorted(arc.positions, arc.positions + _SIDE_PAGES))
    before, after = running[at] - running[starts], running[stops] - running[at]
    old, new = before.argmax(axis=1), after.argmax(axis=1)
    faded, risen = before[at, old] - after[at, old], after[at, new] - before[at, new]
    clear = (faded > (1 - _MOST_CARRIED) * before[at, old]) & (risen > (1 - _MOST_CARRIED) * after[at, new])
    shown = (np.minimum(before[at, old], after[at, new]) >= _LEAST_SIDE) & arc.sure & (arc.lanes == new)
    sharpness = np.sqrt((faded * risen).clip(0))
    taken = np.zeros(len(at), bool)
    for index in sorted(np.flatnonzero(clear & shown).tolist(), key=lambda index: -sharpness[index]):
        start, stop = starts[index], stops[index]
        if not taken[index] and _witnesses(arc, old[index], start, index) and _witnesses(arc, new[index], index, stop):
            taken[start + 1 : stop - 1] = True
            was, now = PLUTCHIK[old[index]], PLUTCHIK[new[index]]
            span = Span(*arc.positions[[start, stop - 1]].tolist())
            summary, size = f"From {was} to {now}", 1 - 0.5 ** sharpness[index]
            yield _finding(arc, FindingKind.TURN, summary, arc.readings[index], span, size, emotion=now, before=was)


def flat_stretches(arc: Arc, all_peaks: list[Finding], all_absences: list[Finding]) -> list[Finding]:
    """Where the character is there for pages on end and nothing stirs them. Longest first."""
    points, heights = arc.heights(arc.timeline.whole)
    stirring = [reading.line for reading in arc.readings if reading.strength >= STRONG]
    calm = ~arc.unread & ~np.isin([moment.line for moment in arc.moments], stirring)
    calm &= np.interp(arc.appearances, points, heights.max(axis=1)) < _HIGHEST_FLAT
    for peak in all_peaks:
        calm &= (arc.appearances < peak.span.start) | (arc.appearances > peak.span.end)
    for absence in all_absences:
        calm &= (arc.appearances <= absence.span.start) | (arc.appearances >= absence.span.end)
    least = _shortest_absence(arc) / 2  # pages: a stretch is at least so long, and has no gap as long
    joined = calm[1:] & calm[:-1] & (np.diff(arc.appearances) < least)
    found = []
    for first, last in runs(joined):
        span, count = Span(*arc.appearances[[first, last]].tolist()), last + 1 - first
        if count >= _FEWEST_FLAT and span.end - span.start >= least:
            summary = f"{count} moments on {arc.timeline.pages_of(span)}"
            found.append(_finding(arc, FindingKind.FLAT, summary, arc.moments[first], span, span.end - span.start))
    return sorted(found, key=lambda finding: -finding.size)


def absences(arc: Arc) -> list[Finding]:
    """Where the character doesn't speak, and is at most glimpsed. That needs no readings. Longest first."""
    if len(arc.moments) < _FEWEST_TO_MISS:
        return []
    places = [0.0, *arc.appearances.tolist(), arc.timeline.length]  # so moment `n` is at index `n + 1`
    scenes, least = arc.timeline.scenes_at(arc.appearances), _shortest_absence(arc)
    speaking = np.isin(scenes, scenes[[moment.kind is Kind.SPEECH for moment in arc.moments]])
    gaps: list[tuple[int, int]] = []
    for before, after in pairwise([0, *(np.flatnonzero(speaking) + 1).tolist(), len(places) - 1]):
        is_glimpsed = after - before - 1 <= (places[after] - places[before]) / _GLIMPSE_PAGES
        gaps += [(before, after)] if is_glimpsed else pairwise(range(before, after + 1))
    found = [_absence(arc, places, before, after) for before, after in gaps if places[after] - places[before] >= least]
    return sorted(found, key=lambda finding: -finding.size)


def _absence(arc: Arc, places: list[float], before: int, after: int) -> Finding:
    span, glimpses = Span(places[before], places[after]), after - before - 1
    since, until = map(arc.timeline.page_at, span)
    summary = (
        f"From page {since} to {until if after < len(places) - 1 else 'the end'}" if before else f"Until page {until}"
    )
    summary += f" ({_count(glimpses, 'glimpse')})" * bool(glimpses)
    moment = arc.moments[min(before or after, len(arc.moments)) - 1]  # the last before it, or else the first after
    return _finding(arc, FindingKind.ABSENCE, summary, moment, span, span.end - span.start)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number > 1)}"


def _shortest_absence(arc: Arc) -> float:
    """In pages."""
    return float(np.clip(_LONG_SHARE * arc.timeline.length, *_LONG_PAGES))


def _hill(curve: Floats, top: int, level: float) -> tuple[int, int]:
    """The first and last points around `top` that are above `level`."""
    first = last = top
    while first and curve[first - 1] > level:
        first -= 1
    while last + 1 < len(curve) and curve[last + 1] > level:
        last += 1
    return first, last


def _witnesses(arc: Arc, lane: int, start: int, stop: int) -> list[int]:
    """The sure readings of an emotion among these, if they are strong or repeated."""
    found = start + np.flatnonzero(arc.sure[start:stop] & (arc.lanes[start:stop] == lane))
    return found.tolist() if len(found) >= _REPEATED or (arc.strengths[found] >= STRONG).any() else []


def _finding(
    arc: Arc, kind: FindingKind, summary: str, moment: Moment | Reading, span: Span, size: float, **emotions: Any
) -> Finding:
    timeline = arc.timeline
    page, scene = timeline.page_at(timeline.position(moment.line)), timeline.title_at(moment.line)
    return Finding(
        arc.name, kind, summary, moment.line, page, scene, moment.text, span, round(float(size), 3), **emotions
    )
