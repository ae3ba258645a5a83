"""What the three charts share: the colours, and pointing at a reading."""

import html

import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QToolTip

from playwright_ai.emotions.arcs import Timeline
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.theme import LIGHT, Theme

# Okabe and Ito's palette for colour-blind readers. Its eighth colour is black, for which the theme's ink stands in.
_COLOURS = {
    Emotion.JOY: "#f0e442",
    Emotion.TRUST: "#009e73",
    Emotion.SURPRISE: "#56b4e9",
    Emotion.SADNESS: "#0072b2",
    Emotion.DISGUST: "#cc79a7",
    Emotion.ANGER: "#d55e00",
    Emotion.ANTICIPATION: "#e69f00",
}
LABEL_WIDTH = 92  # pixels; the same in the arc and the map, so that their timelines line up


def colour_of(emotion: Emotion, theme: Theme) -> QColor:
    return QColor({**_COLOURS, Emotion.FEAR: theme.ink, Emotion.NEUTRAL: theme.rule}[emotion])


def tooltip(reading: Reading) -> str:
    """Rich text, in which the writer's words stay text."""
    heading = html.escape(f"{reading.character}, line {reading.line}: {reading.label}")
    return f"<p><b>{heading}</b><br>{html.escape(reading.excerpt(240))}</p>"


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
        reading = self._under(event)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if reading else Qt.CursorShape.ArrowCursor)
        QToolTip.showText(event.globalPosition().toPoint(), tooltip(reading) if reading else "", self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton and (reading := self._under(event)):
            self.chosen.emit(reading)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # it scrolls the panel

    def _under(self, event: QMouseEvent) -> Reading | None:
        point, view = self.mapToScene(event.position().toPoint()), self.getViewBox()
        return self.reading_at(view.mapSceneToView(point)) if view.sceneBoundingRect().contains(point) else None


class TimelineChart(Chart):
    """Labelled rows, one unit high and counted from the top, along the script's scenes or pages."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.timeline = Timeline()
        self.invertY()
        self.getAxis("left").setWidth(LABEL_WIDTH)
        self.getAxis("left").setStyle(tickLength=0, hideOverlappingLabels=False, textFillLimits=[(0, 2.0)])
        self._caret = pg.InfiniteLine()
        self._caret.setZValue(10)
        self._caret.hide()
        self.addItem(self._caret)

    def lay_out(self, timeline: Timeline, rows: list[str]) -> None:
        self.timeline = timeline
        metrics, count = self.fontMetrics(), len(timeline.starts)
        labels = [metrics.elidedText(row, Qt.TextElideMode.ElideMiddle, LABEL_WIDTH - 10) for row in rows]
        self.getAxis("left").setTicks([[(index + 0.5, label) for index, label in enumerate(labels)]])
        step = next(size * 10**power for power in range(9) for size in (1, 2, 5) if count <= 7 * size * 10**power)
        self.getAxis("bottom").setTicks([[(part, str(part)) for part in range(step, count + 1, step)]])
        self.setRange(xRange=timeline.span, yRange=(0, max(len(rows), 1)), padding=0)

    def show_caret(self, line: int) -> None:
        self._caret.setPen(self.theme.accent)
        self._caret.setValue(float(self.timeline.positions([line])[0]))
        self._caret.show()
