from functools import reduce

import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script, Style, markup
from playwright_ai.script.hiding import toggle_aside

BOLD, ITALIC, NOTE, BONEYARD = Style.BOLD, Style.ITALIC, Style.NOTE, Style.BONEYARD


def toggled(marked, toggle, *style):
    """ "|" is the caret, and two of them enclose the selection."""
    script, start = Script(marked.replace("|", "")), marked.index("|")
    places = (start, max(marked.rindex("|") - 1, start)) if style else (start,)
    marking = toggle(script, *places, *style)
    text, start, end = reduce(Script.apply, marking.edits, script).text, marking.start, marking.end
    return text[:start] + (f"|{text[start:end]}" if end > start else "") + "|" + text[end:]


@pytest.mark.parametrize(
    ("plain", "style", "styled"),
    [
        ("Go |now|.", BOLD, "Go **|now|**."),
        ("Go n|ow.", Style.UNDERLINE, "Go _n|ow_."),
        ("Go |", BOLD, "Go **|**"),
        ("*A* b |", ITALIC, "*A* b *|*"),
        ("Go **|now|**.", ITALIC, "Go ***|now|***."),
        ("|One.\n\nTwo.|", ITALIC, "*|One.*\n\n*Two.|*"),
        ("|> THE END <|", BOLD, "|> **THE END** <|"),
        ("un|real thing|", ITALIC, "un*|real* *thing|*"),
        ("yes/|no|\n\n/* cut */", ITALIC, "yes//**/*|no|*\n\n/* cut */"),
        ("Go| now |then.", BOLD, "Go| **now** |then."),
    ],
)
def test_emphasis_switches_on_and_off(plain, style, styled):
    assert toggled(plain, markup.toggle_emphasis, style) == styled
    assert toggled(styled, markup.toggle_emphasis, style) == plain


def test_emphasis_joins_what_it_overlaps_and_ends_at_the_second_press():
    assert toggled("**One |two** three|", markup.toggle_emphasis, BOLD) == "**One |two three|**"
    assert toggled("**One|**", markup.toggle_emphasis, BOLD) == "**One**|"


@pytest.mark.parametrize(
    ("plain", "style", "hidden"),
    [
        ("Fog. |", NOTE, "Fog. [[|]]"),
        ("Fog |lifts|.", NOTE, "Fog [[|lifts|]]."),
        ("|a *yes*/no b|", BONEYARD, "/*|a *yes**//*/no b|*/"),
        ("Fog.\n\nRa|in.", BONEYARD, "Fog.\n\n/*Ra|in.*/"),
        ("O|DA\n(low)\nGo.\n\nFog.", BONEYARD, "/*O|DA\n(low)\nGo.*/\n\nFog."),
        ("|Fog.\n\nRain.|", BONEYARD, "/*|Fog.\n\nRain.|*/"),
    ],
)
def test_asides_switch_on_and_off(plain, style, hidden):
    assert toggled(plain, toggle_aside, style) == hidden
    assert toggled(hidden, toggle_aside, style) == plain


@pytest.mark.parametrize(
    ("before", "toggle", "style", "after"),
    [
        ("|INT. PIER|", markup.toggle_emphasis, BOLD, ".**|INT. PIER|**"),
        ("*One |two| three*", markup.toggle_emphasis, ITALIC, "*One* |two| *three*"),
        ("yes/|\n\n/* cut */", markup.toggle_emphasis, ITALIC, "yes//**/*|*\n\n/* cut */"),
        ("ODA\n|\nINT. PIER", markup.toggle_emphasis, ITALIC, "ODA\n*|*\n\nINT. PIER"),
        ("*One |two* three|", toggle_aside, BONEYARD, "*One* /*|two three|*/"),
        ("A *|red|* flag", toggle_aside, BONEYARD, "A /**|red|**/ flag"),
        ("ODA\nG|o.", toggle_aside, BONEYARD, "@ODA\n/*G|o.*/"),
        ("A |[sic]|.", toggle_aside, NOTE, "A [[|[sic]| ]]."),
        ("Fog.\n|\nINT. PIER", toggle_aside, NOTE, "Fog.\n\n[[|]]\n\nINT. PIER"),
        ("on/*off*\n\n|Rain.|", toggle_aside, BONEYARD, "on//**/*off*\n\n/*|Rain.|*/"),
    ],
)
def test_the_marks_that_keep_the_rest_as_it_was(before, toggle, style, after):
    assert toggled(before, toggle, style) == after


def test_a_name_is_not_parked_without_its_speech():
    with pytest.raises(PlaywrightError, match="line 2"):
        toggled("|ODA|\nGo.", toggle_aside, BONEYARD)


@pytest.mark.parametrize("style", [NOTE, BONEYARD])
def test_nothing_selected_still_prints(style):
    text = toggled("|One [[a]] two.\n\n/* cut */\n\nThree.|\n\nKept.", toggle_aside, style)
    assert [each.text for each in Script(text.replace("|", "")).elements] == ["Kept."]


@pytest.mark.parametrize(
    ("single", "dual"),
    [("ODA\nGo.\n\nBRAM\nN|o.", "ODA\nGo.\n\nBRAM ^\nN|o."), ("ODA\nG|o.\n\nBRAM\nNo.", "ODA\nG|o.\n\nBRAM ^\nNo.")],
)
def test_dual_dialogue_from_either_speech(single, dual):
    assert toggled(single, markup.toggle_dual) == dual
    assert toggled(dual, markup.toggle_dual) == single


def test_dual_dialogue_needs_two_speeches():
    with pytest.raises(PlaywrightError, match="two speeches"):
        toggled("Fog.\n\nODA\nG|o.", markup.toggle_dual)


def test_centring():
    assert toggled("THE| END", markup.toggle_centred) == "> THE| END <"
    assert toggled("> THE| END <", markup.toggle_centred) == "THE| END"
