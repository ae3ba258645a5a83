"""Starting the application."""

import ctypes
import gc
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from playwright_ai.gui.window import MainWindow
from playwright_ai.paths import RESOURCES

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8  # from glibc's malloc.h
_SWITCH_SECONDS = 0.0002  # by default a key waits 5 ms, several times over, for a thread that is saving or prompting


class Application(QApplication):
    fileRequested = Signal(Path)  # macOS sends a double-clicked file as an event, not as an argument

    def __init__(self) -> None:
        super().__init__(["playwright-ai"])
        self.setApplicationName("Playwright AI")
        self.setDesktopFileName("playwright-ai")
        self.setStyle("Fusion")  # the one style that takes its colours from the palette on every system
        self.setWindowIcon(QIcon(str(RESOURCES / "icons" / "playwright-ai.png")))

    def start(self, path: Path | None) -> MainWindow:
        sys.setswitchinterval(_SWITCH_SECONDS)
        _give_back_large_blocks()
        gc.callbacks.append(_set_survivors_aside)
        window = MainWindow(path)
        self.fileRequested.connect(window.fileDropped)
        window.ready.connect(gc.freeze)
        self.applicationStateChanged.connect(_collect_everything)
        window.show()
        return window

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.fileRequested.emit(Path(event.file()))
        return super().event(event)


def _give_back_large_blocks() -> None:
    """Each key and each save copies the text. Left to itself, glibc keeps the room of eight copies of a long one."""
    if sys.platform == "linux":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_MMAP_THRESHOLD, 2**19)
        mallopt(_M_TRIM_THRESHOLD, 2**22)
        mallopt(_M_ARENA_MAX, 1)  # one heap for all threads, which take turns anyway


def _set_survivors_aside(phase: str, collection: dict[str, int]) -> None:
    """Collecting the oldest generation would hold up a key for 20 to 50 ms, so nothing is left to reach it."""
    if phase == "stop" and collection["generation"]:
        gc.freeze()


def _collect_everything(state: Qt.ApplicationState) -> None:
    """What was set aside is looked at again while the writer is in another program."""
    if state is Qt.ApplicationState.ApplicationInactive:
        gc.unfreeze()
        gc.collect()


def run(path: Path | None) -> int:
    application = Application()
    window = application.start(path)
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))  # which saves; never in mid-edit
    return application.exec()
