import pytest

from playwright_ai.gui.pages import export
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.production.omitted import omitted_scenes
from playwright_ai.script import Edit, Script
from tests.gui.gestures import trigger, type_keys
from tests.pages.support import words_of
from tests.production.support import FERRY, HULL, PIER, full_pages, rows, starred


@pytest.fixture
def page(window):
    window.session.new_script(FERRY + PIER + HULL)
    return window.editor


def start_revision(window):
    window.features.production.ask_for_revision().confirm.click()


def on_screen(window):
    window.editor.viewport().repaint()
    rows = window.features.production.asterisks.rows(window.editor.painted_lines)
    return {window.editor.script.line_text(line): revision for (line, _), revision in rows.items()}


def numbers(page):
    return " ".join(scene_numbers(page.script).values())


def test_asterisks_come_with_the_keys_and_go_with_undo(window, page, qtbot):
    start_revision(window)
    assert window.features.production.status.text().startswith("Blue Rev. (")
    page.select(page.script.text.index("here."))
    qtbot.wait(20)
    margin = page.viewport().rect().adjusted(int(page.x_at(7.5)), 0, 0, 0)
    bare = page.viewport().grab(margin).toImage()
    type_keys(page, "right ")
    assert on_screen(window) == {"Wait right here.": 1} and page.viewport().grab(margin).toImage() != bare
    start_revision(window)
    page.select(page.script.text.index(" empty"), page.script.text.index(" pier."))
    type_keys(page, "{Backspace}")
    assert on_screen(window) == {"Wait right here.": 1, "Rain falls on the pier.": 2}
    trigger(window, "Clear revision marks")
    assert on_screen(window) == {"Wait right here.": 1}
    trigger(window, "Mark as revised")
    assert starred(page.script) == ["Rain falls on the pier."]
    while page.history.can_undo:
        page.undo()
    assert (page.script.text, list(page.script.anchors)) == (FERRY + PIER + HULL, [])
    assert not window.features.production.status.isVisible()


def test_a_scene_typed_into_a_numbered_script_does_not_rename_11a(window, page, qtbot):
    window.session.new_script(FERRY.replace("DAY", "DAY #11#") + PIER + HULL.replace("DAY", "DAY #12#"))
    before = page.script.text
    page.select(before.index("No.") + 3)
    type_keys(page, "{Return}int. mast{Tab}day{Return}")
    qtbot.waitUntil(lambda: numbers(page) == "11 11aA 11A 12")
    type_keys(page, "Gulls.")
    assert "INT. MAST - DAY\n\nGulls.\n\nEXT. PIER - NIGHT #11A#" in page.script.text
    while page.history.can_undo:
        page.undo()
    qtbot.wait(20)
    assert page.script.text == before


def test_a_locked_scene_that_is_cut_is_omitted_in_the_same_undo_step(window, page, qtbot):
    trigger(window, "Lock pages and scene numbers")
    before = page.script.text
    page.select(before.index("EXT. PIER"), before.index("INT. HULL"))
    type_keys(page, "{Delete}")
    qtbot.waitUntil(lambda: bool(omitted_scenes(page.script)))
    assert page.script.line_text(page.current_line()).startswith("INT. HULL")
    page.undo()
    assert page.script.text == before
    page.redo()
    page.select(page.script.text.index("Rain"))
    trigger(window, "Restore omitted scene")
    assert page.script.text == before
    trigger(window, "Omit this scene")
    assert [each.number for each in omitted_scenes(page.script)] == ["2"]


def test_a_locked_heading_can_be_retyped_and_has_its_number_before_the_script_goes_anywhere(window, page, qtbot):
    trigger(window, "Scene numbers are locked")
    page.select(page.script.text.index("#2#") + 3)
    for _ in "EXT. PIER - NIGHT #2#":
        type_keys(page, "{Backspace}")
        qtbot.wait(1)
    type_keys(page, "ext. quay")
    assert "#2#" not in page.script.text
    window.session.flush()
    assert "EXT. QUAY #2#\n\nRain" in window.session.library.load(window.session.script_id).draft.text


def test_locked_pages_show_their_labels_and_are_there_after_reopening(window, open_window, qtbot):
    window.session.new_script(full_pages("hull", "deck", "mast"))
    trigger(window, "Lock pages and scene numbers")
    at = window.editor.script.text.index("deck row 2.")
    window.editor.apply(Edit(at, at, rows("new", 20) + "\n"))
    window.close()
    window = open_window()
    pages = window.features.pages
    window.editor.go_to_line(pages.line_of_page("2a"))
    qtbot.waitUntil(lambda: pages.status.text() == "Page 2A of 3, locked")
    assert window.editor.script.line_text(pages.line_of_page(3)) == "INT. MAST - DAY #3#"
    trigger(window, "Unlock pages")
    qtbot.waitUntil(lambda: pages.status.text().endswith("of 4"))


def test_the_preview_chooses_sides_and_exports_a_copy_for_each_name(window, page, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "choose_file", lambda parent, suggested: tmp_path / "sides.pdf")
    margins = window.features.production.ask_for_margins()
    margins.header.setText("TIDE")
    margins.confirm.click()
    dialog = window.features.pages.export_pdf()
    dialog.issue.scenes.setText("9")
    dialog.background.finish()
    assert "no scene 9" in dialog.summary.text() and not dialog.export_button.isEnabled()
    dialog.issue.scenes.clear()
    dialog.issue.character.setCurrentText("PIM")
    dialog.issue.names.setText("Ann, Bo")
    dialog.background.finish()
    dialog.export_button.click()
    window.features.pages.exports.finish()
    for name in ("Ann", "Bo"):
        [sheet] = words_of(tmp_path / f"sides - {name}.pdf")
        assert {"TIDE", "PIM"} <= (words := {word.text for word in sheet}) and "ODA" not in words


def test_an_edit_to_a_linked_file_is_marked_and_the_file_keeps_the_marks(window, page, tmp_path):
    window.features.storage.commands.link(path := tmp_path / "tide.fountain")
    start_revision(window)
    window.session.flush()
    path.write_text(path.read_text().replace("Wait here.", "Wait there."))
    for _ in range(3):
        window.session.flush()
    assert starred(page.script) == starred(Script.read(path)) == ["Wait there."]
    assert "Playwright" not in page.script.text
