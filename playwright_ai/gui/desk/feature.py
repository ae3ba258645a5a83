"""Puts the desk's tools into the window."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMessageBox, QVBoxLayout, QWidget

from playwright_ai.gui.desk.appearance import Appearance
from playwright_ai.gui.desk.filter_bar import FilterBar, FilterMenu
from playwright_ai.gui.desk.find import FindBar
from playwright_ai.gui.desk.goto import GoToDialog
from playwright_ai.gui.desk.hazards import HazardBanner
from playwright_ai.gui.desk.outline import CardView, OutlineView
from playwright_ai.gui.desk.outline_model import OutlineModel
from playwright_ai.gui.desk.rename import RenameDialog
from playwright_ai.gui.desk.shortcuts import ShortcutsDialog
from playwright_ai.gui.desk.spelling import Spelling
from playwright_ai.gui.desk.tag_menus import ColourMenu, StorylineMenu
from playwright_ai.gui.desk.title import CastDialog, TitleDialog
from playwright_ai.gui.keys import StandardKey
from playwright_ai.gui.toolbar import Group
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.production.numbering import numbers_are_locked
from playwright_ai.script import scene_edits
from playwright_ai.script.completion import Vocabulary

if TYPE_CHECKING:
    from playwright_ai.gui.desk.manual import Manual
    from playwright_ai.gui.window import MainWindow


class Desk:
    def __init__(self, window: "MainWindow", vocabulary: Callable[[], Vocabulary]) -> None:
        self._window, self._editor = window, window.editor
        self.line_of_page: Callable[[str], int | None] = lambda _: None  # until there are pages, just after launch
        self.renamed: Callable[[str, str], None] = lambda old, new: None  # for what is kept under a character's name
        self.manual: Manual | None = None
        self.model = OutlineModel(window.editor, lambda: Options.from_settings(window.session.setting))
        self.filter_menu = FilterMenu(self.model, window.menu("View"))
        self.outline, self.cards = OutlineView(self.model), CardView(self.model)
        self.find = FindBar(window.editor)
        self.hazards = HazardBanner(window)
        self._add_views()
        self.appearance = Appearance(window)
        self._add_commands()
        self.spelling = Spelling(window, vocabulary)

    def add_scene_command(self, text: str, command: Callable[[int], object], shortcut: str = "") -> list[QAction]:
        """In the context menus of the outline and the cards. `command` is given an index in `model.entries`."""
        return [view.add_command(text, command, shortcut) for view in (self.outline, self.cards)]

    def _add_views(self) -> None:
        window = self._window
        column = QVBoxLayout(panel := QWidget(), spacing=0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(FilterBar(self.model, self.filter_menu))
        column.addWidget(self.outline)
        window.add_panel("Outline", panel, Qt.DockWidgetArea.LeftDockWidgetArea, "Ctrl+Shift+O", "list-tree").show()
        window.views.addWidget(self.cards)
        window.add_banner(self.find)
        self._cards_switch = window.add_action("View", "Index &cards", self._show_cards, "Ctrl+Shift+C", checked=False)
        window.add_tool(self._cards_switch, "layout-grid", Group.VIEWS)
        window.menu("View").addMenu(self.filter_menu)
        window.add_banner(cards_filter := FilterBar(self.model, self.filter_menu))
        cards_filter.hide()
        for follow in (self._cards_switch.setChecked, cards_filter.setVisible):
            window.views.currentChanged.connect(lambda _, follow=follow: follow(self.cards.isVisible()))
        window.session.settingChanged.connect(self.model.survey)  # the paper or the layout changes the lengths
        for view in (self.outline, self.cards):
            view.chosen.connect(partial(self._show_cards, False))

    def _add_commands(self) -> None:
        window, editor, add = self._window, self._editor, self._window.add_action
        find = add("Edit", "&Find…", partial(self._on_page, self.find.open), StandardKey.Find)
        window.add_tool(find, "search", Group.SCRIPT)
        add("Edit", "Find and r&eplace…", partial(self._on_page, partial(self.find.open, True)), ("Ctrl+R", "Ctrl+H"))
        add("Edit", "Find &next", partial(self._on_page, self.find.find_next), StandardKey.FindNext)
        add("Edit", "Find pre&vious", partial(self._on_page, self.find.find_previous), StandardKey.FindPrevious)
        go_to = partial(self._open, GoToDialog, self.model)
        add("Edit", "&Go to scene or page…", lambda: go_to(self.line_of_page), "Ctrl+Shift+L")
        window.menu("Edit").addSeparator()
        add("Script", "&Title page…", partial(self._open, TitleDialog, editor))
        add("Script", "&Cast page…", partial(self._open, CastDialog, editor))
        add("Script", "Re&name character…", lambda: self._open(RenameDialog, editor, self.renamed), "F2")
        for kind, title in ((ColourMenu, "Scene c&olour"), (StorylineMenu, "Scene &storylines")):
            window.menu("Script").addMenu(kind(title, self.model, self._current_row, window.menu("Script")))
        add("Script", "&Add scene numbers", self._add_numbers)
        add("Script", "Re&move scene numbers", self._remove_numbers)
        add("Help", "&Manual", self._show_manual, "Shift+F1")
        add("Help", "&Keyboard shortcuts", lambda: self._open(ShortcutsDialog, window, editor.page_layout.medium), "F1")
        add("Help", "&About Playwright AI", self._about)

    def _current_row(self) -> int:
        return self.cards.stay_on_row() if self.cards.isVisible() else self.model.row_at(self._editor.current_line())

    def _open(self, dialog: Callable[..., QDialog], *arguments: object) -> None:
        dialog(*arguments).open()

    def _on_page(self, command: Callable[[], None]) -> None:
        if not self._editor.isVisible():
            self._show_cards(False)
        command()

    def _show_cards(self, shown: bool) -> None:
        view = self.cards if shown else self._editor
        self._window.views.setCurrentWidget(view)
        view.setFocus()

    def _add_numbers(self) -> None:
        self._editor.sweeps.edit(lambda script: scene_edits.add_numbers(script, scene_numbers(script)))

    def _remove_numbers(self) -> None:
        if numbers_are_locked(self._editor.script):
            self._window.notify("Scene numbers are locked. To remove them, first unlock them in the Production menu.")
        else:
            self._editor.sweeps.edit(scene_edits.remove_numbers)

    def _show_manual(self) -> None:
        from playwright_ai.gui.desk.manual import Manual  # with its Markdown parser

        self.manual = self.manual or Manual(self._window)
        self.manual.show()
        self.manual.activateWindow()

    def _about(self) -> None:
        from importlib.metadata import version  # slow to import

        text = f"Playwright AI {version('playwright-ai')}\n\nScripts and suggestions stay on this computer."
        QMessageBox.about(self._window, "About Playwright AI", text)
