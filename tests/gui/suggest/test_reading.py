"""Reading ahead, and what the popup says while the writer waits."""

import threading

import pytest

from playwright_ai.gui.suggest import warmup
from playwright_ai.suggest.conditions import WriteSentences
from playwright_ai.suggest.requests import ReadAhead, Write
from tests.gui.gestures import type_keys


@pytest.fixture
def pause(qtbot, feature):
    def pause():
        feature.warm_up.now()
        finished = []
        feature.service.submit(lambda assistant: None, finished.append, background=True)
        qtbot.waitUntil(lambda: bool(finished))

    return pause


def scenes_read(models):
    return [request.context for request in models.asked(ReadAhead) if request.context]


def test_the_popup_says_what_it_waits_for(qtbot, feature, models, go_to, shown, monkeypatch):
    steps = threading.Semaphore(0)
    monkeypatch.setattr(models, "ask", lambda request, ask=models.ask: steps.acquire(timeout=20) and ask(request))
    go_to("You knew")
    feature.suggest_cue()
    popup = feature.offer.popup
    assert popup.isVisible()
    for stage in ("Loading the model…", "Reading the scene…", "Writing…"):
        qtbot.waitUntil(lambda stage=stage: popup.status.text() == stage)
        steps.release()
    shown("idea 1")
    assert not popup.status.text()
    assert scenes_read(models) == [models.asked(Write)[0].prompt.context]


def test_a_scene_is_read_once_however_the_caret_moves_in_a_line(models, go_to, pause):
    for text in ("You knew", "knew", "I guessed"):
        go_to(text)
        pause()
    assert (len(scenes_read(models)), len(models.asked(WriteSentences))) == (2, 1)


def test_a_new_worker_loads_and_reads_again(models, go_to, pause):
    go_to("You knew")
    pause()
    before = list(models.requests)
    models.pid += 1
    pause()
    assert models.requests == 2 * before


def test_a_half_typed_sentence_is_not_read_and_its_request_needs_no_reading(window, feature, models, pause, shown):
    window.editor.select(window.editor.script.text.index("door.") + len("door."))
    for keys in ("{Return}She ", "picks up", " the"):
        type_keys(window.editor, keys)
        pause()
    feature.suggest_sentence()
    shown("ending 1.")
    [before] = scenes_read(models)
    assert before == models.asked(Write)[0].prompt.context
    type_keys(window.editor, "{Return}")
    pause()
    assert scenes_read(models)[1] == (*before, "\n\n She picks up the ending 1.")


def test_keys_start_no_reading_but_a_pause_does(qtbot, window, feature, models, go_to):
    go_to("Oda locks")
    type_keys(window.editor, "Rain falls. ")
    assert not models.requests
    timer = feature.warm_up.findChild(warmup.QTimer)
    timer.stop()
    timer.setInterval(0)
    type_keys(window.editor, "{Del}")  # which doesn't move the caret
    qtbot.waitUntil(lambda: bool(scenes_read(models)))
    assert "Rain falls. da locks" in scenes_read(models)[0][-1]


def test_a_request_does_not_wait_for_reading_ahead(qtbot, feature, models, go_to, pause, shown):
    pause()
    models.held = True
    go_to("Then say it")
    feature.warm_up.now()
    qtbot.waitUntil(lambda: "Then say it" in scenes_read(models)[-1][-1])
    go_to("You knew")
    feature.suggest_cue()
    qtbot.waitUntil(lambda: "You knew" in scenes_read(models)[-1][-1])
    models.release()
    shown("idea 1")
    assert len(scenes_read(models)) == 3
