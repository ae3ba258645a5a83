import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from screenplain.export.html import convert
from screenplain.parsers import fountain

from playwright_ai import formats
from playwright_ai.production.fountain import DAMAGED, from_fountain, to_fountain
from playwright_ai.production.numbering import omit
from playwright_ai.production.taking import following
from playwright_ai.script import Anchor, Script
from tests.production.support import FERRY, full_pages, headers, locked, printed, revising, rows, starred, swapped


@pytest.fixture
def script():
    script = swapped(revising(locked(full_pages("hull", "deck", "mast") + FERRY)), "deck row 2.", "deck blue.")
    tag = script.text.index("rail")
    others = [Anchor(tag, tag + 4, "fdx-tag", {"label": "a */ b"}, "1"), Anchor(0, 3, "authorship")]
    return revising(script.marked([*script.anchors, *others]))


def source(script):
    return to_fountain(script.text, script.anchors)


def tagged(script):
    return [script.text[each.start : each.end] for each in script.anchors.of("fdx-tag")]


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_a_file_holds_all_but_the_writers_private_marks(script, tmp_path, encoding, line_end):
    formats.save(script, path := tmp_path / "tide.fountain")
    path.write_bytes(path.read_text().replace("\n", line_end).encode(encoding))
    again = Script.read(path)
    assert again.text == script.text
    assert list(again.anchors) == [each for each in script.anchors if each.kind != "authorship"]
    assert source(Script(FERRY, [Anchor(0, 3, "authorship")])) == FERRY


@pytest.mark.parametrize("ending", ["", "On/*off.\n\nThe end.\n"])
def test_another_program_prints_only_the_script(script, ending):
    script = swapped(omit(script, 1), "No.\n\n", "No.\n\n" + ending)
    convert(fountain.parse(io.StringIO(source(script))), page := io.StringIO(), bare=True)
    assert "OMITTED" in page.getvalue() and ("The end." in page.getvalue()) == bool(ending)
    assert "hull" not in page.getvalue() and "anchors" not in page.getvalue()
    assert from_fountain(source(script))[0].text == script.text


@pytest.mark.parametrize("linked", [False, True])
def test_marks_and_locks_survive_an_edit_made_elsewhere_which_is_itself_marked(script, linked):
    edited = source(script).replace("hull row 2.", rows("new", 5)).replace("Fog hides the rail", "Mist is on a rail")
    edited += "\nThe end.\n"
    again = following(script, edited) if linked else from_fountain(edited)[0]
    assert [each.split("  ")[-1] for each in headers(again)[1:]] == ["1A.", "2.", "3.", "4."]
    assert printed(again)[2:4] == printed(script)[1:3]
    assert starred(again) == [*rows("new", 5).split("\n"), "deck blue.", "Mist is on a rail.", "The end."]
    assert tagged(again) == ["rail"]


def test_a_scene_cut_elsewhere_prints_as_omitted_and_leaves_no_words_in_the_file(script):
    mast = script.text[script.text.index("INT. MAST") : script.text.index("INT. FERRY")]
    again = from_fountain(source(script).replace(mast, ""))[0]
    assert "3  OMITTED  3" in starred(again) and "mast row" not in source(again)
    assert printed(again)[-1] == printed(script)[-1]


def test_a_record_written_by_another_copy_prevails_over_the_librarys(script):
    later = swapped(revising(script), "mast row 2.", "mast yellow.")
    taken = following(script, source(later))
    assert list(taken.anchors) == list(later.anchors)


@given(st.integers(0, 10_000), st.sampled_from(["", "9", "-", '"', "x", "[", "99999"]))
def test_a_damaged_record_loses_no_text(at, junk):
    script = swapped(revising(locked(FERRY)), "Fog", "Mist")
    whole = source(script)
    at = whole.index("{") + at % (len(whole) - whole.index("{") - 4)
    damaged = whole[:at] + junk + whole[at + 1 :]
    again, warnings = from_fountain(damaged)
    assert (again.text, warnings) in ((script.text, ()), (damaged, (DAMAGED,)))
    assert "Mist hides" in str(printed(again))
