"""Text that the library couldn't take waits in a file of its own, until it can."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright_ai.errors import PlaywrightError
from playwright_ai.library.errors import Damaged
from playwright_ai.library.records import Draft, Stored
from playwright_ai.library.rows import to_draft
from playwright_ai.library.store import Library
from playwright_ai.paths import rename
from playwright_ai.script.files import write_atomically


@dataclass(frozen=True, slots=True)
class Unsaved:
    """The arguments of a save. A script that has never been stored has no id."""

    script_id: int | None
    revision: str
    draft: Draft
    title: str
    settings: dict[str, Any]
    base: Draft | None = None  # a rescue file doesn't hold this

    def save_to(self, library: Library) -> Stored:
        if self.script_id is None:
            return library.create(self.draft, self.title, self.settings)
        return library.save(self.script_id, self.revision, self.draft, self.title, self.settings, self.base)


class RescueFile:
    def __init__(self, library: Library) -> None:
        self.path = library.folder / "unsaved" / f"{secrets.token_hex(6)}.json"

    def write(self, unsaved: Unsaved) -> bool:
        """Whether it worked: a full disk stops this as well."""
        record = {
            "format": 1,
            "script_id": unsaved.script_id,
            "revision": unsaved.revision,
            "title": unsaved.title,
            "settings": unsaved.settings,
            "anchors": unsaved.draft.anchors,
            "text": unsaved.draft.text,
        }
        try:
            self.path.parent.mkdir(exist_ok=True)
            write_atomically(self.path, json.dumps(record, ensure_ascii=False).encode(errors="replace"))
        except (OSError, PlaywrightError):
            return False
        return True

    def resume(self, stored: Stored | None) -> Unsaved | None:
        """Takes over the file that holds this script's unsaved text, or with `None` that of a script never stored."""
        wanted = (stored.entry.id, stored.revision) if stored else (None, "")
        for path, unsaved in _waiting(self.path.parent):
            if (unsaved.script_id, unsaved.revision) == wanted:
                with suppress(OSError):
                    rename(path, self.path)
                    return unsaved
        return None

    def discard(self) -> None:
        with suppress(OSError):
            self.path.unlink()


def take_in_rescued(library: Library) -> list[Stored]:
    """Makes the saves that failed earlier."""
    taken = []
    for path, unsaved in _waiting(library.folder / "unsaved"):
        taken.append(unsaved.save_to(library))
        with suppress(OSError):
            path.unlink()
    return taken


def _waiting(folder: Path) -> Iterator[tuple[Path, Unsaved]]:
    """A file that can't be understood is passed over, and stays where it is."""
    for path in sorted(folder.glob("*.json")):
        try:
            record = json.loads(path.read_bytes())
            draft = to_draft(record["text"], record["anchors"])
            unsaved = Unsaved(record["script_id"], record["revision"], draft, record["title"], record["settings"])
        except (OSError, ValueError, KeyError, TypeError, Damaged):
            continue
        yield path, unsaved
