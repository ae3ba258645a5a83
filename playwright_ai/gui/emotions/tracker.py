"""Keeps the readings up with the editor, in small background jobs that make way for suggestions."""

import weakref
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from playwright_ai.emotions.moments import Moment
from playwright_ai.emotions.readings import EmotionReader, ReadEmotions, Reading, Scores
from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.gui.suggest.service import Job, ModelService
from playwright_ai.script import Script

_PAUSE_MS = 250  # in typing, after which changed speeches are read
_FIRST_BATCH, _BATCH = 32, 256  # texts; the first is what is on screen


@dataclass(frozen=True)
class _Survey:
    script: Script
    moments: list[Moment]
    readings: list[Reading]
    wanted: list[str]  # the texts to read next


class Tracker(QObject):
    """Does nothing until it is made active, so a closed panel costs a key nothing and loads no model.

    Whatever walks the whole script or touches the stored scores runs on a thread of its own, the only one that uses
    the reader. It isn't the service's, where it would wait for a model to load or a suggestion to end.
    """

    changed = Signal()

    def __init__(self, editor: ScriptEditor, service: ModelService, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._script: weakref.ref[Script] | None = None  # weak, or a long text would be held twice
        self.moments: list[Moment] = []
        self.readings: list[Reading] = []
        self.failure = ""
        self._editor, self._service = editor, service
        self._reader = EmotionReader(stored=True)
        self._background = Background(self)
        self._job: Job | None = None
        self._active = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        editor.edited.connect(self._wait_for_pause)
        editor.loaded.connect(self._wait_for_pause)

    @property
    def script(self) -> Script | None:
        """The one that `moments` and `readings` are of, until edits have left it behind."""
        return self._script() if self._script else None

    @property
    def current(self) -> bool:
        return self.script == self._editor.script

    @property
    def awaits_download(self) -> bool:
        return self._service.is_waiting(self._job)

    def set_active(self, active: bool) -> None:
        self._active = active
        if active:
            self.retry()
        else:
            self._pause.stop()
            self._service.cancel(self._job)
            self._job = None

    def retry(self) -> None:
        self.failure = ""
        self._refresh()

    def catch_up(self) -> None:
        """Returns when the tracker is current."""
        if not self.current:
            self._refresh()
            self._background.finish()

    def _wait_for_pause(self) -> None:
        if self._active:
            self._pause.start()

    def _refresh(self, batch: int = _FIRST_BATCH) -> None:
        self._pause.stop()
        on_screen = self._editor.painted_lines or [self._editor.current_line()]
        middle = on_screen[len(on_screen) // 2]
        self._background.restart(partial(self._survey, self._editor.script, middle, batch), self._publish)

    def _survey(self, script: Script, line: int, batch: int) -> _Survey | None:
        """On the other thread. It gives up when the writer types on, since keys share the interpreter with it."""
        moments = self._reader.moments(script)
        if script != self._editor.script:
            return None
        wanted = self._reader.unread(sorted(moments, key=lambda moment: abs(moment.line - line)))[:batch]
        if script != self._editor.script:
            return None
        return _Survey(script, moments, self._reader.readings(moments), wanted)

    def _publish(self, survey: _Survey | None) -> None:
        if not survey or survey.script != self._editor.script:  # the writer is typing, and the pause will come
            return
        self._script, self.moments, self.readings = weakref.ref(survey.script), survey.moments, survey.readings
        if self._active and survey.wanted and not self._job and not self.failure:
            self._ask(survey.wanted)
        self.changed.emit()

    def _ask(self, texts: list[str]) -> None:
        self._job = self._service.submit(
            lambda assistant: assistant.backend.ask(ReadEmotions(texts)),
            lambda scores: self._learn(texts, scores),
            self._fail,
            background=True,
        )

    def _learn(self, texts: list[str], scores: Scores) -> None:
        self._job = None
        self._background.start(partial(self._reader.learn, texts, scores))
        if not self._pause.isActive():
            self._refresh(max(_BATCH, len(self.moments) // 8))

    def _fail(self, error: PlaywrightError) -> None:
        self._job, self.failure = None, str(error)
        self.changed.emit()
