"""The Production menu, and the revision in the status bar. Each command is one undo step.

This is installed before the first paint, so what needs the paginator is imported when first used.
"""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QLabel

from playwright_ai.gui.production.asterisks import Asterisks, ink_for
from playwright_ai.gui.production.dialogs import MarginsDialog, RevisionDialog
from playwright_ai.gui.production.keeper import Keeper
from playwright_ai.pages.locks import pages_are_locked, unlock_pages
from playwright_ai.pages.options import Options
from playwright_ai.production import numbering, revisions
from playwright_ai.production.state import margin_text, production_of, with_production
from playwright_ai.script import Script

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow


class ProductionMenu(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._editor = window, window.editor
        self.keeper, self.asterisks = Keeper(window.editor), Asterisks(window.editor)
        self.status = QLabel(accessibleName="Revision", indent=8, textFormat=Qt.TextFormat.PlainText)
        window.statusBar().addPermanentWidget(self.status)
        self._fill_menu()
        self.keeper.noticed.connect(window.notify)
        window.session.aboutToFlush.connect(self.keeper.settle)
        for signal in (self._editor.loaded, self._editor.anchorsChanged, self._editor.themeChanged):
            signal.connect(self._show_state)
        self._show_state()

    def _fill_menu(self) -> None:
        menu, change = self._window.menu("Production"), self._change
        add = partial(self._window.add_action, menu)
        add("&Start a revision…", self.ask_for_revision)
        self._tracking = add("&Revision mode", partial(change, revisions.with_tracking), checked=False)
        self._mark = add("&Mark as revised", partial(self._on_selection, revisions.with_marks))
        self._clear = add("&Clear revision marks", partial(self._on_selection, revisions.without_marks))
        menu.addSeparator()
        add("&Lock pages and scene numbers", self._lock)
        self._unlock_pages = add("Unlock &pages", partial(change, unlock_pages))
        self._numbers = add("Scene &numbers are locked", partial(change, _with_numbers_locked), checked=False)
        self._omit = add("&Omit this scene", lambda: change(numbering.omit, self._editor.current_line()))
        add("Restore omitted sc&ene", lambda: change(numbering.restore, self._editor.current_line()))
        menu.addSeparator()
        add("&Header and footer…", self.ask_for_margins)

    def ask_for_revision(self) -> RevisionDialog:
        from playwright_ai.production.locking import start_revision

        def start(name: str, day: date) -> None:
            production_of(self._editor.script).revised(name, day)  # a bad name is refused while the dialog is open
            self._change(start_revision, self._options, name, day)

        dialog = RevisionDialog(self._window, production_of(self._editor.script), start)
        dialog.open()
        return dialog

    def ask_for_margins(self) -> MarginsDialog:
        def save(header: str, footer: str) -> None:
            self._change(_with_margins, margin_text(header, "a header"), margin_text(footer, "a footer"))

        dialog = MarginsDialog(self._window, production_of(self._editor.script), save)
        dialog.open()
        return dialog

    @property
    def _options(self) -> Options:
        return Options.from_settings(self._window.session.setting)

    def _change(self, change: Callable[..., Script], *arguments: object, done: Callable[[], object] = tuple) -> None:
        try:
            self.keeper.settle()
            self._editor.sweeps.change(lambda script: change(script, *arguments), done)
        finally:  # a switch has already turned, whatever came of it
            self._show_state()

    def _lock(self) -> None:
        from playwright_ai.production.locking import lock_pages

        options = self._options
        done = partial(self._window.notify, "Locked the pages and the scene numbers as they stand.")
        self._change(lambda script: lock_pages(numbering.lock_numbers(script), options), done=done)

    def _on_selection(self, change: Callable[[Script, int, int], Script]) -> None:
        """With nothing selected, on the caret's line."""
        self.keeper.settle()
        script, line, (start, end) = self._editor.script, self._editor.current_line(), self._editor.selection()
        self._change(change, *((start, end) if start < end else (script.offset_of(line), script.end_of(line))))

    def _show_state(self) -> None:
        script = self._editor.script
        production, numbers_locked = production_of(script), numbering.numbers_are_locked(script)
        revision = production.revision(production.active)
        if production.tracking:
            import_module("rapidfuzz.distance")  # or the first key would wait for it
        self._tracking.setChecked(production.tracking)
        self._numbers.setChecked(numbers_locked)
        self._omit.setEnabled(numbers_locked)
        self._unlock_pages.setEnabled(pages_are_locked(script))
        for action in (self._mark, self._clear):
            action.setEnabled(bool(production.revisions))
        self.status.setVisible(revision is not None)
        if revision:
            self.status.setText(revision.label + ", not marking changes" * (not production.tracking))
            self.status.setStyleSheet(f"color: {ink_for(revision, self._editor.theme.dark).name()}")


def _with_numbers_locked(script: Script, locked: bool) -> Script:
    return numbering.lock_numbers(script) if locked else numbering.unlock_numbers(script)


def _with_margins(script: Script, header: str, footer: str) -> Script:
    return with_production(script, replace(production_of(script), header=header, footer=footer))
