import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.production.numbering import lock_numbers, omit, restore, settled
from playwright_ai.production.omitted import omitted_scenes
from playwright_ai.production.taking import updated
from playwright_ai.script import Script
from tests.production.support import FERRY, HULL, PIER, full_pages, locked, printed, revising, starred, swapped

MAST = "EXT. MAST - DAY\n\nGulls wheel.\n\n"
KEEL = "INT. KEEL - NIGHT\n\nWater drips.\n\n"


def listed(script):
    return ", ".join(
        f"{number} {script.element_at(line).text.split(' - ')[0].split()[-1]}"
        for line, number in scene_numbers(script).items()
    )


def edited(script, old, new):
    return settled(swapped(script, old, new), script)


def test_a_new_scene_never_renames_one_whose_number_was_only_fitted():
    script = Script(FERRY.replace("DAY", "DAY #11#") + MAST + PIER.replace("NIGHT", "NIGHT #12#"))
    assert listed(script) == "11 FERRY, 11A MAST, 12 PIER"
    assert listed(edited(script, MAST, KEEL + MAST)) == "11 FERRY, 11aA KEEL, 11A MAST, 12 PIER"
    both = edited(script, MAST, MAST + KEEL)
    assert both.text == script.text.replace(MAST, MAST + KEEL)
    assert listed(updated(both, both.text.replace(MAST, ""))) == "11 FERRY, 11B KEEL, 12 PIER"
    assert listed(edited(script, "#11#", "#10#")) == "10 FERRY, 11 MAST, 12 PIER"
    assert "#" not in edited(Script(FERRY + PIER), PIER, MAST + PIER).text


def test_a_cut_scene_is_omitted_keeps_its_text_and_its_number_is_not_used_again():
    first = revising(locked(FERRY + PIER + HULL))
    script = edited(first, PIER.replace("NIGHT", "NIGHT #2#"), MAST)
    assert listed(script) == "1 FERRY, 2 OMITTED, 2A MAST, 3 HULL"
    assert "2  OMITTED  2" in starred(script) and "Rain" not in str(printed(script))
    [kept] = omitted_scenes(script)
    assert kept.text == PIER.strip()
    assert restore(script, kept.line).text == first.text.replace(
        "INT. HULL", MAST.replace("DAY", "DAY #2A#") + "INT. HULL"
    )
    stub = script.text[script.offset_of(kept.line) : kept.end]
    assert edited(script, stub + "\n\n", "").text == script.text


def test_joining_two_scenes_keeps_only_what_was_cut_and_parting_them_again_brings_the_number_back():
    script = locked(FERRY + PIER + HULL)
    joined = edited(script, "EXT. PIER - NIGHT #2#\n\n", "")
    assert joined.text.count("Rain falls") == 1 and listed(joined) == "1 FERRY, 2 OMITTED, 3 HULL"
    assert edited(joined, "Rain falls", "EXT. PIER - NIGHT #2#\n\nRain falls").text == script.text


def test_a_text_without_numbers_gets_them_back_by_its_words():
    twin = FERRY.replace("Fog hides the rail", "Sun").replace("Wait here", "Come on").replace("No.", "Yes, at once.")
    script = updated(locked(FERRY + twin + PIER + HULL), twin + MAST + PIER.replace("PIER", "QUAY") + HULL)
    assert listed(script) == "1 OMITTED, 2 FERRY, 2A MAST, 3 QUAY, 4 HULL"
    assert listed(updated(script, FERRY + twin + HULL)) == "1 FERRY, 2 FERRY, 2A OMITTED, 3 OMITTED, 4 HULL"


def test_a_number_stays_with_its_scene_when_it_is_deleted_changed_copied_or_moved():
    script, pier = locked(FERRY + PIER + HULL), PIER.replace("NIGHT", "NIGHT #2#")
    assert edited(script, " #2#", "") == edited(script, "#2#", "#9#") == settled(swapped(script, " #2#", "")) == script
    assert listed(edited(script, pier, pier + pier)) == "1 FERRY, 2 PIER, 2A PIER, 3 HULL"
    moved = edited(edited(script, pier, ""), "INT. FERRY", pier + "INT. FERRY")
    assert moved.text == pier + script.text.replace(pier, "")
    assert listed(lock_numbers(Script(pier + pier))) == "2 PIER, 3 PIER"


@pytest.mark.parametrize("body", ["Hay /* or straw */ here.", "A */ b.", "Ends in a star *", "[[a note]]\n\n= Plan."])
def test_any_scene_can_be_omitted_and_restored(body):
    script = locked(f"{FERRY}INT. BARN - DAY\n\n{body}\n\n{HULL}")
    line = script.line_at(script.text.index("INT. BARN"))
    without = omit(script, line + 2)
    assert printed(without)[0][6:8] == ["2  OMITTED  2", "3  INT. HULL - DAY  3"]
    assert restore(without, line).text == script.text
    with pytest.raises(PlaywrightError, match="already omitted"):
        omit(without, line)


def test_omitting_a_scene_does_not_close_a_stray_boneyard_mark():
    script = locked(f"On/*off.\n\n{FERRY}{PIER}")
    assert printed(omit(script, script.line_count))[0][:-1] == printed(script)[0][:-2]


@pytest.mark.parametrize("way", ["omit", "delete", "file"])
def test_an_omitted_scene_stays_on_its_locked_page(way):
    script = revising(locked(full_pages("hull", "deck", "mast")))
    deck = script.text[script.text.index("INT. DECK") : script.text.index("INT. MAST")]
    ways = {
        "omit": omit(script, script.line_at(script.text.index("deck"))),
        "delete": edited(script, deck, ""),
        "file": updated(script, full_pages("hull", "mast")),
    }
    first, second, third = printed(ways[way])
    assert second == ["Blue Rev. (03/02/27)  2.", "2  OMITTED  2  *"]
    assert third == printed(script)[2] and first[-1].startswith("hull again row 26.")


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 9)), max_size=6))
def test_through_any_cuts_and_additions_numbers_stay_with_their_scenes(changes):
    names, given_out = ["AA", "BB", "CC"], {}

    def text():
        return "".join(f"INT. {name} - DAY\n\n{name.lower() * 3} {name.lower() * 4}\n\n" for name in names)

    script = lock_numbers(Script(text()))
    for step, (adds, at) in enumerate(changes):
        given_out |= {number: name for number, name in map(str.split, listed(script).split(", ")) if name != "OMITTED"}
        names[at % 4 : at % 4 + (not adds)] = [chr(ord("D") + step) * 2] * adds
        script = updated(script, text())
        now = [each.split() for each in listed(script).split(", ")]
        assert len({number.upper() for number, _ in now}) == len(now)
        assert {each: name if name in names else "OMITTED" for each, name in given_out.items()}.items() <= dict(
            now
        ).items()
