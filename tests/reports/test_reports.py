from datetime import date

import pytest

from playwright_ai.pages.layout import Paper
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.pages.tables import Eighths, as_document, as_text
from playwright_ai.production.locking import lock_pages, start_revision
from playwright_ai.production.numbering import lock_numbers, omit
from playwright_ai.production.taking import updated
from playwright_ai.reports.counts import build_report
from playwright_ai.reports.tables import table_of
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


SHOOT = (
    "INT. FERRY - DAY\n\nBram coils a rope. Pim's coat hangs by a photo of Oda. The DECKHAND, 19, dozes.\n\n"
    "ODA (V.O.)\nFog.\n\nEXT. FERRY - CONTINUOUS\n\nOda and Bram look out.\n\nODA (O.S.)\nThere.\n\n"
    "PIM\n(off)\nHere!\n\nINT. FERRY - 11 P.M.\n\nBRAM\nNo.\n\nBRAM & PIM\nYes.\n\nINT. FERRY - MORNING\n\nEmpty.\n"
)


def test_a_scenes_cast_has_the_silent_and_marks_the_unseen():
    found = report(SHOOT)
    assert [row[-1] for row in table_of(found, "scenes").rows] == [
        "ODA (voice), BRAM (silent), DECKHAND (silent)",
        "ODA, PIM (voice), BRAM (silent)",
        "BRAM, PIM",
        "",
    ]
    assert [(each.name, each.speeches, each.scenes) for each in found.cast][2:] == [("BRAM", 2, 3), ("DECKHAND", 0, 1)]


def test_places_split_by_setting_and_time():
    found = report(SHOOT)
    assert table_of(found, "places").rows == [("FERRY", 4, 5, "2 INT DAY, 1 EXT DAY, 1 INT NIGHT")]
    assert table_of(found, "setups").rows[0] == ("FERRY", "INT", "DAY", 2, "1, 4")


@pytest.mark.parametrize(
    ("heading", "setup"),
    [
        (".ИНТ./НАТ. ПАРОМ - НОЧЬ", ("INT/EXT", "NIGHT")),
        ("I/E CAR - PRE-DAWN", ("INT/EXT", "NIGHT")),
        (".EXTÉRIEUR QUAI - PETIT MATIN", ("EXT", "DAY")),
        ("int. night club - (present) day", ("INT", "DAY")),
        ("EXT. QUAY - 14:30", ("EXT", "DAY")),
        (".UNDER THE HULL", ("", "")),
    ],
)
def test_setups_in_any_language(heading, setup):
    [found] = report(heading).places[0].setups
    assert (found.setting, found.time) == setup


def test_the_grid_has_a_row_for_each_character_and_a_column_for_each_scene():
    grid = table_of(report(SHOOT), "grid")
    assert grid.headings == ("Character", "1", "2", "3", "4")
    assert grid.rows[:3] == [("ODA", "V", "X", "", ""), ("PIM", "", "V", "X", ""), ("BRAM", "S", "S", "X", "")]
    assert table_of(report(SHOOT), "grid", "pim").headings == ("Character", "2", "3")


def test_a_wide_grid_is_cut_to_fit_and_keeps_every_mark():
    grid = table_of(report("".join(f".HULL\n\n{'BO ' * (scene % 30)}AL\nGo.\n\n" for scene in range(200))), "grid")
    rows = list(as_text(grid))[1:]
    assert max(map(len, rows)) <= 74 and "".join(rows).count("X") == 200
    sheets = as_document("", [grid], Paper.LETTER).sheets
    assert sum(text.runs[0].text == "X" for sheet in sheets for text in sheet.texts) == 200


def test_each_revision_lists_what_it_changed_with_the_locked_pages():
    text = f"INT. QUAY - DAY\n\n{filler(50)}INT. BARN - DAY\n\nHay.\n\nINT. HULL - DAY\n\nODA\nGo on now.\n"
    script = start_revision(lock_pages(lock_numbers(Script(text)), Options()), Options(), day=date(2027, 3, 2))
    script = updated(script, script.text.replace("Row 50.", "Row 50.\nOne. [[mine]]\nTwo.\nThree.\nFour."))
    script = start_revision(script, Options(), day=date(2027, 3, 9))
    script = updated(script, script.text.replace("Go on now", "Go now"))
    found = build_report(omit(script, script.line_at(script.text.index("Hay"))), Options())
    assert table_of(found, "revisions").rows == [
        ("Blue Rev. (03/02/27)", "1", "1, 1A", "written", "One. Two. Three. Four."),
        ("Pink Rev. (03/09/27)", "2", "2", "omitted", "OMITTED"),
        ("Pink Rev. (03/09/27)", "3", "2", "cut", "Go now."),
    ]
    assert (found.pages, [(scene.page, scene.eighths) for scene in found.scenes[1:]]) == (3, [(2, 0), (2, 1)])
    assert [place.name for place in found.places] == ["QUAY", "HULL"]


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
    [("- - -", "1 2 3"), ("- 1 - - 2 -", "A1 1 1A 1B 2 3"), ("5 - - 7", "5 6 6A 7"), ("1 - 1A 2", "1 1aA 1A 2")],
)
def test_fixed_scene_numbers_never_shift(written, numbered):
    text = "\n\n".join(".HULL" if number == "-" else f".HULL #{number}#" for number in written.split())
    assert " ".join(scene_numbers(Script(text)).values()) == numbered
