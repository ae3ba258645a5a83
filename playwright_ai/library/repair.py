"""A new library from a damaged one, its backups and the plain copies of its scripts."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, Integer, Row, Table, column, insert, select
from sqlalchemy.exc import IntegrityError, StatementError

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import copies, history, rows, schema
from playwright_ai.library.anchors import carried
from playwright_ai.library.database import Database
from playwright_ai.library.records import Draft, Reason
from playwright_ai.library.schema import drafts, scripts, versions

# Damaged rows can hold anything, and so can fail in any of these ways.
_UNREADABLE = (StatementError, sqlite3.Error, PlaywrightError, ValueError, TypeError)


def is_lost(path: Path) -> bool:
    """SQLite would take a deleted or emptied file for a new library."""
    if path.exists() and path.stat().st_size:
        return False
    return any(copies.list_copies(path.parent)) or bool(copies.list_backups(path.parent))


def identity(path: Path) -> int | None:
    """Changes when the library is rebuilt."""
    return path.stat().st_ino if path.exists() else None


def rebuild(path: Path, found_damaged: int | None) -> str:
    """Replaces the library that had that identity, sets the damaged file aside, and returns a sentence that says so.

    Two windows meet damage at the same moment, and SQLite's locks don't survive the swapping of a file. Without a lock
    of its own, the slower one would replace the new library, with whatever has been saved to it since.
    """
    from filelock import FileLock  # slow to import, and seldom needed

    with FileLock(path.with_name("rebuild.lock")):
        if identity(path) != found_damaged:
            return "the library was damaged, and has just been rebuilt by another window"
        return _rebuild(path)


def _rebuild(path: Path) -> str:
    folder = path.parent
    aside = folder / "damaged" / f"library-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        rebuilt = Database(Path(scratch, path.name))
        with rebuilt.transaction(write=True) as target:
            # Rows that are already there win, so the sources go from new to old.
            _salvage(path, Path(scratch), target)
            for backup in copies.list_backups(folder):
                if _salvage(backup, Path(scratch), target):
                    break
            _take_copies(folder, target)
            _fill_gaps(target)
        existed = path.exists()
        if existed:
            aside.parent.mkdir(exist_ok=True)
            shutil.copy2(path, aside)  # not moved: another running copy must never find the library missing
        with suppress(FileNotFoundError):  # it would be played back into the new file
            Path(f"{path}-journal").unlink()
        rebuilt.path.replace(path)
    outcome = "it has been rebuilt from the last backup and the latest copy of each script"
    if not existed:
        return f"the library was missing; {outcome}"
    return f"the library was damaged; {outcome}, and the damaged file is kept as {aside}"


def _salvage(path: Path, scratch: Path, target: Connection) -> bool:
    """Whether the file had anything to give. A copy is read, since opening an older format would migrate it."""
    gave = False
    if path.exists():
        for table, row in _contents(Path(shutil.copyfile(path, scratch / f"source-{path.name}"))):
            gave = True
            with suppress(IntegrityError):  # an orphan; a full disk must still stop the rebuild
                target.execute(insert(table).prefix_with("OR IGNORE"), row._asdict())
    return gave


def _contents(path: Path) -> Iterator[tuple[Table, Row]]:
    with suppress(PlaywrightError), Database(path).transaction() as source:
        for table in schema.metadata.tables.values():
            yield from ((table, row) for row in _readable_rows(source, table))


def _readable_rows(source: Connection, table: Table) -> Iterator[Row]:
    """Row by row, so that one bad page costs only its own rows."""
    rowid = column("rowid", Integer)
    found: set[int] = set()
    for order in (rowid.asc(), rowid.desc()):  # a scan ends at the first bad page
        with suppress(*_UNREADABLE):
            found.update(source.scalars(select(rowid).select_from(table).order_by(order)))
    for each in sorted(found):
        with suppress(*_UNREADABLE):
            row = source.execute(select(table).where(rowid == each)).one()
            if table is versions:
                history.unpack(row.content)
                Reason(row.reason)
            if table is drafts:
                rows.to_draft(row.text, row.anchors)
            if table is not drafts or rows.is_whole(row):
                yield row


def _take_copies(folder: Path, target: Connection) -> None:
    for script_id, title, path in copies.list_copies(folder):
        draft, written = Draft(path.read_bytes().decode(errors="replace")), path.stat().st_mtime
        known = {"id": script_id, "title": title, "modified": written}
        target.execute(insert(scripts).prefix_with("OR IGNORE"), known)
        row = target.execute(select(drafts).where(drafts.c.script_id == script_id)).first()
        if row is None:
            rows.write_draft(target, script_id, draft)
        elif row.text != draft.text and written >= row.saved:
            older = rows.to_draft(row.text, row.anchors)
            history.keep(target, script_id, older, Reason.REPLACED)
            rows.write_draft(target, script_id, carried(older, draft.text))


def _fill_gaps(target: Connection) -> None:
    """A script whose text is in none of the sources goes back to its last version."""
    for script_id in target.scalars(select(scripts.c.id).except_(select(drafts.c.script_id))).all():
        earlier = history.list_versions(target, script_id)
        draft = history.read_version(target, script_id, earlier[0].id) if earlier else Draft("")
        rows.write_draft(target, script_id, draft)
