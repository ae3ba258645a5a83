"""What the three charts share: the colours, and pointing at a reading."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from playwright_ai.emotions.colours import COLOURS
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.timeline import Axis, Timeline
from playwright_ai.gui.theme import LIGHT, Theme
from playwright_ai.script import Script

LABEL_WIDTH = 92  # pixels; the same in the arc and the map, so that their timelines line up
_TICK_WIDTH = 56


def colour_of(emotion: Emotion, theme: Theme) -> QColor:
    return QColor({**COLOURS, Emotion.FEAR: theme.ink, Emotion.NEUTRAL: theme.rule}[emotion])


def tooltip(reading: Reading) -> str:
    return rich_tip(f"{reading.character}, line {reading.line}: {reading.label}", reading.excerpt(240))


def rich_tip(heading: str, text: str) -> str:
    """Rich text, in which the writer's words stay text."""
    return f"<p><b>{html.escape(heading)}</b><br>{html.escape(text)}</p>"


class Chart(pg.PlotWidget):
    """A fixed view. Hovering over a reading shows its line, and a click chooses it."""

    chosen = Signal(object)  # a `Reading`

    def __init__(self, name: str) -> None:
        super().__init__(enableMenu=False)
        self.theme = LIGHT
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAntialiasing(True)
        self.hideButtons()
        self.setMouseEnabled(False, False)
        self.disableAutoRange()

    def set_theme(self, theme: Theme) -> None:
        """What is drawn next takes its colours."""
        self.theme = theme
        self.setBackground(theme.panel)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.rule)
            self.getAxis(side).setTextPen(theme.ink if side == "left" else theme.faint)

    def reading_at(self, point: QPointF) -> Reading | None:
        """`point` is in the chart's own units."""
        return None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        tip = self._tip(event)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if tip else Qt.CursorShape.ArrowCursor)
        QToolTip.showText(event.globalPosition().toPoint(), tip, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (reading := self._under(event)):
            self.chosen.emit(reading)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it scrolls the panel

    def _tip(self, event: QMouseEvent) -> str:
        reading = self._under(event)
        return tooltip(reading) if reading else ""

    def _under(self, event: QMouseEvent) -> Reading | None:
        point, view = self.mapToScene(event.position().toPoint()), self.getViewBox()
        return self.reading_at(view.mapSceneToView(point)) if view.sceneBoundingRect().contains(point) else None


class TimelineChart(Chart):
    """Labelled rows, one unit high and counted from the top, along the script's pages."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.axis = Axis(Timeline(Script()), ())
        self.invertY()
        self.getAxis("left").setWidth(LABEL_WIDTH)
        self.getAxis("left").setStyle(tickLength=0, hideOverlappingLabels=False, textFillLimits=[(0, 2.0)])
        self.getAxis("bottom").setStyle(hideOverlappingLabels=False)  # or the first page, at the edge, has no label
        self._caret = pg.InfiniteLine()
        self._caret.setZValue(10)
        self._caret.hide()
        self.addItem(self._caret)
        self.getViewBox().sigResized.connect(self._show_pages)

    def lay_out(self, axis: Axis, rows: list[str]) -> None:
        self.axis, metrics = axis, self.fontMetrics()
        labels = [metrics.elidedText(row, Qt.TextElideMode.ElideMiddle, LABEL_WIDTH - 10) for row in rows]
        self.getAxis("left").setTicks([[(index + 0.5, label) for index, label in enumerate(labels)]])
        self.setRange(xRange=(0, axis.length or 1), yRange=(0, max(len(rows), 1)), padding=0)
        self._show_pages()

    def show_caret(self, line: int) -> None:
        position = self.axis.timeline.position(line)
        self._caret.setPen(self.theme.accent)
        self._caret.setValue(float(self.axis.x_of(position)))
        self._caret.setVisible(bool(self.axis.holds(position)))

    def _show_pages(self) -> None:
        most = max(int(self.getViewBox().width()) // _TICK_WIDTH, 1)
        self.getAxis("bottom").setTicks([[(x, f"p. {label}") for x, label in self.axis.page_ticks(most)]])
