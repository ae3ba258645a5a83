"""The study of the editor's script, which the panel and the wide view share, and what they can do with a moment."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from playwright_ai.emotions.corrections import ALIASES, CORRECTION
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.moments import Moment
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.study import Study
from playwright_ai.emotions.timeline import page_starts
from playwright_ai.gui.background import Background
from playwright_ai.gui.emotions.heat_map import MOST_ROWS
from playwright_ai.gui.emotions.marks import Marks
from playwright_ai.gui.emotions.tracker import Tracker
from playwright_ai.gui.pages.feature import Pages
from playwright_ai.gui.suggest.feature import Suggestions
from playwright_ai.script import Script

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow


class LiveStudy(QObject):
    """A new study is made on another thread whenever the readings, the pages or the writer's marks change."""

    changed = Signal()

    def __init__(self, window: "MainWindow", pages: Pages, suggest: Suggestions, marks: Marks) -> None:
        super().__init__(window)
        self.window, self.pages, self.suggest, self.marks = window, pages, suggest, marks
        self.study = Study(Script())
        self.tracker = Tracker(window.editor, suggest.service, lambda: suggest.settings.model, self)
        self._background = Background(self)
        self._active = self._fresh = False
        self.tracker.changed.connect(self._refresh)
        suggest.settings.changed.connect(self.tracker.follow_model)
        pages.marks.settled.connect(self._refresh)
        window.session.opened.connect(self._open)
        window.session.rangesChanged.connect(self._follow_marks)
        window.session.settingChanged.connect(self._follow_marks)

    @property
    def current(self) -> bool:
        return self._fresh and self.tracker.current

    def set_active(self, active: bool) -> None:
        if active != self._active:
            self._active = active
            self.tracker.set_active(active)

    def catch_up(self) -> None:
        """Returns when the study is of the text as it is now."""
        if not self.current:
            self.tracker.catch_up()
            self.pages.marks.pagination.finish()
            self._refresh()
            self._background.finish()

    def go_to(self, line: int) -> None:
        self.window.show_page()
        self.window.editor.go_to_line(min(line, self.window.editor.script.line_count))

    def ask_for_cue(self, moment: Moment | Reading, emotion: Emotion) -> None:
        self.suggest.cue_at(moment.line, emotion)

    def ask_for_beat(self, moment: Moment | Reading, emotion: Emotion) -> None:
        self.suggest.beat_at(moment.last_line, emotion, moment.character)

    def _open(self) -> None:
        self._background.cancel()
        self.study, self._fresh = Study(Script()), False
        self.changed.emit()
        if self._active:
            self.tracker.retry()

    def _follow_marks(self, key: str) -> None:
        if key in (CORRECTION, ALIASES):
            self._refresh()

    def _refresh(self) -> None:
        """If the tracker or the pages are behind the text, they call again when they have caught up."""
        self._fresh, tracker, pagination = False, self.tracker, self.pages.marks.pagination
        self._background.cancel()
        if self._active and tracker.current and pagination.done:
            parts = self.window.editor.script, page_starts(pagination), tracker.moments, tracker.readings
            self._background.start(partial(_prepared_study, *parts, self.marks.aliases), self._publish)

    def _publish(self, study: Study) -> None:
        self.study, self._fresh = study, True
        self.changed.emit()


def _prepared_study(*parts: Any) -> Study:
    """Fills the arcs' cached properties too, so that the window's thread needn't when it draws them."""
    study = Study(*parts)
    for arc in islice(study.arcs.values(), MOST_ROWS):
        _ = arc.moods, arc.scenes, arc.unread, arc.lanes
    return study
