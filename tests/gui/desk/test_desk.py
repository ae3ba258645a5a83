from collections import Counter

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QScrollBar, QWidget

from playwright_ai.gui.theme import DARK, LIGHT
from tests.gui.gestures import drop_current_scene, shown, trigger, type_keys

FERRY = "INT. FERRY - DAY\n\n= Oda hides it.\n\nThe key. [[why]]\n\nODA\nNo key.\n\n"
PIER = "EXT. PIER - NIGHT\n\nZORVATH\nMy key, Oda.\n\n"
SCRIPT = f"# One\n\n{FERRY}{PIER}# Two\n\nINT. CAR - DAY\n\n===\n\nZorvath's engne dies.\n"


@pytest.fixture
def desk(window):
    window.session.new_script(SCRIPT)
    return window.features.desk


def titles(desk):
    return [entry.text.split(" - ")[0] for entry in desk.model.entries]


@pytest.mark.parametrize("name", ["outline", "cards"])
def test_dropping_a_scene_moves_it_with_its_marks_in_one_step(window, desk, name, qtbot):
    window.session.add_range("authorship", SCRIPT.index("No key"), SCRIPT.index("No key") + 6)
    view = getattr(desk, name)
    window.views.setCurrentWidget(desk.cards)
    qtbot.waitUntil(lambda: view.visualRect(desk.model.index(2)).isValid())
    view.setCurrentIndex(desk.model.index(1))
    drop_current_scene(view, view.visualRect(desk.model.index(2)).bottomRight() - QPoint(4, 4))
    for expected in (SCRIPT.replace(FERRY + PIER, PIER + FERRY), SCRIPT):
        assert window.editor.script.text == expected
        assert [expected[mark.start : mark.end] for mark in window.session.ranges("authorship")] == ["No key"]
        window.editor.undo()


def test_the_keyboard_moves_scenes_and_whole_sections(window, desk):
    desk.outline.setFocus()
    desk.outline.setCurrentIndex(desk.model.index(1))
    type_keys(desk.outline, "{Alt+Down}{Alt+Down}")
    assert titles(desk) == ["One", "EXT. PIER", "Two", "INT. FERRY", "INT. CAR"]
    type_keys(desk.outline, "{Up}{Alt+Up}")
    assert titles(desk) == ["Two", "INT. FERRY", "INT. CAR", "One", "EXT. PIER"]
    type_keys(desk.outline, "{Down}{Return}")
    assert window.editor.hasFocus() and "\n|INT. FERRY" in shown(window.editor)


def test_another_feature_adds_a_command_for_the_chosen_entry(desk):
    chosen = []
    in_outline, _ = desk.add_scene_command("Describe", lambda row: chosen.append(desk.model.entries[row].text))
    desk.outline.setCurrentIndex(desk.model.index(2))
    in_outline.trigger()
    assert chosen == ["EXT. PIER - NIGHT"]


def test_the_clipboard_keys_leave_a_hidden_page_alone(window, desk):
    QApplication.clipboard().setText("Stray.")
    trigger(window, "Index cards")
    type_keys(desk.cards, "{Ctrl+V}{Ctrl+A}{Ctrl+X}")
    assert window.editor.script.text == SCRIPT


def test_an_edited_synopsis_keeps_its_notes_and_emphasis(window, desk):
    window.session.new_script("INT. FERRY\n\n= Oda *hides* it. [[why]]\n\nFog.")
    desk.outline.setFocus()
    desk.outline.setCurrentIndex(desk.model.index(0))
    type_keys(desk.outline, "{Alt+Return}")
    dialog = QApplication.activeModalWidget()
    dialog.setTextValue(dialog.textValue() + "\nBram sees.")
    dialog.accept()
    assert window.editor.script.text == "INT. FERRY\n\n= Oda *hides* it. [[why]]\n= Bram sees.\n\nFog."


def test_the_hint_for_enter_follows_the_layout(window, desk, qtbot):
    window.editor.select(SCRIPT.index("No key"))
    window.session.set_setting("layout", "stage")
    labels = window.statusBar().findChildren(QLabel)
    qtbot.waitUntil(lambda: any("Enter: character" in label.text() for label in labels))


def test_the_outline_follows_typing_and_the_caret(window, desk, qtbot):
    type_keys(window.editor, "{Ctrl+End}{Return}ext. road")
    qtbot.waitUntil(lambda: titles(desk)[-1] == "EXT. ROAD")
    assert desk.outline.currentIndex().row() == 5


def test_replacing_in_one_characters_speeches(window, desk):
    type_keys(window.editor, "{Ctrl+R}")
    type_keys(desk.find.text, "key")
    assert "The |key|." in shown(window.editor)
    desk.find.speaker.setCurrentText("ZORVATH")
    desk.find.new_text.setText("map")
    desk.find.replace_all()
    assert window.editor.script.text == SCRIPT.replace("My key", "My map")
    type_keys(desk.find.text, "{Esc}")
    assert window.editor.hasFocus() and not desk.find.isVisible()


def test_finding_wraps_both_ways_and_replaces_one_at_a_time(window, desk):
    desk.find.open(replacing=True)
    type_keys(desk.find.text, "key{Shift+Return}")
    assert "My |key|" in shown(window.editor)
    desk.find.new_text.setText("keys")
    desk.find.replace()
    assert shown(window.editor) == SCRIPT.replace("My key", "My keys").replace("The key", "The |key|")


def test_renaming_leaves_unticked_mentions(window, desk):
    window.editor.select(SCRIPT.index("No key"))
    type_keys(window.editor, "{F2}")
    dialog = QApplication.activeModalWidget()
    type_keys(dialog.new, "Ines")
    dialog.background.finish()
    assert [dialog.changes.index(row, 2).data() for row in range(3)] == [
        "= Ines hides it.",
        "INES",
        "My key, Ines.",
    ]
    dialog.preview.setCurrentIndex(dialog.changes.index(0, 0))
    type_keys(dialog.preview, "{Space}")
    type_keys(dialog.new, "{Return}")
    assert window.editor.script.text == SCRIPT.replace("ODA", "INES").replace(", Oda", ", Ines")


@pytest.mark.parametrize(
    ("keys", "line"), [("2", "EXT. PIER - NIGHT"), ("p 2", "Zorvath's engne dies."), ("car", "INT. CAR - DAY")]
)
def test_going_to_a_scene_or_page(window, desk, keys, line):
    type_keys(window.editor, "{Ctrl+Shift+L}")
    type_keys(QApplication.activeModalWidget().text, keys + "{Return}")
    assert window.editor.script.line_text(window.editor.current_line()) == line


def test_the_title_form_writes_the_title_page(window, desk):
    trigger(window, "Title page")
    dialog = QApplication.activeModalWidget()
    type_keys(dialog.boxes["title"], "Fog{Shift+Return}Two")
    dialog.accept()
    assert window.editor.script.text == f"Title:\n    Fog\n    Two\n\n{SCRIPT}"


def test_going_to_a_scene_takes_the_keyboard_from_the_outline(window, desk):
    desk.outline.setFocus()
    type_keys(desk.outline, "{Ctrl+Shift+L}")
    type_keys(QApplication.activeModalWidget().text, "2{Return}")
    assert window.focusWidget() is window.editor


def test_the_outline_follows_a_jump_made_just_after_an_edit(qtbot, window, desk):
    editor, outline = window.editor, desk.outline
    window.session.new_script("Fog.\n\n" + "INT. HOLD - DAY\n\nRain.\n\n" * 150)
    type_keys(editor, "a")
    editor.go_to_line(403)
    qtbot.waitUntil(lambda: outline.currentIndex().row() == 100 and outline.verticalScrollBar().value() > 0)
    editor.go_to_line(1)
    assert outline.verticalScrollBar().value() == 0


def test_spelling_knows_the_cast_and_each_script_has_its_own_words(window, desk):
    editor, line = window.editor, SCRIPT.count("\n")

    def misspelt():
        return [each.group() for line in range(1, editor.script.line_count) for each in desk.spelling.misspelt(line)]

    def choose(text):
        editor.select(SCRIPT.index("engne") + 1)
        next(action for action in editor.context_menu().actions() if action.text() == text).trigger()

    assert misspelt() == ["engne"]
    choose("engine")
    assert editor.script.line_text(line) == "Zorvath's engine dies."
    editor.undo()
    choose("Add to this script's dictionary")
    assert misspelt() == []
    window.session.new_script("Zorvath's engne, корабль. Who'd've thought when's nothin'. Cafe, café, chemo.\n")
    assert misspelt() == ["Zorvath's", "engne"]


def test_a_word_is_underlined_only_once_it_is_finished(window):
    window.session.new_script()

    def underlines():
        window.editor.viewport().repaint()
        return [(each.start, each.length) for each in window.editor.document().firstBlock().layout().formats()]

    type_keys(window.editor, "🎬 engne")
    assert underlines() == []
    type_keys(window.editor, "{Left}")
    assert underlines() == [(3, 5)]


def test_theme_zoom_and_panels_come_back(open_window):
    window = open_window()
    assert window.editor.theme is LIGHT and window.features.desk.outline.isVisible()
    for item in ("Dark", "Zoom out", "Outline", "Focus mode"):
        trigger(window, item)
    assert window.editor.viewport().grab().toImage().pixelColor(5, 5) == DARK.paper
    window.close()
    window = open_window()
    assert window.editor.theme is DARK and window.editor.document().defaultFont().pixelSize() <= 14
    assert window.toolbar.isVisible() and not window.features.desk.outline.isVisible()


def test_focus_mode_puts_everything_away_until_escape(window, desk):
    around = (desk.outline, window.toolbar, window.statusBar())
    type_keys(window.editor, "{F11}")
    assert not any(widget.isVisible() for widget in around)
    type_keys(window.editor, "{Esc}")
    assert all(widget.isVisible() for widget in around)


def test_no_two_commands_share_a_shortcut_and_all_are_listed(window):
    keys = Counter(
        key.toString()
        for action in window.findChildren(QAction)
        if window in action.associatedObjects()
        for key in action.shortcuts()
    )
    assert max(keys.values()) == 1
    trigger(window, "Keyboard shortcuts")
    tree = QApplication.activeModalWidget().tree
    for action in window.actions():
        if action.isVisible() and not action.shortcut().isEmpty():
            assert tree.findItems(action.text().replace("&", "").rstrip("…"), Qt.MatchFlag.MatchRecursive)


def test_every_control_has_a_name_for_screen_readers(window, desk):
    desk.find.open(replacing=True)
    for widget in window.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not isinstance(widget, QScrollBar):
            assert widget.accessibleName() or (isinstance(widget, QAbstractButton | QLabel) and widget.text()), widget
