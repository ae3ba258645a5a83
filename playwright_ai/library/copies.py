"""What is kept beside the library: each script's text as a plain file, and daily backups."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from playwright_ai.errors import PlaywrightError
from playwright_ai.library.database import Database
from playwright_ai.library.records import Entry, Stored
from playwright_ai.paths import rename
from playwright_ai.script.files import file_stem, read_text, write_atomically

BACKUPS_KEPT = 7
_RENEWAL = 3600  # seconds
_COPY_DELAY = 1  # seconds; a copy that is no newer than this after its save is our own, and isn't read
_COPY_NAME = re.compile(r"([0-9]{1,18}) (.*)\.fountain")
_ABANDONED = 3600  # seconds after which a half-written file can't belong to a running copy


def write_copy(folder: Path, entry: Entry, text: str) -> None:
    """The library already holds the text, so a failure here is no failure to save."""
    path = folder / "copies" / f"{entry.id} {file_stem(entry.title)}.fountain"
    with suppress(OSError, PlaywrightError):
        path.parent.mkdir(exist_ok=True)
        # Renamed rather than written anew: where case is ignored, two titles can be one file.
        for former in list(path.parent.glob(f"{entry.id} *.fountain")):
            rename(former, path)
        write_atomically(path, text.encode(errors="replace"))


def edited_copy(folder: Path, stored: Stored) -> str | None:
    """The text of the script's plain copy, if somebody has changed it there."""
    with suppress(OSError, PlaywrightError):
        for path in folder.glob(f"copies/{stored.entry.id} *.fountain"):
            if path.stat().st_mtime > stored.saved + _COPY_DELAY and (text := read_text(path)) != stored.draft.text:
                return text
    return None


def remove_copy(folder: Path, script_id: int) -> None:
    for path in folder.glob(f"copies/{script_id} *.fountain"):
        path.unlink()


def list_copies(folder: Path) -> Iterator[tuple[int, str, Path]]:
    """Each copy's script id, title and path."""
    for path in sorted(folder.glob("copies/*.fountain")):
        if named := _COPY_NAME.fullmatch(path.name):
            yield int(named[1]), named[2], path


def list_backups(folder: Path) -> list[Path]:
    """The daily ones, newest first."""
    return sorted(folder.glob("backups/library-*.sqlite3"), reverse=True)


def back_up(database: Database) -> None:
    """One for each day of use, renewed as the day's work goes on. Old ones go only after the new has proved whole."""
    folder = database.path.parent
    today = folder / "backups" / f"library-{time.strftime('%Y-%m-%d')}.sqlite3"
    with database.explaining():
        if today.exists() and database.path.stat().st_mtime - today.stat().st_mtime < _RENEWAL:
            return
        database.copy_to(today)
        for backup in [each for each in list_backups(folder) if each != today][BACKUPS_KEPT - 1 :]:
            backup.unlink(missing_ok=True)
        for leftover in folder.glob("*/.*.part*"):  # from a process that was killed while writing
            if time.time() - leftover.stat().st_mtime > _ABANDONED:
                leftover.unlink(missing_ok=True)
