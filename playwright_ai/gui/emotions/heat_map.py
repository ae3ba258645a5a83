"""The whole script at a glance: what each character mostly feels in each scene."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF

from playwright_ai.emotions.arcs import Timeline, moods
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.emotions.chart import TimelineChart, colour_of

MOST_ROWS = 250  # of those who speak most
_MOST_COLUMNS = 400  # beyond this, neighbouring scenes share a cell
_AXIS_HEIGHT = 26
_CELL = 12  # texture rows in a cell, the last of which is a gap


class HeatMap(TimelineChart):
    def __init__(self) -> None:
        super().__init__("Cast by scene")
        self._cells: list[dict[int, Reading]] = []
        self._shared = 1  # parts in a cell
        self._image = pg.ImageItem(axisOrder="row-major")
        self.addItem(self._image)

    def show_cast(self, timeline: Timeline, cast: Mapping[str, Sequence[Reading]]) -> None:
        """An unsure cell is half as high."""
        names = list(cast)[:MOST_ROWS]
        self.lay_out(timeline, names)
        self._shared = -(-len(timeline.starts) // _MOST_COLUMNS)
        columns = Timeline(timeline.unit, timeline.starts[:: self._shared], timeline.line_count)
        self._cells = [moods(cast[name], columns) for name in names]
        colours = {emotion: np.array(colour_of(emotion, self.theme).getRgb()) for emotion in Emotion}
        pixels = np.zeros((max(len(names), 1), _CELL, len(columns.starts), 4), np.uint8)
        for row, cells in enumerate(self._cells):
            for column, reading in cells.items():
                pixels[row, slice(1, -1) if reading.sure else slice(4, -3), column] = colours[reading.emotion]
        self._image.setImage(pixels.reshape(-1, len(columns.starts), 4), levels=(0, 255))
        self._image.setRect(QRectF(0.5, 0, len(columns.starts) * self._shared, len(pixels)))
        self.setFixedHeight(len(pixels) * (self.fontMetrics().height() + 2) + _AXIS_HEIGHT)

    def reading_at(self, point: QPointF) -> Reading | None:
        row, column = int(point.y()), int(point.x() - 0.5) // self._shared
        return self._cells[row].get(column) if 0 <= row < len(self._cells) else None
