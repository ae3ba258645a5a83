"""The wide view's lists: a picture's findings, and all of its moments."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFont, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.findings import names_of
from playwright_ai.emotions.study import Picture
from playwright_ai.emotions.timeline import Span
from playwright_ai.gui.emotions.chart import colour_of, rich_tip
from playwright_ai.gui.theme import Theme

MOST_MOMENTS = 600  # more would hold up the window
_WHAT, LINK, _QUOTE = 1, 2, 3
_SWATCH = 10  # pixels


class Entry(NamedTuple):
    name: str
    summary: str
    emotion: Emotion | None
    character: str
    line: int
    text: str
    span: Span | None = None


def findings_of(picture: Picture) -> Iterator[Entry]:
    for each, name in zip(picture.findings, names_of(picture.findings), strict=True):
        yield Entry(name, picture.summary_of(each), each.emotion, each.character, each.line, each.text, each.span)


def moments_of(picture: Picture) -> list[Entry]:
    """Those that have been read, in the script's order."""
    entries = [
        Entry(arc.name, each.label, each.emotion, arc.name, each.line, each.text)
        for arc in picture.arcs
        for each in arc.only(picture.axis).readings[:MOST_MOMENTS]
    ]
    return sorted(entries, key=lambda entry: entry.line)[:MOST_MOMENTS]


class EntryList(QTreeWidget):
    picked = Signal(object)  # an `Entry`, to be shown
    followed = Signal(int)  # a line, to be gone to

    def __init__(self, name: str, *headings: str) -> None:
        """`headings` are of the first two columns."""
        super().__init__()
        self.setAccessibleName(f"{name}; Enter goes there")
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setStyleSheet("QTreeView::item { padding: 1px 6px; }")  # so that the last findings aren't out of sight
        self._entries: list[Entry] = []
        self.setHeaderLabels([*headings, "Go to", "Moment"])
        for column in range(_QUOTE):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self._pick)
        self.itemClicked.connect(self._click)
        self.itemActivated.connect(self._follow)

    @property
    def current(self) -> Entry | None:
        item = self.currentItem()
        return self._entries[self.indexOfTopLevelItem(item)] if item else None

    def show_entries(self, entries: Iterable[Entry], picture: Picture, theme: Theme) -> None:
        """The current one stays so, if it is still there."""
        before, link, timeline, items = self.current, QFont(self.font()), picture.axis.timeline, []
        link.setUnderline(True)
        self._entries = list(entries)
        for entry in self._entries:
            place = f"page {timeline.page_at(timeline.position(entry.line))}, line {entry.line}"
            items.append(item := QTreeWidgetItem([entry.name[:40], entry.summary[:80], place, entry.text[:300]]))
            item.setForeground(LINK, theme.accent)
            item.setFont(LINK, link)
            item.setToolTip(_QUOTE, rich_tip(timeline.title_at(entry.line)[:240], entry.text[:600]))
            swatch = QPixmap(_SWATCH, _SWATCH)
            swatch.fill(colour_of(entry.emotion or Emotion.NEUTRAL, theme))
            item.setIcon(_WHAT, swatch)
        with QSignalBlocker(self):
            self.clear()
            self.addTopLevelItems(items)
            for entry, item in zip(self._entries, items, strict=True):
                if before and _identity(before) == _identity(entry):
                    self.setCurrentItem(item)

    def _pick(self) -> None:
        if self.current:
            self.picked.emit(self.current)

    def _click(self, item: QTreeWidgetItem, column: int) -> None:
        self._pick()
        if column == LINK:
            self._follow()

    def _follow(self) -> None:
        if self.current:
            self.followed.emit(self.current.line)


def _identity(entry: Entry) -> tuple[str, str, int]:
    """Without a peak's number, which changes when a taller one appears."""
    return entry.name.partition(" ")[0], entry.character, entry.line
