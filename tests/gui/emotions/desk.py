from PySide6.QtCore import QPointF

from playwright_ai import Assistant
from playwright_ai.gui.suggest.popup import SuggestionPopup
from playwright_ai.script import Edit
from tests.emotions.word_reader import WordReader


class Desk:
    """The real window with its panel open, and a stand-in for the model."""

    def __init__(self, window, qtbot):
        self.window, self.editor, self.qtbot, self.model = window, window.editor, qtbot, WordReader()
        self.panel = None
        service = window.features.suggest.service
        service.worker, service.assistant = self.model, Assistant(backend=self.model)

    def show(self, text=None, *, wait=True):
        if text is not None:
            self.window.session.new_script(text)
        self.window.features.emotions.dock.show()
        self.qtbot.waitUntil(lambda: self.window.features.emotions.panel is not None, timeout=60_000)
        self.panel = self.window.features.emotions.panel
        if wait:
            self.settle()
        return self.panel

    def show_wide(self, text, *, wait=True):
        emotions = self.window.features.emotions
        self.window.session.new_script(text)
        emotions.switch.trigger()
        self.qtbot.waitUntil(lambda: emotions.view is not None, timeout=60_000)
        if wait:
            self.settle()
        return emotions.view

    def settle(self):
        live = self.window.features.emotions.live
        self.qtbot.waitUntil(lambda: live.current and len(live.study.readings) == len(live.study.moments))
        self.qtbot.waitUntil(lambda: not (self.panel and self.panel._steps))

    def go_to(self, words):
        self.editor.select(self.editor.script.text.index(words))
        self.qtbot.waitUntil(lambda: self.panel.reading is not None and words in self.panel.reading.text)

    def replace(self, old, new):
        start = self.editor.script.text.index(old)
        self.editor.apply(Edit(start, start + len(old), new))
        self.settle()

    def asked(self):
        self.editor.sweeps.finish()
        return self.window.findChildren(SuggestionPopup)[-1].controls.options()

    def corrections(self):
        self.settle()
        return {reading.text: reading.emotion for reading in self.panel.readings if reading.corrected}


def choose(choice, value):
    choice.select(value)
    choice.activated.emit(choice.currentIndex())


def pixel_of(chart, x, y):
    return chart.mapFromScene(chart.getViewBox().mapViewToScene(QPointF(x, y)))
