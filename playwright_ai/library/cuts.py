"""Passages that have left a script. Versions are thinned, but these are small, and are kept for good."""

import zlib
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, insert, select

from playwright_ai.library.errors import Damaged
from playwright_ai.library.records import Cut, Stored
from playwright_ai.library.rows import checked_time
from playwright_ai.library.schema import cuts, drafts
from playwright_ai.script import Edit
from playwright_ai.script.matching import Match, matches

# In characters.
SHORTEST = 25  # losing fewer is a correction
_BRIDGE = 20  # a shorter stretch that stayed, such as a name or "of the", doesn't part one passage from the next
_CONTEXT = 300  # the most that is kept on each side, of a line that lost only a part

_RECENT = 86400  # seconds for which a passage isn't stored again


def lost_passages(old: str, new: str) -> list[str]:
    """The lines of `old` that were cut or rewritten. Lines that only moved don't count."""
    edit = Edit.between(old, new)
    if edit.end - edit.start < SHORTEST:
        return []
    start, end = _widened(old, edit.start, edit.end)
    old, new = old[start:end], new[start : end + edit.growth]
    stretches: list[tuple[int, int, int]] = []  # start, end, and how much between them is gone
    done = 0
    for match in [*matches(old, new), Match(len(old), 0, 0)]:
        gap = old[done : match.old]
        if gone := len(gap.strip()):
            start = match.old - len(gap.lstrip())
            end = start + gone
            if stretches and (start - stretches[-1][1] < _BRIDGE or "\n" not in old[stretches[-1][1] : start]):
                start, _, earlier = stretches.pop()
                gone += earlier
            stretches.append((start, end, gone))
        done = match.old + match.length
    return [old[slice(*_widened(old, start, end))] for start, end, gone in stretches if gone >= SHORTEST]


def _widened(text: str, start: int, end: int) -> tuple[int, int]:
    """To whole lines."""
    before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
    return start - len(before.rpartition("\n")[2]), end + len(after.partition("\n")[0])


def unseen(passages: Iterable[Cut], seen: set[str]) -> Iterator[Cut]:
    """Those with a line that isn't in `seen`, which gains their lines."""
    for passage in passages:
        if not seen.issuperset(lines := passage.text.split("\n")):
            seen.update(lines)
            yield passage


def keep_lost(connection: Connection, script_id: int, old: str, new: str, when: float) -> None:
    if lost := [Cut(when, text) for text in lost_passages(old, new)]:
        recent = stored_cuts(connection, script_id, when - _RECENT)
        for passage in unseen(lost, {line for each in recent for line in each.text.split("\n")}):
            content = zlib.compress(passage.text.encode(errors="replace"))
            connection.execute(insert(cuts), {"script_id": script_id, "created": when, "content": content})


def follow_save(connection: Connection, old: Stored, new: str) -> Edit | None:
    """Called as `new` overwrites `old`. A held Backspace takes a few letters in each save, so while the saves only
    delete, nothing is kept yet: the result is the edit that undoes them all, to be stored with `new`.
    """
    before = before_deleting(connection, old)
    if Edit.between(old.draft.text, new).text:
        keep_lost(connection, old.entry.id, before, new, old.saved)
        return None
    return Edit.between(new, before) if new != before else None


def before_deleting(connection: Connection, stored: Stored) -> str:
    """The text as it was before the latest saves that only deleted."""
    undo = connection.scalar(select(drafts.c.deleted).where(drafts.c.script_id == stored.entry.id))
    return undeleted(stored.draft.text, undo)


def undeleted(text: str, undo: list | None) -> str:
    match undo:
        case None:
            return text
        case [int(start), int(end), str(deleted)]:
            return text[:start] + deleted + text[end:]
    raise Damaged("a script's latest cut is damaged")


def stored_cuts(connection: Connection, script_id: int, since: float = 0) -> list[Cut]:
    query = select(cuts).where(cuts.c.script_id == script_id, cuts.c.created >= since)
    return [to_cut(row.created, row.content) for row in connection.execute(query)]


def to_cut(created: float, content: bytes) -> Cut:
    try:
        return Cut(checked_time(created), zlib.decompress(content).decode())
    except (zlib.error, TypeError) as error:
        raise Damaged("a cut passage is damaged") from error
