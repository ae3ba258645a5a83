"""Changes to a script's text and anchors as one value, and the value that undoes them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import inherited
from playwright_ai.script.document import Change, Script
from playwright_ai.script.edit import Edit, all_applied
from playwright_ai.script.elements import Block
from playwright_ai.script.matching import differences
from playwright_ai.script.places import Places

_GAP = "\n\n"
_FEW_EDITS = 3  # more are made as one `Rewrite`, after which listeners must look at all that lies between them


class Pass(NamedTuple):
    """Edits in order, all placed in the text before them, and the parsed blocks that they bring."""

    edits: tuple[Edit, ...]
    change: Change
    blocks: list[Block]
    offsets: Places  # of all the blocks afterwards, as are the lines
    lines: Places

    @classmethod
    def to(cls, script: Script, edits: Iterable[Edit], change: Change) -> "Pass":
        blocks = script.blocks[change.first : change.first + change.added]
        return cls(tuple(edits), change, blocks, script.block_offsets, script.block_lines)


@dataclass(frozen=True, slots=True)
class Rewrite:
    """Edits all through a script, made in one pass. Made in turn, each would cost time in proportion to the script.

    It holds its undoing too, and both are parsed already. So a thread can prepare it, and little is left to do.
    """

    forth: Pass
    back: Pass
    before: Anchors
    after: Anchors

    @classmethod
    def of(cls, script: Script, edits: Sequence[Edit], anchors: Anchors) -> "Rewrite":
        new, growths = script.with_text_edited(edits), accumulate((each.growth for each in edits), initial=0)
        inverses = tuple(edit.inverse(script.text).shifted(by) for edit, by in zip(edits, growths, strict=False))
        first, removed, added = new.change
        forth, back = Pass.to(new, edits, new.change), Pass.to(script, inverses, Change(first, added, removed))
        return cls(forth, back, script.anchors, anchors)

    @property
    def edits(self) -> tuple[Edit, ...]:
        return self.forth.edits


Step = Edit | AnchorChange | Rewrite
# Says how the anchors should change as well, given the script before an edit, the edit, and the script after it.
Rule = Callable[[Script, Edit, Script], AnchorChange]


@dataclass(frozen=True, slots=True)
class Transaction:
    """Each step is made to the script that the one before it left."""

    steps: tuple[Step, ...] = ()

    @classmethod
    def of(cls, parts: Iterable["Transaction"]) -> "Transaction":
        """One that does what these do in turn."""
        return cls(tuple(step for part in parts for step in part.steps))

    def __bool__(self) -> bool:
        return bool(self.steps)

    @property
    def edits(self) -> list[Edit]:
        """Each is placed in the text that the one before it left."""
        steps = (reversed(step.edits) if isinstance(step, Rewrite) else [step] for step in self.steps)
        return [each for step in steps for each in step if isinstance(each, Edit)]

    def map(self, position: int, *, after: bool = False) -> int:
        for edit in self.edits:
            position = edit.map(position, after=after)
        return position

    def apply(self, script: Script) -> tuple[Script, "Transaction"]:
        """The script afterwards, and the transaction that brings back its text and its anchors."""
        undoing = []
        for step in self.steps:
            script, undo = _made(script, step)
            undoing.append(undo)
        return script, Transaction.of(reversed(undoing))


def written(script: Script, edit: Edit, rules: Iterable[Rule] = ()) -> tuple[Script, Transaction]:
    """As `Transaction.apply`, for an edit that is new. An undo or a redo needs no rules: it has what they did."""
    after, undo = Transaction((edit, inherited(script, edit))).apply(script)
    for rule in rules:
        after, back = _marked(after, rule(script, edit, after))
        undo = Transaction.of([back, undo])
    return after, undo


def leading_to(script: Script, text: str, anchors: Anchors) -> Transaction:
    """What gives a script exactly that text and those anchors."""
    edits = edits_between(script.text, text)
    if len(edits) > _FEW_EDITS:
        return Transaction((Rewrite.of(script, edits[::-1], anchors),))
    return Transaction((*edits, reduce(Anchors.mapped, edits, script.anchors).change_to(anchors)))


def edits_between(old: str, new: str) -> list[Edit]:
    """One for each run of paragraphs that differ, from the last to the first."""
    texts = old, new
    paragraphs = [text.split(_GAP) for text in texts] if old != new else [[], []]
    offsets = [list(accumulate((len(each) + len(_GAP) for each in side), initial=0)) for side in paragraphs]
    edits = []
    for gap in reversed(differences(*paragraphs, alike=True)):
        # With the blank lines on both sides, since the last paragraph has none after it.
        was, now = (
            slice(max(at[run.start] - len(_GAP), 0), at[run.stop]) for at, run in zip(offsets, gap, strict=True)
        )
        edits.append(Edit.between(old[was], new[now]).shifted(was.start))
    return edits


def _made(script: Script, step: Step) -> tuple[Script, Transaction]:
    if isinstance(step, Rewrite):
        return _rewritten(script, step)
    return _edited(script, step) if isinstance(step, Edit) else _marked(script, step)


def _rewritten(script: Script, step: Rewrite) -> tuple[Script, Transaction]:
    anchors = step.after
    if since := step.before.change_to(script.anchors):  # marks that were made outside the history
        moved = (tuple(reduce(Anchors.mapped, reversed(step.edits), Anchors(side))) for side in since)
        anchors = anchors.changed(AnchorChange(*moved))[0]
    edits, change, blocks, offsets, lines = step.forth
    new = script.with_blocks(all_applied(script.text, edits), change, blocks, offsets, lines)
    return new.marked(anchors), Transaction((Rewrite(step.back, step.forth, anchors, script.anchors),))


def _edited(script: Script, edit: Edit) -> tuple[Script, Transaction]:
    after = script.apply(edit)
    growth = len(after.text) - len(script.text)  # not the edit's own, if its line ends had to be cleaned
    edit = Edit(edit.start, edit.end, after.text[edit.start : edit.end + growth])
    inverse = edit.inverse(script.text)
    # The inverse edit puts back every anchor but those in the replaced text.
    near = script.anchors.touching(edit.start, edit.end)
    lost = AnchorChange.between(Anchors(near).mapped(edit).mapped(inverse), near) if near else None
    return after, Transaction((inverse, lost) if lost else (inverse,))


def _marked(script: Script, change: AnchorChange) -> tuple[Script, Transaction]:
    anchors, undo = script.anchors.changed(change) if change else (script.anchors, change)
    return (script.marked(anchors), Transaction((undo,))) if undo else (script, Transaction())
