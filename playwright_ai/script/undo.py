"""Undo and redo, kept as transactions.

Qt's own history reports an undone step as one change from its first place to its last, so every mark between two
renamed words would look overwritten. Here each edit comes back by itself.
"""

from itertools import pairwise

from playwright_ai.script.edit import Edit
from playwright_ai.script.transaction import Transaction

_ENDS_A_RUN = ("\n", ".", "?", "!")
_MOST_EDITS = 100  # in one step
_FAR = 2000  # characters: about a screenful


class UndoHistory:
    """Each stack holds the transactions that take its steps back."""

    def __init__(self) -> None:
        self.undo_steps: list[Transaction] = []
        self.redo_steps: list[Transaction] = []
        self._run: Edit | None = None  # the last keystroke, while the next may still join its step

    @property
    def can_undo(self) -> bool:
        return bool(self.undo_steps)

    @property
    def can_redo(self) -> bool:
        return bool(self.redo_steps)

    def record(self, undo: Transaction) -> None:
        """Adds a step that nothing will join."""
        self.undo_steps.append(undo)
        self.redo_steps.clear()
        self.end_run()

    def amend(self, undo: Transaction) -> None:
        """Adds to the last step."""
        self.undo_steps[-1:] = [Transaction.of([undo, *self.undo_steps[-1:]])]
        self.redo_steps.clear()

    def record_typing(self, edit: Edit, undo: Transaction) -> None:
        """Keystrokes in one place share a step, up to the end of a sentence. Deleting starts a step of its own."""
        if self._run and _continues(self._run, edit):
            self.amend(undo)
        else:
            self.record(undo)
        self._run = None if edit.text.endswith(_ENDS_A_RUN) else edit

    def end_run(self) -> None:
        self._run = None


def is_scattered(edits: list[Edit]) -> bool:
    """Whether a step changes many places far apart. Typing has one place, and moving a scene takes three edits."""
    starts = [edit.start for edit in edits]
    return len(edits) > 3 and max(starts) - min(starts) > _FAR


def gathered(text: str, edits: list[Edit]) -> list[Edit]:
    """Joins neighbours in a long list that runs from the text's end to its start, as replacing every "e" does.

    Each edit costs time in proportion to the script, so without a limit the whole step would take its square.
    """
    if len(edits) <= _MOST_EDITS or any(earlier.end > later.start for later, earlier in pairwise(edits)):
        return edits
    size = -(-len(edits) // _MOST_EDITS)
    groups = (edits[index : index + size][::-1] for index in range(0, len(edits), size))
    return [_joined(text, group) for group in groups]


def _joined(text: str, edits: list[Edit]) -> Edit:
    middle = (text[earlier.end : later.start] + later.text for earlier, later in pairwise(edits))
    return Edit(edits[0].start, edits[-1].end, edits[0].text + "".join(middle))


def _continues(previous: Edit, edit: Edit) -> bool:
    return bool(previous.text) == bool(edit.text) and previous.inserted[1] in (edit.start, edit.end)
