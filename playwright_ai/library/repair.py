"""A new library from a damaged one, its backups and the plain copies of its scripts."""

import os
import shutil
import tempfile
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, insert, select, update
from sqlalchemy.exc import IntegrityError

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import copies, history, rows
from playwright_ai.library.database import Database
from playwright_ai.library.errors import Damaged
from playwright_ai.library.records import Draft, Reason
from playwright_ai.library.roster import Roster, read_roster
from playwright_ai.library.salvage import readable_rows
from playwright_ai.library.schema import drafts, scripts
from playwright_ai.paths import rename

_UNDER_WAY = "rebuilding"  # a file that is there for as long as that takes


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
        marker = path.with_name(_UNDER_WAY)
        marker.touch()
        try:
            _wait_for_writers(path)
            return _rebuild(path)
        finally:
            marker.unlink()


def give_way(path: Path) -> None:
    """Called under the write lock. What is saved to a library that is being rebuilt would not be in the new one."""
    if path.with_name(_UNDER_WAY).exists():
        raise Damaged(f"the library {path} is being rebuilt")


def _wait_for_writers(path: Path) -> None:
    if path.exists():
        database = Database(path)
        with suppress(PlaywrightError), database.explaining(), closing(database.connect()) as connection:
            connection.execute("BEGIN IMMEDIATE")


def _rebuild(path: Path) -> str:
    folder, roster = path.parent, read_roster(path.parent)
    aside = folder / "damaged" / f"library-{datetime.now():%Y-%m-%d-%H%M%S-%f}.sqlite3"
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        rebuilt = Database(Path(scratch, path.name))
        with rebuilt.transaction(write=True) as target:
            # Rows that are already there win, so the sources go from new to old.
            if roster:
                _take_roster(roster, target)
            copied = {script_id for script_id, _, _ in copies.list_copies(folder)}
            # A script that has neither a listing nor a plain copy was erased.
            wanted = copied | {each.id for each in roster.scripts} if roster else None
            _salvage(path, Path(scratch), target, wanted)
            for backup in copies.list_backups(folder):
                if _salvage(backup, Path(scratch), target, wanted):
                    break
            _take_copies(folder, target)
            _fill_gaps(target)
            doubts = _withdraw_doubtful(target, roster, copied)
        existed = path.exists()
        if existed:
            aside.parent.mkdir(exist_ok=True)
            shutil.copy2(path, aside)  # not moved: another running copy must never find the library missing
        with suppress(FileNotFoundError):  # it would be played back into the new file
            Path(f"{path}-journal").unlink()
        rename(rebuilt.path, path)
    outcome = "it has been rebuilt from the last backup and the latest copy of each script"
    if not existed:
        return f"the library was missing; {outcome}{doubts}"
    return f"the library was damaged; {outcome}, and the damaged file is kept as {aside}{doubts}"


def _take_roster(roster: Roster, target: Connection) -> None:
    target.exec_driver_sql("INSERT INTO sqlite_sequence VALUES ('scripts', ?)", (roster.last_id,))
    for each in roster.scripts:
        row = {**each._asdict(), "file": each.file and os.fsencode(each.file), "modified": 0}
        target.execute(insert(scripts).prefix_with("OR IGNORE"), row)


def _salvage(path: Path, scratch: Path, target: Connection, wanted: set[int] | None) -> bool:
    """Whether the file had anything to give. A copy is read, since opening an older format would migrate it."""
    gave = False
    if path.exists():
        for table, row in readable_rows(Path(shutil.copyfile(path, scratch / f"source-{path.name}"))):
            gave = True
            if table is scripts:
                if wanted is not None and row.id not in wanted:
                    continue
                unlisted = {"modified": row.modified, "file_revision": row.file_revision}
                target.execute(update(scripts).filter_by(id=row.id, file=row.file, modified=0).values(unlisted))
            with suppress(IntegrityError):  # an orphan; a full disk must still stop the rebuild
                target.execute(insert(table).prefix_with("OR IGNORE"), row._asdict())
    return gave


def _take_copies(folder: Path, target: Connection) -> None:
    found = [(*each, each[2].read_bytes().decode(errors="replace")) for each in copies.list_copies(folder)]
    texts = {text for *_, text in found}
    for script_id, title, path, text in found:
        written = path.stat().st_mtime
        target.execute(insert(scripts).prefix_with("OR IGNORE"), {"id": script_id, "title": title, "modified": written})
        target.execute(update(scripts).filter_by(id=script_id, modified=0).values(modified=written))
        row = target.execute(select(drafts).where(drafts.c.script_id == script_id)).first()
        if row is None:
            rows.write_draft(target, script_id, Draft(text))
        # A draft that has another script's text has had its id damaged, however new it is.
        elif row.text != text and (written >= row.saved or row.text in texts):
            older = rows.to_draft(row.text, row.anchors)
            history.keep(target, script_id, older, Reason.REPLACED)
            rows.write_draft(target, script_id, older.rewritten(text))


def _withdraw_doubtful(target: Connection, roster: Roster | None, copied: set[int]) -> str:
    """Without a roster, a link may be one that was removed, and a script without a plain copy one that was erased."""
    if roster:
        return ""
    told = ""
    if target.execute(update(scripts).where(scripts.c.linked).values(linked=False)).rowcount:
        told += "; link scripts to their files again"
    stray = update(scripts).where(scripts.c.id.not_in(copied), scripts.c.binned.is_(None))
    if copied and target.execute(stray.values(binned=time.time())).rowcount:
        told += "; scripts that may have been erased are in the bin"
    return told


def _fill_gaps(target: Connection) -> None:
    """A script whose text is in none of the sources goes back to its last version."""
    for script_id in target.scalars(select(scripts.c.id).except_(select(drafts.c.script_id))).all():
        earlier = history.list_versions(target, script_id)
        draft = history.read_version(target, script_id, earlier[0].id) if earlier else Draft("")
        rows.write_draft(target, script_id, draft)
