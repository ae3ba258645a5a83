"""Gets the models ready while the writer thinks, so that no suggestion waits for loading or for reading the scene."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from playwright_ai.gui.suggest.service import Job, ModelService
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.cues import prepare
from playwright_ai.suggest.sentences import prepare_sentences

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

PAUSE_MS = 700


class WarmUp(QObject):
    """It never downloads, and never complains: a failure shows when the writer asks for something."""

    def __init__(self, window: "MainWindow", service: ModelService, wanted: Callable[[], bool]) -> None:
        super().__init__(window)
        self._editor, self._session, self._service, self._wanted = window.editor, window.session, service, wanted
        self._job: Job | None = None
        self._place: tuple[int, str | None] | None = None  # the line last read ahead, and the model that read it
        self._sentences_loaded_in: int | None = None  # a worker's process id
        self._failed = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.now)
        self._editor.cursorPositionChanged.connect(self.soon)
        self._session.opened.connect(self.restart)
        window.closing.connect(self._pause.stop)
        self.soon()

    def soon(self) -> None:
        self._pause.start()

    def restart(self) -> None:
        self._place, self._failed = None, False
        self.soon()

    def now(self) -> None:
        script, line, model = self._editor.script, self._editor.current_line(), self._session.setting("cue_model")
        running = self._service.worker.pid is not None
        if not self._wanted() or (self._place == (line, model) if running else self._failed):
            return
        self._place = line, model

        def work(assistant: Assistant) -> None:
            prepare(assistant.backend, script, line, model)
            if self._sentences_loaded_in != (pid := self._service.worker.pid):
                prepare_sentences(assistant.backend)
                self._sentences_loaded_in = pid

        self._service.cancel(self._job)
        self._job = self._service.submit(work, self._forget_job, self._give_up, background=True, may_download=False)

    def _forget_job(self, _: object) -> None:
        self._job = None  # it holds a script that the next key makes old

    def _give_up(self, _: object) -> None:
        """A worker that dies for lack of memory mustn't be started again at every pause."""
        self._job, self._failed = None, True
