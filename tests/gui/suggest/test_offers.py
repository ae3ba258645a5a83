import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import ElementType
from playwright_ai.suggest.conditions import Condition, Drafter, WriteSentences
from playwright_ai.suggest.requests import Write
from playwright_ai.weights import catalog
from tests.gui.gestures import show, type_keys
from tests.gui.gestures import shown as with_caret

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def test_arrows_choose_and_enter_accepts_as_one_marked_undo_step(window, feature, cues, press, marked):
    editor, before = window.editor, window.editor.script.text
    assert "(idea 1)" in editor.ghost.text
    press(Key.Key_Up, Key.Key_Down, Key.Key_Down)
    assert editor.script.text == before
    press(Key.Key_Return)
    accepted = before.replace("You knew", "(idea 2)\nYou knew")
    assert (editor.script.text, editor.ghost, feature.offer, marked()) == (accepted, None, None, ["(idea 2)"])
    press(Key.Key_Space)
    editor.undo()
    assert editor.script.text == accepted
    editor.undo()
    assert (editor.script.text, marked()) == (before, [])
    editor.redo()
    assert marked() == ["(idea 2)"]


def test_escape_leaves_no_trace_even_from_a_field(window, feature, cues, press):
    editor = window.editor
    text, caret = editor.script.text, editor.caret()
    press(Key.Key_Tab)
    assert cues.isAncestorOf(QApplication.focusWidget())
    press(Key.Key_A, Key.Key_Escape)
    assert (editor.script.text, editor.caret(), editor.ghost, feature.offer) == (text, caret, None, None)
    assert editor.hasFocus() and not editor.history.can_undo


@pytest.mark.parametrize(
    ("line", "result"), [("I guessed", "BRAM\n(idea 1)\nI guessed"), ("Not here", "BRAM ^\n(idea 1)\nNot here")]
)
def test_a_cue_replaces_an_old_one_and_keeps_dual_dialogue(window, feature, go_to, press, shown, line, result):
    go_to(line)
    next(action for action in window.editor.context_menu().actions() if action.iconText() == "Suggest cue").trigger()
    shown("idea 1")
    press(Key.Key_Return)
    assert result in window.editor.script.text


def test_typing_while_the_model_works_drops_the_request(qtbot, window, feature, models, go_to, press):
    models.held = True
    go_to("You knew")
    feature.suggest_cue()
    qtbot.waitUntil(lambda: bool(models.requests))
    press(Key.Key_Return, Key.Key_X)
    models.release()
    finished = []
    feature.service.submit(lambda assistant: None, finished.append)
    qtbot.waitUntil(lambda: bool(finished))
    assert "ODA\nxYou knew" in window.editor.script.text
    assert (feature.offer, window.editor.ghost, models.asked(Write)) == (None, None, [])


def test_opening_another_script_drops_the_choices(window, feature, cues):
    window.session.new_script("Another.")
    assert (feature.offer, window.editor.ghost) == (None, None)


def test_steering_refreshes_the_choices_and_more_adds_to_them(window, models, cues, qtbot, press, shown):
    press(Key.Key_Tab, Key.Key_Tab, Key.Key_Left)
    assert shown("idea 6")[0] == "(idea 6)"
    press(Key.Key_Tab, Key.Key_Tab)
    qtbot.keyClicks(QApplication.focusWidget(), "rain, back door")
    press(Key.Key_Return)
    first_five = shown("idea 11")
    assert "idea" not in window.editor.script.text
    cues.other_button.click()
    assert len(shown("idea 16")) == 10
    request = models.asked(Write)[-1]
    assert (request.steering.emotion, request.steering.words) == ("anticipation", ("rain", "back door"))
    assert list(request.exclude) == first_five
    assert "(idea 16)" in window.editor.ghost.text


def test_a_failure_is_explained_and_can_be_tried_again(qtbot, feature, models, go_to, press, shown):
    models.error = PlaywrightError("the <b>models'</b> process was killed")
    go_to("You knew")
    feature.suggest_cue()
    problem = feature.offer.popup.problem
    qtbot.waitUntil(problem.isVisible)
    assert (problem.text(), problem.textFormat()) == ("The <b>models'</b> process was killed.", Qt.TextFormat.PlainText)
    models.error = None
    press(Key.Key_Return)
    shown("idea 1")
    assert not problem.isVisible()


def test_outside_a_speech_a_cue_is_a_direction(window, feature, go_to, press, shown):
    go_to("Oda locks")
    press(Key.Key_K, modifier=CTRL)
    shown("Text 1.")
    press(Key.Key_Return)
    assert "Oda locks the door.\n\nText 1.\n\nODA" in window.editor.script.text


def test_a_line_of_dialogue_goes_to_the_chosen_speaker_and_only_its_words_are_marked(
    window, feature, go_to, press, shown, marked
):
    go_to("You knew")
    feature.suggest_dialogue()
    shown("Text 1.")
    feature.offer.popup.controls.speaker.setEditText("Ferryman")
    press(Key.Key_Return)
    shown("Text 4.")
    press(Key.Key_Return)
    assert [(each.type, each.text) for each in window.editor.script.elements[4:6]] == [
        (ElementType.CHARACTER, "FERRYMAN"),
        (ElementType.DIALOGUE, "Text 4."),
    ]
    assert marked() == ["Text 4."]


def test_the_likely_speaker_is_named_and_brings_their_own_feeling(window, feature, models, go_to, shown):
    window.session.set_setting("next_emotions", {"BRAM": "fear"})
    go_to("You knew")
    feature.suggest_dialogue()
    shown("Text 1.")
    controls, [request] = feature.offer.popup.controls, models.asked(Write)
    assert controls.speaker.lineEdit().placeholderText().startswith("Bram")
    assert (request.speaker, request.steering.emotion) == ("Bram", "fear")
    controls.speaker.setEditText("Oda")
    assert controls.options()["emotion"] is None


def test_untouched_rows_let_anyone_act(feature, models, go_to, press, shown):
    go_to("Oda locks")
    press(Key.Key_J, modifier=CTRL)
    shown("Sentence 1")
    row = feature.offer.popup.controls.characters.rows[0]
    assert (row.name.currentText(), row.name.lineEdit().placeholderText()) == ("", "Oda, or anyone here")
    press(Key.Key_Tab, Key.Key_Tab, Key.Key_Tab)
    type_keys(row.deeds, "hides")
    press(Key.Key_Return)
    shown("Sentence 5")
    assert [each.steering.conditions for each in models.asked(Write)] == [(), (Condition("Oda", None, ["hides"]),)]
    assert row.name.lineEdit().placeholderText() == "Oda"


def test_the_next_sentence_starts_from_the_emotion_panel(window, feature, models, go_to, press, shown):
    window.session.set_setting("next_emotions", {"ODA": "anger"})
    go_to("Oda locks")
    press(Key.Key_J, modifier=CTRL)
    shown("Sentence 1")
    controls = feature.offer.popup.controls
    row = controls.characters.rows[0]
    assert (row.name.currentText(), row.emotion.currentText()) == ("Oda", "Anger")
    row.deeds.setText("hides the letter; to get away")
    type_keys(controls.words, "rain")
    press(Key.Key_Return)
    shown("Sentence 5")
    [asked] = models.asked(WriteSentences)[-1].conditions
    assert (asked.emotion, asked.actions) == ("anger", ("hides the letter", "to get away"))
    assert models.asked(Write)[-1].steering.words == ("rain",)
    press(Key.Key_Return)
    assert "Oda locks the door. Sentence 5 follows.\n" in window.editor.script.text


def test_chae_alone_can_be_chosen_for_good(window, open_window, feature, models, go_to, shown):
    feature.settings.drafters[Drafter.CHAE].trigger()
    go_to("Oda locks")
    feature.suggest_sentence()
    shown("Sentence 1")
    assert models.asked(Write)[0].method.drafts == 0
    assert feature.offer.popup.accessibleName() == "Next sentence, by CHAE alone"
    window.close()
    assert open_window().features.suggest.settings.drafters[Drafter.CHAE].isChecked()


@pytest.mark.parametrize(
    ("typed", "finished"),
    [
        ("Oda picks up the |", "Oda picks up the ending 1.|"),
        ("Oda picks up the| \n\nRain.", "Oda picks up the ending 1.|\n\nRain."),
        ("🎬 Oda |picks| up the [[what?]]", "🎬 Oda picks up the ending 1.| [[what?]]"),
        ("ODA\nI only|\n(beat)\nNo.", "ODA\nI only ending 1.|\n(beat)\nNo."),
    ],
)
def test_a_half_typed_sentence_is_finished_in_place(window, feature, press, shown, marked, typed, finished):
    editor = window.editor
    show(editor, typed)
    before = editor.script.text
    press(Key.Key_J, modifier=CTRL)
    shown("ending 1.")
    assert (editor.script.text, editor.ghost.text.strip()) == (before, "ending 1.")
    press(Key.Key_Return)
    assert with_caret(editor) == finished
    type_keys(editor, " Mine")
    assert marked() == ["ending 1."]
    editor.undo()
    editor.undo()
    assert (editor.script.text, marked()) == (before, [])


def test_a_scenes_cues_are_reviewed_one_by_one(window, feature, press, shown, marked):
    window.session.new_script("INT. HALL - DAY\n\n" + "".join(f"ODA\nLine {number}.\n\n" for number in range(15)))
    feature.review_scene()
    assert len(shown("idea 3")) == 3
    press(Key.Key_Return, Key.Key_Delete, Key.Key_Return)
    assert "ODA\n(idea 1)\nLine 0.\n\nODA\nLine 1.\n\nODA\n(idea 3)\nLine 2." in window.editor.script.text
    assert (marked(), feature.offer) == (["(idea 1)", "(idea 3)"], None)


def test_a_script_in_another_language_gets_a_warning(window, feature, cues):
    assert not cues.warning.isVisible()
    window.session.new_script("Ода закрывает дверь.")
    feature.suggest_cue()
    assert "only English" in feature.offer.popup.warning.text()


def test_suggestions_can_be_switched_off_for_one_script(window, feature, models, press):
    feature.settings.switch.trigger()
    press(Key.Key_K, modifier=CTRL)
    feature.warm_up.now()
    assert not any("Suggest" in action.text() for action in window.editor.context_menu().actions())
    assert (feature.offer, models.requests) == (None, [])
    silent = window.session.script_id
    window.session.new_script("Another.")
    assert feature.actions[0].isEnabled()
    window.session.open(silent)
    assert not feature.actions[0].isEnabled()


def test_a_writers_own_model_serves_one_script(window, feature, models, go_to, shown, tmp_path, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    with pytest.raises(PlaywrightError, match=tmp_path.name):
        feature.settings.choose_own_model(True)
    assert not feature.settings.own_model.isChecked()
    (tmp_path / "model.json").write_text(json.dumps({"bases": {"script": "maker/tiny"}}))
    feature.settings.own_model.trigger()
    assert feature.settings.in_use.text() == "Own model"
    feature.suggest_cue()
    shown("Text 1.")
    window.session.new_script("Another.")
    feature.suggest_cue()
    shown("Text 6.")
    assert [request.folder for request in models.asked(Write)] == [str(tmp_path), None]


def test_a_folder_tuned_by_an_old_version_says_how_to_tune_it_again(
    qtbot, window, feature, models, tmp_path, monkeypatch
):
    (tmp_path / "model.json").write_text(json.dumps({"bases": {"language": "maker/tiny"}}))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    with pytest.raises(PlaywrightError, match="tune it again"):
        feature.settings.choose_own_model(True)
    window.session.set_setting("cue_model", str(tmp_path))  # as that version stored it
    monkeypatch.setattr(
        models, "ask", lambda request: catalog.require(request.model_name, request.folder, download=False)
    )
    for suggest in (feature.suggest_direction, feature.suggest_sentence):
        suggest()
        window.editor.sweeps.finish()
        qtbot.waitUntil(lambda: "tune it again with `playwright-ai train cue" in feature.offer.popup.problem.text())


def test_a_key_straight_after_asking_for_a_sentence_reaches_the_popup(window, feature, go_to, press):
    go_to("Oda locks")
    feature.suggest_sentence()
    assert feature.offer is None  # the scene's people are still being found
    press(Key.Key_Escape)
    window.editor.sweeps.finish()
    assert feature.offer is None


def test_no_sentence_is_offered_for_a_line_that_the_caret_has_left(window, feature, models, go_to):
    go_to("Oda locks")
    feature.suggest_sentence()
    go_to("Not here")
    window.editor.sweeps.finish()
    assert feature.offer is None and not models.requests
