"""Which revision last changed each page, and which of its rows get an asterisk."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from playwright_ai.pages.breaks import Page, PageFiller
from playwright_ai.pages.layout import Kind
from playwright_ai.pages.locks import PAGE, lock_at
from playwright_ai.pages.options import Options
from playwright_ai.pages.source import printed_index, source_offset
from playwright_ai.production.revisions import REVISED, starred
from playwright_ai.production.state import production_of
from playwright_ai.script import Script
from playwright_ai.script.anchors import Anchors, Track


class RevisedPage(NamedTuple):
    page: Page
    rows: dict[int, set[int]]  # for each set that has changed the page, its rows. Set 0 has no name

    @property
    def revision(self) -> int | None:
        return max(self.rows, default=None)


def pages_with_revisions(script: Script, options: Options) -> Iterator[RevisedPage]:
    production, locks = production_of(script), script.anchors.of(PAGE)
    known = {revision.id for revision in production.revisions}
    shown = Anchors(each for _, each in starred(script, 0, len(script.text))).of(REVISED)
    blocks = _blocks_touching(script, shown)
    pages = (RevisedPage(page, _rows(script, page, shown, blocks)) for page in PageFiller(script, options).pages())
    if not locks:
        yield from pages
        return
    for owned, found in groupby(pages, key=lambda each: each.page.locks):
        # Text flows among the pages between two locks, so a change to one of them is a change to all.
        run = list(found)
        changed = {revision for each in run for revision in each.rows}
        if len(run) != len(owned) and not changed:  # as when a forced page break, which has no words, was added
            changed = known & {production.active}
        changed |= known & {lock_at(locks, index).revision for index in owned}
        yield from (each._replace(rows={revision: set() for revision in changed} | each.rows) for each in run)


def revised_pages(script: Script, options: Options) -> dict[int, list[str]]:
    """For the id of each set, the labels of the pages that still hold changes from it."""
    labels = defaultdict(list)
    for page, rows in pages_with_revisions(script, options):
        for revision in rows:
            labels[revision].append(page.label)
    return dict(labels)


def _blocks_touching(script: Script, marks: Track) -> set[int]:
    at = script.block_at_offset
    return {block for mark in marks for block in range(at(max(mark.start - 1, 0)), at(mark.end) + 1)}


def _rows(script: Script, page: Page, marks: Track, marked_blocks: set[int]) -> dict[int, set[int]]:
    rows: dict[int, set[int]] = {}
    for top, block, paragraph, spans in page.pieces:
        if block not in marked_blocks or not paragraph.element or paragraph.kind is Kind.NOTE:
            continue
        # One paragraph can fill many pages, so only the marks on this piece of it are placed.
        low, high = (
            source_offset(script, block, paragraph, spans[0][0]),
            source_offset(script, block, paragraph, spans[-1][1]),
        )
        if spans[-1][1] >= len(paragraph.text.rstrip()) or high <= low:
            high = script.end_of(script.block_lines[block] + paragraph.element.end_line)
        for mark in marks.touching(low, high):
            first, last = (printed_index(script, block, paragraph, each) for each in (mark.start, mark.end))
            for row, (start, end) in enumerate(spans, top):
                if max(first, start) < min(last, end):
                    rows.setdefault(int(mark.id), set()).add(row)
    return rows
