"""Keeps the readings up with the editor, in small background jobs that make way for suggestions."""

import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from playwright_ai.emotions.moments import Moment
from playwright_ai.emotions.readings import Reading
from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.gui.suggest.service import Job, ModelService
from playwright_ai.script import Script
from playwright_ai.suggest.arguments import check_folder
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.emotion_reader import EmotionReader
from playwright_ai.suggest.requests import ReadEmotions, Scores
from playwright_ai.weights.sizes import Size, size_in_use

_PAUSE_MS = 250  # after a key, until the known readings are matched to the new text
REST_MS = 1500  # after a key, until the model reads what has changed. Reading ahead for suggestions comes sooner
_JOB_SECONDS = 1.0  # each job ends in a survey of the whole script, so a quick machine reads many passages in one


@dataclass(frozen=True)
class _Survey:
    script: Script
    moments: list[Moment]
    readings: list[Reading]
    wanted: list[ReadEmotions]  # nearest to the screen first


class Tracker(QObject):
    """Does nothing until it is made active, so a closed panel costs a key nothing and loads no model.

    Whatever walks the whole script or touches the stored scores runs on a thread of its own, the only one that uses
    the reader. It isn't the service's, where it would wait for a model to load or a suggestion to end.
    """

    changed = Signal()

    def __init__(
        self, editor: ScriptEditor, service: ModelService, own_model: Callable[[], str | None], parent: QObject
    ) -> None:
        """`own_model` gives the folder that suggestions use, since the worker holds one script model at a time."""
        super().__init__(parent)
        self._script: weakref.ref[Script] | None = None  # weak, or a long text would be held twice
        self.moments: list[Moment] = []
        self.readings: list[Reading] = []
        self.failure = ""
        self.watched: int | None = None  # reading starts at this line of the wide view, in place of the page's
        self._editor, self._service, self._own_model = editor, service, own_model
        self._reader = EmotionReader(stored=True)
        self._background = Background(self)
        self._job: Job | None = None
        self._asked: ReadEmotions | None = None
        self._weights: tuple[Size, str | None] | None = None
        self._active = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._refresh)
        self._rest = QTimer(self, singleShot=True, interval=REST_MS)
        self._rest.timeout.connect(self._refresh)
        editor.edited.connect(self._wait_for_rest)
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
            self._rest.stop()
            self._withdraw()

    def retry(self) -> None:
        self.failure = ""
        self._refresh()

    def follow_model(self) -> None:
        """The size, or the writer's own model, may have changed."""
        if self._active:
            self._refresh()

    def catch_up(self) -> None:
        """Returns when the tracker is current."""
        if not self.current:
            self._refresh()
            self._background.finish()

    def _wait_for_pause(self) -> None:
        if self._active:
            self._pause.start()

    def _wait_for_rest(self) -> None:
        if self._active:
            self._pause.start()
            self._rest.start()

    def _refresh(self) -> None:
        self._pause.stop()
        try:
            weights = size_in_use(), check_folder(self._own_model())
        except PlaywrightError as error:
            self._weights = None  # so that any size clears the failure, even the one that was in use before
            self._withdraw()
            self._fail(error)
            return
        if weights != self._weights:  # a job names its weights, so it would go on asking for the old ones' download
            self._weights, self.failure = weights, ""
            self._withdraw()
        on_screen = self._editor.painted_lines or [self._editor.current_line()]
        middle = self.watched or on_screen[len(on_screen) // 2]
        self._background.restart(partial(self._survey, self._editor.script, middle, *weights), self._publish)

    def _survey(self, script: Script, line: int, size: Size, folder: str | None) -> _Survey | None:
        """On the other thread. It gives up when the writer types on, since keys share the interpreter with it."""
        moments = self._reader.survey(script, size, folder)
        if script != self._editor.script:
            return None
        wanted = self._reader.unread(line)
        if script != self._editor.script:
            return None
        return _Survey(script, moments, self._reader.readings(), wanted)

    def _publish(self, survey: _Survey | None) -> None:
        if not survey or survey.script != self._editor.script:  # the next pause in typing surveys again
            return
        self._script, self.moments, self.readings = weakref.ref(survey.script), survey.moments, survey.readings
        if self._asked not in survey.wanted:
            self._withdraw()
        if self._active and survey.wanted and not (self._job or self.failure or self._rest.isActive()):
            self._ask(survey.wanted)
        self.changed.emit()

    def _ask(self, wanted: list[ReadEmotions]) -> None:
        self._asked = wanted[0]
        self._job = self._service.submit(partial(_read_some, wanted), self._learn, self._fail, background=True)

    def _withdraw(self) -> None:
        self._service.cancel(self._job)
        self._job = None

    def _learn(self, answers: list[tuple[ReadEmotions, Scores]]) -> None:
        self._job = None
        for answer in answers:
            self._background.start(partial(self._reader.learn, *answer))
        if not self._pause.isActive():
            self._refresh()

    def _fail(self, error: PlaywrightError) -> None:
        self._job, self.failure = None, str(error)
        self.changed.emit()


def _read_some(wanted: list[ReadEmotions], assistant: Assistant) -> list[tuple[ReadEmotions, Scores]]:
    answers, end = [], time.monotonic() + _JOB_SECONDS
    for request in wanted:
        answers.append((request, assistant.backend.ask(request)))
        if time.monotonic() > end:
            break
    return answers
