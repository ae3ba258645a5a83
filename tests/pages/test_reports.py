import pytest

from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.pages.reports import build_report
from playwright_ai.pages.tables import Eighths
from playwright_ai.script import Script
from tests.pages.support import REPORTED, filler


def report(text, layout="screenplay"):
    return build_report(Script(text), Options(layout))


def test_scenes_cast_places_and_speeches():
    found = report(
        f"INT. FERRY - DAY\n\n{filler(70)}ODA\n(low)\nMind the -- gap.\n\n"
        "EXT. FERRY - NIGHT\n\nBRAM\nNo.\n\nODA (V.O.)\nYes."
    )
    assert [(each.page, each.eighths, each.cast) for each in found.scenes] == [
        (1, 11, ["ODA"]),
        (2, 1, ["BRAM", "ODA"]),
    ]
    assert [(each.name, each.speeches, each.words, each.scenes) for each in found.cast] == [
        ("ODA", 2, 4, 2),
        ("BRAM", 1, 1, 1),
    ]
    assert [(each.name, each.scenes, each.eighths) for each in found.places] == [("FERRY", 2, 12)]
    assert (found.speeches[0].scene, found.speeches[0].page, found.speeches[0].text) == ("1", 2, "Mind the -- gap.")


def test_the_title_page_isnt_counted():
    assert report(REPORTED["bf-71"]).pages == 1


def test_sections_and_synopses_add_no_length():
    planned, bare = report(REPORTED["bf-34"]), report("INT. FERRY - DAY\n\nGulls circle.")
    assert (planned.pages, planned.scenes[0].eighths) == (bare.pages, bare.scenes[0].eighths)


def test_a_plays_scenes_are_its_undivided_acts_too():
    found = report("# Act I\n\n## Scene 1\n\nFog.\n\n## Scene 2\n\nRain.\n\n# Act II\n\nSun.", "stage")
    assert [scene.heading for scene in found.scenes] == ["SCENE 1", "SCENE 2", "ACT II"]


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("INT. / EXT. BOATHOUSE - DAY\n\nFog.\n\nEXT. BOATHOUSE - NIGHT", "BOATHOUSE"),
        (".ИНТ./НАТ. ПАРОМ - ДЕНЬ\n\nТуман.\n\n.НАТ. ПАРОМ - НОЧЬ", "ПАРОМ"),
    ],
)
def test_one_place_has_one_row(text, place):
    assert [(each.name, each.scenes) for each in report(text).places] == [(place, 2)]


def test_eighths_read_as_a_production_writes_them():
    assert [str(Eighths(each)) for each in (3, 8, 20)] == ["3/8", "1", "2 4/8"]


@pytest.mark.parametrize(
    ("written", "numbered"),
    [("- - -", "1 2 3"), ("- 1 - - 2 -", "A1 1 1A 1B 2 3"), ("5 - - 7", "5 6 6A 7"), ("1 - 1A 2", "1 1B 1A 2")],
)
def test_fixed_scene_numbers_never_shift(written, numbered):
    text = "\n\n".join(".HULL" if number == "-" else f".HULL #{number}#" for number in written.split())
    assert " ".join(scene_numbers(Script(text)).values()) == numbered
