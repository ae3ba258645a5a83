import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QToolTip

from playwright_ai import Condition
from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.desk.rename import RenameDialog
from playwright_ai.gui.emotions.chart import tooltip
from playwright_ai.script import Edit
from playwright_ai.script.renaming import mentions, renaming
from playwright_ai.suggest.requests import ReadEmotions
from playwright_ai.weights.catalog import NotDownloaded
from playwright_ai.weights.sizes import SIZE_VARIABLE, Size, choose_size
from tests.gui.emotions.desk import Desk, choose, pixel_of

TEXT = """INT. KITCHEN - NIGHT

ODA
Such <b>joy</b>. 🎬

BRAM
Only anger.

EXT. YARD - DAY

Oda shows fear. Bram shows disgust.

ODA (V.O.)
All is sadness.

GIRL
A surprise.
"""


@pytest.fixture
def desk(window, qtbot):
    return Desk(window, qtbot)


def test_the_panel_follows_the_caret(desk):
    panel = desk.show(TEXT)
    assert panel.cast.names == ["ODA", "BRAM", "GIRL"]
    desk.go_to("Only anger")
    assert (panel.character, panel.cast.selected, panel.correction.currentText()) == ("BRAM", ["BRAM"], "anger, 90%")
    assert "anger 90%" in panel.wheel.accessibleDescription()


def test_only_changed_scenes_are_read_and_none_while_the_panel_is_closed(desk):
    desk.show(TEXT)
    desk.replace("Only anger", "Only trust")
    assert desk.model.texts[6:] == ["ODA Such <b>joy</b>. 🎬", "BRAM Only trust."]
    desk.window.features.emotions.dock.hide()
    desk.editor.apply(Edit(0, 0, "\nZED\nNew.\n\n"))
    desk.qtbot.wait(400)
    assert len(desk.model.texts) == 8
    assert "ZED" in desk.show().cast.names


def test_a_large_cast_is_read_from_the_visible_scene_and_after_suggestions(desk):
    desk.window.session.new_script("".join(f"INT. ROOM\n\nMAN {n}\nLine {n}.\n\n" for n in range(200)))
    desk.editor.go_to_line(754)
    desk.model.held = True
    panel = desk.show(wait=False)
    desk.qtbot.waitUntil(lambda: bool(desk.model.texts))
    (first,) = desk.model.texts
    assert abs(int(first.split()[1]) - 150) < 10
    desk.qtbot.waitUntil(lambda: panel.status.label.text() == "Reading… 0 of 200")
    assert panel.status.bar.isVisible()
    served = []
    desk.window.features.suggest.service.submit(lambda _: len(panel.readings), served.append)
    desk.qtbot.waitUntil(lambda: served == [0])
    desk.model.release()
    desk.settle()
    assert len(panel.cast.names) == 200
    assert panel.heat_map.reading_at(QPointF(panel.heat_map.axis.length - 0.01, 199.5)).text == "Line 199."


def test_the_charts_show_a_line_and_go_to_it(desk):
    panel = desk.show(TEXT)
    choose(panel.second, "BRAM")
    desk.qtbot.wait(20)
    desk.window.features.emotions.dock.widget().ensureWidgetVisible(panel.heat_map)
    place = panel.arc.axis.timeline.position
    anger = pixel_of(panel.arc, place(7), 6.2)
    desk.qtbot.mouseMove(panel.arc.viewport(), anger)
    desk.qtbot.waitUntil(lambda: "Only anger." in QToolTip.text())
    desk.qtbot.mouseClick(panel.arc.viewport(), Qt.MouseButton.LeftButton, pos=anger)
    assert (desk.editor.current_line(), panel.character) == (7, "BRAM")
    desk.qtbot.mouseClick(
        panel.heat_map.viewport(), Qt.MouseButton.LeftButton, pos=pixel_of(panel.heat_map, place(13), 2.5)
    )
    assert (desk.editor.current_line(), panel.character) == (17, "GIRL")
    assert "<b>joy</b>" in QTextDocumentFragment.fromHtml(tooltip(panel.readings[0])).toPlainText()


def test_a_correction_follows_edits_moves_and_reopening(desk, open_window):
    panel = desk.show(TEXT)
    desk.go_to("Only anger")
    choose(panel.correction, "trust")
    desk.replace("Only anger.", "Pure joy.")
    desk.replace("BRAM\nPure joy.\n\n", "")
    assert desk.corrections() == {}
    desk.editor.apply(Edit(place := desk.editor.script.text.index("GIRL"), place, "BRAM\nPure joy.\n\n"))
    desk.window.features.desk.model.move(1, 0)
    desk.settle()
    assert desk.editor.script.text.startswith("EXT. YARD")
    assert desk.corrections() == {"Pure joy.": "trust"}
    desk.window.close()

    again = Desk(open_window(), desk.qtbot)
    panel = again.show()
    assert again.corrections() == {"Pure joy.": "trust"}
    assert not again.model.asked(ReadEmotions)
    again.go_to("Pure joy")
    choose(panel.correction, None)
    assert (again.corrections(), panel.reading.emotion) == ({}, "joy")


def test_two_characters_in_one_paragraph_are_corrected_apart(desk):
    panel = desk.show(TEXT)
    desk.go_to("Oda shows")
    choose(panel.correction, "joy")
    panel.cast.tree.setCurrentItem(panel.cast.tree.topLevelItem(1))
    choose(panel.correction, "trust")
    assert desk.corrections() == {"Oda shows fear.": "joy", "Bram shows disgust.": "trust"}


def test_a_correction_of_action_follows_a_rename_and_its_undoing(desk):
    panel = desk.show(TEXT)
    desk.go_to("Oda shows")
    choose(panel.correction, "joy")
    script = desk.editor.script
    desk.editor.apply_all(renaming(script, mentions(script, "ODA"), "Nora"))
    desk.settle()
    assert desk.corrections() == {"Nora shows fear.": "joy"}
    desk.editor.undo()
    desk.settle()
    assert desk.corrections() == {"Oda shows fear.": "joy"}
    desk.replace("Oda shows", "Girl shows")
    assert desk.corrections() == {}


def test_a_correction_made_straight_after_typing_lands_on_its_speech(desk):
    panel = desk.show(TEXT)
    desk.go_to("Only anger")
    desk.editor.apply(Edit(0, 0, "Rain.\n\nWind.\n\nSnow.\n\n"))
    choose(panel.correction, "trust")
    assert desk.corrections() == {"Only anger.": "trust"}


def test_merged_aliases_share_an_arc_and_a_next_emotion(desk):
    panel = desk.show(TEXT)
    for row in (0, 2):
        panel.cast.tree.topLevelItem(row).setSelected(True)
    panel.cast.button.click()
    desk.settle()
    assert panel.cast.names == ["ODA", "BRAM"]
    desk.go_to("A surprise")
    choose(panel.next_emotion, "fear")
    assert desk.window.session.setting("next_emotions") == {"ODA": "fear", "GIRL": "fear"}
    panel.cast.button.click()
    desk.settle()
    assert panel.cast.names == ["ODA", "BRAM", "GIRL"]


def test_aliases_outlive_a_rename_and_its_undoing(desk):
    panel = desk.show(TEXT)
    panel.marks.merge("ODA", ["GIRL"])
    next(each for each in desk.window.actions() if "Re&name character" in each.text()).trigger()
    dialog = desk.window.findChild(RenameDialog)
    dialog.new.setText("Nora")
    dialog.accept()
    desk.settle()
    assert (panel.cast.names, panel.cast.tree.topLevelItem(0).text(0)) == (["NORA", "BRAM"], "NORA = GIRL")
    desk.editor.undo()
    desk.settle()
    assert panel.cast.names == ["ODA", "BRAM"]


def test_one_click_asks_for_a_cue_or_a_beat_with_another_feeling(desk):
    panel = desk.show(TEXT)
    desk.go_to("Only anger")
    desk.editor.apply(Edit(0, 0, "Rain.\n\n"))
    panel.card.cues["trust"].click()
    assert (desk.asked()["emotion"], desk.editor.current_line()) == ("trust", 9)
    panel.card.beats["fear"].click()
    assert desk.asked()["conditions"] == [Condition("Bram", "fear")]


def test_the_arc_can_follow_the_caret_from_scene_to_scene(desk):
    panel = desk.show(TEXT)
    choose(panel.zoom, "this scene")
    for words, scene in (("Such", 0), ("All is", 1)):
        desk.go_to(words)
        assert panel.arc.axis.spans == (panel.arc.axis.timeline.divisions[scene].span,)


def test_the_panel_says_why_it_has_little_to_show(desk):
    for text, cause in (("", "empty"), ("Rain.\n", "Nobody speaks"), ("\n@李\n我很生气。\n", "English"), (TEXT, "")):
        status = desk.show(text).status
        assert cause in status.label.text()
        assert status.isVisible() == bool(cause)


def test_a_missing_model_is_named_and_can_be_tried_again(desk):
    desk.model.error = PlaywrightError("the weights are damaged")
    panel = desk.show(TEXT, wait=False)
    desk.qtbot.waitUntil(lambda: "the weights are damaged" in panel.status.label.text())
    assert panel.cast.names == ["ODA", "BRAM", "GIRL"]
    desk.model.error = NotDownloaded([])
    panel.status.retry.click()
    desk.qtbot.waitUntil(lambda: "download" in panel.status.label.text())
    desk.model.error = None
    desk.window.features.suggest.service.resume_waiting()
    desk.settle()
    assert not panel.status.isVisible()


def test_choosing_the_small_model_ends_the_wait_for_the_large_ones_download(desk, monkeypatch):
    monkeypatch.delenv(SIZE_VARIABLE)
    choose_size(Size.LARGE)
    desk.model.error = NotDownloaded([])
    panel, suggest = desk.show(TEXT, wait=False), desk.window.features.suggest
    desk.qtbot.waitUntil(lambda: panel.tracker.awaits_download)
    desk.model.error, before = None, len(desk.model.asked(ReadEmotions))
    suggest.settings.choose_size(Size.SMALL)
    suggest.service.resume_waiting()
    desk.settle()
    assert {request.size for request in desk.model.asked(ReadEmotions)[before:]} == {Size.SMALL}


def test_an_unknown_size_is_named(desk, monkeypatch):
    monkeypatch.setenv(SIZE_VARIABLE, "huge")
    status = desk.show(TEXT, wait=False).status
    desk.qtbot.waitUntil(lambda: "unknown model size 'huge'" in status.label.text())


def test_reading_goes_on_once_an_unknown_size_is_put_right(desk, monkeypatch):
    tracker = desk.show(TEXT).tracker
    monkeypatch.setenv(SIZE_VARIABLE, "huge")
    tracker.follow_model()
    assert "huge" in tracker.failure
    monkeypatch.setenv(SIZE_VARIABLE, "small")
    tracker.follow_model()
    assert not tracker.failure
