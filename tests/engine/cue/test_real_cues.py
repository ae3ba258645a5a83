import pytest

from playwright_ai import Assistant, Condition, Script
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.english.wording import words_of
from playwright_ai.weights.catalog import model_folder
from tests.engine.weights import CPU

pytestmark = pytest.mark.models

SCRIPT = Script(
    "INT. GARAGE - NIGHT\n\nYusra bolts the door. Thaddeus holds a torch.\n\n"
    "THADDEUS\nI sold the car this morning.\n\nYUSRA\nYou did what?\n\nTHADDEUS\nWe needed the money.\n"
)


@pytest.fixture(scope="module")
def assistant():
    with Assistant("cpu") as assistant:
        yield assistant


def texts(suggestions):
    return [suggestion.text for suggestion in suggestions]


def test_a_seed_gives_the_same_five_cues_whatever_was_asked_between(assistant):
    first = texts(assistant.cues(SCRIPT, 9, seed=1))
    assistant.cues(SCRIPT, 12, seed=2)
    assert texts(assistant.cues(SCRIPT, 9, seed=1)) == first
    assert len(set(first)) == 5 and all(cue[0] + cue[-1] == "()" and len(cue.split()) <= 8 for cue in first)


@pytest.mark.parametrize("emotion", ["joy", "anger"])
def test_the_emotion_asked_for_shows_in_the_cues(assistant, emotion):
    """The classifier reads each over a flat line, since the scene is one of surprise whatever its cue.

    It takes some right cues, such as "(heated)", for neutral, so no single one decides.
    """
    cues = texts(assistant.cues(SCRIPT, 9, emotion=emotion, seed=1))
    scores = EmotionModel(model_folder("emotion"), CPU).scores([f"{cue} The car." for cue in cues])
    assert list(Emotion)[scores.mean(0).argmax()] == emotion


def test_the_same_words_read_differently_in_different_scenes(assistant):
    scenes = (
        "INT. MORGUE - NIGHT\n\nThe sheet is drawn back from her dead son. Yusra's legs give way.",
        "INT. KITCHEN - DAY\n\nYusra opens the letter: she has won the scholarship. She laughs and dances.",
    )
    grief, delight = (assistant.emotions(Script(f"{scene}\n\nYUSRA\nOh, my God.\n"))[-1].scores for scene in scenes)
    assert grief["sadness"] > delight["sadness"] and delight["joy"] > grief["joy"] + 0.2


def test_a_request_a_rework_and_a_synopsis_are_answered_from_the_scene(assistant):
    beats = assistant.cues(SCRIPT, 12, kind="direction", about="Yusra throws her keys at him", seed=1)
    assert any("keys" in words_of(beat.text) for beat in beats)
    versions = texts(assistant.rewrite(SCRIPT, 6, how="shorter", seed=1))
    assert versions and all(len(text.split()) <= 4 for text in versions) and any("car" in text for text in versions)
    assert any("Thaddeus" in text for text in texts(assistant.synopses(SCRIPT, 1, seed=1)))


def test_a_long_word_is_worked_into_a_direction(assistant):
    direction = assistant.cues(SCRIPT, 9, kind="direction", words=["screwdriver"], seed=1)[0]
    assert "screwdriver" in words_of(direction.text)
    assert SCRIPT.apply(direction.edit).element_at(11)[:2] == ("action", direction.text)


def test_a_half_typed_word_and_its_sentence_are_finished(assistant):
    script = Script(f"{SCRIPT.text}\nYusra pours herself a cup of cof")
    ending = assistant.complete(script, script.line_count, seed=1)[0]
    assert "coffee" in words_of(script.apply(ending.edit).elements[-1].text) and ending.text.endswith(".")


@pytest.mark.parametrize("drafter", ["both", "chae", "script"])
def test_each_drafter_writes_a_sentence_for_the_character_asked_for(assistant, drafter):
    first = assistant.next_sentences(SCRIPT, 12, conditions=[Condition("Yusra", "anger")], drafter=drafter, seed=1)[0]
    assert "Yusra" in first.text and first.text.endswith((".", "!"))


def test_the_large_size_writes_cues_too(assistant):
    assistant.close()  # its memory
    with Assistant("cpu", size="large") as large:
        assert len(set(texts(large.cues(SCRIPT, 9, seed=1)))) == 5
