"""A scene in one line, for its card."""

from collections.abc import Sequence
from functools import reduce

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, Script
from playwright_ai.script.outline import scenes
from playwright_ai.script.placement import escape
from playwright_ai.script.reading import HIDDEN, read_characters
from playwright_ai.script.scene_edits import Entry, outline, set_synopsis, synopsis_lines, synopsis_under
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.scene import all_scenes, surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.worker.messages import Backend, Suggestion


def suggest_synopses(backend: Backend, script: Script, line: int, wishes: Wishes) -> list[Suggestion]:
    scene = next((each for each in scenes(script) if each.line <= line <= each.end_line), None)
    if scene is None:
        raise PlaywrightError(f"line {line} isn't in a scene, so there is no heading to put a synopsis under")
    whole = surroundings(script, scene.end_line)
    if not whole.before:
        raise PlaywrightError(f"the scene at line {scene.line} is empty, so there is nothing to sum up")
    entries = outline(script, {})
    index = [entry.line for entry in entries].index(scene.line)
    suggestions = []
    for text in backend.ask(request_for(script, whole, Kind.SYNOPSIS, wishes)).texts:
        changed = reduce(Script.apply, synopsis_edits(script, entries, index, escape(text)), script)
        if text != entries[index].synopsis:
            suggestions.append(Suggestion(text, Edit.between(script.text, changed.text)))
    return suggestions


def synopsis_edits(script: Script, entries: Sequence[Entry], index: int, written: str) -> list[Edit]:
    """They replace the entry's synopsis, unless that holds a note, which must not be lost: then they add a line."""
    lines = synopsis_lines(script, entries, index)
    styles = (read_characters(script, script.offset_of(line), script.end_of(line))[0] for line in lines)
    if not any(style in HIDDEN for each in styles for style in each):
        return set_synopsis(script, entries, index, written)
    return synopsis_under(script, lines[-1], written)


def without_synopsis(script: Script) -> list[int]:
    """The heading's line of each scene that has action or dialogue, but no synopsis."""
    bare = {entry.line for entry in outline(script, {}) if not entry.synopsis}
    starts = iter(turns[0].line for _, turns in all_scenes(script))
    found, start = [], 0
    for scene in scenes(script):
        while start < scene.line:
            start = next(starts, script.line_count + 1)
        if scene.line in bare and start <= scene.end_line:
            found.append(scene.line)
    return found
