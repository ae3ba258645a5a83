"""The passages that were cut from the open script, found by their words."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.storage.banner import sentence
from playwright_ai.gui.storage.prompts import when
from playwright_ai.gui.storage.widgets import LibraryDialog, Reader, Table, row_of
from playwright_ai.library import Cut
from playwright_ai.library.search import find_cuts, folded, holds, words_of
from playwright_ai.script import Edit

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_MAX_ROWS = 300  # more would slow down typing in the search field

Found = list[tuple[Cut, str]]  # each with its folded text


class CutsDialog(LibraryDialog):
    def __init__(self, window: "MainWindow", script_id: int) -> None:
        super().__init__(window, f"Passages cut from {window.session.title}")
        self._window, self._session = window, window.session
        self._all: Found | None = None
        self.background = Background(self)
        self.search = QLineEdit(placeholderText="Words that it had", accessibleName="Search", clearButtonEnabled=True)
        self.table, self.view = Table("Passage", "Cut"), Reader("Cut passage")
        self.table.setFixedWidth(400)
        self.put_back_button = self.button("&Put back at the caret", self._put_back)

        column = QVBoxLayout(self, spacing=12)
        column.setContentsMargins(18, 16, 18, 16)
        column.addWidget(self.search)
        column.addLayout(row_of(self.table, self.view), 1)
        column.addWidget(self.message)
        column.addLayout(row_of(None, self.put_back_button, self.button("Close", self.reject)))
        self.resize(window.size() * 0.9)

        self.search.textChanged.connect(self._fill)
        self.table.itemSelectionChanged.connect(self._show_passage)
        self._show_passage()
        self.search.setFocus()
        self.say("Reading the history…")
        self.background.start(lambda: self._read(script_id), self._receive)

    def _read(self, script_id: int) -> Found | PlaywrightError:
        try:
            cuts = self._session.call(lambda: find_cuts(self._session.library, script_id))
        except PlaywrightError as error:
            return error
        return [(each, folded(each.text)) for each in cuts]

    def _receive(self, result: Found | PlaywrightError) -> None:
        if isinstance(result, PlaywrightError):
            self.say(sentence(str(result)))
        else:
            self._all = result
            self._fill()

    def _fill(self) -> None:
        if self._all is None:
            return
        words = words_of(self.search.text())
        found = [each for each, text in self._all if holds(text, words)]
        self.table.fill([(each, [_best_line(each, words)[:120], when(each.created)]) for each in found[:_MAX_ROWS]])
        self.message.hide()
        if not found:
            self.say("No cut passage has those words." if self._all else "Nothing has been cut from this script.")
        elif len(found) > _MAX_ROWS:
            self.say(f"These are the newest {_MAX_ROWS} of {len(found):,}. Type more words to find the others.")

    def _show_passage(self) -> None:
        cut = self.table.value
        self.put_back_button.setEnabled(bool(cut))
        self.view.setPlainText(cut.text if cut else "")
        if cut and (words := words_of(self.search.text())):
            self.view.point_out(_best_line(cut, words))

    def _put_back(self) -> None:
        """As paragraphs of its own, after the one that has the caret, so that no speech is split."""
        editor = self._window.editor
        text = editor.script.text
        end = text.find("\n\n", max(editor.caret() - 1, 0))
        end = len(text.rstrip("\n")) if end < 0 else end
        gap = "\n\n" if end else ""
        editor.apply(Edit(end, end, gap + self.table.value.text))
        editor.go_to_line(editor.script.line_at(end + len(gap)))
        self._window.notify("Put the passage back. Undo takes it out again.")
        self.accept()


def _best_line(cut: Cut, words: list[str]) -> str:
    """The first of those that have most of the words."""
    return max(cut.text.split("\n"), key=lambda line: sum(word in folded(line) for word in words))
