"""What changed between two texts of a script: scene by scene, and line by line."""

from collections import defaultdict, deque
from dataclasses import dataclass
from enum import StrEnum
from heapq import nsmallest
from itertools import zip_longest

from rapidfuzz.distance import Indel

from playwright_ai.library.records import Draft
from playwright_ai.script import ElementType, Script
from playwright_ai.script.anchors import within
from playwright_ai.script.matching import differences, line_differences

_DIVIDERS = (ElementType.SCENE_HEADING, ElementType.SECTION)
_SAME_SCENE = 0.6  # similarity; unrelated English passages reach about 0.45
_CANDIDATES = 8  # scenes of each sort that a changed scene is compared with, which keeps the work linear
_SAMPLE = 2000  # characters of a scene that are compared


@dataclass(frozen=True, slots=True)
class Part:
    """A scene, a section's own lines, or all before the first of those. The blank lines after it are left out."""

    heading: str
    start: int
    text: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Fate(StrEnum):
    CHANGED = "changed"
    CUT = "cut"
    ADDED = "added"
    MOVED = "moved"


@dataclass(frozen=True, slots=True)
class SceneChange:
    fate: Fate
    old: Part
    new: Part  # a side that lacks the scene has an empty part; the new side's is where the scene would go back

    @property
    def heading(self) -> str:
        return self.new.heading or self.old.heading

    @property
    def restorable(self) -> bool:
        return self.fate in (Fate.CHANGED, Fate.CUT)

    def restoration(self, version: Draft, present: str) -> Draft:
        """What must replace `new` in the present text to bring the version's scene back."""
        before = after = ""
        if not self.new.text and present:  # it needs blank lines to part it from its neighbour
            before, after = ("\n\n", "") if self.new.start else ("", "\n\n")
        if not after and present[self.new.end + 1 : self.new.end + 2].strip():  # a heading straight under a section
            after = "\n"
        anchors = within(version.anchors, self.old.start, self.old.end, len(before) - self.old.start)
        return Draft(before + self.old.text + after, tuple(anchors))


def scene_changes(old: Script, new: Script) -> list[SceneChange]:
    """In the new text's order."""
    before, after = _parts(old), _parts(new)
    partners, unmoved = _partners(before, after)
    changes, place = [], 0
    for index, part in enumerate(before):
        partner = after[partners[index]] if index in partners else Part("", place, "")
        place = partner.end if index in unmoved else place
        if part.text != partner.text:
            fate = Fate.CUT if not partner.text else Fate.CHANGED if part.text else Fate.ADDED
            changes.append(SceneChange(fate, part, partner))
        elif index not in unmoved:
            changes.append(SceneChange(Fate.MOVED, part, partner))
    added = set(range(len(after))) - set(partners.values())
    changes += [SceneChange(Fate.ADDED, Part("", 0, ""), after[index]) for index in added]
    return sorted(changes, key=lambda change: change.new.start)


def _parts(script: Script) -> list[Part]:
    starts = [("Opening", 0)]
    for block, line in zip(script.blocks, script.block_lines, strict=True):
        starts += [(each.text, script.offset_of(line + each.line)) for each in block.elements if each.type in _DIVIDERS]
    ends = [start for _, start in starts[1:]] + [len(script.text)]
    placed = zip(starts, ends, strict=True)
    return [Part(heading, start, script.text[start:end].rstrip("\n")) for (heading, start), end in placed]


def _partners(before: list[Part], after: list[Part]) -> tuple[dict[int, int], set[int]]:
    """Which new part each old one became, and the old ones that are still among the same neighbours."""
    # The openings always belong together, so the comparison starts after them.
    gaps = differences(["", *(part.text for part in before[1:])], ["", *(part.text for part in after[1:])])
    gap_of = {index: gap for gap in gaps for index in gap.old}
    free = {index for gap in gaps for index in gap.new}
    unmoved = [index for index in range(len(before)) if index not in gap_of]
    partners = dict(zip(unmoved, (index for index in range(len(after)) if index not in free), strict=True))

    by_text: defaultdict[str, deque[int]] = defaultdict(deque)
    by_heading: defaultdict[str, list[int]] = defaultdict(list)
    for index in sorted(free):
        by_text[after[index].text].append(index)
        by_heading[after[index].heading].append(index)
    scored = []
    for index, gap in gap_of.items():
        part, expected = before[index], gap.new.start + index - gap.old.start
        if by_text[part.text]:
            scored.append((-3.0, 0, index, by_text[part.text].popleft()))
            continue
        nearby = range(max(gap.new.start, expected - _CANDIDATES), min(gap.new.stop, expected + _CANDIDATES))
        namesakes = nsmallest(_CANDIDATES, by_heading[part.heading], key=lambda other: abs(other - expected))
        for other in {*nearby, *namesakes}:
            score = Indel.normalized_similarity(part.text[:_SAMPLE], after[other].text[:_SAMPLE])
            # A scene that has its old heading and its old place is the same scene, however it was rewritten.
            score += other in gap.new and after[other].heading == part.heading
            if score >= _SAME_SCENE:
                scored.append((-score, abs(other - expected), index, other))
    for _, _, index, other in sorted(scored):
        if index not in partners and other in free:
            partners[index] = other
            free.remove(other)
    return partners, {*unmoved, *(index for index, gap in gap_of.items() if partners.get(index, -1) in gap.new)}


def aligned_lines(old: str, new: str) -> list[tuple[str | None, str | None]]:
    """Rows for two columns, with `None` where a side has no line."""
    first, second = (text.split("\n") if text else [] for text in (old, new))
    rows: list[tuple[str | None, str | None]] = []
    done = 0
    for gap in line_differences(first, second):
        rows += [(line, line) for line in first[done : gap.old.start]]
        rows += zip_longest(first[gap.old.start : gap.old.stop], second[gap.new.start : gap.new.stop])
        done = gap.old.stop
    return rows + [(line, line) for line in first[done:]]
