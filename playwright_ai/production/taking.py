"""Giving a script another text: from a command, from a file, or from its history."""

from collections.abc import Callable
from itertools import filterfalse

from playwright_ai.production.fountain import from_fountain, is_own, is_shared, record_of, split_record
from playwright_ai.production.numbering import SCENES, renumbered
from playwright_ai.production.state import fact, with_fact
from playwright_ai.production.tracking import tracked
from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.carrying import carried
from playwright_ai.script.transaction import written
from playwright_ai.script.undo import gathered


def typed(script: Script, edits: list[Edit]) -> Script:
    """As if the edits had been typed in turn, with the revision marks and scene numbers that would follow."""
    after = script
    for edit in gathered(script.text, edits):
        after = written(after, edit)[0]
    return tracked(script, renumbered(after, script)) if edits else script


def updated(script: Script, text: str) -> Script:
    """The script with another text, as if that had been typed."""
    # Numbers are put back first, or a scene that the text lacks would be marked as cut and then as new again.
    bare = with_fact(script.marked(()).apply(Edit.between(script.text, text)), SCENES, fact(script, SCENES))
    numbered = renumbered(bare, script)
    anchored = numbered.marked(carried(script.anchors, script.text, numbered.text))
    return tracked(script, with_fact(anchored, SCENES, fact(numbered, SCENES)))


def following(script: Script, source: str) -> Script:
    """The script after its file has changed. A record that isn't the script's own is a later one, and prevails."""
    text, record = split_record(source)
    if record and record != record_of(script.text, script.anchors):
        theirs, warnings = from_fountain(source)
        if not warnings:
            return _joined(tracked(theirs, renumbered(theirs, script)), script, is_shared)
    return updated(script, text)


def restored(script: Script, version: Script) -> Script:
    """The script, gone back to an earlier version.

    Pages that have been issued can't be called back, so in production that is one more change to the present state.
    """
    if any(map(is_own, script.anchors)):
        return _joined(updated(script.marked(filter(is_own, script.anchors)), version.text), version, is_own)
    return version


def updated_from(script: Script, other: Script) -> Script:
    """As if the other's text had been typed. A script that isn't in production takes on the other's state."""
    if any(map(is_own, script.anchors)) or not any(map(is_shared, other.anchors)):
        return updated(script, other.text)
    return _joined(other, script, is_shared)


def _joined(script: Script, other: Script, kept: Callable[[Anchor], bool]) -> Script:
    """With those of its own anchors that are `kept`, and the rest from another script."""
    rest = carried(filterfalse(kept, other.anchors), other.text, script.text)
    return script.marked([*filter(kept, script.anchors), *rest])
