"""What the File menu, the banners and the list of scripts can do."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QWidget

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.storage import prompts
from playwright_ai.gui.storage.banner import sentence
from playwright_ai.gui.storage.opener import Opener
from playwright_ai.gui.storage.other_drafts import OtherDrafts
from playwright_ai.library import Entry, Reason, links
from playwright_ai.script import Script
from playwright_ai.script.files import write_atomically

if TYPE_CHECKING:
    from playwright_ai.gui.storage.backups import BackupsDialog
    from playwright_ai.gui.storage.cuts import CutsDialog
    from playwright_ai.gui.storage.history import HistoryDialog
    from playwright_ai.gui.storage.new_script import NewScriptDialog
    from playwright_ai.gui.storage.scripts import ScriptsDialog
    from playwright_ai.gui.window import MainWindow

PreviewChanges = Callable[[Script], object]  # shows the sheets of a script in which changes are starred

_SAVE_A_COPY = "Save a copy…"


class Commands:
    """They raise `PlaywrightError` for their caller to show. The dialogs are imported on first use."""

    def __init__(self, window: "MainWindow", preview_changes: PreviewChanges) -> None:
        self.preview_changes = preview_changes
        self._window, self._session, self._library = window, window.session, window.session.library
        self.other_drafts, self.opener = OtherDrafts(window, self._entry), Opener(window)
        self._copied: str | None = None  # the last text that went to a file of the writer's choosing

    def new_script(self) -> "NewScriptDialog":
        from playwright_ai.gui.storage.new_script import NewScriptDialog

        dialog = NewScriptDialog(self._window)
        dialog.open()
        return dialog

    def show_scripts(self) -> "ScriptsDialog":
        from playwright_ai.gui.storage.scripts import ScriptsDialog

        self._session.flush()
        dialog = ScriptsDialog(self._window, self)
        dialog.open()
        return dialog

    def show_history(self, version_id: int | None = None) -> "HistoryDialog":
        from playwright_ai.gui.storage.history import HistoryDialog

        dialog = HistoryDialog(self._window, self, self._entry().id, version_id)
        dialog.open()
        return dialog

    def show_cuts(self) -> "CutsDialog":
        from playwright_ai.gui.storage.cuts import CutsDialog

        dialog = CutsDialog(self._window, self._entry().id)
        dialog.open()
        return dialog

    def show_backups(self) -> "BackupsDialog":
        from playwright_ai.gui.storage.backups import BackupsDialog

        dialog = BackupsDialog(self._window)
        dialog.open()
        return dialog

    def show_folder(self) -> None:
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(self._library.folder)):
            self._window.notify(f"The library is in {self._library.folder}")

    def open_file(self, *, link: bool = False) -> bool:
        from playwright_ai.formats import READABLE

        caption, suffixes = ("Open a linked file", links.LINKABLE) if link else ("Open or import", READABLE)
        if path := prompts.file_to_open(self._parent(), caption, suffixes):
            self.opener.open(path, link=link)
        return path is not None

    def save(self) -> None:
        if self._session.flush():
            self._window.notify("Saved. Every change is saved as you type.")

    def save_copy(self, entry: Entry | None = None) -> bool:
        """Of the open script, unless another is given. The open one needs no library for this."""
        title, draft = self._session.title, self._session.live.draft
        if entry and entry.id != self._session.script_id:
            if trouble := self._session.call(lambda: links.catch_up(self._library, entry.id)):
                self._session.noticed.emit(trouble)
            title, draft = entry.title, self._session.call(lambda: self._library.load(entry.id)).draft
        if path := prompts.fountain_file_to_write(self._parent(), "Save a copy as Fountain", title):
            write_atomically(path, draft.fountain.encode(errors="replace"))
            self._copied = draft.text
            self._window.notify(f"Wrote {path}")
            if script_id := entry.id if entry else self._session.script_id:
                from playwright_ai.library.exchange import remember_sent

                remember_sent(self._library, script_id, draft, path.name)  # a banner says if the library is failing
        return path is not None

    def rename(self, entry: Entry | None = None) -> None:
        chosen = entry or self._entry()
        if title := prompts.name(self._parent(), "Rename script", "Name in the library:", chosen.title):
            self._session.call(lambda: self._library.rename(chosen.id, title))
            self._session.flush()

    def delete(self, entry: Entry) -> None:
        is_open = entry.id == self._session.script_id
        if is_open and not self._session.flush():
            raise PlaywrightError(self._session.autosave.failure)
        self._session.call(lambda: self._library.move_to_bin(entry.id))
        if is_open:
            self._session.start()

    def erase(self, entry: Entry) -> None:
        question, detail = f"Erase “{entry.title}” for good?", "Its history goes with it. This can't be undone."
        if prompts.choice(self._parent(), question, detail, destructive="Erase"):
            self._session.call(lambda: self._library.erase(entry.id))

    def name_version(self) -> None:
        script_id = self._entry().id
        if name := prompts.name(self._parent(), "Save a named version", "Name, such as “before notes”:"):
            self.keep_version(script_id, Reason.NAMED, name)
            self._window.notify(f"Saved the version “{name}”")

    def keep_version(self, script_id: int, reason: Reason, name: str = "") -> None:
        self._session.call(lambda: self._library.keep_version(script_id, reason, name, self._session.live.draft))

    def link(self, path: Path | None = None) -> None:
        entry = self._entry()
        # A file that exists isn't replaced: its text becomes a conflict for the writer to settle.
        chosen = path or prompts.fountain_file_to_write(self._parent(), "Link to a file", entry.title, replacing=False)
        if chosen:
            self._session.call(lambda: links.link(self._library, entry.id, chosen))
            self._session.flush()

    def unlink(self) -> None:
        entry = self._entry()
        self._session.call(lambda: links.unlink(self._library, entry.id))
        self._session.flush()

    def may_close(self) -> bool:
        session = self._session
        if session.flush() or self._copied == self._window.editor.script.text:
            return True
        if session.autosave.rescued:
            outlook, leave = "Your words wait in a rescue file, and come back at the next start.", "Close"
        else:
            outlook, leave = "Closing now loses your latest changes.", "Discard changes"
        question, detail = f"“{session.title}” isn't saved.", f"{sentence(session.autosave.failure)} {outlook}"
        answer = prompts.choice(self._window, question, detail, safe=_SAVE_A_COPY, destructive=leave)
        try:
            return self.save_copy() if answer == _SAVE_A_COPY else answer is not None
        except PlaywrightError as error:
            self._window.show_error(sentence(str(error)))
            return False

    def _entry(self) -> Entry:
        """The open script's, with its latest words stored if they can be."""
        self._session.flush()
        if self._session.autosave.entry is None:
            raise PlaywrightError(f"this script isn't in the library yet: {self._session.autosave.failure}")
        return self._session.autosave.entry

    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window
