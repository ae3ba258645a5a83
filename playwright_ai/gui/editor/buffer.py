"""A text box whose every change is an `Edit` to a `Script`. How it looks is left to `PageView`."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QKeyCombination, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from playwright_ai.gui.editor.positions import line_and_column, to_offset, to_position, units_before
from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.anchors import AnchorChange, Anchors
from playwright_ai.script.carrying import Cuts
from playwright_ai.script.transaction import Rewrite, Rule, Step, Transaction, leading_to, written
from playwright_ai.script.undo import UndoHistory, gathered, is_scattered

# Qt starts a new block at each of these, so the script must see a line end there too.
_BLOCK_BREAKS = ("\r\n", "\r", "\u2029", "\ufdd0", "\ufdd1")
# With suggestions switched off this key reaches the text, where on Linux it would delete the rest of the line.
_SUGGEST_CUE = QKeyCombination(Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_K)


class _Outcome(NamedTuple):
    edit: Edit
    script: Script
    undo: Transaction


class ScriptBuffer(QPlainTextEdit):
    """Offsets are code points and lines count from 1, as in `Script`."""

    edited = Signal(Edit)  # after each change, with `script` already current
    applied = Signal()  # after a whole step that wasn't typed: `apply`, `apply_all`, undo or redo
    anchorsChanged = Signal(frozenset)  # the kinds of which some were added or removed, other than by an edit
    loaded = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.script = Script()
        self.history = UndoHistory()
        self.parsed_ahead: Script | None = None  # spares the next `load` its parsing, if the text is the same
        self.rules: list[Rule] = []  # what else each new edit does to the anchors
        self._cuts = Cuts()
        self._same_text: list[Script] = []  # with earlier anchors; kept for the panels that refer to them weakly
        self._making: _Outcome | None = None  # our own edit, while the document carries it out
        self._loading = False

    def _adopt(self, document: QTextDocument) -> None:
        self.setDocument(document)
        document.setUndoRedoEnabled(False)
        document.contentsChange.connect(self._follow)

    @property
    def in_step(self) -> bool:
        """Whether `script` describes the document. Qt reports caret moves in the middle of a change, too."""
        return not (self._loading or self._making) and self.blockCount() == self.script.line_count

    def load(self, text: str, anchors: Iterable[Anchor] = ()) -> None:
        """Shows another script, with no history."""
        text, ahead, self.parsed_ahead = _as_qt_holds(text), self.parsed_ahead, None
        self._begin(ahead.marked(anchors) if ahead and ahead.text == text else Script(text, anchors))
        self._loading = True
        self.setPlainText(self.script.text)
        self._loading = False
        self.loaded.emit()

    def _begin(self, script: Script) -> None:
        self.script, self.history, self._cuts, self._same_text = script, UndoHistory(), Cuts(), []

    def apply(self, edit: Edit, caret: int | None = None) -> None:
        self.apply_all([edit], caret)

    def apply_all(self, edits: Iterable[Edit], caret: int | None = None) -> None:
        """One undo step. Each edit is made to the text that the one before it left."""
        if self.isReadOnly():
            return
        if undo := self._make_step(gathered(self.script.text, list(edits))):
            self.history.record(undo)
        if caret is not None:
            self.select(caret)
        self.applied.emit()

    def apply_typed(self, edit: Edit, caret: int) -> None:
        """An edit that stands for a keystroke, and so shares an undo step with the keys around it."""
        if undo := self._make_all([edit]):
            self.history.record_typing(edit, undo)
        self.select(caret)

    def become(self, script: Script, *, amending: bool = False) -> None:
        """Takes on exactly that text and those anchors, as an undo step or as part of the last one."""
        self.make(self.leading_to(self.script, script.text, script.anchors), amending=amending)

    @staticmethod
    def leading_to(script: Script, text: str, anchors: Anchors) -> Transaction:
        """For `make`. Any thread can work it out."""
        return leading_to(script, _as_qt_holds(text), anchors)

    def make(self, transaction: Transaction, *, amending: bool = False) -> None:
        """Carries out what `leading_to` worked out for the present text. No rules apply."""
        undo = None if self.isReadOnly() else self._make_step(transaction.steps, new=False)
        if undo and amending:
            self.history.amend(undo)
            self.history.end_run()
        elif undo:
            self.history.record(undo)
            self.applied.emit()

    def mark(self, change: AnchorChange) -> Transaction:
        """Changes anchors outside the history, and returns what would undo that."""
        earlier = self.script
        self.script, undo = Transaction((change,)).apply(earlier)
        if undo:
            self._same_text.append(earlier)
            self.anchorsChanged.emit(frozenset(each.kind for each in (*change.removed, *change.added)))
        return undo

    def undo(self) -> None:
        self._travel(self.history.undo_steps, self.history.redo_steps)

    def redo(self) -> None:
        self._travel(self.history.redo_steps, self.history.undo_steps)

    def _travel(self, source: list[Transaction], target: list[Transaction]) -> None:
        if source and not self.isReadOnly():
            step = source.pop()
            self.history.end_run()
            target.append(self._make_step(step.steps, new=False))
            if (edits := step.edits) and not is_scattered(edits):
                self.select(edits[-1].inserted[1])
            self.applied.emit()

    def _make_step(self, steps: Sequence[Step], new: bool = True) -> Transaction:
        """A change made all through the script, such as a new name, leaves the writer on their line."""
        line, column = line_and_column(self.document(), self.textCursor().position())
        undo = self._make_all(steps, new)
        if is_scattered(undo.edits) and self.current_line() != line <= self.script.line_count:
            self.select(min(self.script.offset_of(line) + column, self.script.end_of(line)))
        return undo

    def _make_all(self, steps: Iterable[Step], new: bool = True) -> Transaction:
        """Returns their undoing. The rules apply only to steps that are `new`."""
        undoing = []
        for step in steps:
            if isinstance(step, AnchorChange):
                undoing.append(self.mark(step))
                continue
            if isinstance(step, Rewrite):
                undoing.append(self._rewrite(step))
                continue
            edit = Edit(step.start, step.end, _as_qt_holds(step.text))
            if edit.inverse(self.script.text).text != edit.text:
                cursor = self.cursor_for(edit.start, edit.end)
                self._making = self._outcome(edit, new)
                undoing.append(self._making.undo)
                cursor.insertText(edit.text)
                self._making = None
                self.edited.emit(edit)
        return Transaction.of(reversed(undoing))

    def _rewrite(self, step: Rewrite) -> Transaction:
        """The document takes each edit, but Qt and listeners hear of one, which runs from the first to the last."""
        before, document = self.script, self.document()
        script, undo = Transaction((step,)).apply(before)
        start, end = step.edits[0].start, step.edits[-1].end
        whole = Edit(start, end, script.text[start : end + len(script.text) - len(before.text)])
        place, cursor, self._loading = units_before(before.text), QTextCursor(document), True
        keep = QTextCursor.MoveMode.KeepAnchor
        cursor.beginEditBlock()
        for edit in reversed(step.edits):
            cursor.setPosition(place(edit.start))
            cursor.setPosition(place(edit.end), keep)
            cursor.insertText(edit.text)
        self._advance(whole, script)
        cursor.endEditBlock()
        self._loading = False
        self.edited.emit(whole)
        if kinds := before.anchors.kinds | script.anchors.kinds:
            self.anchorsChanged.emit(kinds)
        return undo

    def _outcome(self, edit: Edit, new: bool = True) -> _Outcome:
        if new:
            return _Outcome(edit, *written(self.script, edit, [self._cuts, *self.rules]))
        return _Outcome(edit, *Transaction((edit,)).apply(self.script))

    def _follow(self, position: int, _removed: int, added: int) -> None:
        if self._loading:
            return
        if self._making:
            self._advance(self._making.edit, self._making.script)
        elif edit := self._edit_made_by_qt(position, added):
            _, script, undo = self._outcome(edit)
            self.history.record_typing(edit, undo)
            self._advance(edit, script)
            self.edited.emit(edit)

    def _advance(self, edit: Edit, script: Script) -> None:
        self.script, self._same_text = script, []

    def _edit_made_by_qt(self, position: int, added: int) -> Edit | None:
        """Qt's range may be wider than the change, or hold none, but the text outside it is always as it was."""
        document, script = self.document(), self.script
        cursor = QTextCursor(document)
        cursor.setPosition(position)
        cursor.setPosition(min(position + added, document.characterCount() - 1), QTextCursor.MoveMode.KeepAnchor)
        last_line, column = line_and_column(document, cursor.position())
        old_last_line = last_line + script.line_count - document.blockCount()
        start = to_offset(document, script, position)
        end = script.end_of(old_last_line) - (len(cursor.block().text()) - column)
        edit = Edit.between(script.text[start:end], _as_qt_holds(cursor.selectedText()))
        return edit.shifted(start) if edit.text or edit.growth else None

    def cursor_for(self, start: int, end: int | None = None) -> QTextCursor:
        document = self.document()
        cursor = QTextCursor(document)
        cursor.setPosition(to_position(document, self.script, start))
        if end is not None and end != start:
            cursor.setPosition(to_position(document, self.script, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def offset_at(self, position: int) -> int:
        """The offset of one of Qt's positions."""
        return to_offset(self.document(), self.script, position)

    def caret(self) -> int:
        return self.offset_at(self.textCursor().position())

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self.offset_at(cursor.selectionStart()), self.offset_at(cursor.selectionEnd())

    def select(self, start: int, end: int | None = None) -> None:
        self.setTextCursor(self.cursor_for(start, end))

    def current_line(self) -> int:
        return self.textCursor().blockNumber() + 1

    def go_to_line(self, line: int) -> None:
        self.select(self.script.offset_of(min(max(line, 1), self.script.line_count)))
        self.centerCursor()
        # Lines are laid out only as they come into view, which can move a far one again.
        QTimer.singleShot(0, self, self.ensureCursorVisible)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Undo):
            self.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self.redo()
        elif event.keyCombination() != _SUGGEST_CUE:
            super().keyPressEvent(event)

    def createMimeDataFromSelection(self) -> QMimeData:
        """Qt's own copy turns no-break spaces into spaces.

        Its object is refilled, because one made in Python crashes the exit where the clipboard outlives Python.
        """
        start, end = self.selection()
        data = super().createMimeDataFromSelection()
        data.text()  # it fills itself when first read
        data.clear()
        data.setText(self.script.text[start:end])
        return data

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return (source.hasText() or source.hasHtml()) and not any(url.isLocalFile() for url in source.urls())


def _as_qt_holds(text: str) -> str:
    """PySide drops a byte-order mark from the start of any string, so one left in would put offsets out of step."""
    for each in _BLOCK_BREAKS:
        text = text.replace(each, "\n") if each[0] in text else text  # one character is found far sooner than two
    return text.replace("\ufeff", "")
