"""`playwright-ai emotions FILE`"""

import argparse
import json
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from playwright_ai.cli.convert import warn
from playwright_ai.cli.options import add_device_option, open_assistant
from playwright_ai.cli.reading import add_encoding_option
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import NOT_ENGLISH, Reading
from playwright_ai.english.language import looks_english
from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.tables import to_csv
from playwright_ai.pages.tables import Cell, Table, as_text
from playwright_ai.script import Script
from playwright_ai.script.files import write_atomically
from playwright_ai.script.outline import speaker_name

_HEADINGS = ("Line", "Character", "Emotion", "Chance", "Text")
_CSV_HEADINGS = ("character", "line", "kind", "emotion", *Emotion, "text")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a Fountain or Final Draft script")
    add_encoding_option(parser)
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print every reading as JSON")
    form.add_argument("--csv", action="store_true", help="print every reading as CSV")
    form.add_argument("--plot", metavar="OUT.png", type=Path, help="draw the leads' arcs and the cast by scene")
    parser.add_argument("--character", metavar="NAME", help="only this character")
    add_device_option(parser)


def run(arguments: argparse.Namespace) -> None:
    if arguments.plot and arguments.plot.suffix.lower() != ".png":
        raise PlaywrightError(f"can't write {arguments.plot}: a plot's name must end in .png")
    script = Script.read(arguments.file, arguments.encoding)
    with open_assistant(arguments) as assistant:
        readings = assistant.emotions(script)
    if arguments.character:
        readings = [reading for reading in readings if reading.character == speaker_name(arguments.character)]
        if not readings:
            raise PlaywrightError(f"nobody called {arguments.character!r} speaks in {arguments.file}")
    if not readings:
        warn(arguments.file, ("nobody speaks, so there are no emotions to read",))
    elif not looks_english(script, readings[len(readings) // 2].line):
        warn(arguments.file, (NOT_ENGLISH,))
    if arguments.json:
        print(json.dumps([asdict(reading) | {"sure": reading.sure} for reading in readings], ensure_ascii=False))
    elif arguments.csv:
        print(to_csv(_table(readings, _CSV_HEADINGS, _in_full)), end="")
    elif arguments.plot:
        _plot(script, readings, arguments.plot)
    elif readings:
        print(*as_text(_table(readings, _HEADINGS, _brief)), sep="\n")


def _table(readings: list[Reading], headings: tuple[str, ...], cells: Callable[[Reading], tuple[Cell, ...]]) -> Table:
    return Table("Emotions", headings, [cells(each) for each in readings], [each.line for each in readings])


def _brief(reading: Reading) -> tuple[Cell, ...]:
    emotion = reading.emotion + ("" if reading.sure else "?")
    return reading.line, reading.character, emotion, f"{reading.confidence:.0%}", reading.excerpt(60)


def _in_full(reading: Reading) -> tuple[Cell, ...]:
    scores = (f"{score:.3f}" for score in reading.scores.values())
    return reading.character, reading.line, reading.kind, reading.emotion, *scores, reading.text


def _plot(script: Script, readings: list[Reading], path: Path) -> None:
    from playwright_ai.emotions.arcs import Timeline, by_character
    from playwright_ai.gui.emotions.figure import draw_figure
    from playwright_ai.pages.options import Options
    from playwright_ai.pages.pagination import Pagination

    timeline = Timeline.choose(Pagination(script, Options()))
    write_atomically(path, draw_figure(by_character(readings, {}), timeline))
