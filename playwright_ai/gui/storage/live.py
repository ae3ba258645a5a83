"""The editor's script as the library stores it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from playwright_ai.library import Anchor, Draft
from playwright_ai.script import Edit, Script
from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import carried
from playwright_ai.script.edit import all_applied
from playwright_ai.script.transaction import Transaction

if TYPE_CHECKING:
    from playwright_ai.gui.editor.widget import ScriptEditor


class LiveDraft(QObject):
    changed = Signal()
    rangesChanged = Signal(str)

    def __init__(self, editor: "ScriptEditor", parent: QObject) -> None:
        super().__init__(parent)
        self.editor = editor
        editor.edited.connect(self.changed)
        editor.anchorsChanged.connect(self._announce)

    @property
    def draft(self) -> Draft:
        return Draft.of(self.editor.script)

    def load(self, draft: Draft, caret: int) -> None:
        self.editor.load(draft.text, draft.anchors)
        caret = min(caret, len(self.editor.script.text))
        self.editor.go_to_line(self.editor.script.line_at(caret))
        self.editor.select(caret)

    def replace(self, start: int, end: int, draft: Draft) -> None:
        """Puts a text and its ranges in the place of a stretch, as if it were typed, and as one undo step."""
        editor, steps = self.editor, len(self.editor.history.undo_steps)
        editor.apply(Edit.between(editor.script.text[start:end], draft.text).shifted(start))
        ranges = AnchorChange(added=tuple(each.shifted(start) for each in draft.anchors))
        editor.become(Transaction((ranges,)).apply(editor.script)[0], amending=len(editor.history.undo_steps) > steps)

    def replace_all(self, draft: Draft) -> None:
        self._take(self._replacement(self.editor.script, self.editor.caret(), draft))

    def sweep(self, new: Callable[[Script], Draft], done: Callable[[], object]) -> None:
        """As `replace_all`, but off the window's thread if the script is long."""
        caret = self.editor.caret()

        def take(replacement: tuple[Transaction, int]) -> None:
            self._take(replacement)
            done()

        self.editor.sweeps.run(lambda script: self._replacement(script, caret, new(script)), take)

    def _replacement(self, script: Script, caret: int, draft: Draft) -> tuple[Transaction, int]:
        """With the caret's new place: it stays with its words."""
        made, found = self.editor.leading_to(script, draft.text, Anchors(draft.anchors)), []
        if any(each.start < caret <= each.end for each in made.edits):  # they may have moved, which is slow to find out
            text = all_applied(script.text, made.edits[::-1])
            found = carried([Anchor(caret - 1, caret, "caret")], script.text, text)
        return made, found[0].end if found else made.map(caret)

    def _take(self, replacement: tuple[Transaction, int]) -> None:
        if not self.editor.isReadOnly():
            self.editor.make(replacement[0])
            self.editor.select(replacement[1])

    def _announce(self, kinds: frozenset[str]) -> None:
        self.changed.emit()
        for kind in kinds:
            self.rangesChanged.emit(kind)
