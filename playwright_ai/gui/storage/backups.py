"""The scripts in a backup, to read or to bring back. Nothing here changes a backup or a linked file."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QFileDialog, QVBoxLayout

from playwright_ai.gui.storage.prompts import when
from playwright_ai.gui.storage.widgets import LibraryDialog, Reader, Table, row_of
from playwright_ai.library import Draft, Library
from playwright_ai.library.backups import all_backups, opened_backup
from playwright_ai.library.store import despite_damage

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

T = TypeVar("T")


class BackupsDialog(LibraryDialog):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, "Backups")
        self._session = window.session
        self._opened = ExitStack()
        self._backup: Library  # the chosen one, while `scripts` has rows
        self._draft = Draft("")
        self._is_damaged = False
        self.backups, self.scripts = Table("Backup", "Made"), Table("Script", "Changed")
        self.versions = Table("Version", "Saved")
        self.view = Reader("Text in the backup")
        self.other_button = self.button("Another &file…", self._choose_file)
        self.copy_button = self.button("Open as a &copy", self._open_copy)

        lists = QVBoxLayout(spacing=12)
        for table in (self.backups, self.scripts, self.versions):
            table.setFixedWidth(360)
            lists.addWidget(table)
        panes = row_of(self.view)
        panes.insertLayout(0, lists)
        column = QVBoxLayout(self, spacing=12)
        column.setContentsMargins(18, 16, 18, 16)
        column.addLayout(panes, 1)
        column.addWidget(self.message)
        column.addLayout(row_of(self.other_button, None, self.copy_button, self.button("Close", self.reject)))
        self.resize(window.size() * 0.9)

        self.backups.itemSelectionChanged.connect(lambda: self._attempt(self._list_scripts))
        self.scripts.itemSelectionChanged.connect(lambda: self._attempt(self._list_versions))
        self.versions.itemSelectionChanged.connect(lambda: self._attempt(self._show_text))
        self.finished.connect(lambda: self._opened.close())
        self._list_backups()
        self.backups.setFocus()

    def _attempt(self, action: Callable[[], object]) -> None:
        self.attempt(action)
        if self._is_damaged:
            self.say("This backup is damaged. What could be read of it is shown; another may have more.")

    def _read(self, operation: Callable[[], T]) -> T:
        return despite_damage(operation, lambda _: setattr(self, "_is_damaged", True))

    def _list_backups(self, *others: Path) -> None:
        made = all_backups(self._session.library.folder)
        rows = [(path, [path.name, ""]) for path in others] + [(path, [path.stem, when(at)]) for path, at in made]
        self.backups.fill(rows)
        if not rows:
            self.say("There is no backup yet. One is made on each day of use.")

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, "Open a backup", "", "Libraries (*.sqlite3)")[0]:
            self._list_backups(Path(name))

    def _list_scripts(self) -> None:
        self._is_damaged = False
        self.scripts.fill([])
        self._opened.close()
        if self.backups.value:
            backup = self._backup = self._opened.enter_context(opened_backup(self.backups.value))
            entries = self._read(lambda: backup.entries() + backup.entries(binned=True))
            self.scripts.fill([(each, [each.title, when(each.modified)]) for each in entries])

    def _list_versions(self) -> None:
        self.versions.fill([])
        if entry := self.scripts.value:
            versions = self._read(lambda: self._backup.versions(entry.id))
            earlier = [(each, [each.label, when(each.created)]) for each in versions]
            self.versions.fill([(None, ["Latest text", when(entry.modified)]), *earlier])

    def _show_text(self) -> None:
        self.view.clear()
        self.copy_button.setEnabled(False)
        if self.versions.values:
            backup, entry, version = self._backup, self.scripts.value, self.versions.value
            self._draft = self._read(
                lambda: backup.version(entry.id, version.id) if version else backup.load(entry.id).draft
            )
            self.view.setPlainText(self._draft.text)
            self.copy_button.setEnabled(True)

    def _open_copy(self) -> None:
        entry = self.scripts.value
        settings = self._read(lambda: self._backup.load(entry.id)).settings
        self._session.open_copy(self._draft, f"{entry.title} (from a backup)", settings)
        self.accept()
