import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.pages.layout import SCREENPLAY, Paper
from playwright_ai.pages.sentences import sentence_ends
from playwright_ai.pages.wrap import width, wrap


def rows(text, columns):
    return [text[start:end] for start, end in wrap(text, columns, columns, 10_000)]


def test_the_table_gives_final_drafts_columns_and_rows():
    assert [SCREENPLAY[kind].columns for kind in ("action", "character", "parenthetical", "dialogue")] == [
        61,
        38,
        25,
        35,
    ]
    assert SCREENPLAY["parenthetical"].first_columns == 26
    assert (Paper.LETTER.rows, Paper.A4.rows) == (54, 58)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("one two six", ["one two", "six"]),
        ("one  two six", ["one  two", "six"]),
        ("one  three", ["one", "three"]),
        ("12345678    next", ["12345678", "next"]),
        ("a half-empty", ["a half-", "empty"]),
        ("daughter-in", ["daughter-", "in"]),
        ("a so--long", ["a", "so--long"]),
        ("a so—long", ["a", "so—long"]),
        ("go a\xa0mile on", ["go", "a\xa0mile", "on"]),
        ("    abcdefgh", ["    abcd", "efgh"]),
        ("a\n\nb", ["a", "", "b"]),
        ("风很大我，们今", ["风很大", "我，们今"]),
        ("e\u0301" * 9, ["e\u0301" * 8, "e\u0301"]),
    ],
)
def test_rows_of_eight(text, expected):
    assert rows(text, 8) == expected


@given(st.text("ab -—.\n风，é\u0301😀ก", max_size=200), st.integers(2, 40))
def test_rows_fit_and_lose_nothing(text, columns):
    wrapped = rows(text, columns)
    assert all(width(row.removesuffix("-")) <= columns for row in wrapped)
    assert "".join("".join(wrapped).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("text", "firsts"),
    [
        ("Ask Dr. Vane. Now!  Why? No", ["Now", "Why", "No"]),
        ("At 9 a.m. J. Vane left. So did I. End", ["So ", "End"]),
        ('He said "Go." We went; it rained', ["We ", "it "]),
        ("It costs 3.50 a day", []),
        ("风很大。我们走。", ["我们走"]),
    ],
)
def test_sentence_ends(text, firsts):
    assert [text[resume : resume + 3] for _, resume, _ in sentence_ends(text, 0, len(text))] == firsts
