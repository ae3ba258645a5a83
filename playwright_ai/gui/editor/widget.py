"""The editor: the page, with ghost text, input methods, and the hooks for keys and the context menu."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, QRect, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QDragLeaveEvent,
    QDropEvent,
    QInputMethodEvent,
    QKeyEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu, QTextEdit, QWidget

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import after_paint
from playwright_ai.gui.editor import clipboard
from playwright_ai.gui.editor.ghost import Ghost
from playwright_ai.gui.editor.margin import Margin
from playwright_ai.gui.editor.opening import OpeningPage
from playwright_ai.gui.editor.positions import units
from playwright_ai.gui.editor.sweeps import LONG, Sweeps
from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.anchors import AnchorChange
from playwright_ai.script.pasting import pasted
from playwright_ai.script.transaction import Step, Transaction

_CARET_WIDTH = 2
_MODIFIERS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class ScriptEditor(OpeningPage):
    contextMenuAboutToShow = Signal(QMenu)
    ghostCleared = Signal()
    refused = Signal(str)  # why a command left the text as it was
    previewStarted = Signal()  # of a ghost, or of an input method's text

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.key_handlers: list[Callable[[QKeyEvent], bool]] = []  # the first to return True has the key
        self.edit_actions: list[QAction] = []  # the context menu ends with these
        self.composing = False  # an input method is showing text that it hasn't committed
        self.margin, self.sweeps = Margin(self), Sweeps(self)
        self.setAccessibleName("Script")
        self.setCursorWidth(_CARET_WIDTH)

    def load(self, text: str, anchors: Iterable[Anchor] = ()) -> None:
        self.clear_ghost()
        self.composing = False
        super().load(text, anchors)

    def after_paint_if_long(self, work: Callable[[], object]) -> None:
        """For work that reads the whole of a script that has just been loaded, which is a long enough pause."""
        if len(self.script.text) < LONG:
            work()
        else:
            after_paint(self, work)

    @property
    def ghost(self) -> Edit | None:
        return self.looks.ghost.edit if self.looks.ghost else None

    def show_ghost(self, edit: Edit) -> None:
        """Previews an edit in grey until the next key, click or change."""
        self._remove_ghost()
        if not self.composing:
            ghost = self.looks.ghost = Ghost.of(self.script, edit)
            self._ghost_cursor = self.cursor_for(edit.end)
            self._hide_caret()
            self._open_at_caret()
            self._highlighter.set_ghost(self._ghost_cursor.block(), ghost.position, ghost.text, self._styles.ghost)
            replaced = QTextEdit.ExtraSelection()
            replaced.cursor, replaced.format = self.cursor_for(edit.start, edit.end), self._styles.replaced
            self.setExtraSelections([replaced])
            self.previewStarted.emit()
            self.viewport().update()

    def _hide_caret(self) -> None:
        """Qt would draw it, and any selection, as if the ghost took no room."""
        cursor = self.textCursor()
        if cursor.hasSelection():
            cursor.clearSelection()
            self.setTextCursor(cursor)
        self.setCursorWidth(0)

    def ghost_rect(self) -> QRect:
        """The rows that hold the ghost's words, in the viewport."""
        if not self.looks.ghost:
            return QRect()
        block, text, position = self._ghost_cursor.block(), self.looks.ghost.text, self.looks.ghost.position
        origin = QPointF(0, self._top_of(block))
        ends = (position + len(text) - len(text.lstrip()), position + max(units(text.rstrip()) - 1, 0))
        first, last = (block.layout().lineForTextPosition(each).naturalTextRect() for each in ends)
        return first.united(last).translated(origin).toAlignedRect()

    def clear_ghost(self) -> None:
        if self.looks.ghost:
            self._remove_ghost()
            self.ghostCleared.emit()

    def _remove_ghost(self) -> None:
        if self.looks.ghost:
            self.looks.ghost = None
            self.setCursorWidth(_CARET_WIDTH)
            self._highlighter.set_ghost(self._ghost_cursor.block(), 0, "", self._styles.ghost)
            self.setExtraSelections([])
            self._open_at_caret()
            self.viewport().update()

    def context_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.contextMenuAboutToShow.emit(menu)
        menu.addSeparator()
        menu.addActions(self.edit_actions)
        return menu

    def _make_all(self, steps: Iterable[Step], new: bool = True) -> Transaction:
        self.clear_ghost()
        return super()._make_all(steps, new)

    def _advance(self, edit: Edit, script: Script) -> None:
        super()._advance(edit, script)
        self.clear_ghost()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.sweeps.finish()
        if self.composing or not any(handle(event) for handle in tuple(self.key_handlers)):
            if event.key() not in _MODIFIERS:
                self.clear_ghost()
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if event.preeditString() or event.commitString() or self.composing:
            self.sweeps.finish()
            self.clear_ghost()
        elif self.looks.ghost:
            return  # some input methods send an empty event at each change of focus, which would wipe the ghost
        self.composing = bool(event.preeditString())
        if self.composing:
            self.previewStarted.emit()
        text = event.commitString()
        if len(text) > 1:  # a whole word, which is undone by itself
            self.history.end_run()
        if text and text.isprintable() and not (self.composing or event.replacementLength()):
            # As a key, an accented letter gets its capital in a name, like the letters around it.
            super().inputMethodEvent(QInputMethodEvent())
            self.keyPressEvent(QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, text))
        else:
            super().inputMethodEvent(event)
        self.restyle(self.current_line())

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._paste(source, *self.selection())

    def dropEvent(self, event: QDropEvent) -> None:
        """Qt would drop between two hidden marks as readily as beside them."""
        place, (start, end) = self.offset_under(event.position().toPoint()), self.selection()
        self.dragLeaveEvent(QDragLeaveEvent())
        moved = event.source() in (self, self.viewport()) and event.dropAction() is Qt.DropAction.MoveAction
        if not self.canInsertFromMimeData(event.mimeData()) or (moved and start <= place <= end):
            event.ignore()
            return
        cut = Edit(start, end) if moved else Edit(place, place)
        self._paste(event.mimeData(), cut.map(place), cut.map(place), cut)
        event.accept()

    def _paste(self, source: QMimeData, start: int, end: int, cut: Edit | None = None) -> None:
        """An undo step by itself, with any `cut` that goes before it."""
        if self.canInsertFromMimeData(source) and not self.isReadOnly():
            text, runs = clipboard.text_of(source), clipboard.runs_of(source)
            try:
                script = self.script.apply(cut) if cut else self.script
                passage = clipboard.laid_out(script, start, end, text)
                edits, caret = pasted(script, start, end, passage.text if passage else text, () if passage else runs)
                self.apply_all([cut, *edits] if cut else edits, caret)
                if passage:
                    self.mark(AnchorChange(added=tuple(each.shifted(edits[0].start) for each in passage.anchors)))
            except PlaywrightError as error:
                self.refused.emit(f"Nothing was pasted: {error}.")
            self.ensureCursorVisible()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clear_ghost()
        super().mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        place: QPoint = self.cursorRect().bottomLeft()
        if event.reason() is QContextMenuEvent.Reason.Mouse:
            place, (start, end) = event.pos(), self.selection()
            if not start <= (clicked := self.offset_under(place)) <= end:
                self.select(clicked)
        self.context_menu().popup(self.viewport().mapToGlobal(place))
