"""The popup's shape and place, and what a screen reader hears of it."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication

from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.requests import Write
from tests.gui.gestures import show, type_keys

Key = Qt.Key
WIDE_ACTION = "Rain runs down the glass and pools along the sill, where a moth is drowning by degrees."


@pytest.fixture
def heard(monkeypatch):
    messages = []

    class Listener(QAccessible):
        updateAccessibility = staticmethod(lambda event: messages.append(event.message()))

    monkeypatch.setattr("playwright_ai.gui.announce.QAccessible", Listener)
    return messages


def test_the_steering_is_folded_away_until_tab_and_named_when_folded_again(cues, press, shown):
    assert cues.choices.isVisible() and not cues.controls.isVisible()
    press(Key.Key_Tab)
    assert cues.controls.about.hasFocus() and cues.controls.y() > cues.accept_button.y()
    press(Key.Key_Tab, Key.Key_Right)
    cues.steer_button.click()
    assert not cues.controls.isVisible() and cues.hint.text() == "joy"
    shown("idea 6")
    press(Key.Key_Down)
    assert cues.choices.currentRow() == 1


@pytest.mark.parametrize("command", ["suggest_cue", "suggest_direction", "suggest_sentence", "suggest_dialogue"])
def test_every_kind_takes_what_should_happen(qtbot, window, feature, models, go_to, press, command):
    go_to("Oda locks" if command == "suggest_sentence" else "You knew")
    getattr(feature, command)()
    window.editor.sweeps.finish()
    qtbot.waitUntil(lambda: bool(feature.offer.suggestions), timeout=60_000)
    press(Key.Key_Tab)
    type_keys(QApplication.focusWidget(), "she doesn't believe him{Return}")
    qtbot.waitUntil(lambda: bool(feature.offer.suggestions))
    assert [each.steering.about for each in models.asked(Write)] == ["", "she doesn't believe him"]
    assert not window.editor.history.can_undo


def test_outdated_choices_and_drafts_cannot_be_accepted(window, models, cues, press, shown):
    models.held = True
    press(Key.Key_Tab)
    type_keys(cues.controls.about, "he lies{Return}{Return}")
    for drafts in (["(to"], ["(to Bram)", "(soft"]):
        cues.show_drafts(drafts)
        press(Key.Key_Down, Key.Key_Return)
        assert [cues.choices.item(row).text() for row in range(cues.choices.count())] == drafts
    assert (window.editor.ghost, window.editor.history.can_undo, cues.accept_button.isEnabled()) == (None, False, False)
    models.release()
    assert len(shown("idea 6")) == cues.choices.count()


@pytest.mark.parametrize("size", [(1700, 900), (1360, 840), (900, 600)])
def test_it_covers_nothing_up_to_the_end_of_the_text_that_it_is_for(qtbot, window, feature, press, size):
    editor, exchange = window.editor, f"{WIDE_ACTION}\n\nODA\n{WIDE_ACTION}\n\n"
    window.resize(*size)
    for command, ending, last in [
        (feature.suggest_cue, f"BRAM\n|{WIDE_ACTION}", "degrees."),
        (feature.suggest_cue, f"BRAM\n|Go.\n\nODA ^\n{WIDE_ACTION}", "degrees."),
        (feature.suggest_direction, f"|{WIDE_ACTION}", "degrees."),
    ]:
        show(editor, f"INT. HALL - DAY\n\n{exchange * 12}{ending}\n\nEnd.")
        editor.verticalScrollBar().setValue(0)
        editor.ensureCursorVisible()
        command()
        qtbot.waitUntil(lambda: bool(feature.offer.suggestions))
        popup, origin = feature.offer.popup, editor.viewport().mapTo(window, QPoint())
        end = editor.script.text.rindex(last) + len(last)
        assert editor.viewport().rect().contains(editor.ghost_rect())
        for _ in ("folded", "unfolded"):
            letters = [editor.ghost_rect(), *map(editor.rect_at, range(end - 600, end, 4))]
            letters = [each.adjusted(0, 0, 1, 0).translated(origin) for each in letters]
            assert not any(map(popup.geometry().intersects, letters))
            assert window.rect().contains(popup.geometry())
            press(Key.Key_Tab)


def test_other_features_ask_for_a_cue_or_a_beat_with_an_emotion(feature, models, shown):
    feature.cue_at(6, "fear")
    shown("idea 1")
    assert feature.offer.popup.hint.text() == "fear"
    feature.beat_at(6, "anger", "BRAM")
    shown("Sentence")
    cue, beat = models.asked(Write)
    assert (cue.speaker, cue.steering.emotion, beat.steering.conditions) == (
        "Oda",
        "fear",
        (Condition("Bram", "anger"),),
    )
    feature.settings.switch.trigger()
    feature.cue_at(6, "fear")
    assert feature.offer is None


def test_a_screen_reader_hears_the_wait_each_choice_and_a_failure(qtbot, heard, models, cues, press):
    press(Key.Key_Down)
    assert heard[-3:] == ["Writing…", "Cue for Oda: (idea 1), 1 of 5", "(idea 2), 2 of 5"]
    models.error = PlaywrightError("it broke")
    cues.other_button.click()
    qtbot.waitUntil(lambda: heard[-1] == "It broke.")


def test_a_screen_reader_hears_completions(heard, window):
    show(window.editor, "INT. HALL - DAY\n\nBRAM\nNo.\n\nBRIT\nYes.\n\n|")
    type_keys(window.editor, "{Tab}b{Down}")
    assert heard[-2:] == ["BRAM, 1 of 2", "BRIT, 2 of 2"]
