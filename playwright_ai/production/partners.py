"""Which scene of a new text each scene of an old one has become."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from playwright_ai.production.omitted import Omitted, omitted_at
from playwright_ai.script import Script
from playwright_ai.script.matching import differences, matches
from playwright_ai.script.outline import scenes


class SceneText(NamedTuple):
    """The heading and body of an omitted scene are those that it keeps."""

    number: str
    heading: str
    body: str = ""
    line: int = 0
    start: int = 0
    end: int = 0  # the blank lines after it are left out
    omitted: Omitted | None = None


def scene_texts(script: Script) -> list[SceneText]:
    found = []
    for scene in scenes(script):
        heading, start = scene.heading, script.offset_of(scene.line)
        text = script.text[start : script.end_of(scene.end_line)].rstrip()
        title, body = heading.text, text.partition("\n")[2]
        if (omitted := omitted_at(script, heading)) and omitted.text:
            title, _, body = omitted.text.removeprefix(".").partition("\n")
        place = scene.line, start, start + len(text)
        found.append(SceneText(heading.number or "", " ".join(title.upper().split()), body, *place, omitted))
    return found


def partners(old: Sequence[SceneText], new: Sequence[SceneText]) -> dict[int, int]:
    """The index of an old scene for that of each new one that has a partner. Words count for more than numbers do."""
    found: dict[int, int] = {}
    unchanged = {scene[:3]: index for index, scene in enumerate(old) if scene.number}
    for index, scene in enumerate(new):
        if scene[:3] in unchanged:
            found[index] = unchanged.pop(scene[:3])
    taken = set(found.values())
    first, second = (
        [index for index in range(len(side)) if index not in done] for side, done in ((old, taken), (new, found))
    )
    shared = _shared_letters([old[index].body for index in first], [new[index].body for index in second])
    letters = {(first[a], second[b]): count for (a, b), count in shared.items()}
    numbered = {old[index].number: index for index in first if old[index].number}
    same_number = {(numbered[new[index].number], index) for index in second if new[index].number in numbered}
    in_step = set(_same_headings(old, new))

    def likeness(pair: tuple[int, int]) -> tuple[int, ...]:
        before, after, count = old[pair[0]], new[pair[1]], letters.get(pair, 0)
        shorter, longer = sorted((_letters(before.body), _letters(after.body)))
        number, heading = pair in same_number, pair in in_step or (count > 0 and before.heading == after.heading)
        alike = 2 * count >= shorter
        return (alike and number, alike and heading, number, heading, count) * (number or heading or 2 * count > longer)

    pairs = {(a, b) for a, b in (*letters, *same_number, *in_step) if a not in taken and b not in found}
    for score, (a, b) in sorted(((likeness(pair), pair) for pair in pairs), reverse=True):
        if score and a not in taken and b not in found:
            found[b] = a
            taken.add(a)
    return found


def _same_headings(old: Sequence[SceneText], new: Sequence[SceneText]) -> Iterator[tuple[int, int]]:
    gaps = differences([scene.heading for scene in old], [scene.heading for scene in new])
    cut, added = ({index for gap in gaps for index in gap[side]} for side in (0, 1))
    return zip(sorted(set(range(len(old))) - cut), sorted(set(range(len(new))) - added), strict=True)


def _shared_letters(old: Sequence[str], new: Sequence[str]) -> Counter[tuple[int, int]]:
    text, later = ("".join(f"{each}\n\n" for each in side) for side in (old, new))
    old_ends, new_ends = (list(accumulate(len(each) + 2 for each in side)) for side in (old, new))
    shared: Counter[tuple[int, int]] = Counter()
    for start, arrival, length in matches(text, later):
        while length:
            a, b = bisect_right(old_ends, start), bisect_right(new_ends, arrival)
            step = min(length, old_ends[a] - start, new_ends[b] - arrival)
            shared[a, b] += _letters(text[start : start + step])
            start, arrival, length = start + step, arrival + step, length - step
    return shared


def _letters(text: str) -> int:
    return sum(map(len, text.split()))
