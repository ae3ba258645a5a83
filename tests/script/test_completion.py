import pytest

from playwright_ai.script import ElementType, Script
from playwright_ai.script.completion import Vocabulary

HEADINGS = ".ИНТ. ПАРОМ. ДЕНЬ\n\nINT. / EXT. ESTATE — PRE-DAWN\n\nINT. HOUSE - KITCHEN\n\n.DR. VANE'S - DAY\n\n"


@pytest.mark.parametrize(
    ("line", "typed", "first"),
    [
        (".НАТ. ПА", "ПА", "ПАРОМ"),
        ("INT. EST", "EST", "ESTATE"),
        ("EXT. PIER — PR", "PR", "PRE-DAWN"),
        ("INT. HO", "HO", "HOUSE"),
        ("INT. HOUSE - K", "K", "KITCHEN"),
        ("INT. DR. V", "DR. V", "DR. VANE'S"),
    ],
)
def test_headings_complete_with_the_places_and_times_of_the_reports(line, typed, first):
    script = Script(HEADINGS + line)
    completion = Vocabulary(script).complete(script.line_count, ElementType.SCENE_HEADING)
    assert (completion.typed, completion.choices[0]) == (typed, first)
