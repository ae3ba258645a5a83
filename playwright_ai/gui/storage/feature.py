"""Puts the library into the window."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.keys import StandardKey
from playwright_ai.gui.storage.alerts import Alerts
from playwright_ai.gui.storage.banner import sentence
from playwright_ai.gui.storage.commands import Commands, PreviewChanges
from playwright_ai.gui.storage.encoding import EncodingBanner

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow


@dataclass(frozen=True)
class Storage:
    commands: Commands
    alerts: Alerts
    encoding: EncodingBanner


def install(window: "MainWindow", preview_changes: PreviewChanges) -> Storage:
    session, commands, menu = window.session, Commands(window, preview_changes), window.menu("File")
    window.add_action(menu, "&New script…", commands.new_script, StandardKey.New)
    window.add_action(menu, "&Scripts…", commands.show_scripts, "Ctrl+L")
    window.add_action(menu, "&Open or import…", commands.open_file, StandardKey.Open)
    window.add_action(menu, "Open a lin&ked file…", lambda: commands.open_file(link=True))
    menu.addSeparator()
    window.add_action(menu, "S&ave", commands.save, StandardKey.Save)
    window.add_action(menu, "Save a &copy as Fountain…", commands.save_copy, "Ctrl+Shift+S")
    window.add_action(menu, "Save a named &version…", commands.name_version, "Ctrl+Shift+D")
    window.add_action(menu, "&History…", commands.show_history, "Ctrl+Shift+H")
    window.add_action(menu, "C&ut passages…", commands.show_cuts)
    window.add_action(menu, "&Backups…", commands.show_backups)
    menu.addSeparator()
    window.add_action(menu, "&Merge a returned draft…", commands.other_drafts.merge_file)
    window.add_action(menu, "Compare &with a file…", commands.other_drafts.compare_with_file)
    window.add_action(menu, "Compare with ano&ther script…", commands.other_drafts.compare_with_script)
    menu.addSeparator()
    window.add_action(menu, "&Rename script…", commands.rename)
    link = window.add_action(menu, "&Link to a file…", commands.link)
    unlink = window.add_action(menu, "Un&link from its file", commands.unlink)
    window.add_action(menu, "Show the librar&y folder", commands.show_folder)

    def show_script() -> None:
        title = session.title.replace("[*]", "[*][*]")  # Qt would take it for its own placeholder
        window.setWindowTitle(f"{title} – Playwright AI")
        unlink.setVisible(bool(session.autosave.entry and session.autosave.entry.linked))
        link.setVisible(not unlink.isVisible())

    def open_dropped(path: Path) -> None:
        try:
            commands.opener.open(path)
        except PlaywrightError as error:
            window.show_error(sentence(str(error)))

    session.autosave.stateChanged.connect(show_script)
    window.fileDropped.connect(open_dropped)
    window.close_guards.append(commands.may_close)
    return Storage(commands, Alerts(window, commands), EncodingBanner(window))
