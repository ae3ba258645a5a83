from tests.gui.gestures import show, type_keys


def test_the_window_says_when_typing_hides_a_scene(window, qtbot):
    editor, banner = window.editor, window.features.desk.hazards
    show(editor, "The |\n\nINT. PIER\n\n/* cut */")
    type_keys(editor, "on/*off*")
    qtbot.waitUntil(lambda: "INT. PIER" in banner.text)
    banner.buttons["Bring it back"].click()
    assert [each.text for each in editor.script.elements] == ["The on/off", "INT. PIER"] and not banner.text
