import pytest

from playwright_ai.script import ElementType
from playwright_ai.suggest.conditions import Condition, WriteSentences
from playwright_ai.suggest.requests import Write
from tests.gui.gestures import trigger


@pytest.fixture
def story(qtbot, window, feature, go_to):
    go_to("Oda locks")
    trigger(window, "Story mode")
    feature.story.first.setText("Oda waits by the window.")
    feature.story.write_button.click()
    qtbot.waitUntil(lambda: all(beat.text for beat in feature.story.beats), timeout=60_000)  # it reads a lexicon
    return feature.story


def test_each_beat_follows_the_last_and_can_be_redone(qtbot, story, models):
    assert "Sentence 5 follows." in models.asked(WriteSentences)[-1].context
    story.beats[1].redo_button.click()
    qtbot.waitUntil(lambda: "13" in story.beats[1].text)
    assert [beat.text for beat in story.beats] == [f"Sentence {number} follows." for number in (1, 13, 9)]
    redo = models.asked(Write)[-1]
    assert "Sentence 5 follows." in redo.exclude
    assert "Sentence 9" not in "".join(redo.prompt.context)


@pytest.mark.parametrize(("drafter", "by_chae", "by_script_model"), [("chae", True, False), ("script", False, True)])
def test_either_model_can_draft_alone(qtbot, feature, story, models, drafter, by_chae, by_script_model):
    feature.settings.drafters[drafter].trigger()
    story.beats[0].redo_button.click()
    qtbot.waitUntil(lambda: "13" in story.beats[0].text)
    request = models.asked(Write)[-1]
    assert (bool(request.drafts), bool(request.method.drafts), request.size) == (by_chae, by_script_model, "small")


@pytest.mark.parametrize("kind", [ElementType.ACTION, ElementType.SYNOPSIS])
def test_the_passage_goes_in_with_only_the_models_words_marked(window, story, marked, kind):
    before = window.editor.script.text
    story.beats[1].sentence.setText("My own words.")
    story.beats[2].sentence.setText("Sentence 9 ends.")
    (story.action_button if kind is ElementType.ACTION else story.synopsis_button).click()
    added = window.editor.script.elements[2]
    assert (added.type, added.text) == (
        kind,
        "Oda waits by the window. Sentence 1 follows. My own words. Sentence 9 ends.",
    )
    assert marked() == ["Sentence 1 follows.", "Sentence 9"]
    window.editor.undo()
    assert window.editor.script.text == before


def test_what_the_writer_types_meanwhile_is_kept(qtbot, story, models):
    models.held = True
    story.beats[0].redo_button.click()
    story.beats[0].sentence.setText("Mine.")
    models.release()
    qtbot.waitUntil(lambda: not story.status.text())
    assert story.beats[0].text == "Mine."


def test_a_plan_stays_with_its_script_until_it_is_inserted(window, feature, story, marked):
    own = window.session.script_id
    story.beats[1].sentence.setText("My own words.")
    story.beats[2].remove_button.click()
    story.add_button.click()
    row = story.beats[2].characters.rows[1]
    row.name.setEditText("Zoë")
    row.deeds.setText("hides; to get away")
    row.emotion.setCurrentText("Fear")
    window.session.new_script("Another.")
    trigger(window, "Story mode")
    assert not feature.story.first.text()

    window.session.open(own)
    trigger(window, "Story mode")
    assert [beat.text for beat in feature.story.beats] == ["Sentence 1 follows.", "My own words.", ""]
    assert feature.story.beats[2].characters.rows[1].condition() == Condition("Zoë", "fear", ["hides", "to get away"])
    feature.story.action_button.click()
    assert marked() == ["Sentence 1 follows."]
    trigger(window, "Story mode")
    assert not feature.story.first.text()


def test_a_plan_outlasts_quitting(window, story, open_window):
    window.close()
    window = open_window()
    feature = window.features.suggest
    trigger(window, "Story mode")
    assert feature.story.first.text() == "Oda waits by the window."
    assert feature.story.beats[2].text == "Sentence 9 follows."


def test_what_should_happen_steers_each_beat_and_is_kept_with_the_plan(qtbot, window, feature, story, models):
    story.about.setText("the storm cuts them off")
    story.beats[0].redo_button.click()
    qtbot.waitUntil(lambda: "13" in story.beats[0].text)
    assert models.asked(Write)[-1].steering.about == "the storm cuts them off"
    own = window.session.script_id
    window.session.new_script("Another.")
    window.session.open(own)
    trigger(window, "Story mode")
    assert feature.story.about.text() == "the storm cuts them off"
