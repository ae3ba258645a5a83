"""Puts typing, undo, the clipboard and the Format menu into the window."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence, QPainter
from PySide6.QtWidgets import QLabel

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.editor.completer import Completer
from playwright_ai.gui.editor.typist import Typist
from playwright_ai.pages.custom import layout_of
from playwright_ai.script import ElementType, Style, markup
from playwright_ai.script.hiding import toggle_aside
from playwright_ai.script.marking import Marking

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

# In the order of Ctrl+1 to 6, each with what Enter and Tab give at its end.
ELEMENTS = {
    ElementType.SCENE_HEADING: ("action", "next part"),
    ElementType.ACTION: ("action", "character"),
    ElementType.CHARACTER: ("dialogue", "parenthetical"),
    ElementType.PARENTHETICAL: ("dialogue", "dialogue"),
    ElementType.DIALOGUE: ("action", "parenthetical"),
    ElementType.TRANSITION: ("scene heading", "scene heading"),
}


def element_name(kind: ElementType) -> str:
    return kind.replace("_", " ").capitalize()


class Writing:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._editor = window, window.editor
        self.typist = Typist(window.editor)
        self.completer = Completer(window.editor, self.typist)
        self._element = QLabel(accessibleName="Element at the caret")
        window.statusBar().addWidget(self._element)
        window.editor.overlays.append(self._hint_on_blank_page)
        window.editor.refused.connect(window.notify)
        self._add_edit_actions()
        self._add_format_actions()
        for signal in (self._editor.loaded, self._editor.edited, window.session.opened, window.session.settingChanged):
            signal.connect(self._follow_layout)
        for signal in (self._editor.edited, self._editor.applied, self.typist.intentChanged, window.session.opened):
            signal.connect(self._show_element)
        window.session.settingChanged.connect(self._show_element)

    def _add_edit_actions(self) -> None:
        editor, keys, add = self._editor, QKeySequence.StandardKey, partial(self._window.add_action, "Edit")
        undo, redo = add("&Undo", editor.undo, keys.Undo), add("&Redo", editor.redo, keys.Redo)
        redo.setShortcuts(list(dict.fromkeys([*redo.shortcuts(), QKeySequence("Ctrl+Y")])))
        self._window.menu("Edit").addSeparator()
        cut, copy = add("Cu&t", partial(self._run, editor.cut), keys.Cut), add("&Copy", editor.copy, keys.Copy)
        editor.edit_actions += [cut, copy, add("&Paste", partial(self._run, editor.paste), keys.Paste)]
        add("Select &all", partial(self._run, editor.selectAll), keys.SelectAll)
        for action in (cut, copy):
            action.setEnabled(False)
            editor.copyAvailable.connect(action.setEnabled)

        def enable() -> None:
            undo.setEnabled(editor.history.can_undo)
            redo.setEnabled(editor.history.can_redo)

        for signal in (editor.loaded, editor.edited, editor.applied, self.typist.stepped):
            signal.connect(enable)

    def _add_format_actions(self) -> None:
        def add(text: str, shortcut: str, command: Callable[..., None], *arguments: object) -> None:
            self._window.add_action("Format", text, partial(self._run, command, *arguments), shortcut)

        for number, kind in enumerate(ELEMENTS, 1):
            add(element_name(kind), f"Ctrl+{number}", self.typist.set_element, kind)
        self._window.menu("Format").addSeparator()
        add("&Bold", "Ctrl+B", self._mark_selection, markup.toggle_emphasis, Style.BOLD)
        add("&Italic", "Ctrl+I", self._mark_selection, markup.toggle_emphasis, Style.ITALIC)
        add("&Underline", "Ctrl+U", self._mark_selection, markup.toggle_emphasis, Style.UNDERLINE)
        self._window.menu("Format").addSeparator()
        add("&Dual dialogue", "Ctrl+D", self._mark_line, markup.toggle_dual)
        add("&Centred", "Ctrl+7", self._mark_line, markup.toggle_centred)
        add("&Note", "Ctrl+8", self._mark_selection, toggle_aside, Style.NOTE)
        add("Bone&yard", "Ctrl+/", self._mark_selection, toggle_aside, Style.BONEYARD)

    def _run(self, command: Callable[..., None], *arguments: object) -> None:
        """Never on a page that the cards hide. A key that doesn't apply gets a line in the status bar, not a box."""
        try:
            if self._editor.isVisible() and not self._editor.composing:
                command(*arguments)
        except PlaywrightError as error:
            self._window.notify(str(error))

    def _mark_selection(self, toggle: Callable[..., Marking], style: Style) -> None:
        self._mark(toggle(self._editor.script, *self._editor.selection(), style))

    def _mark_line(self, toggle: Callable[..., Marking]) -> None:
        self._mark(toggle(self._editor.script, self._editor.caret()))

    def _mark(self, marking: Marking) -> None:
        self._editor.apply_all(marking.edits)
        self._editor.select(marking.start, marking.end)

    def _hint_on_blank_page(self, painter: QPainter) -> None:
        editor = self._editor
        if not (editor.script.text or editor.composing or editor.ghost or self.typist.caret.intent):
            painter.setPen(editor.theme.ghost)
            row = editor.cursorRect().adjusted(4, 0, editor.viewport().width(), 0)
            painter.drawText(row, "Type INT. or EXT. for a scene, or Tab for a character.")

    def _follow_layout(self) -> None:
        name = self._window.session.setting("layout")
        self._editor.set_page_layout(layout_of(self._editor.script, name))

    def _show_element(self) -> None:
        if not self._editor.in_step:
            return
        kind = self._editor.kind_of(self._editor.current_line()) or ElementType.ACTION
        text = element_name(kind)
        if self.typist.caret.on_title_page:
            text = "Title page"
        elif kind in ELEMENTS:
            enter, tab = ELEMENTS[kind]
            if kind is ElementType.DIALOGUE and self._editor.page_layout.stage:
                enter = "character"
            text += f"   ·   Enter: {enter}   ·   Tab: {tab}"
        self._element.setText(text)
