"""A report as tables."""

from collections.abc import Callable, Iterator

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.tables import Cell, Eighths, Table
from playwright_ai.reports.counts import Report, SceneEntry, Setup
from playwright_ai.script.cast import Role
from playwright_ai.script.outline import speaker_name

Rows = Iterator[tuple[int, tuple[Cell, ...]]]  # each with its line of the script

GRID_KEY = "X speaks, S is silent, V is only heard"
_GRID_MARKS = {Role.SPEAKS: "X", Role.SILENT: "S", Role.HEARD: "V"}
_REMARKS = {Role.SPEAKS: "", Role.SILENT: " (silent)", Role.HEARD: " (voice)"}


def summary(report: Report) -> str:
    scenes = sum(not scene.omitted for scene in report.scenes)
    counts = {"page": report.pages, "scene": scenes, "character": len(report.cast)}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def table_of(report: Report, name: str, character: str = "") -> Table:
    """`name` is one of `TABLES`. A character narrows those in `BY_CHARACTER` to their scenes or speeches."""
    who = speaker_name(character)
    if who and who not in (each.name for each in report.cast):
        raise PlaywrightError(f"nobody called {character} is in this script")
    headings, make_rows = TABLES[name]
    if name == "grid":
        headings += tuple(scene.number or scene.heading for scene in _scenes_of(report, who))
    rows = list(make_rows(report, who))
    title, key = name.capitalize(), GRID_KEY if name == "grid" else ""
    return Table(title, headings, [cells for _, cells in rows], [line for line, _ in rows], key)


def _scenes_of(report: Report, who: str) -> list[SceneEntry]:
    return [scene for scene in report.scenes if not who or who in scene.cast]


def _scenes(report: Report, who: str) -> Rows:
    for scene in _scenes_of(report, who):
        cast = ", ".join(name + _REMARKS[role] for name, role in scene.roles.items())
        yield scene.line, (scene.number, scene.heading, scene.page, Eighths(scene.eighths), cast)


def _cast(report: Report, _: str) -> Rows:
    return ((each.line, (each.name, each.speeches, each.words, each.scenes, each.page)) for each in report.cast)


def _places(report: Report, _: str) -> Rows:
    for place in report.places:
        yield place.line, (place.name, place.scenes, Eighths(place.eighths), ", ".join(map(_split, place.setups)))


def _split(setup: Setup) -> str:
    return f"{len(setup.scenes)} {f'{setup.setting} {setup.time}'.strip() or 'other'}"


def _setups(report: Report, _: str) -> Rows:
    for place in report.places:
        for each in place.setups:
            yield each.line, (place.name, each.setting, each.time, Eighths(each.eighths), ", ".join(each.scenes))


def _speeches(report: Report, who: str) -> Rows:
    said = (each for each in report.speeches if who in ("", each.character))
    return ((each.line, (each.character, each.scene, each.page, each.text)) for each in said)


def _grid(report: Report, who: str) -> Rows:
    scenes = _scenes_of(report, who)
    marks = {member.name: [""] * len(scenes) for member in report.cast}
    for column, scene in enumerate(scenes):
        for name, role in scene.roles.items():
            marks[name][column] = _GRID_MARKS[role]
    return ((each.line, (each.name, *marks[each.name])) for each in report.cast if any(marks[each.name]))


def _revisions(report: Report, _: str) -> Rows:
    for each in report.revisions:
        yield each.line, (each.revision, each.scene, ", ".join(each.pages), ", ".join(each.kinds), " ".join(each.rows))


TABLES: dict[str, tuple[tuple[str, ...], Callable[[Report, str], Rows]]] = {
    "scenes": (("Scene", "Heading", "Page", "Length", "Cast"), _scenes),
    "cast": (("Character", "Speeches", "Words", "Scenes", "First page"), _cast),
    "places": (("Place", "Scenes", "Length", "Setups"), _places),
    "speeches": (("Character", "Scene", "Page", "Speech"), _speeches),
    "setups": (("Place", "Int/Ext", "Day/Night", "Length", "Scene numbers"), _setups),
    "grid": (("Character",), _grid),
    "revisions": (("Revision", "Scene", "Pages", "Change", "Starred lines"), _revisions),
}
BY_CHARACTER = ("scenes", "speeches", "grid")
