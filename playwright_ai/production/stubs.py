"""The OMITTED that stands in for a locked scene which was simply deleted."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence

from playwright_ai.pages.locks import PAGE
from playwright_ai.production import omitted
from playwright_ai.production.partners import SceneText, scene_texts
from playwright_ai.production.state import with_kind
from playwright_ai.script import Edit, Script
from playwright_ai.script.carrying import spliced


def with_stubs(
    script: Script, cut_after: Mapping[int, list[SceneText]], former: Mapping[int, SceneText], earlier: Script | None
) -> Script:
    """By the index of a present scene, `cut_after` has the cut ones that followed it, and `former` what it was.

    The index -1 stands for the text before the first scene.
    """
    present, edits = scene_texts(script), []
    opening = script.text[: present[0].start if present else None].rstrip()
    for index, cut in sorted(cut_after.items()):
        if not cut:
            continue
        # Where only a heading went, the scene before has gained the rest, which needn't be kept as well.
        gained = (
            _paragraphs(present[index].body) - _paragraphs(former[index].body) if index >= 0 else _paragraphs(opening)
        )
        text = "\n\n".join(_stub(scene, earlier, gained) for scene in cut)
        end = present[index].end if index >= 0 else len(opening)
        edits.append(Edit(end, end, f"\n\n{text}" if end else f"{text}\n\n"))
    script = spliced(script, [*omitted.escaping_unclosed(script.text, edits[-1].start), *edits])
    return _on_their_pages(script, [each for cut in cut_after.values() for each in cut], earlier) if earlier else script


def returns(scenes: Sequence[SceneText]) -> list[Edit]:
    """Removes the OMITTED of a scene that is in the script again, as when it was cut in order to be pasted."""
    live = {scene[:2]: scene for scene in scenes if not scene.omitted}
    edits = []
    for scene in scenes:
        if scene.omitted and scene[:2] in live and _paragraphs(scene.body) <= _paragraphs(live[scene[:2]].body):
            edits.append(Edit(max(scene.start - 2, 0), scene.omitted.end))
    return edits


def _stub(scene: SceneText, earlier: Script | None, gained: Counter[str]) -> str:
    if not earlier:
        return omitted.stub(scene.number)
    if scene.omitted:
        return earlier.text[scene.start : scene.omitted.end]
    text = re.sub(f" *#{re.escape(scene.number)}#", "", earlier.text[scene.start : scene.end], count=1)
    return omitted.omitted_text(
        scene.number, "\n\n".join(each for each in text.split("\n\n") if each.strip() not in gained)
    )


def _paragraphs(text: str) -> Counter[str]:
    return Counter(filter(None, map(str.strip, text.split("\n\n"))))


def _on_their_pages(script: Script, cut: Sequence[SceneText], earlier: Script) -> Script:
    """The locks that lay before a cut scene go before its OMITTED too. Cutting it had left them on the next scene."""
    old_locks, locks = earlier.anchors.of(PAGE).starts, list(script.anchors.of(PAGE))
    last_locks = {scene.number: bisect_right(old_locks, scene.start) - 1 for scene in cut if scene.line}
    following = len(script.text)
    for scene in reversed(scene_texts(script)) if len(old_locks) == len(locks) else ():
        if scene.number not in last_locks:
            following = scene.start
        index = last_locks.get(scene.number, -1)
        while index >= 0 and scene.start < locks[index].start <= following:
            locks[index], index = locks[index].at(scene.start, scene.start), index - 1
    return with_kind(script, PAGE, locks)
