"""Opening a file that the writer chose or dropped. One that takes a while is read on a thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.storage.banner import sentence

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_READING = "Opening"
_LARGE = 200_000  # bytes


class Opener:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self.background = window, Background(window)
        window.session.opened.connect(self._cancel)  # the writer has turned to something else
        window.closing.connect(self._cancel)

    def open(self, path: Path, *, link: bool = False) -> None:
        """Raises what goes wrong at once, and shows what goes wrong later."""
        read = partial(self._window.session.read_file, path, link=link)
        if not _is_slow(path):
            read()()
            return

        def attempt() -> Callable[[], None]:
            try:
                return read()
            except PlaywrightError as error:
                return partial(self._window.show_error, sentence(str(error)))

        self._window.statusBar().showMessage(f"{_READING} {path.name}…")
        self.background.restart(attempt, self._finish)

    def _cancel(self) -> None:
        self.background.cancel()
        if self._window.statusBar().currentMessage().startswith(_READING):
            self._window.statusBar().clearMessage()

    def _finish(self, rest: Callable[[], None]) -> None:
        self._cancel()
        try:
            rest()
        except PlaywrightError as error:
            self._window.show_error(sentence(str(error)))


def _is_slow(path: Path) -> bool:
    """A feature's PDF is a small file, but takes about a second."""
    try:
        return path.suffix.lower() == ".pdf" or path.stat().st_size >= _LARGE
    except OSError:  # reading it will name the cause
        return False
