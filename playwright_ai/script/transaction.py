"""Changes to a script's text and anchors as one value, and the value that undoes them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import accumulate

from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import inherited
from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.matching import line_differences

Step = Edit | AnchorChange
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
        return [step for step in self.steps if isinstance(step, Edit)]

    def map(self, position: int, *, after: bool = False) -> int:
        for edit in self.edits:
            position = edit.map(position, after=after)
        return position

    def apply(self, script: Script) -> tuple[Script, "Transaction"]:
        """The script afterwards, and the transaction that brings back its text and its anchors."""
        undoing = []
        for step in self.steps:
            script, undo = _edited(script, step) if isinstance(step, Edit) else _marked(script, step)
            undoing.append(undo)
        return script, Transaction.of(reversed(undoing))


def written(script: Script, edit: Edit, rules: Iterable[Rule] = ()) -> tuple[Script, Transaction]:
    """As `Transaction.apply`, for an edit that is new. An undo or a redo needs no rules: it has what they did."""
    after, undo = Transaction((edit, inherited(script, edit))).apply(script)
    for rule in rules:
        after, back = _marked(after, rule(script, edit, after))
        undo = Transaction.of([back, undo])
    return after, undo


def edits_between(old: str, new: str) -> list[Edit]:
    """One for each run of lines that differ, from the last to the first."""
    wide = Edit.between(old, new)
    start = old.rfind("\n", 0, wide.start) + 1
    first, second = (text.splitlines(True) for text in (old[start : wide.end], old[start : wide.start] + wide.text))
    offsets, edits = list(accumulate(map(len, first), initial=start)), []
    for gap in reversed(line_differences(first, second)):
        offset = offsets[gap.old.start]
        narrow = Edit.between(old[offset : offsets[gap.old.stop]], "".join(second[gap.new.start : gap.new.stop]))
        edits.append(narrow.shifted(offset))
    return edits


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
