import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.library import Anchor, Draft
from playwright_ai.library.comparison import aligned_lines, scene_changes
from playwright_ai.script import Script
from playwright_ai.script.matching import matches

TITLE = "Title: Ferry"
FERRY = "INT. FERRY - DAY\n\nFog hides the rail.\n\nODA\nWait here.\n\nBRAM\nNo."
PIER = "EXT. PIER - NIGHT\n\nRain drums on coiled rope. [[too wet?]]"
CABIN = "INT. CABIN - DAWN\n\nTwo cups, one empty."
texts = st.lists(st.sampled_from(["", "", "ODA", "Go.", "Go now.", "ß İ 🎬", "INT. A"]), max_size=14).map("\n".join)


def script(*parts):
    return Script("\n\n".join(parts))


@pytest.mark.parametrize(
    ("now", "expected"),
    [
        ((FERRY, PIER, CABIN + "\n"), []),
        ((FERRY, CABIN), [("cut", "EXT. PIER - NIGHT")]),
        ((FERRY, PIER, "INT. HOLD - DAY\n\nRats.", CABIN), [("added", "INT. HOLD - DAY")]),
        ((CABIN, FERRY, PIER), [("moved", "INT. CABIN - DAWN")]),
        ((FERRY, PIER.replace("PIER", "QUAY"), CABIN), [("changed", "EXT. QUAY - NIGHT")]),
        ((FERRY, "EXT. PIER - NIGHT\n\nX.", CABIN), [("changed", "EXT. PIER - NIGHT")]),
        ((CABIN + " Cold.", FERRY, PIER), [("changed", "INT. CABIN - DAWN")]),
    ],
)
def test_each_scene_is_told_from_the_others(now, expected):
    changes = scene_changes(script(FERRY, PIER, CABIN), script(*now))
    assert [(change.fate, change.heading) for change in changes] == expected


@pytest.mark.parametrize("parts", [(TITLE, FERRY, PIER, CABIN), (FERRY, PIER), (FERRY,), (FERRY, FERRY + " Yes.")])
def test_any_cut_or_changed_scene_goes_back_in_its_place_with_its_marks(parts):
    old = script(*parts)
    for index, part in enumerate(parts):
        end = len("\n\n".join(parts[: index + 1]))
        version = Draft(old.text, (Anchor(end - 3, end, "mark"),))
        for replacement in ((), (part + " More.",)):
            now = script(*parts[:index], *replacement, *parts[index + 1 :])
            [change] = scene_changes(old, now)
            restored = change.restoration(version, now.text)
            assert now.text[: change.new.start] + restored.text + now.text[change.new.end :] == old.text
            assert [anchor.end + change.new.start for anchor in restored.anchors] == [end]


def test_a_restored_scene_leaves_the_next_heading_a_heading():
    old, now = script("# Act\n" + FERRY, PIER), script("# Act\n" + PIER)
    [change] = scene_changes(old, now)
    restored = change.restoration(Draft(old.text), now.text).text
    assert now.text[: change.new.start] + restored + now.text[change.new.end :] == script("# Act", FERRY, PIER).text


@given(texts, texts)
def test_two_columns_hold_both_texts_whole(old, new):
    rows = aligned_lines(old, new)
    assert ["\n".join(row[side] for row in rows if row[side] is not None) for side in (0, 1)] == [old, new]


@given(texts, texts)
def test_matches_join_equal_text_and_use_nothing_twice(old, new):
    found = matches(old, new)
    assert all(old[a : a + length].lower() == new[b : b + length].lower() for a, b, length in found)
    for side in (0, 1):
        used = [offset for match in found for offset in range(match[side], match[side] + match.length)]
        assert len(used) == len(set(used))
