from functools import reduce

import pytest

from playwright_ai.formats import save
from playwright_ai.script import Script
from playwright_ai.script.hazards import hazards

RUNAWAY = "The on/*off* switch.\n\nINT. PIER - DAY\n\nFog.\n\n/* cut */\n"
BROKEN_NOTE = "Fog. [[Try this:\n\nINT. PIER - DAY\n\nRain.]]\n"


@pytest.mark.parametrize(
    ("text", "said", "printing"),
    [
        (
            RUNAWAY,
            "line 7, including the scene heading INT. PIER - DAY",
            ["The on/off switch.", "INT. PIER - DAY", "Fog."],
        ),
        ("On/*off*.\n\nFog. /* cut */", "down to line 3", ["On/off.", "Fog."]),
        ("A [[b\n\nINT. C\n\n[[d]]", "never closes", ["A", "INT. C"]),
        ("/* cut\n\nFog.", "never closes", ["Fog."]),
        (BROKEN_NOTE, "has a scene heading in it", ["Fog."]),
    ],
)
def test_a_mistaken_mark_is_named_and_put_right(text, said, printing):
    script = Script(text)
    [hazard] = hazards(script)
    assert hazard.line == 1 and said in hazard.message
    script = reduce(Script.apply, hazard.edits, script)
    assert [each.text for each in script.elements] == printing and not hazards(script)


@pytest.mark.parametrize("text", ["Fog.\n\n/*INT. PIER\n\nRain.*/", "Fog/* a\n\nb*/.", "See src/*.py"])
def test_marks_that_do_what_they_seem_to_pass(text):
    assert not hazards(Script(text))


@pytest.mark.parametrize("suffix", [".pdf", ".fdx", ".json"])
def test_an_export_says_so(tmp_path, suffix):
    assert "INT. PIER - DAY" in save(Script(RUNAWAY), tmp_path / f"out{suffix}")[0]
