"""One SQLite file: transactions, migrations, and its failures as one-line errors."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import integrity, schema
from playwright_ai.library.errors import Damaged, Unavailable
from playwright_ai.paths import rename

_WRITE_VERSION = 18  # its place in the file's header
_CAUSES = {
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_LOCKED: "is locked by another program",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_FULL: "is on a full disk",
    sqlite3.SQLITE_IOERR: "can't be read or written: the disk is full or failing",
    sqlite3.SQLITE_CANTOPEN: "can't be opened: its folder is read-only or out of reach",
}


def engine_for(connect: Callable[[], sqlite3.Connection]) -> Engine:
    json_codec = {"json_serializer": integrity.to_json, "json_deserializer": integrity.from_json}
    return create_engine("sqlite://", creator=connect, poolclass=NullPool, **json_codec)


def apply_steps(connection: Connection, found: int) -> None:
    for step in schema.MIGRATIONS[found:]:
        for statement in step:
            connection.exec_driver_sql(statement)


class Database:
    """Each transaction has its own connection, so any thread may call, and a file that was swapped is noticed."""

    def __init__(self, path: Path, lock_wait: float = 5.0) -> None:
        self.path = path
        self._lock_wait = lock_wait
        self._engine = engine_for(self.connect)

    def connect(self) -> sqlite3.Connection:
        # The driver's own transaction handling is off: it would leave a failed migration half applied.
        connection = sqlite3.connect(self.path, timeout=self._lock_wait, isolation_level=None)
        try:
            # The journal stays a rollback journal, so that a plain copy of the file is never stale.
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
            connection.execute("PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[Connection]:
        """Checks the file every time, since another running release may have changed it."""
        with self.explaining(), self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            if self._checked_format(connection) < len(schema.MIGRATIONS):
                connection.exec_driver_sql("ROLLBACK")
                self._migrate(connection)
                connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")
            yield connection
            if write:
                integrity.seal(connection)

    def _checked_format(self, connection: Connection) -> int:
        claimed = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
        actual = integrity.format_of_tables(connection, claimed)
        if integrity.is_newer(claimed, actual):
            raise Unavailable(f"the library {self.path} is from a newer release; update Playwright AI to use it")
        if actual != claimed or (claimed >= integrity.FIRST_SEALED and not integrity.is_sealed(connection)):
            raise Damaged(f"the library {self.path} is damaged")
        return claimed

    def _migrate(self, connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        found = self._checked_format(connection)  # another copy may have got the lock first
        if 0 < found < len(schema.MIGRATIONS):
            self.copy_to(self.path.parent / "backups" / f"format-{found}-{time.strftime('%Y-%m-%d')}.sqlite3")
        apply_steps(connection, found)
        integrity.seal(connection)
        connection.exec_driver_sql(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")
        connection.exec_driver_sql("COMMIT")

    def copy_to(self, target: Path) -> None:
        """A consistent copy, which gets its name only once it is whole. Reading every page also finds damage."""
        partial = target.with_name(f".{time.time_ns()}.part")
        with self.explaining():
            target.parent.mkdir(exist_ok=True)
            connection = self.connect()
            try:
                orphan = connection.execute("PRAGMA foreign_key_check").fetchall()
                if orphan or connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                    raise Damaged(f"the library {self.path} is damaged")
                connection.execute("VACUUM INTO CAST(? AS TEXT)", (bytes(partial),))
                rename(partial, target)
            finally:
                connection.close()
                partial.unlink(missing_ok=True)

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            raise self._explained(error.orig) from error
        except (sqlite3.Error, OSError, json.JSONDecodeError, UnicodeDecodeError) as error:
            raise self._explained(error) from error

    def _explained(self, error: BaseException | None) -> PlaywrightError:
        if isinstance(error, OSError):
            return Unavailable(f"the library {self.path} can't be used: {error.strerror or error}")
        code = getattr(error, "sqlite_errorcode", None)
        # An error without a code was raised while decoding what SQLite returned.
        undecodable = code is None and isinstance(error, sqlite3.OperationalError | ValueError)
        primary = (code or 0) & 0xFF
        if undecodable or primary in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or self._has_bad_header(error):
            return Damaged(f"the library {self.path} is damaged")
        return Unavailable(f"the library {self.path} {_CAUSES.get(primary, f'failed: {error}')}")

    def _has_bad_header(self, error: BaseException | None) -> bool:
        """SQLite takes some damage to its header for the work of a later SQLite, whose files it may not write."""
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_READONLY:
            with suppress(OSError), self.path.open("rb") as file:
                return file.read(_WRITE_VERSION + 1)[_WRITE_VERSION:] > b"\2"
        return str(error) == "unsupported file format"
