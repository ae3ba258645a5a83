"""The list of scripts, and the bin."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLineEdit, QPushButton, QTabBar, QVBoxLayout

from playwright_ai.gui.storage.prompts import when
from playwright_ai.gui.storage.widgets import LibraryDialog, Table, row_of
from playwright_ai.library import Entry

if TYPE_CHECKING:
    from playwright_ai.gui.storage.commands import Commands
    from playwright_ai.gui.window import MainWindow


class ScriptsDialog(LibraryDialog):
    def __init__(self, window: "MainWindow", commands: "Commands") -> None:
        super().__init__(window, "Scripts")
        self._session, self._commands = window.session, commands
        self.tabs = QTabBar(drawBase=False, expanding=False, accessibleName="Scripts or bin")
        self.tabs.addTab("Scripts")
        self.tabs.addTab("Bin")
        self.search = QLineEdit(placeholderText="Search by name", accessibleName="Search", clearButtonEnabled=True)
        self.search.setFixedWidth(240)
        self.table = Table("Name", "Linked file", "Changed")

        self.new_button = self.button("&New…", self._new)
        self.import_button = self.button("&Import…", self._import)
        self.rename_button = self._row_button("&Rename…", commands.rename)
        self.export_button = self._row_button("&Export Fountain…", commands.save_copy)
        self.delete_button = self._row_button("Move to &bin", commands.delete)
        self.open_button = self.button("&Open", self._open)
        self.erase_button = self._row_button("Er&ase…", commands.erase)
        self.put_back_button = self._row_button("&Put back", self._put_back)
        self._for_scripts = (self.rename_button, self.delete_button, self.open_button)
        self._for_bin = (self.erase_button, self.put_back_button)

        column = QVBoxLayout(self, spacing=12)
        column.setContentsMargins(18, 16, 18, 16)
        column.addLayout(row_of(self.tabs, None, self.search))
        column.addWidget(self.table, 1)
        column.addWidget(self.message)
        column.addLayout(
            row_of(self.new_button, self.import_button, None, self.export_button, *self._for_scripts, *self._for_bin)
        )
        self.resize(780, 480)

        self.tabs.currentChanged.connect(lambda: self.attempt(self._fill))
        self.search.textChanged.connect(lambda: self.attempt(self._fill))
        self.table.itemDoubleClicked.connect(self.open_button.click)
        self.attempt(self._fill)
        self.table.setFocus()

    def _row_button(self, label: str, action: Callable[[Entry], object]) -> QPushButton:
        def act() -> None:
            action(self.table.value)
            self._fill(self.table.row)

        return self.button(label, act)

    def _fill(self, row: int = 0) -> None:
        binned, wanted = self.tabs.currentIndex() == 1, self.search.text().strip().casefold()
        entries: list[Entry] = []
        try:
            entries = self._session.call(lambda: self._session.library.entries(binned=binned))
        finally:
            self.table.fill([(each, _cells(each)) for each in entries if wanted in each.title.casefold()], row)
            self._show_buttons(binned)
        self.table.headerItem().setText(2, "Deleted" if binned else "Changed")
        self.table.setColumnHidden(1, not any(entry.linked for entry in entries))
        if not self.table.values:
            self.say("No script has that name." if entries else "The bin is empty." if binned else "No scripts yet.")

    def _show_buttons(self, binned: bool) -> None:
        for button in (*self._for_scripts, *self._for_bin):
            button.setVisible((button in self._for_bin) == binned)
            button.setEnabled(not button.isHidden() and bool(self.table.values))
        self.export_button.setEnabled(bool(self.table.values))
        (self.put_back_button if binned else self.open_button).setDefault(True)

    def _new(self) -> None:
        self.accept()
        self._commands.new_script()

    def _import(self) -> None:
        if self._commands.open_file():
            self.accept()

    def _open(self) -> None:
        self._commands.opener.open_script(self.table.value.id)
        self.accept()

    def _put_back(self, entry: Entry) -> None:
        self._session.call(lambda: self._session.library.put_back(entry.id))


def _cells(entry: Entry) -> list[str]:
    return [entry.title, entry.file.name if entry.file and entry.linked else "", when(entry.binned or entry.modified)]
