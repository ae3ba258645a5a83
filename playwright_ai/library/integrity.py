"""Checks for the damage that SQLite doesn't notice: one wrong bit can rename a column, or hide a script."""

import json
import sqlite3
import zlib
from contextlib import closing
from functools import cache
from typing import Any

from sqlalchemy import Connection

from playwright_ai.library import schema
from playwright_ai.library.errors import Damaged
from playwright_ai.library.records import revision_of

FIRST_SEALED = 2  # format

_TABLES = "SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name"
# The second `scripts` is looked up by id, as later queries will: a scan alone doesn't use the table's tree.
_LIST = """SELECT found.*, drafts.revision FROM scripts CROSS JOIN scripts AS found USING (id)
    LEFT JOIN drafts ON script_id = found.id ORDER BY scripts.id"""


def format_of_tables(connection: Connection, claimed: int) -> int | None:
    """The format that has exactly this file's tables. Where several have, the one nearest to what the file claims."""
    tables = connection.exec_driver_sql(_TABLES).scalars().all()
    numbers = sorted(range(len(schema.MIGRATIONS) + 1), key=lambda number: abs(number - claimed))
    return next((number for number in numbers if _tables_after(schema.MIGRATIONS[:number]) == tables), None)


def is_newer(claimed: int, actual: int | None) -> bool:
    """A number that is one bit away from the tables' own is damage, unless it is simply the next."""
    flipped = actual is not None and (claimed ^ actual).bit_count() == 1 and claimed != actual + 1
    return claimed > len(schema.MIGRATIONS) and not flipped


def seal(connection: Connection) -> None:
    """Stores a digest of the list of scripts. Each text has a digest of its own, and each version a checksum."""
    connection.exec_driver_sql("INSERT OR REPLACE INTO seal (rowid, digest) VALUES (1, ?)", (_digest(connection),))


def is_sealed(connection: Connection) -> bool:
    return connection.exec_driver_sql("SELECT digest FROM seal").scalars().all() == [_digest(connection)]


def to_json(value: Any) -> str:
    """With a checksum, since "a5" is as good JSON as "a4". It is in spaces and tabs, to keep the whole JSON."""
    text = json.dumps(value)
    return text + _checksum(text)


def from_json(stored: str) -> Any:
    """A value from the first format, or one that a migration has rewritten, has no checksum."""
    text = stored.rstrip() if isinstance(stored, str) else ""
    if stored not in (text, text + _checksum(text)):
        raise Damaged("a stored setting or mark is damaged")
    return json.loads(text)


def _checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):032b}".replace("0", " ").replace("1", "\t")


def _digest(connection: Connection) -> str:
    # `ascii`, since what `repr` escapes differs between releases of Python.
    return revision_of(ascii([tuple(row) for row in connection.exec_driver_sql(_LIST)]))


@cache
def _tables_after(steps: tuple[tuple[str, ...], ...]) -> list[str]:
    with closing(sqlite3.connect(":memory:")) as connection:
        for step in steps:
            for statement in step:
                connection.execute(statement)
        return [sql for (sql,) in connection.execute(_TABLES)]
