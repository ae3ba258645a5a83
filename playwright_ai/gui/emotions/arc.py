"""A character's arc along the script. Each emotion has a labelled lane, so no colour has to be told by eye."""

from itertools import product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.emotions.readings import STRONG, Reading
from playwright_ai.emotions.study import Picture
from playwright_ai.emotions.timeline import Division, Span
from playwright_ai.gui.emotions.annotations import Annotations
from playwright_ai.gui.emotions.chart import TimelineChart, colour_of, rich_tip
from playwright_ai.gui.emotions.ruler import Ruler

_FLOOR = 0.96  # where a curve of no height lies, as a share of its lane from the top
_UNSEEN = 0.02  # the second character's line is left out below this height
_MANY, _NARROW_PAGE = 30, 30  # with more moments, and fewer pixels to a page, only the sure and strong get a dot
_MOST_DOTS = 1000  # more would only pile up, so they are thinned evenly
_REACH = 14  # pixels from the pointer, within which a reading can be chosen
_LEAST_DRAG = 8  # pixels; a shorter one is a click


class ArcChart(TimelineChart):
    """One character as filled curves with dots for their readings, and another as lines with crosses."""

    zoomed = Signal(object)  # the `Division` that was clicked, or the `Span` that was dragged over

    def __init__(self, *, wide: bool = True) -> None:
        """Only a wide chart marks the findings."""
        super().__init__("Emotional arc")
        self.picture: Picture | None = None
        self._wide, self._points = wide, 1200 if wide else 330  # about a point of a curve to a pixel
        self._readings: list[Reading] = []
        self._places = np.zeros((0, 2))
        self._unread: list[Span] = []
        self._highlight: Span | None = None
        self._pressed: QPointF | None = None
        self._dragging: Span | None = None
        self._ruler = Ruler(self.axis, 0, 0)
        self._filled = [pg.PlotCurveItem(antialias=True) for _ in PLUTCHIK]
        self._lines = [pg.PlotCurveItem(antialias=True) for _ in PLUTCHIK]
        # An item for each style: styling dot by dot takes pyqtgraph several times as long.
        self._dots = [pg.ScatterPlotItem(antialias=True) for _ in range(4)]
        for item in (*self._filled, *self._lines, *self._dots):
            self.addItem(item)
        for line in self._lines:
            line.setSegmentedLineMode("on")  # a thick line is slow to draw as one path

    def show_picture(self, picture: Picture) -> None:
        self.picture, axis = picture, picture.axis
        self._ruler = Ruler(axis, self.fontMetrics().height() + 4, self._points // 4)
        self.getPlotItem().layout.setContentsMargins(1, self._ruler.height + 1, 1, 1)
        self.lay_out(axis, [emotion.value for emotion in Emotion])
        self._unread = [span for arc in picture.arcs for span in arc.unread_spans() if axis.meets(span)]
        (x, own), *others = [arc.curves(axis, self._points) for arc in picture.arcs]
        for lane, emotion in enumerate(PLUTCHIK):
            colour, floor = colour_of(emotion, self.theme), lane + _FLOOR
            edge = colour.darker(130)
            colour.setAlpha(190)
            # A closed outline fills without seams.
            outline = np.pad(x, 1, "edge"), floor - _FLOOR * np.pad(own[:, lane], 1)
            self._filled[lane].setData(*outline, pen=edge, brush=colour, fillLevel="enclosed")
            self._lines[lane].setVisible(bool(others))
            for _, other in others:
                y = np.where(other[:, lane] > _UNSEEN, floor - _FLOOR * other[:, lane], np.nan)
                self._lines[lane].setData(x, y, pen=pg.mkPen(self.theme.accent, width=1.5), connect="finite")
        self._show_dots(picture)
        self.viewport().update()

    def highlight(self, span: Span | None) -> None:
        self._highlight = span
        self.viewport().update()

    def _show_dots(self, picture: Picture) -> None:
        """Higher in its lane is stronger, and an unsure dot is hollow."""
        arcs = [arc.only(picture.axis) for arc in picture.arcs]
        self._readings = readings = [reading for arc in arcs for reading in arc.readings]
        x = picture.axis.x_of(np.concatenate([arc.positions for arc in arcs]))
        y = np.concatenate([arc.lanes + _FLOOR - 0.05 - 0.8 * arc.strengths for arc in arcs])
        self._places = np.column_stack([x, y])
        few = sum(len(arc.moments) for arc in arcs) <= _MANY or picture.axis.length * _NARROW_PAGE <= self._points
        sure, compared = np.concatenate([arc.sure for arc in arcs]), np.arange(len(readings)) >= len(arcs[0].readings)
        drawn = few | (sure & np.concatenate([arc.strengths >= STRONG for arc in arcs]))
        drawn &= drawn.cumsum() % (drawn.sum() // _MOST_DOTS + 1) == 0
        for dots, (crosses, solid) in zip(self._dots, product((False, True), repeat=2), strict=True):
            colour = self.theme.accent if crosses else self.theme.faint
            dots.setOpacity(1.0 if few else 0.6)
            dots.setData(
                *self._places[drawn & (compared == crosses) & (sure == solid)].T,
                size=(8 if few else 4) if self._wide else (6 if few else 3),
                symbol="x" if crosses else "o",
                pen=self.theme.panel if few and solid and not crosses else colour,  # or it is lost in a dark curve
                brush=colour if solid else None,
            )

    def reading_at(self, point: QPointF) -> Reading | None:
        if not self._readings:
            return None
        distances = np.hypot(*((self._places - (point.x(), point.y())) / self.getViewBox().viewPixelSize()).T)
        return self._readings[distances.argmin()] if distances.min() <= _REACH else None

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.picture:
            return
        painter.setFont(self.font())
        self._ruler.paint(painter, self._lanes, self.theme)
        annotations = Annotations(painter, self._lanes, self.picture, self.theme)
        annotations.unread(self._unread)
        annotations.seams()
        if span := self._dragging or self._highlight:
            annotations.highlight(span)
        if self._wide:
            annotations.findings()

    # Zooming

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position() if event.button() is Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._show_drag(self._dragged(event))
        if not self._dragging:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        target = self._pressed and (self._dragged(event) or self._division(event))
        self._pressed = None
        self._show_drag(None)
        if target:
            self.zoomed.emit(target)
        else:
            super().mouseReleaseEvent(event)

    def _show_drag(self, span: Span | None) -> None:
        if span != self._dragging:
            self._dragging = span
            self.viewport().update()

    @property
    def _lanes(self) -> QRectF:
        return self.getViewBox().sceneBoundingRect()

    def _dragged(self, event: QMouseEvent) -> Span | None:
        if self._pressed is None or abs(event.position().x() - self._pressed.x()) < _LEAST_DRAG:
            return None
        pixels = np.sort([self._pressed.x(), event.position().x()]) - self._lanes.left()
        start, end = self.axis.positions_at(pixels / self._lanes.width() * self.axis.length).tolist()
        return Span(start, end) if start < end else None

    def _division(self, event: QMouseEvent) -> Division | None:
        is_on_ruler = event.position().y() < self._lanes.top()
        return self._ruler.division_at(event.position(), self._lanes) if is_on_ruler else None

    def _tip(self, event: QMouseEvent) -> str:
        if division := self._division(event):
            return rich_tip(division.title[:240], f"Click to zoom to {self.axis.timeline.pages_of(division.span)}")
        return super()._tip(event)
