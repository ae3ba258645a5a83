"""The wide view, which takes the page's place: a character's arc, their findings, and the chosen moment."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QScrollArea, QSplitter, QTabWidget, QVBoxLayout, QWidget

from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.timeline import Division, Span
from playwright_ai.gui.emotions.arc import ArcChart
from playwright_ai.gui.emotions.card import MomentCard
from playwright_ai.gui.emotions.heat_map import HeatMap
from playwright_ai.gui.emotions.lists import MOST_MOMENTS, Entry, EntryList, findings_of, moments_of
from playwright_ai.gui.emotions.live import LiveStudy
from playwright_ai.gui.emotions.status import Status
from playwright_ai.gui.emotions.widgets import Choice, plain_label, row
from playwright_ai.gui.emotions.zoom import Zoom
from playwright_ai.pages.custom import layout_for

_CARD_WIDTH = 430
_MOMENTS = "Line by line"
_HINT = "Numbers are peaks and arrows are turns. To zoom, click a scene or drag across some pages."


class ArcsView(QWidget):
    def __init__(self, live: LiveStudy) -> None:
        super().__init__()
        self._live, self._editor = live, live.window.editor
        self.picture = live.study.picture("")
        self._picked: tuple[str, int] | None = None  # the person and line that the writer picked for the card

        self.character, self.second = Choice("Character", "the lead"), Choice("Compare with", "nobody")
        self.zoom, self.zoom_out = Zoom(), QPushButton("Zoom out", toolTip="Esc")
        self.export = QPushButton("Export PDF…", toolTip="One page, with these curves and findings")
        self.status, self.caption = Status(live, self), plain_label()
        self.arc, self.heat_map = ArcChart(), HeatMap()
        self.findings, self.moments = EntryList("Findings", "Finding", "What"), EntryList("Moments", "Who", "Feels")
        self.card, self.place, self.go = MomentCard(live, wraps=True), plain_label(), QPushButton("Go there")
        self.tabs, self._body = QTabWidget(documentMode=True), QSplitter(Qt.Orientation.Vertical)
        self._lay_out()
        self._connect()
        self._follow_theme()

    def show_character(self, name: str, other: str | None, target: Division | Span | None) -> None:
        """With no `target`, the zoom stays as it is."""
        self._offer_choices()
        self.character.select(name)
        self.second.select(other)
        self.zoom.target = target or self.zoom.target
        self._picked = None
        self._show_all()

    def _lay_out(self) -> None:
        cast = QScrollArea(widgetResizable=True, frameShape=QFrame.Shape.NoFrame)
        cast.setWidget(self.heat_map)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(self.findings, "Findings")
        self.tabs.addTab(self.moments, _MOMENTS)
        self.tabs.addTab(cast, "Whole cast")
        moment, below = QWidget(), QWidget()
        moment.setFixedWidth(_CARD_WIDTH)
        card = QVBoxLayout(moment)
        card.setContentsMargins(6, 0, 0, 0)
        card.addLayout(row((self.place, 1), (self.go, 0)))
        card.addWidget(self.card)
        card.addStretch()
        below.setLayout(lower := row((self.tabs, 1), (moment, 0)))
        lower.setContentsMargins(0, 6, 0, 0)
        self.arc.setMinimumHeight(220)
        self._body.addWidget(self.arc)
        self._body.addWidget(below)
        self._body.setChildrenCollapsible(False)
        self._body.setSizes([580, 420])
        choices = (self.character, 2), (QLabel("Compare with"), 0), (self.second, 2), (self.zoom, 4)
        column = QVBoxLayout(self)
        column.addLayout(row(*choices, (self.zoom_out, 0), (self.export, 0)))
        column.addWidget(self.status)
        column.addWidget(self.caption)
        column.addWidget(self._body, 1)
        column.addStretch()
        self.second.setToolTip("Shows both, over only the scenes that they share")
        self.setFocusProxy(self.findings)

    def _connect(self) -> None:
        self._live.changed.connect(self._show_all)
        self._editor.themeChanged.connect(self._follow_theme)
        self._live.window.session.opened.connect(lambda: self.zoom.go(None))
        for signal in (self.character.activated, self.second.activated, self.zoom.changed):
            signal.connect(self._show_another)
        self.tabs.currentChanged.connect(self._show_tab)
        self.zoom_out.clicked.connect(self.zoom.widen)
        self.export.clicked.connect(self._export)
        self.arc.zoomed.connect(self.zoom.go)
        self.arc.chosen.connect(self._pick_reading)
        self.heat_map.chosen.connect(self._pick_from_cast)
        for entries in (self.findings, self.moments):
            entries.picked.connect(self._pick_entry)
            entries.followed.connect(self._live.go_to)
        self.card.aboutToAct.connect(self._show_moment)
        self.go.clicked.connect(self._go_there)

    def showEvent(self, event: QShowEvent) -> None:
        self._show_all()

    def hideEvent(self, event: QHideEvent) -> None:
        self._live.tracker.watched = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            super().keyPressEvent(event)
        elif self.zoom.target:
            self.zoom.widen()
        else:
            self._live.window.show_page()

    # Showing

    def _follow_theme(self) -> None:
        for chart in (self.arc, self.heat_map):
            chart.set_theme(self._editor.theme)
        self._show_all()

    def _offer_choices(self) -> None:
        names = list(self._live.study.arcs)
        self.character.offer(names)
        self.second.offer(names)
        self.zoom.follow(self._live.study.timeline)

    def _show_another(self) -> None:
        self._picked = None
        self._show_all()

    def _show_all(self) -> None:
        if not self.isVisible():
            return
        self._offer_choices()
        study = self._live.study
        name = self.character.value or next(iter(study.arcs), "")
        self.character.select(name)
        self.picture = picture = study.picture(name, self.second.value, self.zoom.span)
        key = f" {picture.arcs[1].name} is the line with crosses." if len(picture.arcs) > 1 else ""
        remark = picture.caveat or ("" if key or self.zoom.target else _HINT)
        self.caption.setText(f"{picture.title}: {picture.scope}.{key} {remark}" if name else "")
        shown = picture.arcs[0].only(picture.axis).moments if self.zoom.target else []
        self._live.tracker.watched = shown[len(shown) // 2].line if shown else None
        self._body.setVisible(bool(name))
        self.export.setEnabled(bool(name))
        self.zoom_out.setEnabled(bool(self.zoom.target))
        self.arc.show_picture(picture)
        self.findings.show_entries(findings_of(picture), picture, self._editor.theme)
        self.arc.highlight(self.findings.current.span if self.findings.current else None)
        self._show_tab()
        self._show_moment()

    def _show_tab(self) -> None:
        """The list of moments and the map are filled only while their tab is the one in front."""
        self.tabs.setTabText(1, _MOMENTS)
        if self.tabs.currentWidget() is self.moments:
            self.moments.show_entries(entries := moments_of(self.picture), self.picture, self._editor.theme)
            self.tabs.setTabText(1, _MOMENTS + f" (the first {MOST_MOMENTS})" * (len(entries) == MOST_MOMENTS))
        elif self.tabs.currentIndex():
            self.heat_map.show_cast(self.picture.axis, list(self._live.study.arcs.values()))

    def _show_moment(self) -> None:
        """Until the writer picks one, it is the first finding's, or else the first in sight."""
        picture, study = self.picture, self._live.study
        if self._picked:
            name, line = self._picked
        else:
            first = next(iter(picture.findings or picture.arcs[0].only(picture.axis).moments), None)
            name, line = (study.people.get(first.character, ""), first.line) if first else ("", 0)
        self.card.show_moment(study.arc(name), line)
        line = self.card.moment.line if self.card.moment else line
        page = f"page {study.timeline.page_at(study.timeline.position(line))}"
        place = ", ".join(filter(None, (study.timeline.title_at(line), page)))
        room = self.card.width() - self.go.sizeHint().width() - 8
        self.place.setText(self.fontMetrics().elidedText(place, Qt.TextElideMode.ElideMiddle, room) if name else "")
        self.go.setEnabled(bool(name))
        self.arc.show_caret(line)

    # The writer's choices

    def _pick_entry(self, entry: Entry) -> None:
        self._picked = entry.character, entry.line
        self.arc.highlight(entry.span)
        self._show_moment()

    def _pick_reading(self, reading: Reading) -> None:
        self._picked = self._live.study.people[reading.character], reading.line
        self._show_moment()

    def _pick_from_cast(self, reading: Reading) -> None:
        self._pick_reading(reading)
        self.character.select(self._live.study.people[reading.character])
        self._show_all()

    def _go_there(self) -> None:
        if self.card.moment:
            self._live.go_to(self.card.moment.line)

    def _export(self) -> None:
        from playwright_ai.emotions.sheet import save_pictures  # with the PDF library, which is slow to load

        self._live.catch_up()
        pages, title = self._live.pages, self._live.window.session.title
        paper = layout_for(self._editor.script, pages.options).paper
        pages.exports.export(self, " - emotions.pdf", partial(save_pictures, title, [self.picture], paper=paper))
