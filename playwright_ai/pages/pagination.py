"""The page breaks of a script that is being edited."""

from bisect import bisect_left
from typing import NamedTuple

from playwright_ai.pages.breaks import Page, PageFiller, Place
from playwright_ai.pages.locks import PAGE, labels_of, owned_locks
from playwright_ai.pages.options import Options
from playwright_ai.pages.source import source_offset
from playwright_ai.script import Change, Script


class _Known(NamedTuple):
    """A filled page. Blocks are counted from the one it starts in, so that it holds when text above it changes."""

    start: Place
    following: Place | None
    reach: int  # the last block that it depends on
    first: tuple[int, int] | None  # the block of its first row and the offset in that block; `None` if it is empty


def first_row(script: Script, page: Page) -> tuple[int, int] | None:
    """The block and the offset at which a page's own text begins, if it has any."""
    piece = next((piece for piece in page.pieces if piece.paragraph.element), None)
    return piece and (piece.block, source_offset(script, piece.block, piece.paragraph, piece.spans[0][0]))


class Pagination:
    """Fills pages one `step` at a time, so that a window can stay responsive, and keeps those that an edit spares.

    The first `count` pages are settled. Beyond them lie old pages, each of which is taken back as it stands once a
    new page ends where it starts.
    """

    def __init__(self, script: Script, options: Options) -> None:
        self.script, self.options = script, options
        self._filler = PageFiller(script, options)
        self._blocks: list[int] = []  # in which each of `_pages` starts
        self._pages: list[_Known] = []
        self._joined: list[bool] = []  # whether each is known to end where the next one starts
        self._settled = 0

    @property
    def done(self) -> bool:
        return self._settled > 0 and self._pages[self._settled - 1].following is None

    @property
    def count(self) -> int:
        return self._settled - (self._settled > 0 and self._pages[self._settled - 1].first is None)

    def update(self, script: Script) -> None:
        """Takes the script that one `apply` made of the current one."""
        filler = PageFiller(script, self.options)
        change = script.change if filler.layout == self._filler.layout else Change(0, len(self.script.blocks), 0)
        self.script, self._filler = script, filler
        blocks, pages = self._blocks, self._pages
        after = bisect_left(blocks, change.first + max(change.removed, 1))
        spared = next((index for index in range(after) if blocks[index] + pages[index].reach >= change.first), after)
        if growth := change.added - change.removed:
            blocks[after:] = [block + growth for block in blocks[after:]]
        self._forget(spared, after)
        self._settled = min(self._settled, spared)

    def step(self) -> None:
        """Settles one more page, and any old ones that follow from it."""
        index, place = self._settled, Place()
        if index:
            following = self._pages[index - 1].following
            if following is None:
                return
            place = following._replace(block=self._blocks[index - 1] + following.block)
        stale = index
        while stale < len(self._pages) and self._start(stale) < place:
            stale += 1
        self._forget(index, stale)
        if index == len(self._pages) or self._start(index) != place:
            self._fill(index, place)
        if index:
            self._joined[index - 1] = True
        self._settled = self._joined.index(False, index) + 1
        if self.done:
            self._forget(self._settled, len(self._pages))

    def finish(self) -> "Pagination":
        while not self.done:
            self.step()
        return self

    def offset_of(self, page: int) -> int:
        """Where in the text a settled page begins. Pages count from 1."""
        first = self._pages[page - 1].first
        return self.script.block_offsets[self._blocks[page - 1] + first[0]] + first[1] if first else 0

    def page_at(self, offset: int) -> int:
        """The settled page that holds an offset. The title page's text counts with page 1."""
        return max(bisect_left(range(1, self.count + 1), offset + 1, key=self.offset_of), 1)

    def label(self, page: int) -> str:
        """Of a settled page. Until all are settled, one that ran over a lock may not have its last label."""
        locks, pages = self.script.anchors.of(PAGE), self._pages
        if not locks:
            return str(page)
        lock, first, last = pages[page - 1].start.lock, page - 1, page - 1
        while first and pages[first - 1].start.lock == lock:
            first -= 1
        while last + 1 < self.count and pages[last + 1].start.lock == lock:
            last += 1
        following = pages[last].following
        owned = owned_locks(locks, lock, following and max(following.lock, lock + 1, 2))
        return labels_of(locks, owned, last + 1 - first)[page - 1 - first]

    def _start(self, index: int) -> Place:
        return self._pages[index].start._replace(block=self._blocks[index])

    def _forget(self, start: int, stop: int) -> None:
        del self._blocks[start:stop], self._pages[start:stop], self._joined[start:stop]
        if start:
            self._joined[start - 1] = False

    def _fill(self, index: int, place: Place) -> None:
        page, first = self._filler.fill(place), None
        if found := first_row(self.script, page):
            first = (found[0] - place.block, found[1] - self.script.block_offsets[found[0]])
        following = page.following and page.following._replace(block=page.following.block - place.block)
        self._blocks.insert(index, place.block)
        self._pages.insert(
            index, _Known(place._replace(block=0), following, self._filler.passages.reach - place.block, first)
        )
        self._joined.insert(index, False)
