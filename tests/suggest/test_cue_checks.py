import pytest

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.script import Script
from playwright_ai.suggest.checks import Checks
from playwright_ai.suggest.cues import Wishes, request_for, scene_for_cue
from playwright_ai.suggest.prompt import Kind

SCRIPT = Script("INT. FERRY\n\nOda lifts the lamp. She waits.\n\nBRAM\nAsk Agatha.\n\nODA\nPour the coffee.\n")


class Lexicon:
    def __contains__(self, word):
        return word != "trustedly"


def checks(kind=Kind.PARENTHETICAL, **wishes):
    return Checks(request_for(SCRIPT, scene_for_cue(SCRIPT, 9), kind, "Oda", Wishes(**wishes)), Lexicon())


@pytest.mark.parametrize(
    "cue", ["to Bram", "niggling", "too quickly", "to herself", "trying to smile", "re: the lamp", "right hand raised"]
)
def test_a_good_cue_passes(cue):
    assert checks().is_fit(cue)


@pytest.mark.parametrize(
    "cue",
    [
        "to Agatha",
        "quietly, to the waiter",
        "to Oda",
        "Bram drops the cup",
        "crosses R.C.",
        "moving downstage",
        "like a gypsy",
        "niggerish",
        "trustedly",
        "looking at the",
        "softly, softly",
        "one two three four five six seven eight nine",
    ],
)
def test_a_bad_cue_is_dropped(cue):
    assert not checks().is_fit(cue)


def test_blocking_is_allowed_on_a_stage():
    assert checks(stage=True).is_fit("moving downstage")


@pytest.mark.parametrize(
    ("better", "worse", "wishes"),
    [
        ("lowering the lamp", "lowering the gun", {}),
        ("too quickly", "pouring coffee", {}),
        ("through clenched teeth", "angrily", {"emotion": Emotion.ANGER}),
        ("watching the rain", "watching Bram", {"words": ("rain",)}),
    ],
)
def test_weaker_cues_rank_lower(better, worse, wishes):
    assert checks(**wishes).weakness(better) < checks(**wishes).weakness(worse)


@pytest.mark.parametrize(
    ("text", "fit"),
    [
        ("Bram sets down the lamp.", True),
        ("Bram dropped the lamp.", False),
        ("Agatha walks in.", False),
        ("Bram sets", False),
    ],
)
def test_a_direction_is_a_present_tense_sentence_about_people_who_are_there(text, fit):
    assert checks(Kind.DIRECTION).is_fit(text) is fit


@pytest.mark.parametrize(
    ("kind", "better", "worse"),
    [
        (Kind.PARENTHETICAL, "on her guard", "on his guard"),
        (Kind.PARENTHETICAL, "wary", "to Bram"),
        (Kind.PARENTHETICAL, "wary", "beat"),
        (Kind.DIRECTION, "Oda shakes her head.", "Oda shakes his head."),
        (Kind.DIRECTION, "Bram sits down.", "Bram comes in."),
        (Kind.DIRECTION, "Bram looks at her.", "Bram shakes her head."),
        (Kind.DIRECTION, "Bram blinks at the lamp.", "Bram blinks at the coffee."),
    ],
)
def test_what_is_empty_or_contradicts_the_scene_ranks_lower(kind, better, worse):
    assert checks(kind).weakness(better) < checks(kind).weakness(worse)


def test_a_pause_belongs_inside_a_speech_and_an_addressee_among_three():
    script = Script("INT. FERRY\n\nBRAM\nWell?\n\nIVO\nWell?\n\nODA\nGo.\n(low)\nGo, Ivo.\n")
    first, second = (
        Checks(request_for(script, scene_for_cue(script, line), Kind.PARENTHETICAL, "Oda", Wishes()), Lexicon())
        for line in (10, 12)
    )
    assert second.weakness("beat") < first.weakness("beat")
    assert first.weakness("to Bram") < second.weakness("to Bram")


def test_whoever_speaks_next_does_not_leave():
    found = Checks(request_for(SCRIPT, scene_for_cue(SCRIPT, 6), Kind.DIRECTION, "", Wishes()), Lexicon())
    assert found.weakness("Bram walks out.") < found.weakness("Oda walks out.")
