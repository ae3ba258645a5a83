"""What a production wants counted: pages, scenes, cast, places and speeches."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from playwright_ai.pages.breaks import PageFiller
from playwright_ai.pages.layout import Kind
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.script import Script
from playwright_ai.script.headings import places_of
from playwright_ai.script.outline import speeches


@dataclass(slots=True)
class SceneEntry:
    number: str
    heading: str
    line: int
    page: int
    eighths: int = 0  # of a page
    cast: list[str] = field(default_factory=list)  # who speaks in it


@dataclass(frozen=True, slots=True)
class SpeechEntry:
    character: str
    line: int
    page: int
    scene: str  # its number; empty before the first scene
    text: str


@dataclass(frozen=True, slots=True)
class CastEntry:
    name: str
    line: int  # of the first speech
    page: int
    speeches: int
    words: int
    scenes: int


@dataclass(frozen=True, slots=True)
class PlaceEntry:
    name: str
    line: int  # of the first scene
    scenes: int
    eighths: int


@dataclass(frozen=True, slots=True)
class Report:
    title: str
    pages: int  # without the title page; a page plays for about a minute
    scenes: list[SceneEntry]
    cast: list[CastEntry]
    places: list[PlaceEntry]
    speeches: list[SpeechEntry]


def build_report(script: Script, options: Options) -> Report:
    pages, page_of_name, scenes = _measure(script, options)
    starts = [scene.line for scene in scenes]
    spoken: list[SpeechEntry] = []
    by_speaker: dict[str, list[SpeechEntry]] = defaultdict(list)
    scenes_of: dict[str, set[int]] = defaultdict(set)
    for speech in speeches(script):
        name, index = speech.speaker, bisect_right(starts, speech.line) - 1
        if not name:
            continue
        if index >= 0 and index not in scenes_of[name]:
            scenes_of[name].add(index)
            scenes[index].cast.append(name)
        number = scenes[index].number if index >= 0 else ""
        spoken.append(SpeechEntry(name, speech.line, page_of_name.get(speech.line, pages), number, speech.spoken))
        by_speaker[name].append(spoken[-1])
    cast = [
        CastEntry(name, said[0].line, said[0].page, len(said), _words(said), len(scenes_of[name]))
        for name, said in sorted(by_speaker.items(), key=lambda item: -len(item[1]))
    ]
    return Report(" ".join(script.title.get("title", "").split()), pages, scenes, cast, _places(scenes), spoken)


def _words(said: list[SpeechEntry]) -> int:
    return sum(any(map(str.isalnum, word)) for each in said for word in each.text.split())


def _measure(script: Script, options: Options) -> tuple[int, dict[int, int], list[SceneEntry]]:
    """The page count, the page of each name's line, and the scenes. A scene is as long as the rows that it fills."""
    filler, numbers = PageFiller(script, options), scene_numbers(script)
    openers = (Kind.SCENE_HEADING, Kind.SECTION) if filler.layout.stage else (Kind.SCENE_HEADING,)
    count = 0
    page_of_name: dict[int, int] = {}
    scenes: list[SceneEntry] = []
    rows: list[int] = []
    bare_act = False
    for count, page in enumerate(filler.pages(), 1):
        filled = 0
        for row, block, paragraph, spans in page.pieces:
            if not paragraph.element:
                continue
            line = script.block_lines[block] + paragraph.element.line
            if paragraph.kind is Kind.CHARACTER:
                page_of_name.setdefault(line, count)
            if paragraph.kind in openers and not spans[0][0]:
                if bare_act:  # an act that is divided into scenes isn't one itself
                    del scenes[-1], rows[-1]
                scenes.append(SceneEntry(numbers.get(line, ""), paragraph.text, line, count))
                rows.append(0)
            bare_act = paragraph.kind is Kind.SECTION and filler.layout.stage and bool(scenes)
            if rows:
                rows[-1] += max(row + len(spans) - filled, 0)
            filled = max(filled, row + len(spans))
    for scene, length in zip(scenes, rows, strict=True):
        scene.eighths = max(round(8 * length / filler.rows), 1)
    return count, page_of_name, scenes


def _places(scenes: list[SceneEntry]) -> list[PlaceEntry]:
    found: dict[str, list[SceneEntry]] = defaultdict(list)
    for scene, place in zip(scenes, places_of([scene.heading for scene in scenes]), strict=True):
        found[place].append(scene)
    places = [
        PlaceEntry(name, there[0].line, len(there), sum(scene.eighths for scene in there))
        for name, there in found.items()
    ]
    return sorted(places, key=lambda place: -place.eighths)
