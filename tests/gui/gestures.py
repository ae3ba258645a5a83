"""What a writer does. Keys are written as "int. ferry{Tab}day{Return}", with named keys and shortcuts in braces."""

import re

from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playwright_ai.gui.desk.scene_view import ROW_TYPE


def type_keys(widget, keys):
    for named, character in re.findall(r"\{(.+?)\}|(.)", keys):
        if named:
            combination = QKeySequence(named)[0]
            QTest.keyClick(widget, combination.key(), combination.keyboardModifiers())
        else:  # QTest knows only ASCII
            QApplication.sendEvent(
                widget, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, character)
            )


def compose(editor, preedit="", commit=""):
    event = QInputMethodEvent(preedit, [])
    event.setCommitString(commit)
    QApplication.sendEvent(editor, event)


def show(editor, marked):
    """Loads a text in which "|" is the caret, or in which two of them enclose the selection."""
    editor.load(marked.replace("|", ""))
    start = marked.index("|")
    editor.select(start, max(marked.rindex("|") - 1, start))


def shown(editor):
    text, (start, end) = editor.script.text, editor.selection()
    return text[:start] + (f"|{text[start:end]}" if end > start else "") + "|" + text[end:]


def trigger(window, text):
    """Chooses the menu item with this text."""
    [action] = [each for each in window.actions() if each.text().replace("&", "").rstrip("…").lower() == text.lower()]
    action.trigger()
    window.editor.sweeps.finish()


def drop_of(data, place):
    return QDropEvent(place, Qt.DropAction.MoveAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)


def drop_current_scene(view, place):
    """The end of a drag in the outline or the cards. The drag itself needs a window system."""
    data = QMimeData()
    data.setData(ROW_TYPE, b"")
    view.dropEvent(drop_of(data, QPointF(place)))
