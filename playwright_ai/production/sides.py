"""Choosing what to print: pages, scenes, one character's scenes, and the speeches to highlight."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.breaks import Piece
from playwright_ai.pages.locks import names_of
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.production.revised_pages import RevisedPage
from playwright_ai.production.state import production_of
from playwright_ai.script import Script
from playwright_ai.script.cast import scene_casts, speeches_by_name
from playwright_ai.script.outline import speaker_name


def is_excerpt(options: Options) -> bool:
    return bool(options.pages or options.scenes or options.character)


def chosen_pages(script: Script, pages: Iterable[RevisedPage], options: Options) -> list[RevisedPage]:
    """What is left of the pages. Each row stays where it was, and the rows of other scenes are left blank."""
    chosen = list(pages)
    if options.pages:
        wanted = _listed(options.pages, [each.page.label for each in chosen], "page")
        chosen = [each for index, each in enumerate(chosen) if index in wanted]
    if options.revised:
        production = production_of(script)
        chosen = [each for each in chosen if production.active in each.rows]
        if not chosen:
            revision = production.revision(production.active)
            cause = f"{revision.name} has changed none" if revision else "no revision has been started"
            raise PlaywrightError(f"there are no revised pages: {cause}")
    if options.scenes or options.character:
        chosen = list(_only_scenes(script, chosen, options))
    if not chosen and is_excerpt(options):
        raise PlaywrightError("no page has all that was asked for")
    return chosen


def spoken_lines(script: Script, character: str) -> set[int]:
    """The lines of a character's speeches, with their names."""
    name = speaker_name(character)
    lines = {
        line
        for speaker, speech in speeches_by_name(script)
        if speaker == name
        for line in range(speech.line, speech.end_line + 1)
    }
    if not lines:
        raise PlaywrightError(f"nobody called {character} speaks in this script")
    return lines


def lines_of(script: Script, pieces: Sequence[Piece]) -> list[int]:
    """Where each piece's element begins. A repeated name and a (MORE) go with their speech."""
    lines = [
        piece.paragraph.element and script.block_lines[piece.block] + piece.paragraph.element.line for piece in pieces
    ]
    for index, piece in enumerate(pieces):
        if not piece.paragraph.element:
            is_more = index and pieces[index - 1].block == piece.block
            lines[index] = lines[index - 1] if is_more else next(filter(None, lines[index:]), 0)
    return [line or 0 for line in lines]


def _only_scenes(script: Script, pages: Iterable[RevisedPage], options: Options) -> Iterator[RevisedPage]:
    numbers = scene_numbers(script)
    starts, wanted = list(numbers), set(range(len(numbers)))
    if options.scenes:
        wanted = _listed(options.scenes, list(numbers.values()), "scene")
    if options.character:
        name, casts = speaker_name(options.character), scene_casts(script, speeches_by_name(script), [1, *starts])
        if not (appearances := {index for index, cast in enumerate(casts, -1) if name in cast}):
            raise PlaywrightError(f"nobody called {options.character} is in this script")
        wanted = wanted & appearances if options.scenes else appearances  # -1 is all before the first heading
    for page, rows in pages:
        placed = zip(page.pieces, lines_of(script, page.pieces), strict=True)
        if pieces := [piece for piece, line in placed if bisect_right(starts, line) - 1 in wanted]:
            filled = {row for piece in pieces for row in range(piece.row, piece.row + len(piece.spans))}
            yield RevisedPage(page._replace(pieces=pieces), {each: rows[each] & filled for each in rows})


def _listed(wanted: str, names: Sequence[str], what: str) -> set[int]:
    """The places in `names` of a list such as "4,7-9". A range takes in the lettered ones that lie inside it."""
    places: dict[str, list[int]] = {}
    for index, name in enumerate(names):
        for alias in names_of(name) if what == "page" else [name.upper()]:
            places.setdefault(alias, []).append(index)
    found: set[int] = set()
    for item in filter(None, re.split(r"[,\s]+", re.sub(r"\s*[-–]\s*", "-", wanted))):
        splits = [(item, item), *((item[:at], item[at + 1 :]) for at, each in enumerate(item) if each == "-")]
        ends = next(((a.upper(), b.upper()) for a, b in splits if a.upper() in places and b.upper() in places), None)
        if not ends:
            known = f": they run from {names[0]} to {names[-1]}" if names else ""
            raise PlaywrightError(f"there is no {what} {item}{known}")
        first, last = places[ends[0]], places[ends[1]]
        if first[0] > last[-1]:
            raise PlaywrightError(f"the {what}s {item} are the wrong way round")
        found.update(first if first is last else range(first[0], last[-1] + 1))
    return found
