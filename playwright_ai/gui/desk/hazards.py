"""Tells the writer when a typed mark hides scenes, or lets a note print."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from playwright_ai.gui.storage.banner import Banner, sentence
from playwright_ai.script.hazards import Hazard, hazards

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_PAUSE_MS = 600  # it reads the whole script, so it waits for the typing to stop


class HazardBanner(Banner):
    def __init__(self, window: "MainWindow") -> None:
        editor = self._editor = window.editor
        super().__init__("Hidden text", lambda: editor.theme.warning, window.show_error)
        self._meant: set[str] = set()  # the lines that the writer has said are right
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self.check)
        editor.edited.connect(lambda: self._pause.start())
        editor.loaded.connect(self._start_afresh)
        window.add_banner(self)

    def check(self) -> None:
        if hazard := self._first():
            choices = {"Show": self._show, hazard.remedy: self._remedy, "Leave it": self._leave}
            self.say("This may not print as you mean it to", sentence(hazard.message), choices)
        else:
            self.hide()

    def _start_afresh(self) -> None:
        self._meant.clear()
        self.hide()
        self._pause.start()

    def _first(self) -> Hazard | None:
        """Looked for again at each click, since the text may have changed during the pause."""
        script = self._editor.script
        here = script.block_at(self._editor.current_line())
        found = (each for each in hazards(script) if not (each.unfinished and script.block_at(each.line) == here))
        return next((each for each in found if script.line_text(each.line) not in self._meant), None)

    def _show(self) -> None:
        if hazard := self._first():
            self._editor.go_to_line(hazard.line)

    def _remedy(self) -> None:
        if hazard := self._first():
            self._editor.apply_all(hazard.edits)
        self.check()

    def _leave(self) -> None:
        if hazard := self._first():
            self._meant.add(self._editor.script.line_text(hazard.line))
        self.check()
