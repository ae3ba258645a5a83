import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt

from playwright_ai.gui.emotions.lists import LINK
from playwright_ai.script import Edit
from tests.gui.emotions.desk import Desk, choose, pixel_of

LEFT = Qt.MouseButton.LeftButton
TEXT = (
    "# Act one\n\nINT. HALL\n\n"
    + "ODA\nSo much <b>anger</b>.\n\nBRAM\nSuch fear.\n\n" * 6
    + "EXT. ROAD\n\n"
    + "BRAM\nWalking.\n\n===\n\n" * 5
    + "# Act two\n\nEXT. YARD\n\n"
    + "ODA\nAt last, joy.\n\n" * 8
)


@pytest.fixture
def desk(window, qtbot):
    return Desk(window, qtbot)


def listed(view):
    return [view.findings.topLevelItem(row).text(1) for row in range(view.findings.topLevelItemCount())]


def click_finding(desk, view, row, column):
    box = view.findings.visualRect(view.findings.model().index(row, column))
    desk.qtbot.mouseClick(view.findings.viewport(), LEFT, pos=box.center())


def test_findings_show_their_moment_lead_to_their_line_and_export(desk, monkeypatch, tmp_path):
    view = desk.show_wide(TEXT)
    assert listed(view) == ["Joy, in 8 moments", "Anger, in 6 moments", "From page 1 to 6"]
    click_finding(desk, view, 1, 1)
    assert (view.card.quote.text(), view.isVisible()) == ("ODA: So much <b>anger</b>.", True)
    choose(view.card.correction, "disgust")
    desk.settle()
    assert "Anger, in 5 moments" in listed(view)
    monkeypatch.setattr("playwright_ai.gui.pages.export.choose_file", lambda *_: tmp_path / "arcs.pdf")
    view.export.click()
    desk.window.features.pages.exports.finish()
    (page,) = PdfReader(tmp_path / "arcs.pdf").pages
    assert all(words in page.extract_text() for words in listed(view))
    click_finding(desk, view, 0, LINK)
    assert desk.editor.isVisible() and not desk.window.features.emotions.switch.isChecked()
    assert desk.editor.script.line_text(desk.editor.current_line()) == "At last, joy."


def test_it_zooms_by_its_ruler_or_a_drag_and_keeps_the_scene_through_edits(desk):
    view = desk.show_wide(TEXT)
    desk.qtbot.wait(20)
    chart = view.arc.viewport()
    desk.qtbot.mouseClick(chart, LEFT, pos=pixel_of(view.arc, 5.3, 0) - QPoint(0, 8))
    assert (view.zoom.currentText().strip(), listed(view)[0]) == ("3 EXT. YARD", "Joy, in 8 moments")
    desk.editor.apply(Edit(0, 0, "INT. CELLAR\n\nRain.\n\n===\n\n"))
    desk.settle()
    assert (view.zoom.currentText().strip(), view.picture.scope) == ("4 EXT. YARD", "page 7")
    for shown in ("Act two", "Whole script"):
        desk.qtbot.keyClick(view.findings, Qt.Key.Key_Escape)
        assert view.zoom.currentText() == shown
    desk.qtbot.mousePress(chart, LEFT, pos=pixel_of(view.arc, 2.5, 4))
    desk.qtbot.mouseRelease(chart, LEFT, pos=pixel_of(view.arc, 0.5, 4))
    assert (view.picture.scope, listed(view)[0]) == ("pages 1 to 3", "Anger, in 6 moments")


def test_a_drag_that_returns_to_its_start_leaves_no_tint(desk):
    view = desk.show_wide(TEXT)
    desk.qtbot.wait(20)
    chart, start, before = view.arc.viewport(), pixel_of(view.arc, 3.5, 4), view.arc.grab().toImage()
    desk.qtbot.mousePress(chart, LEFT, pos=start)
    desk.qtbot.mouseMove(chart, pos=start + QPoint(60, 0))
    assert view.arc.grab().toImage() != before
    desk.qtbot.mouseMove(chart, pos=start)
    desk.qtbot.mouseRelease(chart, LEFT, pos=start)
    assert view.arc.grab().toImage() == before


def test_it_takes_the_panels_characters_and_gives_the_panel_back(desk):
    panel, emotions = desk.show(TEXT), desk.window.features.emotions
    desk.go_to("Such fear")
    choose(panel.second, "ODA")
    panel.wide.click()
    desk.qtbot.waitUntil(emotions.view.isVisible)
    assert listed(emotions.view) == ["BRAM: Fear, in 6 moments", "ODA: Anger, in 6 moments"]
    assert not emotions.dock.isVisible()
    emotions.view.card.cues["joy"].click()
    assert emotions.dock.isVisible() and desk.editor.isVisible()
    assert desk.asked()["emotion"] == "joy"


def test_line_by_line_lists_what_is_zoomed_to_and_hands_a_moment_to_the_card(desk):
    view = desk.show_wide(TEXT)
    view.show_character("ODA", "BRAM", view.picture.axis.timeline.divisions[1])
    view.tabs.setCurrentWidget(view.moments)
    rows = [view.moments.topLevelItem(row) for row in range(view.moments.topLevelItemCount())]
    assert [(row.text(0), row.text(1)) for row in rows] == [("ODA", "anger"), ("BRAM", "fear")] * 6
    view.moments.setCurrentItem(rows[3])
    assert (view.card.moment.character, view.card.moment.line) == ("BRAM", 15)


def test_what_the_view_is_zoomed_to_is_read_next(desk, monkeypatch):
    monkeypatch.setattr("playwright_ai.gui.emotions.tracker._JOB_SECONDS", -1)
    desk.model.held = True
    view = desk.show_wide("".join(f"INT. ROOM {n}\n\nODA\nLine {n}.\n\n" for n in range(40)), wait=False)
    desk.qtbot.waitUntil(lambda: bool(desk.model.texts and view.picture.axis.timeline.divisions))
    view.zoom.go(view.picture.axis.timeline.divisions[30])
    desk.model.release()
    desk.qtbot.waitUntil(lambda: len(desk.model.texts) > 1)
    assert desk.model.texts[1] == "ODA Line 30."


def test_before_anything_is_read_it_shows_progress_and_only_absences(desk):
    desk.model.held = True
    view = desk.show_wide(TEXT, wait=False)
    desk.qtbot.waitUntil(lambda: view.status.bar.isVisible() and bool(listed(view)))
    assert (listed(view), view.card.correction.currentText()) == (["From page 1 to 6"], "not read yet")
    assert "isn't read yet" in view.caption.text()
    desk.model.release()
    desk.settle()
    desk.window.session.new_script("")
    desk.qtbot.waitUntil(lambda: "empty" in view.status.label.text())
    assert not view.arc.isVisible()
