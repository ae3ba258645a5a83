"""The panel's charts as one picture, for the command line."""

import sys
from collections.abc import Mapping, Sequence

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from playwright_ai.emotions.arcs import Timeline
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.emotions.arc import ArcChart
from playwright_ai.gui.emotions.heat_map import HeatMap
from playwright_ai.gui.theme import LIGHT

_ARCS = 3  # of those who speak most
_WIDTH, _ARC_HEIGHT = 1200, 300


def draw_figure(cast: Mapping[str, Sequence[Reading]], timeline: Timeline) -> bytes:
    """A PNG file of the leads' arcs above the map of the whole cast."""
    if not QApplication.instance():
        QApplication(["playwright-ai", *(["-platform", "offscreen"] if sys.platform == "linux" else [])])
    sheet = QWidget(palette=LIGHT.palette(), autoFillBackground=True)
    column = QVBoxLayout(sheet)

    def add(title: str, chart: ArcChart | HeatMap) -> None:
        chart.set_theme(LIGHT)
        column.addWidget(QLabel(f"{title[:100]}, by {timeline.unit}", textFormat=Qt.TextFormat.PlainText))
        column.addWidget(chart)

    for name in list(cast)[:_ARCS]:
        add(name, arc := ArcChart())
        arc.setFixedHeight(_ARC_HEIGHT)
        arc.show_arcs(timeline, cast[name])
    add("The cast", heat_map := HeatMap())
    heat_map.show_cast(timeline, cast)
    sheet.setFixedWidth(_WIDTH)
    sheet.grab()  # tells the charts their sizes,
    QApplication.processEvents()  # by which they lay themselves out
    image = QBuffer()
    sheet.grab().save(image, "PNG")
    return bytes(image.data().data())
