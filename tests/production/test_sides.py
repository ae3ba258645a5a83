import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.options import Options
from playwright_ai.production.sheets import script_document
from playwright_ai.script import Script
from tests.production.support import FERRY, HULL, PIER, full_pages, headers, locked, printed, revising, swapped

TEXT = (
    "Title: Tide\n\n"
    + full_pages("deck")
    + FERRY
    + PIER.replace("Rain", "Oda")
    + HULL
    + "\n===\n\n"
    + full_pages("mast")
)


def test_sides_keep_their_page_numbers_and_leave_other_scenes_out():
    assert printed(Script(TEXT), scenes="4") == [["2.", "4  INT. HULL - DAY  4", "PIM", "Who goes there?"]]
    assert headers(Script(TEXT), scenes="1, 4 - 5") == ["1.", "2.", "3."]
    assert headers(Script(TEXT), pages="1,3") == ["1.", "3."]
    [sheet] = printed(Script(TEXT), character="oda")
    assert [row for row in sheet if " - " in row] == ["INT. FERRY - DAY", "EXT. PIER - NIGHT"]


def test_a_range_takes_in_lettered_scenes():
    script = swapped(locked(TEXT), "EXT. PIER", "INT. KEEL - DAY\n\nEXT. PIER")
    assert [row.split()[0] for row in printed(script, scenes="2-3")[0] if " - " in row] == ["2", "2A", "3"]
    assert len(printed(script, scenes="2a")[0]) == 2


def test_a_characters_speeches_are_highlighted_on_both_sides_of_a_break():
    script = Script("BRAM\nNo.\n\nODA\n" + "Mind the gap, all of you now. " * 60 + "\n\nFog.")
    first, second = script_document(script, Options(highlight="Oda")).sheets
    assert [text.runs[0].text for text in first.texts if text not in first.highlighted] == ["BRAM", "No."]
    assert [text.runs[0].text for text in second.texts if text not in second.highlighted] == ["2.", "Fog."]


def test_headers_footers_and_tints():
    script = swapped(revising(TEXT), "mast row 2.", "Gulls.")
    last = printed(script, header="TIDE 104", footer="Property of Oda")[-1]
    assert (last[0], last[-1]) == ("TIDE 104  Blue Rev. (03/02/27)  3.", "Property of Oda")
    assert printed(script, header="x" * 60)[-1][:2] == ["x" * 60, "Blue Rev. (03/02/27)  3."]
    assert [sheet.tint for sheet in script_document(script, Options(tinted=True)).sheets] == [
        "#c6edfe",
        "",
        "",
        "#c6edfe",
    ]
    assert not any(sheet.tint for sheet in script_document(script, Options()).sheets)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenes": "9"}, "no scene 9: they run from 1 to 5"),
        ({"scenes": "4-2"}, "wrong way round"),
        ({"pages": "2-7"}, "no page 2-7"),
        ({"character": "Nobody"}, "nobody called Nobody"),
        ({"highlight": "Nobody"}, "nobody called Nobody"),
        ({"scenes": "1", "character": "Pim"}, "no page has all"),
        ({"revised": True}, "no revision has been started"),
        ({"footer": "x" * 61}, "at most 60"),
    ],
)
def test_a_choice_that_cannot_be_met_says_why(options, message):
    with pytest.raises(PlaywrightError, match=message):
        printed(Script(TEXT), **options)
