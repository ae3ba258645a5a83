import pytest

from playwright_ai.script import ElementType
from playwright_ai.suggest.conditions import WriteSentences


@pytest.fixture
def story(qtbot, feature, go_to):
    go_to("Oda locks")
    feature.open_story()
    feature.story.first.setText("Oda waits by the window.")
    feature.story.write_button.click()
    qtbot.waitUntil(lambda: all(beat.text for beat in feature.story.beats))
    return feature.story


def test_each_beat_follows_the_last_and_can_be_redone(qtbot, story, models):
    assert "Sentence 2 follows." in models.asked(WriteSentences)[2].context
    story.beats[1].redo_button.click()
    qtbot.waitUntil(lambda: "4" in story.beats[1].text)
    assert [beat.text for beat in story.beats] == [f"Sentence {number} follows." for number in (1, 4, 3)]
    redo = models.asked(WriteSentences)[-1]
    assert redo.exclude == ("Sentence 2 follows.",)
    assert "Sentence 3" not in redo.context


@pytest.mark.parametrize("kind", [ElementType.ACTION, ElementType.SYNOPSIS])
def test_the_passage_goes_in_with_only_the_models_words_marked(window, story, marked, kind):
    before = window.editor.script.text
    story.beats[1].sentence.setText("My own words.")
    story.beats[2].sentence.setText("Sentence 3 ends.")
    (story.action_button if kind is ElementType.ACTION else story.synopsis_button).click()
    added = window.editor.script.elements[2]
    assert (added.type, added.text) == (
        kind,
        "Oda waits by the window. Sentence 1 follows. My own words. Sentence 3 ends.",
    )
    assert marked() == ["Sentence 1 follows.", "Sentence 3"]
    window.editor.undo()
    assert window.editor.script.text == before


def test_what_the_writer_types_meanwhile_is_kept(qtbot, story, models):
    models.held = True
    story.beats[0].redo_button.click()
    story.beats[0].sentence.setText("Mine.")
    models.release()
    qtbot.waitUntil(lambda: not story.status.text())
    assert story.beats[0].text == "Mine."


def test_a_plan_outlasts_its_dialog_but_not_its_script(window, feature, story):
    story.reject()
    feature.open_story()
    assert feature.story.beats[0].text
    window.session.new_script("Another.")
    feature.open_story()
    assert not feature.story.first.text()
