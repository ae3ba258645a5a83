"""A Final Draft file's front pages, paper and own words print as they did there."""

import pytest

from playwright_ai.formats import Options, load, save
from playwright_ai.production.sheets import script_document
from playwright_ai.script import Script
from tests.formats.support import document, paragraph, read, words, write
from tests.pages.support import REPORTED, filler, pages_of


def sheets_of(script):
    sheets = script_document(script, Options()).sheets
    return [["".join(run.text for run in text.runs) for text in sheet.texts] for sheet in sheets]


def front(*paragraphs):
    title = '<Paragraph Alignment="Center"><Text>TIDE</Text></Paragraph>'
    return document("", f"<TitlePage><Content>{title}{''.join(paragraphs)}</Content></TitlePage>")


def line(text, attributes='Alignment="Left"', inside=""):
    return f"<Paragraph {attributes}><Text>{text}</Text>{inside}</Paragraph>"


def test_a_title_page_that_runs_on_gives_a_further_sheet(path):
    script = read(path, REPORTED["jumpcut-cast-page"]).script
    assert sheets_of(script) == [
        ["LOW TIDE", "by", "A. Writer"],
        ["THE CREW", "Oda, a pilot of sixty."],
        ["INT. FERRY - DAY", "Fog."],
    ]
    assert (script.title["author"], "contact" in script.title) == ("A. Writer", False)
    write(path, script.text)
    assert load(path).script == script


def test_further_sheets_keep_their_look_and_any_words(path):
    texts = ["&gt; a &lt;", "(2 blank rows)", "Cast: *all*", "ODA\tA pilot", "\tINT. HULL"]
    xml = front(
        line("SETS", 'Alignment="Right" StartsNewPage="Yes"'), *map(line, texts), line("End", 'StartsNewPage="Yes"')
    )
    script = read(path, xml).script
    assert sheets_of(script)[1:] == [
        ["SETS", "> a <", "(2 blank rows)", "Cast: *all*", "ODA  A pilot", "     INT. HULL"],
        ["End"],
    ]
    write(path, script.text)
    assert load(path).script == script


@pytest.mark.parametrize(
    "foot",
    [
        line("Quay 9\t2 May 2020", inside='<Tabstops><Tabstop Position="7.5" Type="Right"/></Tabstops>'),
        line("Quay 9\t\t\t\t\t\t\t\t2 May 2020"),
        line("Quay\t9\t2 May 2020"),
        line(f"Quay 9{' ' * 40}2 May 2020"),
    ],
)
def test_a_tabbed_title_line_is_two_fields(path, foot):
    assert read(path, front(foot)).script.title == {"title": "TIDE", "contact": "Quay 9", "draft date": "2 May 2020"}


def test_lines_are_taken_for_what_they_look_like(path):
    xml = front(words("", "", ""), line("\t" * 6 + "Ann Lee"), words(*[""] * 44), line("Quay 9", 'Alignment="Center"'))
    assert read(path, xml).script.title == {"title": "TIDE", "author": "Ann Lee", "contact": "Quay 9"}


def test_a_note_on_the_title_page_doesnt_print(path):
    script = read(path, front(line("Quay 9", inside=f"<ScriptNote>{words('Moved.')}</ScriptNote>"))).script
    assert sheets_of(script) == [["TIDE", "Quay 9"]] and "Moved." in script.text


def test_other_credits_print_and_come_back(path):
    script = Script("Title: Tide\nAuthor: Ann\nTranslator: Bo\nStory by: *Cy*\n")
    assert sheets_of(script) == [["Tide", "Ann", "Translator: Bo", "Story by: Cy"]]
    write(path, script.text)
    assert load(path).script == script


def test_a_files_own_more_and_continued_print_and_go_back(path):
    text = read(path, REPORTED["aw-62"]).script.text
    assert "ODA (SUITE)" in pages_of(text)[0].values() and "CONT" not in str(pages_of(text))
    first, second = pages_of(f"{text}\nBRAM (suite)\n{filler(60)}")
    assert (list(first.values())[-1], second[0]) == ("(À SUIVRE)", "BRAM (suite)")
    breaks = write(path, text).find("MoresAndContinueds/DialogueBreaks")
    assert (breaks.get("DialogueBottom"), breaks.get("DialogueTop")) == ("(À SUIVRE)", "(SUITE)")


def test_a_file_without_more_prints_none(path):
    rest = '<MoresAndContinueds><DialogueBreaks BottomOfPage="No"/></MoresAndContinueds>'
    text = read(path, document(paragraph("Character", "ODA") + paragraph("Dialogue", filler(60)), rest)).script.text
    assert "MORE" not in str(pages_of(text))


def test_a_files_paper_holds_unless_another_is_chosen(path):
    rest = '<PageLayout><PageSize Height="11.69" Width="8.27"/></PageLayout>'
    loaded = read(path, document(paragraph("Action", filler(60)), rest))
    assert (len(pages_of(loaded.script.text)[0]), loaded.losses) == (58, ())
    assert write(path, loaded.script.text).find("PageLayout/PageSize").get("Height") == "11.69"


def test_numbers_that_a_file_hides_stay_hidden(path):
    rest = '<SceneNumberOptions ShowNumbersOnLeft="No" ShowNumbersOnRight="No"/>'
    script = read(path, document(paragraph("Scene Heading", "HULL", 'Number="4"'), rest)).script
    assert sheets_of(script) == [["HULL"]]
    root = write(path, script.text)
    assert (root[0][0].get("Number"), root.find("SceneNumberOptions").get("ShowNumbersOnLeft")) == ("4", "No")


def test_a_layout_line_that_cant_be_used_is_named(path):
    [warning] = save(Script("Title: Tide\nLayout: dialogue left=wide\n\nFog."), path)
    assert "dialogue left=wide" in warning
