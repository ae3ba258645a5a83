"""Wires the emotion panel and the wide view into the window. They and their plotting library load when first shown."""

from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QStackedWidget

from playwright_ai.gui.background import Background, after_paint
from playwright_ai.gui.emotions.marks import Marks
from playwright_ai.gui.pages.feature import Pages
from playwright_ai.gui.suggest.feature import Suggestions
from playwright_ai.gui.toolbar import Group

if TYPE_CHECKING:
    from playwright_ai.emotions.timeline import Division, Span
    from playwright_ai.gui.emotions.live import LiveStudy
    from playwright_ai.gui.emotions.panel import EmotionPanel
    from playwright_ai.gui.emotions.view import ArcsView
    from playwright_ai.gui.window import MainWindow

_WIDTH = 440
_CLASSES_AT_A_TIME = 40


class Emotions(QObject):
    def __init__(self, window: "MainWindow", pages: Pages, suggest: Suggestions) -> None:
        super().__init__(window)
        self.marks = Marks(window.session)
        self.live: LiveStudy | None = None
        self.panel: EmotionPanel | None = None
        self.view: ArcsView | None = None
        self._window, self._pages, self._suggest = window, pages, suggest
        self._loading = self._dock_made_way = False
        self._stage = QStackedWidget()  # holds the wide view's place until it is built
        self._stage.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)  # it mustn't widen the page
        self._area = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame, minimumWidth=_WIDTH)
        self._area.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)  # opens at its narrowest
        self.dock = window.add_panel(
            "Emotions", self._area, Qt.DockWidgetArea.RightDockWidgetArea, "Ctrl+Shift+E", "activity"
        )
        self.switch = window.add_action("View", "Emotional &arcs", self._switch_view, "Ctrl+Shift+W", checked=False)
        window.add_tool(self.switch, "chart-spline", Group.VIEWS)
        window.views.addWidget(self._stage)
        window.views.currentChanged.connect(self._follow_view)
        self.dock.visibilityChanged.connect(self._show_what_is_open)
        if self.dock.isVisible():
            QTimer.singleShot(0, self, self._show_what_is_open)

    def _switch_view(self, shown: bool, target: "Division | Span | None" = None) -> None:
        """From the panel, the view opens on the same characters."""
        if not shown:
            self._window.show_page()
            return
        view = self.live and self._built_view(self.live)
        if view and self.panel and self.dock.isVisible():
            view.show_character(self.panel.character, self.panel.second.value, target)
        # Building and drawing it together would hold the window.
        after_paint(self, partial(self._window.views.setCurrentWidget, self._stage))

    def _follow_view(self) -> None:
        """The panel makes way for the wide view, and comes back with the page."""
        wide = self._window.views.currentWidget() is self._stage
        self.switch.setChecked(wide)
        if self._dock_made_way or (wide and self.dock.isVisible()):
            self._dock_made_way = wide
            self.dock.setVisible(not wide)
        self._show_what_is_open()

    def _show_what_is_open(self) -> None:
        wide, beside = self._window.views.currentWidget() is self._stage, self.dock.isVisible()
        if not self.live:
            if (wide or beside) and not self._loading:
                self._loading = True
                self._load([(module, name) for module in (QtCore, QtGui, QtWidgets) for name in dir(module)])
            return
        if beside and not self.panel:
            from playwright_ai.gui.emotions.panel import EmotionPanel

            self.panel = EmotionPanel(self.live)
            self.panel.widened.connect(partial(self._switch_view, True))
            self._area.setWidget(self.panel)
        if wide:
            self._built_view(self.live).setFocus()
        self.live.set_active(wide or beside)

    def _built_view(self, live: "LiveStudy") -> "ArcsView":
        from playwright_ai.gui.emotions.view import ArcsView

        if not self.view:
            self.view = ArcsView(live)
            self._stage.addWidget(self.view)
        return self.view

    def _load(self, classes: list[tuple[ModuleType, str]]) -> None:
        """Importing pyqtgraph would hold up a key for 200 ms, so a thread does it.

        It touches all of Qt's classes, and PySide builds each on its first use. That is done here beforehand, a few
        between keys, so that the window can't meet one half built.
        """
        for module, name in classes[:_CLASSES_AT_A_TIME]:
            getattr(module, name)
        if classes:
            QTimer.singleShot(0, self, partial(self._load, classes[_CLASSES_AT_A_TIME:]))
        else:
            names = (f"{__package__}.panel", f"{__package__}.view")
            Background(self).start(lambda: list(map(import_module, names)), lambda _: self._build())

    def _build(self) -> None:
        from playwright_ai.gui.emotions.live import LiveStudy

        if self._window.isVisible():
            self.live = LiveStudy(self._window, self._pages, self._suggest, self.marks)
            self._show_what_is_open()
