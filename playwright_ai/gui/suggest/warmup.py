"""Gets the models ready while the writer thinks, so that no suggestion waits for loading or for reading the scene."""

import contextlib
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from playwright_ai.gui.suggest.service import Job, ModelService
from playwright_ai.gui.suggest.settings import Settings
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.conditions import Drafter
from playwright_ai.suggest.sentences import prepare_sentences
from playwright_ai.weights.catalog import NotDownloaded

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

PAUSE_MS = 700


class WarmUp(QObject):
    """It never downloads, and never complains: a failure shows when the writer asks for something.

    Most pauses cost the model nothing, since a sentence joins the scene that it reads only once it is finished.
    """

    def __init__(self, window: "MainWindow", service: ModelService, settings: Settings) -> None:
        super().__init__(window)
        self._editor, self._service, self._settings = window.editor, service, settings
        self._job: Job | None = None
        self._failed = False
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.now)
        self._editor.cursorPositionChanged.connect(self.soon)
        self._editor.edited.connect(self.soon)
        window.closing.connect(self._pause.stop)
        settings.changed.connect(self.restart)
        self.soon()

    def soon(self) -> None:
        self._pause.start()

    def restart(self) -> None:
        self._failed = False
        self.stop()
        self.soon()

    def stop(self) -> None:
        """The model keeps what it has read."""
        self._pause.stop()
        self._service.cancel(self._job)
        self._job = None

    def now(self) -> None:
        settings = self._settings
        if not (settings.enabled and settings.keep_ready) or (self._failed and self._service.worker.pid is None):
            return
        script, line, model, drafter = (
            self._editor.script,
            self._editor.current_line(),
            settings.model,
            settings.drafter,
        )

        def work(assistant: Assistant) -> None:
            assistant.read_ahead(script, line, model=model)
            if drafter is not Drafter.SCRIPT:
                with contextlib.suppress(NotDownloaded):  # a writer who asks only for cues never needs CHAE
                    prepare_sentences(assistant.backend)

        self.stop()
        self._job = self._service.submit(work, self._finish, self._give_up, background=True, may_download=False)

    def _finish(self, _: object) -> None:
        self._job, self._failed = None, False  # the job holds a script that the next key makes old

    def _give_up(self, _: object) -> None:
        """A worker that dies for lack of memory mustn't be started again at every pause."""
        self._job, self._failed = None, True
