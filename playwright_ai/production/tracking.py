"""Finding what a change did to the printed words, and marking that. Typing, files and the History all come here."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from operator import is_
from typing import NamedTuple

from playwright_ai.pages.locks import PAGE
from playwright_ai.production.revisions import REVISED, mark
from playwright_ai.production.state import production_of, with_kind, with_production
from playwright_ai.production.words import Word, word_after, word_before, words
from playwright_ai.script import Anchor, Block, Edit, Script
from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import inherited
from playwright_ai.script.matching import differences

_RUN = 1000  # characters around the edited blocks that are still compared with the text from before a run of edits


class _Gap(NamedTuple):
    """Words that gave way to others. Either list may be empty."""

    old: list[Word]
    new: list[Word]
    offset: int  # in the new text


def tracked(old: Script, new: Script) -> Script:
    """`new`, with the marks of `old` and, in revision mode, marks for what differs."""
    if not (revision := _tracking(new)):
        return new
    most = min(len(old.blocks), len(new.blocks)) - 1
    head = _shared(old.blocks[:most], new.blocks)
    tail = _shared(old.blocks[::-1][: most - head], new.blocks[::-1])
    comparison = _Comparison(old, new, revision, head, tail)
    # Outside the blocks that differ, the marks of `old` only move.
    moved = old.anchors.mapped(comparison.edit)
    return with_kind(new, REVISED, moved.changed(comparison.change(moved))[0].of(REVISED))


def compared(old: Script, new: Script) -> Script:
    """`new` with asterisks for what differs from `old`, and none of its own revisions."""
    marks = _Comparison(old.marked(()), new, 0).marks()
    return with_production(with_kind(new, REVISED, marks), replace(production_of(new), revisions=(), active=0))


class Tracker:
    """The editor's rule for revision mode.

    Edits in one place are compared, as a run, with the text from before the first. So neither a slip that is put
    right nor a note that prints until it is closed leaves a mark.
    """

    def __init__(self) -> None:
        self._base = Script()
        self._blocks: list[Block] | None = None  # after the last edit of the run
        self._head = self._tail = 0  # blocks at each end that the run hasn't changed

    def end_run(self) -> None:
        self._blocks = None

    def __call__(self, before: Script, _edit: Edit, after: Script) -> AnchorChange:
        if not (revision := _tracking(after)):
            return AnchorChange()
        head, tail = after.change.first, len(before.blocks) - after.change.first - after.change.removed
        if self._blocks is before.blocks and self._continues(before, head, tail):
            self._head, self._tail = min(self._head, head), min(self._tail, tail)
        else:
            self._base, self._head, self._tail = before, head, tail
        self._blocks = after.blocks
        return _Comparison(self._base, after, revision, self._head, self._tail).change(after.anchors)

    def _continues(self, script: Script, head: int, tail: int) -> bool:
        edited, run = _stretch(script, head, tail), _stretch(script, self._head, self._tail)
        beyond = max(edited[0] - run[0], 0) + max(run[1] - edited[1], 0)
        return edited[0] <= run[1] and run[0] <= edited[1] and beyond <= _RUN


def _tracking(script: Script) -> int:
    production = production_of(script)
    return production.active if production.tracking else 0


def _shared(first: list[Block], second: list[Block]) -> int:
    """How many blocks at their starts are the very same."""
    return sum(takewhile(bool, map(is_, first, second)))


def _stretch(script: Script, head: int, tail: int) -> tuple[int, int]:
    return script.block_offsets[head], script.block_offsets[-tail] if tail else len(script.text)


class _Comparison:
    """Of two scripts whose first `head` and last `tail` blocks are the same."""

    def __init__(self, old: Script, new: Script, revision: int, head: int = 0, tail: int = 0) -> None:
        self._old, self._new, self._revision = old, new, revision
        self._head, self._tail = head, tail
        # The marks of the new text between these are worked out. A cut can put one on the word next to the blocks.
        start, end = _stretch(new, head, tail)
        before, after = word_before(new, start), word_after(new, end)
        self.start, self.end = before.end if before else 0, after.start if after else len(new.text)
        self._old_end = self.end + len(old.text) - len(new.text)
        edit = Edit.between(old.text[self.start : self._old_end], new.text[self.start : self.end])
        self.edit = edit.shifted(self.start)

    def change(self, anchors: Anchors) -> AnchorChange:
        """What gives these anchors of the new text the right marks."""
        return AnchorChange.between(anchors.of(REVISED).touching(self.start, self.end), self.marks())

    def marks(self) -> list[Anchor]:
        old, edit, added, superseded = self._old, self.edit, [], set()
        for gap in self._gaps():
            if gap.new:
                added.append(mark(gap.new[0].start, gap.new[-1].end, self._revision))
            if gap.old:
                there = old.anchors.of(REVISED).touching(gap.old[0].start, gap.old[-1].end)
                superseded |= (cuts := {each for each in there if each.is_point})
                if cuts or not self._all_of_this_set(gap.old, there):
                    added += [mark(point, point, self._revision) for point in self._cuts(gap)]
        base = old.marked(set(old.anchors.of(REVISED).touching(self.start, self._old_end)) - superseded)
        kept = base.anchors.mapped(edit)
        if taken_over := inherited(base, edit):
            kept = kept.changed(taken_over)[0]
        return list(kept.changed(AnchorChange(added=tuple(added)))[0])

    def _gaps(self) -> Iterator[_Gap]:
        """Whole blocks are matched first, which leaves few words to compare."""
        old, new = self._old, self._new
        first, second = (range(self._head, len(each.blocks) - self._tail) for each in (old, new))
        texts = [old.blocks[each].text for each in first], [new.blocks[each].text for each in second]
        for changed in differences(*texts):
            before = list(words(old, first[changed.old.start : changed.old.stop]))
            after = list(words(new, blocks := second[changed.new.start : changed.new.stop]))
            end = new.block_offsets[blocks.stop] if blocks.stop < len(new.blocks) else len(new.text)
            for gap in differences([word.look for word in before], [word.look for word in after]):
                offset = after[gap.new.start].start if gap.new.start < len(after) else end
                yield _Gap(before[gap.old.start : gap.old.stop], after[gap.new.start : gap.new.stop], offset)

    def _all_of_this_set(self, cut: list[Word], marks: Sequence[Anchor]) -> bool:
        """Words that were written and cut in one revision were never issued, so their going is no change."""
        own = [each for each in marks if each.id == str(self._revision)]
        starts = [each.start for each in own]
        real = [word for word in cut if word.start < word.end] or cut
        return all((index := bisect_right(starts, word.start)) and own[index - 1].end >= word.end for word in real)

    def _cuts(self, gap: _Gap) -> Iterator[int]:
        """A point for each locked page that lost words: on that page, or on the one before if nothing is left of it."""
        old_locks, new_locks = (each.anchors.of(PAGE).starts[1:] for each in (self._old, self._new))
        new_locks *= len(old_locks) == len(new_locks)
        before = word_before(self._new, gap.offset)
        after = word_after(self._new, gap.new[-1].end if gap.new else gap.offset)
        beside = [*([before.end] if before else []), *([after.start] if after else [])]
        # A cut that starts a line shows on what follows it, and any other on the words before it.
        places = [word.start for word in gap.new] + (beside[::-1] if gap.old[0].start == gap.old[0].end else beside)
        on_page = {bisect_right(new_locks, place): place for place in reversed(places)}
        real = [word for word in gap.old if word.start < word.end] or gap.old
        for page in {bisect_right(old_locks, word.start) if new_locks else 0 for word in real}:
            yield on_page.get(page, beside[0] if beside else gap.offset)
