import shutil
import subprocess

import pytest

from playwright_ai.cli.main import main
from playwright_ai.gui.suggest.service import ModelService
from playwright_ai.library import Draft, Library, Reason, links
from playwright_ai.script import Edit, ElementType
from playwright_ai.suggest.scene import surroundings

FERRY = "INT. FERRY - DAY\n\nFog.\n"
MORNING = "INT. FERRY - DAY\n\n<b>Fog</b> & rain.\n\nEXT. PIER - DAY\n\nGulls.\n\nINT. HOLD - DAY\n\nRats.\n"
EVENING = "INT. FERRY - DAY\n\nSun.\n\nINT. HOLD - DAY\n\nRats.\n"


def names(table):
    return [table.topLevelItem(row).text(0) for row in range(table.topLevelItemCount())]


def test_the_list_imports_renames_exports_bins_and_opens(window, ferry, answers, tmp_path):
    commands = window.features.storage.commands
    assert window.windowTitle().startswith("The Last Ferry")
    answers.update(file_to_open=ferry, name="<b>Crossing</b>", fountain_file_to_write=tmp_path / "out.fountain")
    commands.show_scripts().import_button.click()
    assert window.editor.script.text == FERRY

    dialog = commands.show_scripts()
    dialog.rename_button.click()
    assert names(dialog.table) == ["<b>Crossing</b>", "The Last Ferry"]
    assert window.windowTitle().startswith("<b>Crossing</b>")
    dialog.delete_button.click()
    assert names(dialog.table) == [window.session.title] == ["The Last Ferry"]

    dialog.tabs.setCurrentIndex(1)
    dialog.export_button.click()
    assert (tmp_path / "out.fountain").read_text() == FERRY
    dialog.put_back_button.click()
    assert not dialog.erase_button.isEnabled()
    dialog.tabs.setCurrentIndex(0)
    dialog.search.setText("CROSS")
    dialog.open_button.click()
    assert window.editor.script.text == FERRY


@pytest.fixture
def rewritten(window, answers):
    window.session.new_script(MORNING)
    window.session.add_range("mark", MORNING.index("Gulls."), MORNING.index("Gulls.") + 6)
    answers["name"] = "before notes"
    window.features.storage.commands.name_version()
    window.editor.apply(Edit(MORNING.index("<b>"), MORNING.index("INT. HOLD"), "Sun.\n\n"))
    return window


def test_one_scene_or_a_whole_version_is_restored_in_one_undo_step(rewritten):
    editor, session = rewritten.editor, rewritten.session
    dialog = rewritten.features.storage.commands.show_history()
    assert not dialog.scene_button.isEnabled()
    dialog.background.finish()
    assert names(dialog.versions) == ["before notes"]
    assert names(dialog.scenes) == ["INT. FERRY - DAY", "EXT. PIER - DAY"]
    assert "<b>Fog</b> & rain." in dialog.view.toPlainText() and "Sun." in dialog.view.toPlainText()

    dialog.scenes.setCurrentItem(dialog.scenes.topLevelItem(1))
    dialog.scene_button.click()
    dialog.background.finish()
    one_scene = MORNING.replace("<b>Fog</b> & rain.", "Sun.")
    assert editor.script.text == one_scene and names(dialog.scenes) == ["INT. FERRY - DAY"]
    assert [one_scene[mark.start : mark.end] for mark in session.ranges("mark")] == ["Gulls."]

    dialog.restore_button.click()
    assert editor.script.text == MORNING
    for text in (one_scene, EVENING):
        editor.undo()
        assert editor.script.text == text
    kept = [Library().version(session.script_id, each.id).text for each in Library().versions(session.script_id)]
    assert kept == [one_scene, EVENING, MORNING]


def test_a_cut_passage_is_found_by_its_words_and_put_back(window):
    pier, hold = "EXT. PIER - DAY\n\nGulls <b>fight</b> over a fish.", "INT. HOLD - DAY\n\nRats run along the beam."
    window.session.new_script(f"{pier}\n\n{FERRY}\n{hold}")
    window.editor.apply(Edit(0, len(window.editor.script.text), FERRY))
    window.editor.select(3)
    dialog = window.features.storage.commands.show_cuts()
    dialog.background.finish()
    assert names(dialog.table) == ["EXT. PIER - DAY", "INT. HOLD - DAY"]
    dialog.search.setText("whale")
    assert not dialog.put_back_button.isEnabled() and "No cut passage" in dialog.message.text()
    dialog.search.setText("fish GULLS")
    assert (names(dialog.table), dialog.view.toPlainText()) == (["Gulls <b>fight</b> over a fish."], pier)
    dialog.put_back_button.click()
    assert window.editor.script.text == f"INT. FERRY - DAY\n\n{pier}\n\nFog.\n"
    window.editor.undo()
    assert window.editor.script.text == FERRY


def test_a_backup_shows_its_own_text_and_changes_neither_itself_nor_a_linked_file(open_window, home, tmp_path):
    library, shared = Library(), tmp_path / "shared.fountain"
    library.create(Draft(EVENING), "Ferry", {"layout": "stage"})
    library.keep_version(1, Reason.NAMED, "morning", Draft(MORNING))
    links.link(library, 1, shared)
    library.database.copy_to(backup := home / "backups" / "library-2001-01-01.sqlite3")
    before = backup.read_bytes()
    shared.write_text("Today.")
    library.move_to_bin(1)
    library.erase(1)
    window = open_window()
    dialog = window.features.storage.commands.show_backups()
    dialog.backups.setCurrentItem(dialog.backups.topLevelItem(names(dialog.backups).index(backup.stem)))
    assert (names(dialog.scripts), dialog.view.toPlainText(), dialog.view.isReadOnly()) == (["Ferry"], EVENING, True)
    dialog.versions.setCurrentItem(dialog.versions.topLevelItem(1))
    dialog.copy_button.click()
    window.session.flush()
    assert (window.session.title, window.editor.script.text) == ("Ferry (from a backup)", MORNING)
    assert window.session.setting("layout") == "stage"
    assert (shared.read_text(), backup.read_bytes()) == ("Today.", before)


def test_a_damaged_backup_says_so(window, home):
    window.session.flush()
    (home / "backups" / "bad.sqlite3").write_bytes(b"nonsense" * 100)
    dialog = window.features.storage.commands.show_backups()
    dialog.backups.setCurrentItem(dialog.backups.topLevelItem(names(dialog.backups).index("bad")))
    assert "damaged" in dialog.message.text() and not dialog.copy_button.isEnabled()
    dialog.reject()


def test_the_list_exports_what_a_linked_file_now_holds(window, ferry, answers, tmp_path):
    window.session.open_file(ferry, link=True)
    entry = window.session.autosave.entry
    window.session.new_script()
    ferry.write_text("Theirs.")
    answers["fountain_file_to_write"] = tmp_path / "out.fountain"
    window.features.storage.commands.save_copy(entry)
    assert (tmp_path / "out.fountain").read_text() == "Theirs."


def test_a_version_opens_as_a_copy(rewritten):
    original = rewritten.session.script_id
    rewritten.features.storage.commands.show_history().copy_button.click()
    assert (rewritten.session.title, rewritten.editor.script.text) == ("Untitled (before notes)", MORNING)
    assert Library().load(original).draft.text == EVENING


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler")
def test_revision_marks_against_a_chosen_version(rewritten, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(rewritten.features.pages, "export_pdf", asked.append)
    dialog = rewritten.features.storage.commands.show_history()
    dialog.pdf_button.click()
    dialog.background.finish()
    assert {asked[0].line_at(mark.start) for mark in asked[0].anchors.of("revised")} == {3}

    out, since = tmp_path / "revised.pdf", dialog.versions.value.id
    assert main(["library", "export", str(rewritten.session.script_id), str(out), "--since", str(since)]) == 0
    lines = subprocess.check_output(["pdftotext", "-layout", out, "-"], text=True).split("\n")
    assert [line.strip(" *") for line in lines if line.endswith("*")] == ["Sun."]


def test_trelby_9_folders_in_any_alphabet(open_window, write, answers, tmp_path, monkeypatch):
    folder = tmp_path / "Zoë 船 100%?#'"
    monkeypatch.setenv("PLAYWRIGHT_AI_HOME", str(folder / "library"))
    window = open_window()
    window.session.new_script(FERRY)
    write(window, "Rain.")
    window.close()
    window = open_window()
    answers["fountain_file_to_write"] = folder / "Zoë 船.fountain"
    window.features.storage.commands.save_copy()
    assert (folder / "Zoë 船.fountain").read_text() == FERRY + "Rain."
    assert list(folder.glob("library/backups/*.sqlite3"))


def test_starc_85_nothing_of_a_deleted_script_shows_in_the_next(open_window, ferry, qtbot, monkeypatch):
    monkeypatch.setattr(ModelService, "submit", lambda *_, **__: None)  # what the models would be given is enough
    ferry.write_text("INT. FERRY - DAY\n\n= Secret plan.\n\nODA\nHush.\n")
    window = open_window(ferry)
    features, editor = window.features, window.editor
    features.emotions.dock.show()
    qtbot.waitUntil(lambda: features.emotions.panel is not None, timeout=60_000)

    def shown():
        features.desk.model.refresh()
        return {
            "outline": "Secret plan" in repr(features.desk.model.entries),
            "completion": "ODA" in repr(features.editor.completer.vocabulary.complete(1, ElementType.CHARACTER)),
            "emotions": "ODA" in repr(features.emotions.panel.tracker.moments),
            "prompt": "Hush" in repr(surroundings(editor.script, editor.script.line_count)),
        }

    editor.apply(Edit(0, 0, "\n"))  # a line on which to complete a name
    qtbot.waitUntil(lambda: all(shown().values()))
    features.storage.commands.delete(window.session.autosave.entry)
    window.session.new_script()
    editor.undo()
    assert editor.script.text == ""
    qtbot.waitUntil(lambda: not any(shown().values()))
