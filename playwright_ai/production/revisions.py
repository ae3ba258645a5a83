"""Revision marks: ranges on the words that a set has changed, and points where it has cut some."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.locks import PAGE
from playwright_ai.production.state import production_of, with_production
from playwright_ai.production.words import word_after, word_before
from playwright_ai.script import Anchor, Script
from playwright_ai.script.anchors import AnchorChange

REVISED = "revised"


def mark(start: int, end: int, revision: int) -> Anchor:
    return Anchor(start, end, REVISED, id=str(revision))


def starred(script: Script, start: int, end: int) -> Iterator[tuple[Anchor, Anchor]]:
    """Each mark that shows between two offsets, and the range whose rows get its asterisk.

    A cut shows on the word that it touches, or else on the next one, unless that is on another locked page.
    """
    if not script.anchors.of(REVISED):  # splitting a paragraph into words costs more than printing it
        return
    before, after = word_before(script, start), word_after(script, end)
    locks = script.anchors.of(PAGE).starts
    for anchor in script.anchors.of(REVISED).touching(before.end if before else 0, after.start if after else 10**12):
        shown = anchor
        if anchor.is_point:
            previous, word = word_before(script, anchor.start), word_after(script, anchor.start)
            overleaf = not word or bisect_right(locks, word.start) > max(bisect_right(locks, anchor.start), 1)
            if previous and (overleaf or previous.end >= anchor.start):
                word = previous
            shown = anchor.at(word.start, word.end) if word else anchor
        if shown.start < end and shown.end > start:
            yield anchor, shown


def with_marks(script: Script, start: int, end: int) -> Script:
    """Marks a stretch by hand, in the set that is being made."""
    if not (active := production_of(script).active):
        raise PlaywrightError("start a revision first: a mark belongs to one")
    return script.marked(script.anchors.changed(AnchorChange(added=(mark(start, end, active),) * (start < end)))[0])


def without_marks(script: Script, start: int, end: int) -> Script:
    """Clears a stretch of the marks of every set."""
    cleared = (each if each.is_point else each.at(start, end) for each, _ in starred(script, start, end))
    return script.marked(script.anchors.changed(AnchorChange(removed=tuple(cleared)))[0])


def with_tracking(script: Script, tracking: bool) -> Script:
    """Turning it on starts the first revision, if there is none."""
    production = production_of(script)
    if tracking and not production.revision(production.active):
        production = production.revised()
    return with_production(script, replace(production, tracking=tracking))
