import linecache

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtWidgets import QMessageBox

from playwright_ai.errors import PlaywrightError
from playwright_ai.script.outline import cast, scenes
from tests.gui.gestures import drop_of


def test_the_first_start_shows_the_sample_correctly_spelt(window):
    script, spelling = window.editor.script, window.features.desk.spelling
    assert (len(scenes(script)), set(cast(script))) == (3, {"ODA", "BRAM"})
    assert window.editor.hasFocus()
    assert not [word for line in range(1, script.line_count) for word in spelling.misspelt(line)]


def test_a_commands_error_is_shown_as_plain_text(window):
    def fail():
        raise PlaywrightError("<b>no</b>")

    window.add_action("Help", "Fail", fail).trigger()
    box = window.findChild(QMessageBox)
    assert (box.text(), box.textFormat()) == ("<b>no</b>", Qt.TextFormat.PlainText)


def test_a_guard_keeps_the_window_open(window):
    window.close_guards.append(lambda: False)
    assert not window.close()
    window.close_guards.pop()
    assert window.close()


def test_a_dropped_file_opens_instead_of_being_pasted(window, tmp_path):
    path = tmp_path / "fog.fountain"
    path.write_text("Fog.\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    assert not window.editor.canInsertFromMimeData(data)
    window.dropEvent(drop_of(data, QPointF()))
    assert window.editor.script.text == "Fog.\n"


def test_importing_a_module_leaves_no_copy_of_its_source(tmp_path, monkeypatch):
    """PySide's import hook would."""
    (path := tmp_path / "just_imported.py").write_text("VALUE = 1\n")
    monkeypatch.syspath_prepend(tmp_path)
    assert __import__(path.stem).VALUE == 1 and str(path) not in linecache.cache
