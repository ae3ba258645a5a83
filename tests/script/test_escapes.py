import pytest

from playwright_ai.script import Script
from playwright_ai.script.placement import escape


@pytest.mark.parametrize(
    ("source", "kind", "text"),
    [
        ("ODA\n\\(not an aside)", "dialogue", "(not an aside)"),
        ("ODA\n\\~ten of them", "dialogue", "~ten of them"),
        ("ODA\n\\===", "dialogue", "==="),
        ("@UP\\^", "character", "UP^"),
        ("> A \\<", "transition", "A <"),
        ("INT. ROOM #1\\#", "scene_heading", "INT. ROOM #1#"),
        (".\\...LATER", "scene_heading", "...LATER"),
        ("A [\\[sign]].", "action", "A [[sign]]."),
        ("C:\\.config\\-x \\o/", "action", "C:\\.config\\-x \\o/"),
    ],
)
def test_a_backslash_makes_a_mark_text(source, kind, text):
    element = Script(source).elements[-1]
    assert (element.type, element.text, element.dual, element.number) == (kind, text, False, None)


def test_escaped_words_read_back_unchanged():
    words = "[[[a]] /*b*/ _c_ \\(d\\"
    assert Script(escape(words)).elements[0].text == words


@pytest.mark.parametrize(
    "word",
    ["M*A*S*H", "m*th*rf*cker", "5*3*2", "oda_van_dam@ferry.no", "@oda_van_dam", "IMG_2024_01", "my_last_draft.pdf"],
)
def test_marks_inside_an_address_a_file_name_or_a_sum_print(word):
    [action] = Script(f"See {word}, _or {word} here_.").elements
    assert action.text == f"See {word}, or {word} here."
