"""Keeping scene numbers where they are. The numbers are in the text; locking adds a list of all that have been used."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.numbers import fitted, scene_numbers
from playwright_ai.production import omitted, stubs
from playwright_ai.production.partners import SceneText, partners, scene_texts
from playwright_ai.production.state import fact, with_fact
from playwright_ai.production.tracking import tracked
from playwright_ai.script import Edit, Script, scene_edits
from playwright_ai.script.carrying import spliced

SCENES = "scenes"  # a point at 0, with each locked scene's number and heading
_ANY_NUMBER = re.compile(r"#[\w.-]+#")


def numbers_are_locked(script: Script) -> bool:
    return fact(script, SCENES) is not None


def lock_numbers(script: Script) -> Script:
    """Every heading gets its number written in. Of two that have the same, the second gets a new one."""
    return settled(script if numbers_are_locked(script) else with_fact(script, SCENES, []))


def unlock_numbers(script: Script) -> Script:
    """The numbers stay in the text."""
    return with_fact(settled(script), SCENES, None)


def settled(script: Script, earlier: Script | None = None) -> Script:
    """After the edits that led from `earlier` to `script`, with every number where it was and the changes marked."""
    new = renumbered(script, earlier)
    return new if new == script else tracked(earlier or script, new)


def renumbered(script: Script, earlier: Script | None = None) -> Script:
    """While numbers are locked, a new scene gets one, a scene that lost its own has it back, and a cut one is OMITTED.

    It needs `earlier` to keep the text of a cut scene, and to hold numbers in place that aren't written yet.
    """
    locked = fact(script, SCENES)
    if locked is None:
        return _pinned(script, earlier) if earlier and _ANY_NUMBER.search(script.text) else script
    present = scene_texts(script)
    if _listed(present) == locked:
        return script
    if edits := stubs.returns(present):
        present = scene_texts(script := spliced(script, edits))
    known = {scene.number: scene for scene in reversed(scene_texts(earlier))} if earlier else {}
    old = [known.get(number) or SceneText(number, heading) for number, heading in locked]
    partner = partners(old, present)

    # The scenes in their new order, with each cut one after the scene that it used to follow.
    survivors, cut_after, last = {a: b for b, a in partner.items()}, defaultdict(list), -1
    for index, scene in enumerate(old):
        last = survivors.get(index, last)
        if index not in survivors:
            cut_after[last].append(scene)
    taken, fixed, places = {scene.number.upper() for scene in old}, [each.number for each in cut_after[-1]], []
    for index, scene in enumerate(present):
        own = "" if scene.number.upper() in taken else scene.number
        taken.add(own.upper())
        places.append(len(fixed))
        fixed += [old[partner[index]].number if index in partner else own, *(each.number for each in cut_after[index])]
    numbers = fitted(fixed)
    wanted = {scene.line: numbers[at] for scene, at in zip(present, places, strict=True) if scene.number != numbers[at]}
    if len(survivors) == len(old):
        listed = [[number, scene.heading] for number, scene in zip(numbers, present, strict=True)]
        return with_fact(_with_numbers(script, wanted), SCENES, listed)
    former = {b: old[a] for b, a in partner.items()}
    script = stubs.with_stubs(_with_numbers(script, wanted), cut_after, former, earlier)
    return with_fact(script, SCENES, _listed(scene_texts(script)))


def omit(script: Script, line: int) -> Script:
    """The scene that holds a line prints as OMITTED, and keeps its text out of sight."""
    scene = _scene_at(script, line)
    if not numbers_are_locked(script):
        raise PlaywrightError("lock the scene numbers first: an omitted scene keeps its number")
    if scene.omitted:
        raise PlaywrightError("this scene is already omitted")
    edits = [
        *omitted.escaping_unclosed(script.text, scene.start),
        Edit(scene.start, scene.start, f"{omitted.stub(scene.number)}\n{omitted.OPENING}"),
        *scene_edits.remove_numbers(script, {scene.line}),
        *omitted.hiding(script.text, scene.start, scene.end),
        Edit(scene.end, scene.end, omitted.CLOSING),
    ]
    return tracked(script, renumbered(spliced(script, edits), script))


def restore(script: Script, line: int) -> Script:
    """Brings back the omitted scene that holds a line."""
    scene = _scene_at(script, line)
    if not (kept := scene.omitted):
        raise PlaywrightError("this scene isn't omitted")
    if not kept.text:
        raise PlaywrightError("no text was kept for this scene: type a heading in place of OMITTED")
    end = kept.start + len(kept.text)
    edits = [Edit(scene.start, kept.start), *omitted.showing(script.text, kept.start, end), Edit(end, kept.end)]
    shown = _with_numbers(spliced(script, edits), {scene.line: scene.number} if scene.number else {})
    return tracked(script, renumbered(shown, script))


def _scene_at(script: Script, line: int) -> SceneText:
    found = [scene for scene in scene_texts(script) if scene.line <= line]
    if not found:
        raise PlaywrightError(f"line {line} isn't in a scene")
    return found[-1]


def _listed(scenes: Sequence[SceneText]) -> list[list[str]]:
    return [[scene.number, scene.heading] for scene in scenes]


def _with_numbers(script: Script, numbers: Mapping[int, str]) -> Script:
    """By the lines of their headings."""
    numbered = [line for line in numbers if (heading := script.element_at(line)) and heading.number]
    bare = spliced(script, scene_edits.remove_numbers(script, set(numbered))) if numbered else script
    return spliced(bare, scene_edits.add_numbers(bare, numbers))


def _pinned(script: Script, earlier: Script) -> Script:
    """Writes in the numbers of scenes that had only a fitted one, such as 11A, if those would now be different."""
    new = scene_texts(script)
    written = sum(bool(scene.number) for scene in new)
    if written in (0, len(new)):
        return script
    old = scene_texts(earlier)
    partner, shown, now = partners(old, new), fitted([scene.number for scene in old]), scene_numbers(script)
    if any(old[a].number != new[b].number for b, a in partner.items()):  # the writer is numbering by hand
        return script
    # Where few scenes have numbers, the plain ones of the others are only a count.
    pins = {
        new[b].line: shown[a]
        for b, a in partner.items()
        if not new[b].number and (2 * written >= len(partner) or not shown[a].isdigit())
    }
    return _with_numbers(script, pins) if any(now[line] != number for line, number in pins.items()) else script
