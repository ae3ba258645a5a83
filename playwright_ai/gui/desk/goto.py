"""Going to a scene, by its number or its words, or to a page."""

import re
from collections.abc import Callable, Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget

from playwright_ai.gui.desk.dialog import Dialog
from playwright_ai.gui.desk.outline_model import OutlineModel

_PAGE = re.compile(r"(p|page)?\.? ?0*([0-9]{1,6}[a-z]{0,4})")


class GoToDialog(Dialog):
    def __init__(self, outline: OutlineModel, line_of_page: Callable[[str], int | None]) -> None:
        super().__init__(outline.editor.window(), "Go to", "Go")
        outline.refresh()
        self._outline, self._line_of_page = outline, line_of_page
        self._lines: list[int] = []
        self.text = QLineEdit(placeholderText="Scene 42, page 42, or words of a heading", accessibleName="Go to")
        self.places = QListWidget(accessibleName="Places", uniformItemSizes=True)
        self.places.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body.addWidget(self.text)
        self.body.addWidget(self.places)
        self.resize(520, 420)
        self.text.textChanged.connect(self._list)
        self.places.doubleClicked.connect(self.accept)
        self.accepted.connect(self._go)
        self._list()
        self.start_at(self.text)

    def _list(self) -> None:
        found = dict.fromkeys(self._matches(self.text.text().strip().casefold().removeprefix("scene").strip()))
        self._lines = [line for _, line in found]
        self.places.clear()
        self.places.addItems([label for label, _ in found])
        self.places.setCurrentRow(0)
        self.confirm.setEnabled(bool(found))

    def _matches(self, asked: str) -> Iterator[tuple[str, int]]:
        labelled = [
            (entry, f"{'Section' if entry.depth else f'Scene {entry.number}'}    {entry.text}")
            for entry in self._outline.entries
        ]
        yield from ((label, entry.line) for entry, label in labelled if asked and entry.number.casefold() == asked)
        if (page := _PAGE.fullmatch(asked)) and (line := self._line_of_page(page[2])):
            yield f"Page {page[2].upper()}", line
        for entry, label in labelled:
            if all(word in f"{entry.text} {entry.synopsis}".casefold() for word in asked.split()):
                yield label, entry.line

    def _go(self) -> None:
        if self._lines:
            self._outline.editor.go_to_line(self._lines[self.places.currentRow()])
            if self._outline.editor.isVisible():  # or the next keys would go to the outline, after a drag there
                self._outline.editor.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.focusWidget() is self.text and self._lines:
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.places.setCurrentRow((self.places.currentRow() + step) % len(self._lines))
        else:
            super().keyPressEvent(event)
