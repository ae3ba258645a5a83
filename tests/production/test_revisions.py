import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.errors import PlaywrightError
from playwright_ai.production.revisions import REVISED, with_marks, with_tracking, without_marks
from playwright_ai.production.state import Production
from playwright_ai.production.taking import updated
from playwright_ai.production.tracking import Tracker, compared
from playwright_ai.script import Edit, Script
from playwright_ai.script.transaction import written
from tests.production.support import FERRY, PIER, full_pages, headers, locked, printed, revising, starred, swapped


def typed(script, at, keys):
    tracker = Tracker()
    for key in keys:
        edit = Edit(at - 1, at) if key == "\b" else Edit(at, at, key)
        script, at = written(script, edit, [tracker])[0], at + edit.growth
    return script


@pytest.mark.parametrize("way", ["edit", "file", "history"])
@pytest.mark.parametrize(
    ("old", "new", "rows"),
    [
        ("Wait here.", "Wait there.", ["Wait there."]),
        ("Wait here.", "Wait *here*.", ["Wait here."]),
        ("Wait here.", "Wait", ["Wait"]),
        ("BRAM\n", "BRAM\nWhy?\n\nODA\nHush.\n\nBRAM\n", ["BRAM", "Why?", "ODA", "Hush."]),
        ("ODA\nWait here.\n\n", "", ["BRAM"]),
        ("ODA\nWait here.\n\n", "/*ODA\nWait here.*/\n\n", ["BRAM"]),
        (PIER, "", ["No."]),
        ("the rail.", "the rail.\nGulls.", ["Gulls."]),
        ("hides the", "hides\n\nthe", ["the rail."]),
        ("[[too wet?]]", "[[fine]]", []),
        ("rail.", "rail[[or mast]].", []),
        ("Fog hides", "= A synopsis.\n\n/* Parked. */\n\nFog hides", []),
        ("FERRY - DAY", "FERRY - DAY #1#", []),
    ],
)
def test_asterisks_go_on_printed_changes_only(way, old, new, rows):
    script = revising(FERRY + PIER)
    text = script.text.replace(old, new)
    ways = {"edit": swapped(script, old, new), "file": updated(script, text), "history": compared(script, Script(text))}
    assert sorted(starred(ways[way])) == sorted(rows)


def test_only_the_changed_row_of_a_paragraph_is_starred():
    script = revising(" ".join(f"Word{number:02}" for number in range(32)))
    assert [row[:6] for row in starred(swapped(script, "Word17", "Rope17"))] == ["Word16"]
    script = revising("风很大我们今晚不能出海" * 3 + "好" + "大家都在码头上等着船回来" * 4)
    assert len(starred(swapped(script, "好", "不"))) == 1


@pytest.mark.parametrize("keys", ["x\b", "\b\b\bog ", "[[a note]]", "/* out */", "\n\b", "*\b"])
def test_a_slip_put_right_or_a_note_leaves_no_mark(keys):
    script = revising(FERRY + PIER + "/* Parked. */")
    assert starred(typed(script, script.text.index("hides"), keys)) == []


def test_words_written_and_cut_in_one_revision_leave_no_mark_but_those_they_replaced_do():
    script = swapped(revising(FERRY + PIER), "the rail", "the wet rail")
    assert starred(swapped(script, "wet rail", "rail")) == []
    assert starred(swapped(revising(script), "wet rail", "rail")) == ["Fog hides the rail."]
    script = swapped(revising(FERRY + PIER), "the rail", "a rail")
    assert starred(swapped(script, " a rail", " rail")) == ["Fog hides rail."]


@given(st.lists(st.tuples(st.integers(0, 110), st.text("ab .\n\b", max_size=6)), max_size=4))
def test_whatever_is_typed_a_script_whose_words_differ_has_an_asterisk(runs):
    script = first = revising(FERRY + PIER)
    for at, keys in runs:
        script = typed(script, min(at + 6, len(script.text)), keys)
    assert all(0 <= each.start <= each.end <= len(script.text) for each in script.anchors)
    if " ".join(printed(first)[0]).split() != " ".join(printed(script.marked(()))[0]).split():
        assert starred(script)


def test_each_page_shows_the_latest_set_that_changed_it_and_the_title_page_lists_all():
    script = revising("Title: Tide\n\n" + full_pages("hull", "deck", "mast"))
    script = swapped(swapped(script, "deck row 3.", "deck blue."), "mast row 3.", "mast blue.")
    script = swapped(revising(script), "mast row 5.", "mast pink.")
    title, *pages = printed(script)
    assert title[:2] == ["Blue Rev. (03/02/27)", "Pink Rev. (03/02/27)"]
    assert [page[0] for page in pages] == ["INT. HULL - DAY", "Blue Rev. (03/02/27)  2.", "Pink Rev. (03/02/27)  3."]
    assert starred(script) == ["deck blue.", "mast pink."]
    assert headers(script, revised=True)[1:] == ["Pink Rev. (03/02/27)  3."]
    with pytest.raises(PlaywrightError, match=r"Yellow Rev\. has changed none"):
        printed(revising(script), revised=True)


@pytest.mark.parametrize("issued", [Script, locked])
def test_a_paragraph_of_several_pages_is_starred_on_the_page_that_changed(issued):
    script = revising(issued(" ".join(f"The *rope{number}* is wet." for number in range(400))))
    for number in (1, 200, 399):
        [row] = starred(swapped(script, f"*rope{number}*", "*chain*"))
        assert "chain" in row


def test_marks_are_set_and_cleared_by_hand_and_none_are_made_outside_revision_mode():
    script = swapped(swapped(revising(FERRY + PIER), "Wait here.", "Wait"), "Rain", "Snow")
    line = script.text.index("Wait")
    script = with_marks(without_marks(script, line, line + 4), 0, 4)
    assert starred(script) == ["INT. FERRY - DAY", "Snow falls on the empty pier."]
    script = with_tracking(without_marks(script, 0, len(script.text)), False)
    assert not swapped(script, "Snow", "Hail").anchors.of(REVISED)


def test_sets_come_in_the_usual_order():
    production = Production()
    for name in ("", "", "Director's polish", "", "buff", "", "", "", "", ""):
        production = production.revised(name)
    names = "Blue, Pink, Director's polish, Green, Buff, Salmon, Cherry, Tan, 2nd White, 2nd Blue"
    assert ", ".join(each.name.removesuffix(" Rev.") for each in production.revisions) == names
    assert production.revisions[0].paper == production.revisions[-1].paper != production.revisions[1].paper
