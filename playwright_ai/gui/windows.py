"""The open windows. Each has its own script, undo and autosave, so they can close in any order."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_CASCADE = QPoint(36, 36)


class Windows:
    """`make` gives a window with a blank page, which joins these."""

    def __init__(self, make: Callable[["Windows"], "MainWindow"]) -> None:
        self._make = make
        self._open: list[MainWindow] = []
        self.on_opening: list[Callable[[MainWindow], object]] = []  # for each window after the first

    def __iter__(self) -> Iterator["MainWindow"]:
        return iter(tuple(self._open))

    @property
    def current(self) -> "MainWindow | None":
        return next((each for each in self if each.isActiveWindow()), self._open[-1] if self._open else None)

    def join(self, window: "MainWindow") -> None:
        self._open.append(window)

    def leave(self, window: "MainWindow") -> None:
        """Once its script is saved. The next start shows the script of the window that closed last."""
        if window in self._open:
            self._open.remove(window)
            if self._open:
                window.deleteLater()

    def open_beside(self, parent: "MainWindow") -> "MainWindow":
        """It opens on the list of scripts. Its blank page joins the library only if it is written on."""
        parent.session.flush()  # so that the list has its latest text
        window = self._make(self)
        for prepare in self.on_opening:
            prepare(window)
        window.setWindowState(Qt.WindowState.WindowNoState)
        window.setGeometry(parent.normalGeometry().translated(_CASCADE))
        window.show()
        window.activateWindow()
        window.features.storage.commands.show_scripts()
        return window

    def open_file(self, path: Path) -> None:
        if window := self.current:
            window.fileDropped.emit(path)

    def quit(self) -> None:
        """It stops at a window that must stay, and before one with a dialog, which may hold typed words."""
        for window in self:
            if dialog := window.modal_dialog():
                dialog.activateWindow()
                QApplication.alert(window)
                return
        self.close_all()

    def close_all(self) -> None:
        current = self.current
        for window in sorted(self, key=lambda each: each is current):
            if not window.close():
                return
