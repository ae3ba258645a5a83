"""The cast, by how much each speaks, where aliases are merged."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QPushButton, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from playwright_ai.emotions.study import Study
from playwright_ai.gui.emotions.marks import Marks


class CastList(QWidget):
    picked = Signal(str)

    def __init__(self, marks: Marks) -> None:
        super().__init__()
        self._marks = marks
        self._aliases: dict[str, list[str]] = {}  # those in the script, for each person
        self._items: dict[str, QTreeWidgetItem] = {}
        self.tree = QTreeWidget(
            rootIsDecorated=False, uniformRowHeights=True, accessibleName="Cast, with their speeches"
        )
        self.tree.setStyleSheet("QTreeView::item { padding: 1px 2px; }")
        self.tree.setColumnCount(2)
        self.tree.setHeaderHidden(True)
        self.tree.setTextElideMode(Qt.TextElideMode.ElideMiddle)  # GUARD 1 and GUARD 2 differ at the end
        self.tree.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.tree.itemSelectionChanged.connect(self._pick)
        self.button = QPushButton(toolTip="Ctrl-click the names that are one person, then merge them")
        self.button.clicked.connect(self._merge_or_separate)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.tree)
        column.addWidget(self.button)
        self._label_button()

    @property
    def names(self) -> list[str]:
        return list(self._items)

    @property
    def selected(self) -> list[str]:
        return [name for name, item in self._items.items() if item.isSelected()]

    def show_cast(self, study: Study) -> None:
        selected, ranked = self.selected, {name: arc.speeches for name, arc in study.arcs.items()}
        self._aliases = {name: [] for name in ranked}
        for alias, name in study.people.items():
            self._aliases[name] += [alias] * (alias != name)
        with QSignalBlocker(self.tree):
            if list(ranked) != self.names:
                self.tree.clear()
                self._items = {name: QTreeWidgetItem() for name in ranked}
            for name, item in self._items.items():
                item.setText(0, " = ".join([name, *self._aliases[name]]))
                item.setText(1, str(ranked[name]))
                item.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            if not self.tree.topLevelItemCount():  # filled first, or the tree measures its column at every change
                self.tree.addTopLevelItems(list(self._items.values()))
            for name, item in self._items.items():
                item.setSelected(name in selected)
        self._label_button()

    def highlight(self, name: str) -> None:
        if name in self._items and name not in self.selected:
            with QSignalBlocker(self.tree):
                self.tree.clearSelection()
                self.tree.setCurrentItem(self._items[name])
            self._label_button()

    def _pick(self) -> None:
        self._label_button()
        if self.selected:
            self.picked.emit(self.selected[0])

    def _label_button(self) -> None:
        separates = len(self.selected) == 1 and bool(self._aliases[self.selected[0]])
        self.button.setText("Separate" if separates else "Merge")
        self.button.setEnabled(separates or len(self.selected) > 1)

    def _merge_or_separate(self) -> None:
        name, *others = self.selected
        if others:
            self._marks.merge(name, others)
        else:
            self._marks.separate(name)
