import pytest

from playwright_ai.script import Edit, ElementType, Script
from playwright_ai.script.completion import Part, Vocabulary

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


def test_a_wide_edit_and_the_key_after_it_are_both_counted():
    script = Script("ODA\nYes.\n\n" * 200)
    vocabulary = Vocabulary(script)
    for edit in (Edit(0, len(script.text), "IDA\nYes.\n\n" * 200), Edit(0, 1, "A")):
        vocabulary.follow(script := script.apply(edit))
    assert vocabulary.counts[Part.NAME] == {"IDA": 199, "ADA": 1}
