from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai import Assistant, PlaywrightError
from playwright_ai.emotions.arcs import present_state
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.moments import MomentFinder
from playwright_ai.emotions.readings import Reading
from playwright_ai.emotions.study import Study
from playwright_ai.emotions.timeline import Span, page_starts
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.production.locking import lock_pages
from playwright_ai.script import Edit, Script
from tests.emotions.word_reader import WordReader

JOY, SADNESS, ANGER = (list(Emotion).index(name) for name in ("joy", "sadness", "anger"))
STRAY = "A single line of fear, and it is a strong one!"
FLAT = ["Yes."] * 3


def script_of(*scenes):
    """A page for each scene. A line is Oda's unless it names its speaker."""
    speeches = [[line.replace(": ", "\n") if ": " in line else f"ODA\n{line}" for line in lines] for lines in scenes]
    return Script("===\n\n".join("\n\n".join(["INT. ROOM", "Rain.", *each, ""]) for each in speeches))


def reading_of(moment):
    """A line shows the emotion that it names: strongly with a "!", and unsurely with a "?"."""
    emotion = next((each for each in Emotion if each in moment.text), Emotion.NEUTRAL)
    scores = dict.fromkeys(Emotion, 0.1) | {emotion: 0.3 if "?" in moment.text else 0.95}
    strength = 0.15 if emotion is Emotion.NEUTRAL else 0.85 if "!" in moment.text else 0.5
    places = {name: getattr(moment, name) for name in ("character", "kind", "text", "line", "first_line", "last_line")}
    return Reading(**places, emotion=emotion, scores=scores, strength=strength)


def study_of(script, aliases=None, is_read=lambda moment: True):
    moments = MomentFinder().find(script)
    readings = [reading_of(moment) for moment in moments if is_read(moment)]
    return Study(script, page_starts(Pagination(script, Options())), moments, readings, aliases)


def found(study, kind, *names, within=None):
    picture = study.picture(*(names or ["ODA"]), within=within)
    return [each for each in picture.findings if each.kind == kind]


def test_a_long_run_of_strong_readings_towers_over_one_stray():
    study = study_of(
        script_of([STRAY], *[FLAT] * 6, ["sadness!"] * 4 + ["Such sadness, and so much more to come!"] * 4)
    )
    deathbed, stray = found(study, "peak")
    assert (deathbed.emotion, deathbed.page, deathbed.summary) == ("sadness", "8", "Sadness, in 8 moments")
    assert (deathbed.text, stray.text) == ("Such sadness, and so much more to come!", STRAY)
    assert deathbed.size > 3 * stray.size
    x, heights = study.arcs["ODA"].curves(study.picture("ODA").axis, 200)
    assert 7 < x[heights[:, SADNESS].argmax()] < 8
    assert heights[len(x) // 2].max() < 0.01


@pytest.mark.parametrize(
    ("lines", "peaks"), [(["anger"], 0), ([STRAY], 1), (["anger"] * 14, 1), (["anger?!"] * 14, 0), (["Yes!"] * 9, 0)]
)
def test_a_peak_needs_strong_or_repeated_sure_readings(lines, peaks):
    assert len(found(study_of(script_of(FLAT, lines, FLAT)), "peak")) == peaks


def test_a_few_strong_lines_outweigh_a_long_mild_run_and_grief_outweighs_as_much_fear():
    scenes = ["anger"] * 14, ["Oda has fear!"] * 3, ["Oda is sadness!"] * 3
    study = study_of(script_of(*[lines for scene in scenes for lines in (scene, [], [], [])]))
    assert [each.emotion for each in found(study, "peak")] == ["sadness", "fear", "anger"]


def test_a_feeling_that_is_spoken_stands_taller_than_one_in_the_action():
    script = script_of(["Oda has fear!"] * 3, [], [], [], ["Oda has fear!"] * 3)
    study = study_of(Script(script.text.replace("ODA\nOda has", "Oda has", 3)))
    assert [each.page for each in found(study, "peak")] == ["5", "1"]


def test_even_a_low_peak_is_no_part_of_a_flat_stretch():
    study = study_of(script_of(*[FLAT] * 4, ["anger"] * 9, *[FLAT] * 4))
    (peak,) = found(study, "peak")
    assert peak.size < 0.2
    assert sorted(each.summary for each in found(study, "flat")) == [
        "12 moments on pages 1 to 4",
        "12 moments on pages 6 to 9",
    ]


def test_a_second_sure_emotion_is_named_until_the_writer_corrects_it():
    (reading,) = study_of(script_of(["surprise"])).readings
    mixed = replace(reading, scores=reading.scores | {Emotion.ANGER: 0.9, Emotion.DISGUST: 0.75})
    assert (reading.label, mixed.label) == ("surprise", "surprise and anger")
    assert mixed.corrected_to(Emotion.JOY).label == "joy (corrected)"


def test_somebody_who_is_barely_there_has_no_curves_or_findings():
    study = study_of(script_of(FLAT, FLAT, ["NURSE: fear!"] * 2 + ["NURSE: joy!"] * 2, *[FLAT] * 9))
    picture = study.picture("NURSE")
    assert (picture.findings, picture.caveat) == ([], "Too little of NURSE to draw an arc.")
    assert not picture.arcs[0].curves(picture.axis, 50)[1].any()
    assert [each.title for each in study.pictures()] == ["ODA"]


def test_a_peak_shows_however_long_the_script_and_narrow_the_chart():
    study = study_of(script_of(*[["Yes."]] * 77, ["joy!"] * 6, *[["Yes."]] * 40))
    heights = study.arcs["ODA"].curves(study.picture("ODA").axis, 20)[1]
    assert heights[:, JOY].max() == pytest.approx(found(study, "peak")[0].size, abs=0.03)


def test_a_turn_is_at_the_first_line_of_the_new_feeling():
    (turn,) = found(study_of(script_of(["trust!"] * 4 + ["Yes.", "First anger!", "anger!", "anger!"])), "turn")
    assert (turn.summary, turn.before, turn.emotion, turn.text) == (
        "From trust to anger",
        "trust",
        "anger",
        "First anger!",
    )


@pytest.mark.parametrize(
    "scenes", [[["trust!"] * 4 + ["anger"] + ["trust!"] * 4], [["trust!"] * 4, *[[]] * 6, ["anger!"] * 4]]
)
def test_one_mild_line_is_no_turn_and_nor_is_another_feeling_much_later(scenes):
    assert found(study_of(script_of(*scenes)), "turn") == []


def test_flat_stretches_and_absences_have_their_pages_and_lines():
    study = study_of(script_of(["joy!"] * 5, [], [], *[FLAT] * 5, ["Goodbye."], *[["BRAM: Hm."]] * 6, ["anger!"] * 5))
    assert [(each.summary, each.page) for each in found(study, "flat")] == [("16 moments on pages 4 to 9", "4")]
    assert [(each.summary, each.text) for each in found(study, "absence")] == [("From page 9 to 16", "Goodbye.")]


def test_a_glimpse_does_not_end_an_absence_but_silent_action_does():
    def absences(action):
        script = script_of(FLAT * 2, *[[]] * 4, ["BRAM: Hm."], *[[]] * 4, FLAT * 2)
        return [each.summary for each in found(study_of(Script(script.text.replace("BRAM\nHm.", action))), "absence")]

    assert absences("Oda waits.") == ["From page 1 to 11 (1 glimpse)"]
    assert sorted(absences("Oda waits.\n\n" * 3 + "Oda runs.")) == ["From page 1 to 6", "From page 6 to 11"]


def test_a_stretch_that_is_not_read_yet_is_neither_flat_nor_an_absence():
    script = script_of(["joy!"] * 5, *[FLAT] * 9, ["anger!"] * 5)
    assert found(study_of(script), "flat")
    picture = study_of(script, is_read=lambda moment: "!" in moment.text).picture("ODA")
    assert {each.kind for each in picture.findings} == {"peak"}
    assert "isn't read yet" in picture.caveat
    assert [picture.axis.timeline.pages_of(each) for each in picture.arcs[0].unread_spans()] == ["pages 2 to 10"]


def test_two_characters_are_shown_over_only_the_scenes_that_they_share():
    quarrel = ["anger!", "BRAM: fear!"] * 4
    study = study_of(script_of(quarrel, ["joy!"] * 9, ["BRAM: trust!"] * 9, [], [], ["Yes.", "BRAM: No."]))
    picture = study.picture("ODA", "BRAM")
    assert picture.scope == "the 2 scenes that they share, pages 1 to 6"
    assert [(each.character, each.emotion) for each in picture.findings] == [("ODA", "anger"), ("BRAM", "fear")]
    assert [label for _, label in picture.axis.page_ticks(20)] == ["1", "6"]
    assert not picture.arcs[0].curves(picture.axis, 50)[1][:, JOY].any()
    assert study.picture("ODA", "BRAM", Span(2, 3)).scope == "they share no scene here"


def test_zooming_in_brings_up_the_lesser_peaks():
    study = study_of(script_of(*[lines for count in range(9, 2, -1) for lines in (["joy!"] * count, [], [], [], [])]))
    assert [each.page for each in found(study, "peak")] == ["1", "6", "11", "16", "21"]
    assert [each.page for each in found(study, "peak", within=Span(24, 35))] == ["26", "31"]


def test_locked_pages_keep_their_labels():
    script = lock_pages(script_of(FLAT, FLAT, FLAT), Options())
    place = script.text.rindex("===")
    study = study_of(script.apply(Edit(place, place, "===\n\n" + "ODA\njoy!\n\n" * 3)))
    assert found(study, "peak")[0].page == "2A"
    assert [label for _, label in study.picture("ODA").axis.page_ticks(9)] == ["1", "2", "2A", "3"]


def test_a_line_that_runs_over_a_page_is_on_the_page_where_it_starts():
    timeline = study_of(Script("Rain.\n\n" + "Rain falls on the roof. " * 400)).timeline
    assert (timeline.unit, len(timeline.labels), timeline.page_at(timeline.position(3))) == ("page", 3, "1")


def test_a_feeling_lingers_through_a_flat_line_but_not_into_the_next_scene_or_a_correction():
    study = study_of(script_of(["anger", "Yes."], ["No."]))
    first, second, _ = study.readings
    assert present_state([first, second], study.timeline)[ANGER] > 0.25
    assert present_state(study.readings, study.timeline)[ANGER] == pytest.approx(0.1)
    state = present_state([first, second.corrected_to(Emotion.JOY)], study.timeline)
    assert (state[JOY], state.sum()) == (1, 1)


def test_a_scene_takes_the_emotion_with_most_evidence():
    moods = study_of(script_of(["Yes.", "joy", "fear!", "No.", "joy"], [], ["Yes."])).arcs["ODA"].moods
    assert [(emotion, reading.text) for emotion, reading in moods.values()] == [("fear", "fear!"), ("neutral", "Yes.")]


@pytest.mark.parametrize(
    ("aliases", "expected"),
    [({"GIRL": "ODA"}, [("ODA", 3), ("BRAM", 2)]), ({"GIRL": "GONE", "ODA": "GONE"}, [("GIRL", 3), ("BRAM", 2)])],
)
def test_aliases_count_together_even_when_their_own_name_has_left(aliases, expected):
    study = study_of(script_of(["BRAM: A.", "BRAM: B.", "C.", "GIRL: D.", "GIRL: E."]), aliases)
    assert [(name, arc.speeches) for name, arc in study.arcs.items()] == expected


def test_the_assistant_gives_findings_and_names_a_mistake():
    assistant, script = Assistant(backend=WordReader()), script_of(["anger"] * 3 + ["GIRL: anger"] * 3)
    assert assistant.findings(script) == []
    (peak,) = assistant.findings(script, "girl", aliases={"Girl": "Oda"})
    assert peak.summary == "Anger, in 6 moments"
    for mistake in ({"character": "Zed"}, {"character": 3}, {"aliases": ["ODA"]}, {"shared_with": "Oda"}):
        with pytest.raises(PlaywrightError):
            assistant.findings(script, **mistake)


_LINES = st.sampled_from(["joy!", "anger!", "anger", "fear?", "Yes.", "BRAM: trust!", "BRAM: No."])


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.lists(_LINES, max_size=9), max_size=12), st.floats(0, 12), st.floats(0.01, 12), st.integers(1, 4))
def test_any_picture_quotes_its_own_lines_and_keeps_within_its_lanes(scenes, start, length, step):
    study = study_of(script_of(*scenes), is_read=lambda moment: moment.line % step == 0)
    for other in (None, "BRAM"):
        picture = study.picture("ODA", other, Span(start, start + length))
        lines = {(arc.name, each.line, each.text) for arc in picture.arcs for each in arc.moments}
        assert {(each.character, each.line, each.text) for each in picture.findings} <= lines
        assert picture.scope and all(0 <= x <= picture.axis.length for x, _ in picture.axis.page_ticks(5))
        for arc in picture.arcs:
            heights = arc.curves(picture.axis, 30)[1]
            assert np.all((heights >= 0) & (heights <= 1))
