import pytest
import torch
from playwright_ai.engine.chae.ranking import assess, choose, coverage

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.chae.decoding import Draft
from playwright_ai.suggest.conditions import Condition, Voice, WriteSentences

REQUEST = WriteSentences(
    "Sam holds a letter and a box. Tom: Show me the piano.",
    (Condition("Sam", "fear", "to hide the letter"),),
    exclude=("Sam nods.",),
    setting="Sam holds a letter and a box.",
)


def judged(text, reads_as=Emotion.FEAR, finished=True):
    emotions = torch.tensor([[0.0 if each is reads_as else -4.0 for each in Emotion]] * 2)
    return assess(text, Draft([], finished, -1.0, emotions), REQUEST, Voice.SCRIPT)


@pytest.mark.parametrize(
    "text", ["Sam looks at Agatha.", "Agatha nods.", "Sam hides the", "Sam nods.", "Sam holds a letter and a box.", ""]
)
def test_strangers_fragments_and_repeats_are_dropped(text):
    assert judged(text) is None


def test_a_draft_that_never_ended_is_dropped():
    assert judged("Sam hides the letter.", finished=False) is None


@pytest.mark.parametrize(
    "worse",
    ["Sam hid the letter.", "Tom hides the letter.", "Sam drops the letter.", "Sam hides the letter, afraid."],
)
def test_each_broken_condition_is_a_fault(worse):
    good = judged("Sam hides the letter, trembling.")
    assert (good.faults, judged(worse).faults) == (0, 1)
    assert choose([judged(worse), good], 1) == [good]


def test_the_emotion_asked_for_and_the_scenes_own_props_rank_higher():
    text = "Sam hides the letter from Tom."
    assert judged(text).score > judged(text, reads_as=Emotion.JOY).score
    assert judged("Sam hides the letter in the box.").score > judged("Sam hides the letter in the piano.").score


def test_choices_are_different_ideas():
    texts = [f"Sam hides the letter{end}." for end in (", trembling", ", trembling", " and trembles", " and ducks")]
    assert [each.text for each in choose(list(map(judged, texts)), 2)] == [texts[0], texts[3]]


def test_an_action_shows_in_any_form():
    assert coverage("Sam hid both letters.", "to hide the letter") == 1
    assert coverage("Sam sits down.", "to hide the letter") == 0
