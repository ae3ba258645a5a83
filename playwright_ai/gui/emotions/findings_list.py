"""The findings of the wide view, as a list."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFont, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from playwright_ai.emotions.findings import Finding, names_of
from playwright_ai.emotions.study import Picture
from playwright_ai.gui.emotions.chart import colour_of, rich_tip
from playwright_ai.gui.theme import Theme

_HEADINGS = ("Finding", "What", "Go to", "Moment")
_WHAT, LINK, _QUOTE = 1, 2, 3
_SWATCH = 10  # pixels


class FindingsList(QTreeWidget):
    picked = Signal(object)  # a `Finding`, to be shown
    followed = Signal(int)  # a line, to be gone to

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Findings; Enter goes there")
        self.setRootIsDecorated(False)
        self.setStyleSheet("QTreeView::item { padding: 1px 6px; }")  # so that the last kinds aren't out of sight
        self.findings: list[Finding] = []
        self.setHeaderLabels(_HEADINGS)
        for column in range(_QUOTE):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.currentItemChanged.connect(self._pick)
        self.itemClicked.connect(self._click)
        self.itemActivated.connect(self._follow)

    @property
    def current(self) -> Finding | None:
        item = self.currentItem()
        return self.findings[self.indexOfTopLevelItem(item)] if item else None

    def show_findings(self, picture: Picture, theme: Theme) -> None:
        """The current one stays so, if it is still there."""
        before, link = self.current, QFont(self.font())
        link.setUnderline(True)
        with QSignalBlocker(self):
            self.clear()
            self.findings = picture.findings
            for finding, name in zip(self.findings, names_of(self.findings), strict=True):
                place = f"page {finding.page}, line {finding.line}"
                item = QTreeWidgetItem(self, [name, picture.summary_of(finding)[:80], place, finding.text[:300]])
                item.setForeground(LINK, theme.accent)
                item.setFont(LINK, link)
                item.setToolTip(_QUOTE, rich_tip(finding.scene[:240], finding.text[:600]))
                swatch = QPixmap(_SWATCH, _SWATCH)
                swatch.fill(colour_of(finding.emotion, theme) if finding.emotion else theme.rule)
                item.setIcon(_WHAT, swatch)
                if before and (before.character, before.kind, before.line) == (
                    finding.character,
                    finding.kind,
                    finding.line,
                ):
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
