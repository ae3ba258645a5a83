"""Marks revisions and keeps scene numbers in place while the writer types."""

from PySide6.QtCore import QObject, QTimer, Signal

from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.production.numbering import numbers_are_locked, settled
from playwright_ai.production.tracking import Tracker
from playwright_ai.script import Block, Edit, ElementType, Script
from playwright_ai.script.anchors import AnchorChange


class Keeper(QObject):
    """Numbers are put right once the writer has left the heading, as part of the undo step that upset them."""

    noticed = Signal(str)

    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(editor)
        self._editor, self._tracker = editor, Tracker()
        self._earlier: Script | None = None  # from before the headings changed, until they have been settled
        self._working_at: int | None = None  # the offset of a heading that is being typed
        self._is_new = False  # the edit being made is no undo or redo
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._settle_if_left)
        editor.rules += [self._tracker, self._note]
        editor.edited.connect(self._follow)
        editor.loaded.connect(self._forget)
        editor.anchorsChanged.connect(self._tracker.end_run)
        editor.cursorPositionChanged.connect(self._look_soon)

    def settle(self) -> None:
        """At once, for whatever is about to read the whole script."""
        self._editor.sweeps.finish()
        earlier, self._earlier, script = self._earlier, None, self._editor.script
        if earlier and (new := settled(script, earlier)) is not script:
            self._editor.become(new, amending=True)
            if new != script and numbers_are_locked(new):
                self.noticed.emit("Scene numbers are locked: each keeps its place, and a cut scene reads OMITTED.")

    def _note(self, before: Script, edit: Edit, after: Script) -> AnchorChange:
        """A rule that changes no anchors. It is one because only a rule is shown the script from before an edit."""
        first, removed, added = after.change
        self._is_new = True
        if _headings(before.blocks[first : first + removed]) != _headings(after.blocks[first : first + added]):
            self._earlier = self._earlier or before
            whole_lines = any("\n" in text.strip() for text in (edit.text, before.text[edit.start : edit.end]))
            self._working_at = None if whole_lines else edit.start
        elif self._working_at is not None:
            self._working_at = edit.map(self._working_at)
        return AnchorChange()

    def _follow(self) -> None:
        if not self._is_new:
            self._forget()
        self._is_new = False
        self._look_soon()

    def _forget(self) -> None:
        self._earlier = None

    def _look_soon(self) -> None:
        if self._earlier:
            self._soon.start()

    def _settle_if_left(self) -> None:
        if not (self._editor.composing or self._is_still_working()):
            self.settle()

    def _is_still_working(self) -> bool:
        """Whether no blank line lies between the caret and the heading that was being typed."""
        if self._working_at is None:
            return False
        start, end = sorted((self._working_at, self._editor.caret()))
        return self._editor.script.text.find("\n\n", start, end) < 0


def _headings(blocks: list[Block]) -> list[tuple[str, str | None]]:
    elements = (each for block in blocks for each in block.elements)
    return [(each.text, each.number) for each in elements if each.type is ElementType.SCENE_HEADING]
