"""Opening a script or a file that the writer chose or dropped. One that takes a while is read on a thread."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.storage.banner import sentence
from playwright_ai.gui.storage.session import Rest, at_once
from playwright_ai.script import Script

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_READING = "Opening"
_LARGE = 200_000  # bytes, or characters
_LOOK_MS = 100  # between looks at whether a dialog has closed


class Opener:
    """The open script takes keys, and is saved, until the other is ready. Opening a third calls that off."""

    def __init__(self, window: "MainWindow") -> None:
        self._window, self.background = window, Background(window)
        self._rest: Rest | None = None
        self._later = QTimer(window, singleShot=True, interval=_LOOK_MS)
        self._later.timeout.connect(self._finish)
        window.session.opened.connect(self._cancel)
        window.closing.connect(self._cancel)

    def open(self, path: Path, *, link: bool = False) -> None:
        """Raises what goes wrong at once, and shows what goes wrong later."""
        self._cancel()
        run = partial(self._run, path.name) if _is_slow(path) else at_once
        self._window.session.open_file(path, link=link, run=run)

    def open_script(self, script_id: int) -> None:
        """One in the library. It is loaded again when it opens, since it may change while it is parsed."""
        self._cancel()
        session = self._window.session
        if script_id == session.script_id:
            return
        stored = session.call(lambda: session.library.load(script_id))

        def show(parsed: Script) -> None:
            self._window.editor.parsed_ahead = parsed
            session.open(script_id)

        run = partial(self._run, stored.entry.title) if len(stored.draft.text) >= _LARGE else at_once
        run(lambda: partial(show, Script(stored.draft.text)))

    def _run(self, name: str, work: Callable[[], Rest]) -> None:
        def attempt() -> Rest:
            try:
                return work()
            except PlaywrightError as error:
                return partial(self._window.show_error, sentence(str(error)))

        self._window.statusBar().showMessage(f"{_READING} {name}…")
        self.background.start(attempt, self._receive)

    def _cancel(self) -> None:
        self._rest = None
        self.background.cancel()
        if self._window.statusBar().currentMessage().startswith(_READING):
            self._window.statusBar().clearMessage()

    def _receive(self, rest: Rest) -> None:
        self._rest = rest
        self._finish()

    def _finish(self) -> None:
        """A dialog or a menu that has opened meanwhile is about the present script, which must stay until it closes."""
        if not (rest := self._rest):
            return
        if self._window.modal_dialog() or QApplication.activePopupWidget():
            self._later.start()
            return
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
