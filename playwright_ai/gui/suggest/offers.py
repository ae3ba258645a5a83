"""One showing of the popup, from the request to the accepted edit or the dismissal."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent

from playwright_ai.english.language import NOT_ENGLISH, looks_english
from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.storage.banner import sentence
from playwright_ai.gui.suggest.authorship import accept
from playwright_ai.gui.suggest.controls import Controls
from playwright_ai.gui.suggest.popup import SuggestionPopup
from playwright_ai.gui.suggest.service import Job, ModelService
from playwright_ai.gui.suggest.stages import Stage
from playwright_ai.pages.layout import Kind
from playwright_ai.script import Edit
from playwright_ai.script.outline import speech_at
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.worker.messages import Suggestion

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

Suggester = Callable[..., list[Suggestion]]  # takes an `Assistant`, and options by keyword

_COLUMNS_PER_INCH = 10
_MODIFIER_KEYS = (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta, Qt.Key.Key_CapsLock)


class Offer(QObject):
    """It closes as soon as the text or the caret changes, so an edit never meets a text that it wasn't made for."""

    closed = Signal()

    def __init__(
        self, window: "MainWindow", service: ModelService, popup: SuggestionPopup, suggester: Suggester
    ) -> None:
        super().__init__(popup)
        self.popup = popup
        self.suggestions: list[Suggestion] = []
        self.is_open = True
        self._window, self._editor, self._service, self._suggester = window, window.editor, service, suggester
        self._job: Job | None = None
        self._changing = False

        editor = self._editor
        self._connections = [
            *(signal.connect(self._notice_change) for signal in (editor.edited, editor.cursorPositionChanged)),
            editor.ghostCleared.connect(self._notice_change),
            editor.loaded.connect(self.close),
            window.views.currentChanged.connect(self.close),
            editor.painted.connect(self._place),
            editor.themeChanged.connect(lambda: popup.set_theme(editor.theme)),
            service.downloadNeeded.connect(self._show_waiting),
            service.stageChanged.connect(self._show_stage),
        ]
        editor.key_handlers.insert(0, self._take_key)
        popup.chosen.connect(self._preview)
        popup.accepted.connect(self.accept)
        popup.dismissed.connect(self.close)
        editor.ensureCursorVisible()
        if popup.column is Kind.ACTION and editor.cursorRect().top() > editor.height() // 3:
            self._scroll_to(editor.caret())  # so that the popup fits underneath, and hides nothing that leads up to it
        popup.show()
        if not looks_english(editor.script, editor.current_line()):
            popup.warn(NOT_ENGLISH)

    def accept(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        if not self.is_open:
            return
        self.is_open = False
        self._service.cancel(self._job)
        for connection in self._connections:
            QObject.disconnect(connection)
        self._editor.key_handlers.remove(self._take_key)
        self._editor.clear_ghost()
        if self.popup.isAncestorOf(self._window.focusWidget()):
            self._editor.setFocus()
        self.popup.hide()
        self.popup.deleteLater()
        self.closed.emit()

    def _ask(self, done: Callable[[list[Suggestion]], None], **options: Any) -> None:
        def work(assistant: Assistant) -> list[Suggestion]:
            return suggester(assistant, **options)

        suggester = self._suggester
        self._service.cancel(self._job)
        self._job = self._service.submit(work, done, self._show_failure)
        self._say(self._service.stage)

    def _show(self, suggestions: Sequence[Suggestion], labels: Sequence[str], row: int) -> None:
        self.suggestions = list(suggestions)
        self.popup.show_choices(labels, row)
        self._say()

    def _say(self, status: str = "", problem: str = "") -> None:
        self.popup.say(status, problem)
        self._place()

    def _show_failure(self, error: PlaywrightError) -> None:
        self.popup.other_button.setText("Try again")
        self._say(problem=sentence(str(error)))

    def _show_waiting(self) -> None:
        if self._service.is_waiting(self._job):
            self._say("Waiting for the download")

    def _show_stage(self, stage: Stage) -> None:
        if self._service.is_pending(self._job):
            self._say(stage)

    def _preview(self, row: int) -> None:
        if 0 <= row < len(self.suggestions) and self.is_open:
            self._editor.show_ghost(self.suggestions[row].edit)
            if not self._editor.viewport().rect().contains(self._editor.ghost_rect()):
                self._scroll_to(self.suggestions[row].edit.end)

    def _scroll_to(self, offset: int) -> None:
        """A third of the way down, and without moving the caret, which Esc must leave where it was."""
        bar = self._editor.verticalScrollBar()
        bar.setValue(self._editor.cursor_for(offset).block().firstLineNumber() - bar.pageStep() // 3)

    def _place(self) -> None:
        """Clear of the ghost and of the whole speech that it is in, if it is in one."""
        editor, script = self._editor, self._editor.script
        line = script.line_at(editor.ghost.start) if editor.ghost else editor.current_line()
        text = editor.ghost_rect() if editor.ghost else editor.rect_at(script.end_of(line))
        if speech := speech_at(script, line):
            for offset in (script.offset_of(speech.line), script.end_of(speech.end_line)):
                text = text.united(editor.rect_at(offset))
        # The whole column, so that the popup stands still while the choices change.
        column = editor.page_layout[self.popup.column]
        text.setLeft(round(editor.x_at(column.left)))
        text.setRight(round(editor.x_at(column.left + column.columns / _COLUMNS_PER_INCH)))
        text.translate(editor.viewport().mapTo(self._window, QPoint()))
        room = QRect(0, editor.mapTo(self._window, QPoint()).y(), self._window.width(), editor.height())
        self.popup.place_beside(text, room)

    def _take_key(self, event: QKeyEvent) -> bool:
        """Any key but the popup's own means that the writer has moved on."""
        if self.popup.take_key(event):
            return True
        if event.key() not in _MODIFIER_KEYS:
            self.close()
        return False

    @contextmanager
    def _staying_open(self) -> Iterator[None]:
        """For changes of our own."""
        self._changing = True
        try:
            yield
        finally:
            self._changing = False

    def _notice_change(self) -> None:
        if not self._changing:
            self.close()


class Alternatives(Offer):
    """Several suggestions for one place. Changing a control replaces them; More adds to them."""

    def __init__(
        self, window: "MainWindow", service: ModelService, popup: SuggestionPopup, suggester: Suggester
    ) -> None:
        super().__init__(window, service, popup, suggester)
        assert popup.controls is not None
        self._controls: Controls = popup.controls
        self._shown_options: dict[str, Any] | None = None
        self._controls.changed.connect(self.more)
        popup.other_button.clicked.connect(self.more)
        self.more()

    def more(self) -> None:
        if not self.is_open:
            return
        options = self._controls.options()
        kept = self.suggestions if options == self._shown_options else []

        def done(found: list[Suggestion]) -> None:
            suggestions = [*kept, *found]
            self._shown_options = options
            self._show(suggestions, [each.text for each in suggestions], len(kept) if found else 0)
            if not found:
                self._show_nothing()

        self.popup.other_button.setText("More")
        self._ask(done, exclude=[each.text for each in kept], **options)

    def accept(self) -> None:
        suggestion = self.suggestions[self.popup.choices.currentRow()]
        self.close()
        accept(self._window, suggestion)

    def _show_nothing(self) -> None:
        self._say(problem="Nothing new came of that. Try again, or steer it another way.")
        if not self.suggestions:
            with self._staying_open():
                self._editor.clear_ghost()


class SceneReview(Offer):
    """One cue for each of several speeches, to be accepted or skipped in turn."""

    def __init__(
        self, window: "MainWindow", service: ModelService, popup: SuggestionPopup, suggester: Suggester
    ) -> None:
        super().__init__(window, service, popup, suggester)
        popup.other_button.setText("Skip")
        popup.other_button.clicked.connect(self.skip)
        self._ask(self._begin)

    def accept(self) -> None:
        row = self.popup.choices.currentRow()
        taken = self.suggestions.pop(row)
        with self._staying_open():
            accept(self._window, taken)
        self._review([_after(taken.edit, each) for each in self.suggestions], row)

    def skip(self) -> None:
        if self.suggestions:
            self.suggestions.pop(row := self.popup.choices.currentRow())
            self._review(self.suggestions, row)
        else:  # the button reads "Try again"
            self.popup.other_button.setText("Skip")
            self._ask(self._begin)

    def _begin(self, found: list[Suggestion]) -> None:
        if not found:
            self._window.notify("No speech in this scene seems to need a cue.")
        self._review(found, 0)

    def _review(self, left: list[Suggestion], row: int) -> None:
        if not left:
            self.close()
            return
        script = self._editor.script
        speeches = [speech_at(script, script.line_at(each.edit.start)) for each in left]
        labels = [
            f"{speech.speaker if speech else ''} {each.text}" for speech, each in zip(speeches, left, strict=True)
        ]
        self._show(left, labels, row % len(left))
        self._say(f"{len(left)} to review")

    def _take_key(self, event: QKeyEvent) -> bool:
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self.suggestions:
            self.skip()
            return True
        return super()._take_key(event)


def _after(edit: Edit, suggestion: Suggestion) -> Suggestion:
    """The same suggestion, for the text that `edit` leaves."""
    old = suggestion.edit
    return Suggestion(suggestion.text, Edit(edit.map(old.start), edit.map(old.end), old.text))
