"""What the tests of pages and formats share."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from hypothesis import strategies as st

from playwright_ai.pages.breaks import PageFiller
from playwright_ai.pages.layout import Paper
from playwright_ai.pages.options import Options
from playwright_ai.script import Script

_CASES = [row for path in Path(__file__).parents[1].glob("cases/reported*") for row in path.read_bytes().splitlines()]
REPORTED = {row["id"]: row["input"] for row in map(json.loads, _CASES)}


def filler(count):
    """One paragraph of action that fills so many rows."""
    return "\n".join(f"Row {number:02}." for number in range(1, count + 1)) + "\n\n"


def pages_of(text, **options):
    """For each page, its rows' texts by row number, counting from 1. The halves of a pair are joined by " | "."""
    pages = []
    for page in PageFiller(Script(text), Options(**options)).pages():
        rows = {}
        for piece in page.pieces:
            for row, (start, end) in enumerate(piece.spans, piece.row + 1):
                rows.setdefault(row, []).append(piece.paragraph.text[start:end])
        pages.append({row: " | ".join(texts) for row, texts in sorted(rows.items())})
    return pages


def poppler(tool, *arguments):
    if not shutil.which(tool):
        pytest.skip("needs poppler's tools")
    return subprocess.run([tool, *map(str, arguments)], capture_output=True, check=True).stdout


class Word(NamedTuple):
    text: str
    left: float  # inches
    top: float
    right: float
    bottom: float


def words_of(pdf):
    """For each sheet, its words as a PDF reader finds them."""
    root = ElementTree.fromstring(poppler("pdftotext", "-bbox", pdf, "-"))
    edges = ("xMin", "yMin", "xMax", "yMax")
    return [
        [Word(word.text, *(float(word.get(edge)) / 72 for edge in edges)) for word in page]
        for page in root.iterfind(".//{*}page")
    ]


_WORDS = st.sampled_from(
    [
        "a",
        "the",
        "rope",
        "wet.",
        "Dr.",
        "winch!",
        "half-empty",
        "--",
        "so;",
        "*far*",
        "**red flag**",
        "_bay?_",
        "Ladies and gentlemen,",
        "x" * 70,
        "风很大，我们今晚不能出海。",
        "é",
        "😀",
        "[[note]]",
        "/* cut */",
        "end. ",
    ]
)
_PROSE = st.lists(_WORDS, min_size=1, max_size=30).map(lambda words: "Then " + " ".join(words))
_LONG_PROSE = st.builds(lambda text, times: " ".join([text] * times), _PROSE, st.integers(1, 25))
_PARTS = st.lists(
    st.one_of(_PROSE, _LONG_PROSE, st.sampled_from(["(low)", "~La la.", "  \nOn."])), min_size=1, max_size=4
)
_NAMES = st.sampled_from(["ODA", "BRAM", "ODA (V.O.)", "BRAM ^", "THE HARBOUR MASTER'S ELDEST DAUGHTER"])
_PARAGRAPHS = st.one_of(
    _PROSE,
    _LONG_PROSE,
    st.builds(lambda name, parts: "\n".join([name, *parts]), _NAMES, _PARTS),
    st.integers(1, 60).map(lambda count: filler(count).rstrip()),
    st.sampled_from(["INT. FERRY - DAY", ".HULL #4#", "CUT TO:", "===", "> THE END <", "# Act", "= Plan.", "@PIM"]),
    st.sampled_from(["[[3 blank rows]]", "[[aside]]", "", "\n" * 30, "> END OF ACT ONE <", "Close on it. [[Shot]]"]),
)
scripts = st.lists(_PARAGRAPHS, max_size=25).map("\n\n".join)
options = st.builds(
    Options, layout=st.sampled_from(["screenplay", "stage"]), paper=st.sampled_from(Paper), notes=st.booleans()
)
