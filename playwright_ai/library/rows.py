"""Scripts, their texts and their settings, inside a transaction that the caller holds."""

import os
import re
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from playwright_ai.library.errors import Damaged, NoSuchScript
from playwright_ai.library.records import UNTITLED, Anchor, Draft, Entry, Stored, revision_of, storable
from playwright_ai.library.schema import drafts, scripts, settings
from playwright_ai.script import Edit

MAX_ID = 2**63 - 1  # SQLite refuses to compare with more
_MAX_TITLE = 200
_LAST_TIME = 3e10  # in the year 2920; Windows can show no date much later
_BLANKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f]+")


def one_line(title: str) -> str:
    return storable(_BLANKS.sub(" ", title).strip()[:_MAX_TITLE])


def checked_time(seconds: object) -> float:
    if isinstance(seconds, float) and 0 <= seconds < _LAST_TIME:
        return seconds
    raise Damaged("a stored date is damaged")


def to_entry(row: Row) -> Entry:
    file = Path(os.fsdecode(row.file)) if row.file else None
    return Entry(row.id, row.title, row.modified, row.binned, file, row.linked)


def to_draft(text: str, anchors: Iterable[Sequence[Any]]) -> Draft:
    try:
        return Draft(text, tuple(Anchor(int(start), int(end), *rest) for start, end, *rest in anchors))
    except (TypeError, ValueError) as error:
        raise Damaged("a script's stored marks are damaged") from error


def read_entry(connection: Connection, script_id: int) -> Entry:
    query = select(scripts).where(scripts.c.id == script_id)
    row = connection.execute(query).first() if 0 < script_id <= MAX_ID else None
    if row is None:
        raise NoSuchScript(script_id)
    return to_entry(row)


def read_script(connection: Connection, script_id: int) -> Stored:
    entry = read_entry(connection, script_id)
    row = connection.execute(select(drafts).where(drafts.c.script_id == script_id)).first()
    if row is None or not is_whole(row):
        raise Damaged(f"the stored text of {entry.title} is damaged")
    return _to_stored(connection, entry, row.text, row)


def read_written(connection: Connection, script_id: int, text: str) -> Stored:
    """Of a script whose text this transaction wrote, which spares every save a second copy of it."""
    query = select(drafts.c.anchors, drafts.c.revision, drafts.c.saved).where(drafts.c.script_id == script_id)
    return _to_stored(connection, read_entry(connection, script_id), storable(text), connection.execute(query).one())


def _to_stored(connection: Connection, entry: Entry, text: str, draft: Row) -> Stored:
    chosen = connection.execute(select(settings).where(settings.c.script_id == entry.id))
    values = {setting.key: setting.value for setting in chosen}
    return Stored(entry, to_draft(text, draft.anchors), draft.revision, checked_time(draft.saved), values)


def is_whole(draft: Row) -> bool:
    """SQLite checks its own structure, but not the bytes of a value."""
    return isinstance(draft.text, str) and revision_of(draft.text) == draft.revision


def add_script(connection: Connection, draft: Draft, title: str, **columns: Any) -> int:
    values = {"title": one_line(title) or UNTITLED, "modified": time.time(), **columns}
    script_id = connection.execute(insert(scripts).values(values)).lastrowid
    write_draft(connection, script_id, draft)
    return script_id


def change_script(connection: Connection, script_id: int, **columns: Any) -> None:
    read_entry(connection, script_id)
    connection.execute(update(scripts).where(scripts.c.id == script_id).values(columns))


def write_draft(connection: Connection, script_id: int, draft: Draft, deleted: Edit | None = None) -> None:
    values = {
        "script_id": script_id,
        "saved": time.time(),
        "revision": revision_of(draft.text),
        "anchors": draft.anchors,
        "text": storable(draft.text),
        "deleted": deleted and [deleted.start, deleted.end, deleted.text],
    }
    connection.execute(insert(drafts).prefix_with("OR REPLACE"), values)


def write_settings(connection: Connection, script_id: int, values: Mapping[str, Any]) -> None:
    for key, value in values.items():
        row = {"script_id": script_id, "key": key, "value": value}
        connection.execute(insert(settings).prefix_with("OR REPLACE"), row)
