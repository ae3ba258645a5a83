"""The writer's scripts, in SQLite. No Qt."""

from playwright_ai.library.records import Anchor, Cut, Draft, Entry, Reason, Stored, Version
from playwright_ai.library.store import Library

__all__ = ["Anchor", "Cut", "Draft", "Entry", "Library", "Reason", "Stored", "Version"]
