"""Reading a backup without changing it."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright_ai.errors import PlaywrightError
from playwright_ai.library.store import Library


def all_backups(folder: Path) -> list[tuple[Path, float]]:
    """Of every kind, with the time at which each was made, newest first."""
    found = []
    for path in folder.glob("backups/*.sqlite3"):
        with suppress(OSError):  # another window has just rotated it out
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda each: -each[1])


@contextmanager
def opened_backup(path: Path) -> Iterator[Library]:
    """A spare copy is what is opened, since reading may migrate or repair it."""
    with tempfile.TemporaryDirectory(prefix="playwright-ai-", ignore_cleanup_errors=True) as folder:
        library = Library(Path(folder))
        try:
            shutil.copyfile(path, library.database.path)
        except OSError as error:
            raise PlaywrightError(f"can't read {path}: {error.strerror or error}") from error
        yield library
