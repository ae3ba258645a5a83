"""Long work in Python, kept off the window's thread."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

_LOOK_MS = 4


class Background(QObject):
    """A thread that takes work in order. The work must touch no widget; its `done` runs on the window's thread.

    It looks for results with a timer, because a signal could be sent just as a closed dialog takes this with it.
    """

    def __init__(self, parent: QObject | None) -> None:
        super().__init__(parent)
        self._thread = thread = ThreadPoolExecutor(1)
        self.destroyed.connect(lambda: thread.shutdown(wait=False))
        self._pending: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()
        self._look = QTimer(self, interval=_LOOK_MS)
        self._look.timeout.connect(self._deliver)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def start(self, work: Callable[[], T], done: Callable[[T], object] | None = None) -> None:
        self._pending.append((self._thread.submit(work), done))
        self._look.start()

    def restart(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        """Earlier work whose `done` hasn't run is no longer wanted. Work without one still happens."""
        self.cancel()
        self.start(work, done)

    def cancel(self) -> None:
        for future, done in self._pending:
            if done:
                future.cancel()
        self._pending = deque((future, None) for future, done in self._pending if not done)

    def finish(self) -> None:
        """Returns when all the work, and whatever follows from it, is done."""
        while self._pending:
            wait([self._pending[0][0]])
            self._deliver()

    def _deliver(self) -> None:
        """What the work raised is raised here."""
        while self._pending and self._pending[0][0].done():
            future, done = self._pending.popleft()
            result = future.result()
            if done:
                done(result)
        if not self._pending:
            self._look.stop()


def after_paint(owner: QObject, work: Callable[[], object]) -> None:
    """For work that has to be on the window's thread. `QTimer.singleShot(0)` posts an event, which comes sooner."""
    timer = QTimer(owner, singleShot=True, interval=0)
    timer.timeout.connect(work)
    timer.timeout.connect(timer.deleteLater)
    timer.start()
