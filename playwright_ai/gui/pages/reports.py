"""The reports, as tables that sort, lead to their lines and export."""

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QTabBar,
    QTableView,
    QVBoxLayout,
)

from playwright_ai.formats.tables import save_tables
from playwright_ai.gui.background import Background
from playwright_ai.gui.pages.export import Exports
from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.options import Options
from playwright_ai.pages.tables import Cell, Table
from playwright_ai.reports.counts import Report, build_report
from playwright_ai.reports.tables import BY_CHARACTER, TABLES, summary, table_of

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_PROSE = (
    "Heading",
    "Cast",
    "Place",
    "Setups",
    "Scene numbers",
    "Speech",
    "Starred lines",
)  # the columns that share the spare width


class TableModel(QAbstractTableModel):
    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.table.headings)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation is not Qt.Orientation.Horizontal:
            return self.table.rows[section][0] if role == Qt.ItemDataRole.DisplayRole else None
        return self.table.headings[section] if role == Qt.ItemDataRole.DisplayRole else self._alignment(section, role)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        cell = self.table.rows[index.row()][index.column()]
        return str(cell) if role == Qt.ItemDataRole.DisplayRole else self._alignment(index.column(), role)

    def _alignment(self, column: int, role: int) -> Qt.AlignmentFlag | None:
        short = self.table.is_numeric(column) or (self.table.key and column)
        wanted = role == Qt.ItemDataRole.TextAlignmentRole and short
        return Qt.AlignmentFlag.AlignCenter if wanted else None

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if column < 0:
            return
        rows, lines, backwards = self.table.rows, self.table.lines, order is Qt.SortOrder.DescendingOrder
        ranked = sorted(range(len(rows)), key=lambda index: _natural(rows[index][column]), reverse=backwards)
        self.beginResetModel()
        self.table = replace(self.table, rows=[rows[each] for each in ranked], lines=[lines[each] for each in ranked])
        self.endResetModel()


def _natural(cell: Cell) -> str:
    """Page 9 comes before page 10, and that before 10A."""
    text = f"{cell:d}" if isinstance(cell, int) else cell.casefold()
    return re.sub(r"\d+", lambda digits: digits.group().zfill(9), text)


class ReportsDialog(QDialog):
    def __init__(self, window: "MainWindow", exports: Exports, options: Options) -> None:
        super().__init__(window)
        self.setWindowTitle("Reports")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._window, self._exports, self._paper = window, exports, layout_for(window.editor.script, options).paper
        self.report = Report("", 0, [], [], [], [], [])
        self.background = Background(self)
        self.background.start(partial(build_report, window.editor.script, options), self._show_report)
        self._summary = QLabel()

        self.tabs = QTabBar(accessibleName="Report", expanding=False, drawBase=False)
        for name in TABLES:
            self.tabs.addTab(name.capitalize())
        self.character = QComboBox(accessibleName="Character")
        self.character.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.character.addItem("Everyone", "")
        self.view = QTableView(accessibleName="Rows; Enter goes to the script", alternatingRowColors=True)
        self.view.setShowGrid(False)
        self.view.setTabKeyNavigation(False)
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.view.horizontalHeader().setResizeContentsPrecision(50)
        self._arrange()
        self._show_table()
        self._summary.setText("Counting…")

        self.tabs.currentChanged.connect(self._show_table)
        self.character.currentIndexChanged.connect(self._show_table)
        self.view.activated.connect(self._go_to)
        self.view.verticalScrollBar().valueChanged.connect(self._fit_rows)

    def _arrange(self) -> None:
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, self)
        buttons.rejected.connect(self.reject)
        for kind in ("CSV", "PDF"):
            button = buttons.addButton(f"Export &{kind}…", QDialogButtonBox.ButtonRole.ActionRole)
            button.clicked.connect(partial(self.export, f".{kind.lower()}"))
            button.setAutoDefault(False)
        top, bottom, whole = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self.tabs, 1)
        top.addWidget(self.character)
        bottom.addWidget(self._summary, 1)
        bottom.addWidget(buttons)
        whole.addLayout(top)
        whole.addWidget(self.view)
        whole.addLayout(bottom)
        self.resize(940, 620)

    def _show_report(self, report: Report) -> None:
        self.report = report
        for member in report.cast:
            self.character.addItem(member.name, member.name)
        self._show_table()

    def _show_table(self) -> None:
        name = list(TABLES)[self.tabs.currentIndex()]
        self.character.setEnabled(name in BY_CHARACTER)
        self.model = TableModel(table_of(self.report, name, self.character.currentData()))
        header, grid = self.view.horizontalHeader(), self.model.table.key
        self._summary.setText(grid or summary(self.report))
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.view.setModel(self.model)
        self.view.setSortingEnabled(True)
        self.view.verticalHeader().setVisible(bool(grid))  # the names stay in sight while a grid scrolls sideways
        self.view.setColumnHidden(0, bool(grid))
        for column, heading in enumerate(self.model.table.headings):
            prose = not grid and (heading in _PROSE or (name, column) == ("cast", 0))
            header.setSectionResizeMode(
                column, QHeaderView.ResizeMode.Stretch if prose else QHeaderView.ResizeMode.Interactive
            )
            self.view.resizeColumnToContents(column)
        self.model.modelReset.connect(self._fit_rows)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Only those in sight: measuring every speech of a long script takes seconds."""
        first = max(self.view.rowAt(0), 0)
        most = self.view.viewport().height() // self.view.verticalHeader().minimumSectionSize() + 1
        for row in range(first, min(first + most, self.model.rowCount())):
            self.view.resizeRowToContents(row)

    def resizeEvent(self, event: QResizeEvent) -> None:
        QTimer.singleShot(0, self, self._fit_rows)  # once the columns have taken their new widths

    def _go_to(self, index: QModelIndex) -> None:
        self._window.show_page()
        self._window.editor.go_to_line(self.model.table.lines[index.row()])
        self.accept()

    def export(self, suffix: str) -> None:
        self.background.finish()
        table = self.model.table
        ending = f" - {table.title.lower()}{suffix}"
        self._exports.export(self, ending, partial(save_tables, self.report.title, [table], paper=self._paper))
