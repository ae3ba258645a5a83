"""Scripts and files that are read on a thread. Here all of them count as large."""

import threading

import pytest

from playwright_ai import formats
from playwright_ai.library import Draft, links
from playwright_ai.script import Script


@pytest.fixture
def opener(window, monkeypatch):
    monkeypatch.setattr("playwright_ai.gui.storage.opener._LARGE", 0)
    window.session.new_script("Dusk.", "Old")
    return window.features.storage.commands.opener


def test_a_pdf_is_read_while_the_window_goes_on(window, opener, tmp_path):
    text = "INT. HALL - DAY\n\nRain.\n\nODA\nShut the door.\n"
    formats.save(Script(text), path := tmp_path / "sent.pdf")
    window.fileDropped.emit(path)
    assert window.statusBar().currentMessage() == "Opening sent.pdf…" and window.editor.script.text != text
    opener.background.finish()
    assert window.editor.script.text == text

    path.write_bytes(b"%PDF-1.4 and no more")
    window.show_error = (errors := []).append
    window.fileDropped.emit(path)
    opener.background.finish()
    assert "damaged" in errors[0] and not window.statusBar().currentMessage()


@pytest.mark.parametrize("link", [False, True])
def test_a_file_is_stored_off_the_windows_thread_and_keys_typed_meanwhile_are_kept(
    window, opener, ferry, write, monkeypatch, link
):
    session, old, threads = window.session, window.session.script_id, []

    def import_script(*arguments, real=links.import_script, **options):
        threads.append(threading.current_thread())
        return real(*arguments, **options)

    monkeypatch.setattr(links, "import_script", import_script)
    opener.open(ferry, link=link)
    write(window, " Rain.")
    opener.background.finish()
    assert (window.editor.script.text, session.autosave.entry.linked) == (ferry.read_text(), link)
    assert session.library.load(old).draft.text == "Dusk. Rain."
    assert len(threads) == 1 and threads[0] is not threading.main_thread()


def test_an_open_that_is_called_off_imports_nothing(window, opener, ferry, monkeypatch):
    begun = threading.Event()
    monkeypatch.setattr(formats, "load", lambda *given, real=formats.load: begun.set() or real(*given))
    opener.open(ferry)
    assert begun.wait(10)
    window.session.new_script("Dawn.")
    opener.background.start(lambda: None)  # which follows the reading
    opener.background.finish()
    assert window.editor.script.text == "Dawn." and not window.statusBar().currentMessage()
    assert links.script_of(window.session.library, ferry) is None


def test_the_open_scripts_own_file_is_compared_with_its_latest_words(window, opener, ferry, write):
    window.session.open_file(ferry)
    ferry.write_text("INT. FERRY - DAY\n\nSun.\n")
    opener.open(ferry)
    write(window, "Gulls.")
    opener.background.finish()
    assert window.editor.script.text.endswith("Fog.\nGulls.")
    assert window.session.autosave.file_news.state is links.FileState.CONFLICT


def test_a_file_opens_unsaved_while_the_library_is_locked(window, opener, ferry, other_program):
    window.session.flush()
    other_program.execute("BEGIN IMMEDIATE")
    opener.open(ferry)
    opener.background.finish()
    assert (window.editor.script.text, window.session.script_id) == (ferry.read_text(), None)
    other_program.execute("ROLLBACK")
    assert window.session.flush()
    assert window.session.library.load(window.session.script_id).draft.text == ferry.read_text()


def test_a_dialog_that_opens_meanwhile_keeps_its_script_until_it_closes(qtbot, window, opener, ferry):
    opener.open(ferry)
    history = window.features.storage.commands.show_history()
    opener.background.finish()
    assert window.editor.script.text == "Dusk."
    history.reject()
    qtbot.waitUntil(lambda: window.editor.script.text == ferry.read_text())


def test_a_script_that_changes_while_it_is_parsed_opens_with_its_latest_text(window, opener):
    library = window.session.library
    stored = library.create(Draft("Fog."))
    opener.open_script(stored.entry.id)
    library.save(stored.entry.id, stored.revision, Draft("INT. FERRY - DAY"))
    assert window.editor.script.text == "Dusk."
    opener.background.finish()
    assert window.editor.script.elements == Script("INT. FERRY - DAY").elements


def test_choosing_the_open_script_calls_off_another(window, opener, ferry):
    opener.open(ferry)
    opener.open_script(window.session.script_id)
    opener.background.finish()
    assert window.editor.script.text == "Dusk."


def test_a_long_scripts_outline_follows_its_page_and_never_shows_the_last_ones(qtbot, window, monkeypatch):
    monkeypatch.setattr("playwright_ai.gui.editor.widget.LONG", 0)
    outline = window.features.desk.model
    assert outline.rowCount()
    window.session.new_script("INT. FERRY - DAY\n\nFog.\n")
    assert not outline.rowCount()
    qtbot.waitUntil(lambda: [each.text for each in outline.entries] == ["INT. FERRY - DAY"] and outline.rowCount() == 1)


def test_a_long_scripts_spelling_follows_its_page_and_knows_its_cast(qtbot, window, monkeypatch):
    monkeypatch.setattr("playwright_ai.gui.editor.widget.LONG", 0)
    spelling = window.features.desk.spelling
    window.session.new_script("Zorvath's engne dies.\n\nZORVATH\nNo.\n")
    assert not list(spelling.misspelt(1))
    qtbot.waitUntil(lambda: [each.group() for each in spelling.misspelt(1)] == ["engne"])
