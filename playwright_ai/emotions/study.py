"""A script's emotions as a whole, and the part of them that one chart shows."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from operator import attrgetter

from playwright_ai.emotions import findings
from playwright_ai.emotions.arcs import Arc
from playwright_ai.emotions.corrections import Moments, corrected, people_of
from playwright_ai.emotions.findings import Finding
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.timeline import Axis, PageStart, Span, Timeline, page_starts
from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script import Script
from playwright_ai.script.outline import speaker_name

_MOST_PEAKS, _MOST_OTHERS = 5, 3  # listed for a character; zooming in brings up the lesser ones


class Study:
    """`readings` may be of only some of the `moments`. The script's corrections are applied to them."""

    def __init__(
        self,
        script: Script,
        pages: Sequence[PageStart] = (),
        moments: Moments = (),
        readings: Sequence[Reading] = (),
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self.timeline = Timeline(script, pages)
        self.moments, self.readings = moments, corrected(script, moments, readings)
        self.people = people_of(moments, aliases or {})
        arcs = {person: Arc(person, self.timeline) for person in self.people.values()}
        for moment in moments:
            arcs[self.people[moment.character]].moments.append(moment)
        for reading in self.readings:
            arcs[self.people[reading.character]].readings.append(reading)
        self.arcs = dict(sorted(arcs.items(), key=lambda item: (-item[1].speeches, item[1].moments[0].line)))

    @classmethod
    def of(cls, script: Script, readings: Sequence[Reading], aliases: Mapping[str, str], options: Options) -> "Study":
        """Of a script that has been read in full."""
        return cls(script, page_starts(Pagination(script, options)), readings, readings, aliases)

    def person(self, name: str) -> str:
        """By any of their names, in any letter case."""
        if person := self.people.get(speaker_name(name)):
            return person
        raise PlaywrightError(f"nobody called {name!r} speaks in this script")

    def person_at(self, line: int, preferred: str = "") -> str:
        """Whoever speaks or acts there, or last did. In a paragraph about several, `preferred` if they are one."""
        if not self.moments:
            return ""
        first_line = attrgetter("first_line")
        stop = max(bisect_right(self.moments, line, key=first_line), 1)  # above the first moment, it is that one
        start = bisect_left(self.moments, self.moments[stop - 1].first_line, key=first_line)
        present = [self.people[moment.character] for moment in self.moments[start:stop]]
        return preferred if preferred in present else present[0]

    def arc(self, name: str) -> Arc:
        """An empty one for somebody who isn't in the script."""
        return self.arcs.get(name) or Arc(name, self.timeline)

    def picture(self, name: str, other: str | None = None, within: Span | None = None) -> "Picture":
        """With `other`, both characters over only the scenes that they share."""
        first = self.arc(name)
        if not other or other == name or other not in self.arcs:
            return Picture(Axis.of(self.timeline, within), (first,))
        second = self.arcs[other]
        scenes = first.scenes & second.scenes
        shared = Axis.of(self.timeline, scenes=scenes)
        return Picture(Axis.of(self.timeline, within, scenes), (first.only(shared), second.only(shared)))

    def pictures(self, character: str | None = None, shared_with: str | None = None) -> list["Picture"]:
        """Of one character or two, or else one for each who is more than barely there."""
        if character:
            name, other = self.person(character), self.person(shared_with) if shared_with else None
            if name == other:
                raise PlaywrightError(f"{character!r} and {shared_with!r} are the same person")
            return [self.picture(name, other)]
        if shared_with:
            raise PlaywrightError(f"name the character who shares scenes with {shared_with!r}")
        return [self.picture(name) for name, arc in self.arcs.items() if not arc.is_slight]


@dataclass(frozen=True)
class Picture:
    axis: Axis
    arcs: tuple[Arc, ...]  # one, or two that are compared

    @property
    def title(self) -> str:
        return " and ".join(arc.name for arc in self.arcs)

    @property
    def scope(self) -> str:
        """Such as "pages 1 to 30" or "the 4 scenes that they share, pages 2 to 97"."""
        timeline, spans = self.axis.timeline, self.axis.spans
        if not spans:
            return f"they share no {timeline.unit} here"
        pages = timeline.pages_of(Span(spans[0].start, spans[-1].end))
        if len(self.arcs) == 1:
            return pages
        count = sum(self.axis.meets(timeline.scene_span(scene)) for scene in self.arcs[0].scenes)
        return f"the {f'{count} {timeline.unit}s' if count > 1 else timeline.unit} that they share, {pages}"

    @cached_property
    def findings(self) -> list[Finding]:
        """Each kind in turn, and the greatest first. Between shared scenes nobody is flat or absent."""
        peaks = [list(findings.peaks(arc)) for arc in self.arcs]
        found = [each for own in peaks for each in islice(filter(self._shows, own), _MOST_PEAKS)]
        for arc in self.arcs:
            found += islice(filter(self._shows, findings.turns(arc)), _MOST_OTHERS)
        if len(self.arcs) == 1:
            absences = findings.absences(self.arcs[0])
            for stretches in (findings.flat_stretches(self.arcs[0], peaks[0], absences), absences):
                found += [each for each in stretches if self.axis.meets(each.span)][:_MOST_OTHERS]
        return found

    def _shows(self, finding: Finding) -> bool:
        return bool(self.axis.holds(self.axis.timeline.position(finding.line)))

    def summary_of(self, finding: Finding) -> str:
        return f"{finding.character}: " * (len(self.arcs) > 1) + finding.summary

    @property
    def slightness(self) -> str:
        slight = [arc.name for arc in self.arcs if arc.is_slight and self.axis.spans]
        return f"Too little of {' and '.join(slight)} to draw an arc." if slight else ""

    @property
    def caveat(self) -> str:
        """Why there is less to see than the writer may expect."""
        if self.slightness or not self.axis.spans:
            return self.slightness
        if any((arc.unread & self.axis.holds(arc.appearances)).any() for arc in self.arcs):
            return "Some of it isn't read yet, so the findings may change."
        return "" if self.findings else "Nothing stands out here."
