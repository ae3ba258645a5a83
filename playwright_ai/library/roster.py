"""The list of scripts once more, in a file beside the library.

A backup doesn't know what the writer has since unlinked, binned or erased. This does, so it has the last word when
the library is rebuilt, and on which files a library may write.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import copies, rows
from playwright_ai.library.schema import scripts
from playwright_ai.script.files import write_atomically

_NAME = "scripts.json"


class Listing(NamedTuple):
    """The columns of `scripts` that a save leaves alone."""

    id: int
    title: str
    renamed: bool
    binned: float | None
    file: str | None
    linked: bool


class Roster(NamedTuple):
    folder: str  # where the library was when this was written
    last_id: int  # that has been handed out
    scripts: list[Listing]


def read_roster(folder: Path) -> Roster | None:
    with suppress(OSError, ValueError, TypeError):
        roster = Roster(**json.loads((folder / _NAME).read_bytes()))
        return roster._replace(scripts=[Listing(*each) for each in roster.scripts])
    return None


def write_roster(connection: Connection, folder: Path, former: Roster | None) -> None:
    """Inside the transaction, whose lock keeps an older list from overwriting a newer."""
    query = select(*scripts.c[Listing._fields]).order_by(scripts.c.id)
    listed = [Listing(*row)._replace(file=row.file and os.fsdecode(row.file)) for row in connection.execute(query)]
    last_id = max([former.last_id if former else 0, *(each.id for each in listed)])
    roster = Roster(str(folder.resolve()), last_id, listed)
    if roster != former:
        try:
            write_atomically(folder / _NAME, json.dumps(roster._asdict()).encode())
        except PlaywrightError:
            (folder / _NAME).unlink(missing_ok=True)  # none is better than an outdated one


def drop_foreign_links(connection: Connection, folder: Path, roster: Roster | None) -> list[str]:
    """A backup, or a second copy of the folder, must leave the writer's files alone. Returns what to tell them."""
    linked = [rows.to_entry(row) for row in connection.execute(select(scripts).where(scripts.c.linked))]
    if not linked:
        return []
    if roster is None:  # as before there were rosters; unlike a library in use, a backup has no plain copies beside it
        copied = {script_id for script_id, _, _ in copies.list_copies(folder)}
        foreign = [entry for entry in linked if entry.id not in copied]
    elif os.path.exists(original := Path(roster.folder, _NAME)) and not original.samefile(folder / _NAME):  # noqa: PTH110
        foreign = linked
    else:
        known = {(each.id, each.file) for each in roster.scripts if each.linked}
        foreign = [entry for entry in linked if (entry.id, str(entry.file)) not in known]
    for entry in foreign:
        connection.execute(update(scripts).where(scripts.c.id == entry.id).values(linked=False))
    return [
        f"this library is a backup or a copy, so “{each.title}” isn't linked to {each.file} here" for each in foreign
    ]
