import json
from pathlib import Path

import pytest

from playwright_ai.formats.json import to_json
from playwright_ai.script import Script, Span, Style
from playwright_ai.script.outline import cast, scenes, speeches


def cases(name):
    text = (Path(__file__).parents[1] / "cases" / name).read_text(encoding="utf-8")
    return {case["id"]: case for case in map(json.loads, text.strip().split("\n"))}


FOUNTAIN = cases("fountain.jsonl")
REPORTED = cases("reported.jsonl")


def shape(text):
    return [(element.type, element.text) for element in Script(text).elements]


@pytest.mark.parametrize("case", FOUNTAIN.values(), ids=FOUNTAIN)
def test_fountain_case(case):
    script = Script(case["input"])
    document = json.loads(to_json(script))
    elements = document["elements"]
    characters = [element for element in elements if element["type"] == "character"]
    found = {
        "expect": [[element["type"], element["text"]] for element in elements],
        "title": document["title"],
        "notes": [note.text for note in script.notes],
        "dual": [index for index, element in enumerate(characters) if element.get("dual")],
        "scene_numbers": [element["number"] for element in elements if "number" in element],
        "depths": [element["depth"] for element in elements if "depth" in element],
        "styles": [run for element in elements for run in element.get("styles", [])],
    }
    expected = {key: value for key, value in case.items() if key not in ("id", "input")}
    if case.get("title"):  # the cases allow extra keys
        found["title"] = {key: found["title"].get(key) for key in case["title"]}
    assert {key: found[key] for key in expected} == expected


@pytest.mark.parametrize(
    ("case", "names", "first"),
    [
        ("aw-97", ["ODA"], "ODA (cont'd)"),
        ("beat-69", ["ODA"], "ODA (over tannoy)"),
        ("bf-24", ["ЛОЦМАН"], "ЛОЦМАН"),
        ("bf-20", ["DR. VANE", "ONE-EYED COOK", "COOK'S AUNT"], "DR. VANE"),
        ("bf-178", ["מלח"], "מלח"),
    ],
)
def test_reported_names(case, names, first):
    script = Script(REPORTED[case]["input"])
    assert list(cast(script)) == names
    assert [element.type for element in script.elements[:3]] == ["scene_heading", "character", "dialogue"]
    assert script.elements[1].text == first


def test_reported_leading_dots_are_action():
    text = REPORTED["atom-94"]["input"]
    assert len(scenes(Script(text))) == 1
    assert shape(text)[1:] == [("action", "The horn starts..."), ("action", "...and dies.")]


def test_reported_two_spaces_hold_a_speech_together():
    text = REPORTED["fmode-40"]["input"]
    (speech,) = speeches(Script(text))
    assert [part.text for part in speech.parts] == ["First verse.\n\nSecond verse."]
    assert Script(text).text == text


def test_reported_title_page_alone():
    script = Script(REPORTED["kit-826"]["input"])
    assert script.title == {
        "title": "Low Tide",
        "credit": "by",
        "author": "A. Writer",
        "draft date": "Spring, year two",
    }
    assert script.elements == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("EXT/INT. CAR - DAY\n", [("scene_heading", "EXT/INT. CAR - DAY")]),
        ("INT./EXT. CAR - DAY\n", [("scene_heading", "INT./EXT. CAR - DAY")]),
        ("INT. CAR - DAY\nRain.\n", [("scene_heading", "INT. CAR - DAY"), ("action", "Rain.")]),
        (".ÉGLISE\n", [("scene_heading", "ÉGLISE")]),
        ("# One\nint. car\n= Plan\n", [("section", "One"), ("scene_heading", "int. car"), ("synopsis", "Plan")]),
        ("FADE IN:\n\nRain.\n", [("action", "FADE IN:"), ("action", "Rain.")]),
        ("Later: rain.\n", [("action", "Later: rain.")]),
        ("CUT TO: \n", [("action", "CUT TO:")]),
        ("23\nGo.\n", [("action", "23\nGo.")]),
        ("ODA (20s) climbs in.\nRain.\n", [("action", "ODA (20s) climbs in.\nRain.")]),
        ("\tBack by noon.\n", [("action", "    Back by noon.")]),
        ("ODA\n#1 fan.\n", [("character", "ODA"), ("dialogue", "#1 fan.")]),
        ("ODA\n(low) Go. (lower)\n", [("character", "ODA"), ("dialogue", "(low) Go. (lower)")]),
        ("ODA [[who?]]\n[[cut?]]\nGo.\n", [("character", "ODA"), ("dialogue", "Go.")]),
        ("ODA\nGo.\n \nRain.\n", [("character", "ODA"), ("dialogue", "Go."), ("action", "Rain.")]),
        ("One /* two\n\nthree\n", [("action", "One /* two"), ("action", "three")]),
        ("One [[two\n\nthree\n\n\nint. it ends]]\n", [("action", "One")]),
        ("ODA\n[[one\n\ntwo]]\nGo.", [("character", "ODA"), ("dialogue", "Go.")]),
        ("[[one\n\n.PIER\n\ntwo]]", [("action", "[[one"), ("scene_heading", "PIER"), ("action", "two]]")]),
        ("One [[two\n\nThree. [[four]]", [("action", "One [[two"), ("action", "Three.")]),
        ("Sign here: ____ and ____\n", [("action", "Sign here: ____ and ____")]),
        ("One *two\nthree* four\n", [("action", "One *two\nthree* four")]),
        ("CUT TO: [[too soon?]]\n", [("transition", "CUT TO:")]),
        (
            "CUT TO:\n/*\nINT. SHED\n\nRain.\n*/\nEXT. PIER\n",
            [("transition", "CUT TO:"), ("scene_heading", "EXT. PIER")],
        ),
        ("ODA\nGo.\n/* Now.\nPlease. */\nRun.\n", [("character", "ODA"), ("dialogue", "Go.\nRun.")]),
        ("2º SOLDADO\nAlto.\n", [("character", "2º SOLDADO"), ("dialogue", "Alto.")]),
        ("GROßE FRAU\nHalt.\n", [("character", "GROßE FRAU"), ("dialogue", "Halt.")]),
    ],
)
def test_choices_that_the_spec_leaves_open(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("\n\n\nTitle: Low Tide\n\nRain.\n", [("action", "Rain.")]),
        ("Title: Low Tide\nINT. FERRY - DAY\n", [("scene_heading", "INT. FERRY - DAY")]),
        ("Title: Low Tide\n===\nRain.\n", [("page_break", ""), ("action", "Rain.")]),
        ("Title: Low Tide\nFADE IN:\n", [("action", "FADE IN:")]),
    ],
)
def test_a_title_page_is_found_without_the_usual_blank_lines(text, body):
    assert (Script(text).title, shape(text)) == ({"title": "Low Tide"}, body)


@pytest.mark.parametrize(
    ("text", "runs"),
    [
        ("**a *b* c**", [("a ", 1), ("b", 3), (" c", 1)]),
        ("***a** b*", [("a", 3), (" b", 2)]),
        ("*a**b**c*", [("a", 2), ("b", 3), ("c", 2)]),
        (
            "F**k this s**t, f*ck-sh*t, a_b or c_d, 2*3 and 4*5",
            [("F**k this s**t, f*ck-sh*t, a_b or c_d, 2*3 and 4*5", 0)],
        ),
        ("Б**ть, с**а", [("Б**ть, с**а", 0)]),
        ("*oh sh*t* **f**k", [("oh sh*t", 2), (" ", 0), ("f", 1), ("k", 0)]),
        ("**The s**t is f***ed**", [("The s**t is f***ed", 1)]),
        ("un*believ*able", [("un", 0), ("believ", 2), ("able", 0)]),
        ("海*面, 海*面", [("海", 0), ("面, 海", 2), ("面", 0)]),
        ("_**a**_", [("a", 5)]),
        (r"**\*9\***", [("*9*", 1)]),
    ],
)
def test_nested_emphasis(text, runs):
    assert list(Script(text).elements[0].runs) == runs


def test_spans_point_at_the_source_across_a_note():
    script = Script("Rain.\n\n!A *b[[c\nd]]e* f\n")
    assert script.spans(3) == [
        Span(0, 1, Style.MARK),
        Span(3, 4, Style.MARK),
        Span(4, 5, Style.ITALIC),
        Span(5, 8, Style.NOTE),
    ]
    assert script.spans(4) == [Span(0, 3, Style.NOTE), Span(3, 4, Style.ITALIC), Span(4, 5, Style.MARK)]
    assert script.element_at(4)[:4] == ("action", "A be f", 3, 4)


def test_screenplain_finds_the_same_speeches_in_a_feature(shared):
    from screenplain.parsers.fountain import parse
    from screenplain.types import Dialog, DualDialog

    path = shared / "samples/final-draft/big-fish.fountain"
    with path.open(encoding="utf-8") as file:
        groups = [[each.left, each.right] if isinstance(each, DualDialog) else [each] for each in parse(file)]
    theirs = [str(each.character) for group in groups for each in group if isinstance(each, Dialog)]
    assert [speech.character.text for speech in speeches(Script.read(path))] == theirs
