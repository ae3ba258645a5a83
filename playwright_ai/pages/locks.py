"""Locked pages as anchors: a point where each page starts, and the labels that the pages get from them."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from playwright_ai.pages.lettering import between
from playwright_ai.script import Anchor, Script
from playwright_ai.script.anchors import Track

PAGE = "page"
PAGE_SETTINGS = "page-settings"  # a point at 0, with the `Options` under which the pages were locked


class PageLock(NamedTuple):
    offset: int
    label: str
    speaker: str | None = None  # who had spoken last, so that a (CONT'D) doesn't depend on the page before
    revision: int = 0  # the latest set that had changed the page when it was locked


def lock_at(locks: Track, index: int) -> PageLock:
    return PageLock(locks.starts[index], *locks[index].payload)


def page_locks(script: Script) -> list[PageLock]:
    locks = script.anchors.of(PAGE)
    return [lock_at(locks, index) for index in range(len(locks))]


def with_page_locks(
    script: Script, locks: Iterable[PageLock | tuple[int, str]], settings: Mapping[str, Any] | None = None
) -> Script:
    """In place of those it has. They come in the order of their pages, and none may lie before the one ahead of it."""
    anchors, offset = [each for each in script.anchors if each.kind not in (PAGE, PAGE_SETTINGS)], 0
    for index, lock in enumerate(PageLock(*each) for each in locks):
        offset = min(max(lock.offset, offset), len(script.text))
        anchors.append(Anchor(offset, offset, PAGE, list(lock[1:]), f"{index:06}"))  # the id orders those that meet
    return script.marked([*anchors, Anchor(0, 0, PAGE_SETTINGS, dict(settings))] if settings else anchors)


def unlock_pages(script: Script) -> Script:
    return with_page_locks(script, [])


def pages_are_locked(script: Script) -> bool:
    return bool(script.anchors.of(PAGE))


def locked_settings(script: Script) -> Mapping[str, Any]:
    return next((each.payload for each in script.anchors.of(PAGE_SETTINGS)), {})


def owned_locks(locks: Track, lock: int, next_lock: int | None) -> range:
    """The locks whose labels go to the pages between two breaks. Each break is given as its `Place.lock`."""
    return range(max(lock - 1, 0), len(locks) if next_lock is None else next_lock - 1)


def labels_of(locks: Track, owned: range, count: int) -> list[str]:
    """For so many pages. Labels that are left over merge, as 15-16, and pages that are left over get letters."""
    labels = [lock_at(locks, index).label for index in owned]
    if len(labels) > count:
        labels[count - 1 :] = [f"{labels[count - 1].partition('-')[0]}-{labels[-1].rpartition('-')[2]}"]
    elif len(labels) < count:
        following = lock_at(locks, owned.stop).label.partition("-")[0] if owned.stop < len(locks) else ""
        taken = {part.upper() for label in (*labels, following) for part in label.split("-")}
        while len(labels) < count:
            labels.append(between(labels[-1].rpartition("-")[2], following, taken))
            taken.add(labels[-1].upper())
    return labels


def names_of(label: str) -> set[str]:
    """What a page may be asked for by, in capitals. One labelled 15-17 is also 15, 16 and 17."""
    ends = label.upper().split("-")
    digits = [int(found.group()) for end in ends if (found := re.match(r"[0-9]{1,5}", end))] or [0]
    return {label.upper(), *ends, *map(str, range(digits[0] + 1, digits[-1] + 1))}
