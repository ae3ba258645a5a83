"""A character's arc over the whole script. Each emotion has a labelled lane, so no colour has to be told by eye."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, Qt

from playwright_ai.emotions.arcs import Timeline, arc
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import SURE, Reading
from playwright_ai.gui.emotions.chart import TimelineChart, colour_of

_LANES = {emotion: lane for lane, emotion in enumerate(Emotion)}
_FLOOR = 0.92  # of a lane, from its top
_LEAST_PEAK = 0.25  # the highest of the eight curves fills its lane, unless it is below this
_MANY = 80  # readings, beyond which their dots are small and faint
_MOST_DOTS = 1000  # more would only pile up, so they are thinned evenly
_REACH = 14  # pixels from the pointer


class ArcChart(TimelineChart):
    """One character as filled curves with a dot for each reading, and another as dashed curves with crosses."""

    def __init__(self) -> None:
        super().__init__("Emotional arc")
        self._readings: list[Reading] = []
        self._places = np.zeros((0, 2))
        self._filled = [pg.PlotCurveItem(antialias=True) for _ in Emotion]
        self._dashed = [pg.PlotCurveItem(antialias=True) for _ in Emotion]
        # An item for each style: styling dot by dot takes pyqtgraph several times as long.
        self._dots = [pg.ScatterPlotItem(antialias=True) for _ in range(4)]
        for item in (*self._filled, *self._dashed, *self._dots):
            self.addItem(item)

    def show_arcs(self, timeline: Timeline, first: Sequence[Reading], second: Sequence[Reading] = ()) -> None:
        self.lay_out(timeline, [emotion.value for emotion in Emotion])
        (points, own), (_, other) = arc(first, timeline), arc(second, timeline)
        peak = max(own[:, :-1].max(), other[:, :-1].max(), _LEAST_PEAK)
        dashes = pg.mkPen(self.theme.accent, width=1.5, style=Qt.PenStyle.DashLine)
        for emotion, lane in _LANES.items():
            colour, floor = colour_of(emotion, self.theme), lane + _FLOOR
            edge = colour.darker(130)
            colour.setAlpha(190)
            scale = 1.0 if emotion is Emotion.NEUTRAL else _FLOOR / peak
            heights = floor - scale * np.stack([own[:, lane], other[:, lane]])
            self._filled[lane].setData(points, heights[0], pen=edge, brush=colour, fillLevel=floor)
            self._dashed[lane].setData(points, heights[1], pen=dashes)
            self._dashed[lane].setVisible(bool(second))
        self._show_dots(first, second)

    def _show_dots(self, first: Sequence[Reading], second: Sequence[Reading]) -> None:
        """Higher in its lane is surer, and an unsure dot is hollow."""
        self._readings = readings = [*first, *second]
        x = self.timeline.positions([reading.line for reading in readings])
        confidence = np.array([reading.confidence for reading in readings])
        y = np.array([_LANES[reading.emotion] for reading in readings]) + _FLOOR - 0.8 * confidence
        self._places = np.column_stack([x, y])
        order, few = np.arange(len(readings)), len(readings) < _MANY
        drawn, compared, sure = order % (len(readings) // _MOST_DOTS + 1) == 0, order >= len(first), confidence >= SURE
        for dots, (crosses, solid) in zip(self._dots, product((False, True), repeat=2), strict=True):
            dots.setOpacity(1.0 if few else 0.35)
            dots.setData(
                *self._places[drawn & (compared == crosses) & (sure == solid)].T,
                size=7 if few else 3,
                symbol="x" if crosses else "o",
                pen=self.theme.accent if crosses else self.theme.faint,
                brush=self.theme.faint if solid else None,
            )

    def reading_at(self, point: QPointF) -> Reading | None:
        if not self._readings:
            return None
        distances = np.hypot(*((self._places - (point.x(), point.y())) / self.getViewBox().viewPixelSize()).T)
        return self._readings[distances.argmin()] if distances.min() <= _REACH else None
