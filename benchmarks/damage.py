"""Damages a small library at random, starts on it as the window does, and checks what the writer would find.

Most trials flip one bit near a byte that isn't zero, since the rest of a small library is empty space. The others
overwrite a sector, or cut the file short.
"""

import random
import shutil
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from benchmarks.harness import Row
from playwright_ai.library import Anchor, Draft, Library, Reason, links
from playwright_ai.library.search import find_cuts
from playwright_ai.library.starting import LAST_SCRIPT, starting_script
from playwright_ai.library.store import despite_damage

T = TypeVar("T")

TRIALS = 1000
_SECTOR = 512
_SCENE = "INT. FERRY - DAY\n\nFog rolls over the rail, and nobody looks up.\n\n"


class Trial(NamedTuple):
    seed: int
    rebuilt: bool
    whole: bool  # every script has its latest text, name and link, in the list or the bin as it was, and takes a save
    has_history: bool  # and every version and cut passage


def _work(library: Library, elsewhere: Path) -> None:
    """Part of it after the day's backup, which so has old texts, a link that was removed and an erased script."""
    for title in ("Ferry", "Pier", "Unlinked", "Binned", "Erased"):
        stored = library.create(Draft(f"{title}\n\n{_SCENE}", (Anchor(0, 4, "mark"),)), title, {"layout": "stage"})
        library.keep_version(stored.entry.id, Reason.NAMED, "morning")
    for script_id in (2, 3):
        links.link(library, script_id, elsewhere / f"{script_id}.fountain")
    library.back_up()
    links.unlink(library, 3)
    for entry in library.entries():
        library.save(entry.id, library.load(entry.id).revision, Draft(f"{entry.title}, in the evening.\n"))
    library.keep_version(1, Reason.NAMED, "evening")
    library.move_to_bin(4)
    library.move_to_bin(5)
    library.erase(5)
    library.create(Draft(_SCENE * 80), "New today")
    library.set_preferences({LAST_SCRIPT: 1})


def _damaged(data: bytes, chance: random.Random) -> bytes:
    at = chance.choice([place for place, byte in enumerate(data) if byte])
    at, kind = min(at + chance.randrange(2), len(data) - 1), chance.random()
    if kind < 0.9:
        return data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
    at -= at % _SECTOR
    return data[:at] + chance.randbytes(_SECTOR) + data[at + _SECTOR :] if kind < 0.98 else data[:at]


def visit(library: Library, told: list[str]) -> tuple[object, object]:
    """The scripts and their histories, as a writer finds them who opens each and writes in it."""

    def call(operation: Callable[[], T]) -> T:
        return despite_damage(operation, told.append)

    def scripts() -> object:
        found = [library.load(entry.id) for binned in (False, True) for entry in library.entries(binned=binned)]
        return sorted((s.entry.id, s.entry.title, s.entry.binned, s.entry.linked, s.draft.text) for s in found)

    def history() -> object:
        versions = [library.version(1, each.id).text for each in library.versions(1)]
        return versions, [each.text for each in find_cuts(library, 1)]

    opened = call(lambda: starting_script(library))
    found = call(scripts), call(history)
    saved = call(lambda: library.save(opened.entry.id, opened.revision, Draft("Night.")))
    return (found[0], saved.entry.id == opened.entry.id), found[1]


def trials(seeds: Iterable[int], damage: Callable[[bytes, random.Random], bytes] = _damaged) -> Iterator[Trial]:
    with tempfile.TemporaryDirectory() as name:
        folder, spare = Path(name, "library"), Path(name, "spare")
        _work(Library(folder), Path(name))
        shutil.copytree(folder, spare)
        scripts, history = visit(Library(folder), [])
        for seed in seeds:
            shutil.rmtree(folder)
            shutil.copytree(spare, folder)
            library, told = Library(folder), list[str]()
            library.database.path.write_bytes(damage(library.database.path.read_bytes(), random.Random(seed)))
            try:
                found = visit(library, told)
            except Exception as error:
                error.add_note(f"in the trial with seed {seed}")
                raise
            yield Trial(seed, bool(told), found[0] == scripts, found[1] == history)


def measure(shared: Path) -> list[Row]:
    counts = Counter(field for trial in trials(range(TRIALS)) for field in Trial._fields if getattr(trial, field))
    note = f"{counts['rebuilt']} were rebuilt; in the rest, nothing that was read showed the damage"
    return [
        Row("Damaged libraries of five scripts", TRIALS, unit="trials", note=note),
        Row("Opened with every script's latest text, name and link", counts["whole"], unit="trials"),
        Row("Opened with the first script's whole history", counts["has_history"], unit="trials"),
    ]
