import pytest

from playwright_ai.cli.main import main

TEXT = "INT. FERRY - DAY\n\nHe sips his cafй.\n"  # in cp1251, which any detector would take for "café"


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "old.fountain").write_bytes(TEXT.encode("cp1251"))
    return path


def test_the_window_names_its_guess_and_keeps_the_writers_choice(window, path):
    session, storage = window.session, window.features.storage
    session.open_file(path)
    assert "“café.”" in storage.encoding.text and "read as" in storage.encoding.text
    dialog = storage.encoding.choose()
    dialog.setTextValue(next(each for each in dialog.comboBoxItems() if each.endswith("(cp1251):   cafй.")))
    dialog.accept()
    assert window.editor.script.text == TEXT and not storage.encoding.text
    session.open_file(path)
    storage.commands.link(path)
    session.flush()
    assert window.editor.script.text == TEXT and not storage.encoding.text


def test_a_linked_file_that_comes_back_in_a_code_page_is_named_too(window, path, qtbot):
    path.write_text("Fog.")
    window.session.open_file(path, link=True)
    path.write_bytes(TEXT.encode("cp1251"))
    window.session.flush()
    qtbot.waitUntil(lambda: "“café.”" in window.features.storage.encoding.text)


def test_the_command_line_does_the_same(path, tmp_path, capsys):
    out = tmp_path / "new.fountain"
    assert main(["convert", str(path), str(out)]) == 0
    assert "which gives “café.”" in capsys.readouterr().err
    assert main(["convert", str(path), str(out), "--encoding", "Windows-1251"]) == 0
    assert (out.read_text(encoding="utf-8"), capsys.readouterr().err) == (TEXT, "")
