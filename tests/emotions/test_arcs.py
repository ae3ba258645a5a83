import pytest

from playwright_ai.emotions.arcs import Timeline, arc, by_character, moods, present_state
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.readings import EmotionReader
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script import Script
from tests.emotions.word_reader import WordReader

JOY, FEAR, ANGER = (list(Emotion).index(name) for name in ("joy", "fear", "anger"))


def read(*scenes, heading="INT. ROOM - DAY"):
    script = Script("".join(f"{heading}\n\n" + "".join(f"ODA\n{line}\n\n" for line in lines) for lines in scenes))
    return EmotionReader().read(WordReader(), script), Timeline.choose(Pagination(script, Options()))


def test_an_arc_peaks_where_the_emotion_is_and_sinks_where_the_character_is_absent():
    points, curves = arc(*read(["joy"] * 3, [], [], [], ["fear"] * 3))
    assert round(points[curves[:, JOY].argmax()]) == 1
    assert round(points[curves[:, FEAR].argmax()]) == 5
    assert curves[len(points) // 2].max() < 0.01


def test_a_script_without_scenes_goes_by_page():
    readings, timeline = read(["Yes."] * 40, heading="# Act one")
    assert (timeline.unit, len(timeline.starts)) == ("page", 3)
    assert timeline.parts([readings[0].line, readings[-1].line]).tolist() == [0, 2]


def test_a_feeling_lingers_through_a_flat_line_but_not_into_the_next_scene():
    readings, timeline = read(["anger", "Yes."], ["No."])
    assert present_state(readings[:2], timeline)[ANGER] > 0.2
    assert present_state(readings, timeline)[ANGER] == pytest.approx(0.05)


def test_a_correction_is_the_whole_present_state():
    (first, second), timeline = read(["anger", "anger"])
    state = present_state([first, second.corrected_to(Emotion.JOY)], timeline)
    assert (state[JOY], state.sum()) == (1, 1)


def test_a_scene_takes_its_prevailing_emotion():
    found = moods(*read(["Yes.", "fear", "No.", "fear, maybe", "joy"], [], ["Yes."]))
    assert {part: reading.text for part, reading in found.items()} == {0: "fear", 2: "Yes."}


def test_aliases_count_together():
    script = Script("\nBRAM\nA.\n\nBRAM\nB.\n\nODA\nC.\n\nGIRL\nD.\n\nGIRL\nE.\n")
    cast = by_character(EmotionReader().read(WordReader(), script), {"GIRL": "ODA"})
    assert [(name, len(own)) for name, own in cast.items()] == [("ODA", 3), ("BRAM", 2)]
