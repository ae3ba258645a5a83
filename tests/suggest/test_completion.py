import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai import Assistant, PlaywrightError, Script
from playwright_ai.suggest.completion import is_half_typed
from tests.worker.fake_models import FakeModels


@pytest.mark.parametrize(
    ("text", "line", "begun", "expected"),
    [
        ("Oda picks up the", 1, "Oda picks up the", "Oda picks up the ending 1."),
        ("Oda picks up the \n\nRain.", 1, "Oda picks up the ", "Oda picks up the ending 1.\n\nRain."),
        ("Rain.\nOda sees Dr.", 2, "Rain. Oda sees Dr.", "Rain.\nOda sees Dr. ending 1."),
        ("Oda sits,\nRain.", 1, "Oda sits,", "Oda sits, ending 1.\nRain."),
        ("Oda takes [[what?]]", 1, "Oda takes", "Oda takes ending 1. [[what?]]"),
        ("ODA\n(low)\nI’m not\n\nRain.", 3, "I'm not", "ODA\n(low)\nI’m not ending 1.\n\nRain."),
        ("Zoë hands 李雷", 1, "Zoë hands 李雷", "Zoë hands 李雷 ending 1."),
    ],
)
def test_the_ending_goes_where_the_typing_stopped(assistant, models, text, line, begun, expected):
    (ending,) = assistant.complete(Script(text), line, count=1)
    assert (ending.text, models.requests[0].begun) == ("ending 1.", begun)
    assert Script(text).apply(ending.edit).text == expected


@pytest.mark.parametrize(
    ("text", "line"),
    [
        *((text, 1) for text in ("", "Oda waits.", "Oda says “Go.”", "Oda waits--", "INT. HALL", "# Act", "= A plot")),
        *((text, 1) for text in ("BANG", "[[a note]]", "ODA\nGo on")),
        ("ODA\n(low\nGo.", 3),
        ("ODA\n(low)\nGo on", 2),
        ("Oda takes\n\n", 2),
    ],
)
def test_anywhere_else_there_is_nothing_to_finish(assistant, text, line):
    assert not is_half_typed(Script(text), line)
    with pytest.raises(PlaywrightError, match=f"line {line} doesn't end in an unfinished sentence"):
        assistant.complete(Script(text), line)


def test_a_speech_is_finished_by_its_speaker_after_the_scene_that_was_read_ahead(assistant, models):
    scene = "INT. HALL\n\nBRAM\nWell?\n\nODA\n"
    assistant.read_ahead(Script(f"{scene}I"), 7)
    assistant.complete(Script(f"{scene}I never"), 7)
    ahead, asked = models.requests
    assert (asked.kind, asked.speaker, asked.prompt.ask) == ("dialogue", "Oda", "\n\nODA\n")
    assert asked.prompt.context == ahead.context == ("INT. HALL", "\n\nBRAM\nWell?")


def test_of_a_long_paragraph_only_the_last_sentence_is_begun(assistant, models):
    assistant.complete(Script("Rain falls. " * 50 + "Oda takes"), 1)
    (asked,) = models.requests
    assert (asked.begun, "".join(asked.prompt.context).split()) == ("Oda takes", ["Rain", "falls."] * 50)


LINES = ["", "", "ODA", "BRAM ^", "(low)", "Rain.", "Oda takes", "Oda takes ", "NO, I", "INT. HALL", "CUT TO:", "# Act"]
LINES += ["!Oda takes", "Oda *takes*", "Oda takes [[a]]", "Oda takes /* a", "b */", "Oda [[a", "b]] takes", "~La la"]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=6))
def test_an_ending_lengthens_its_own_element_and_changes_no_other(lines):
    script = Script("\n".join(lines))
    for line in (line for line in range(1, script.line_count + 1) if is_half_typed(script, line)):
        (ending,) = Assistant(backend=FakeModels()).complete(script, line, count=1)
        after = script.apply(ending.edit)
        assert [each.line <= line <= each.end_line for each in after.elements if ending.text in each.text] == [True]
        assert [(each.type, each.text.replace(ending.text, "").split()) for each in after.elements] == [
            (each.type, each.text.split()) for each in script.elements
        ]
