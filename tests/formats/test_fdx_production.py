"""Revisions, locks, omitted scenes and tags survive FDX in both directions."""

from dataclasses import replace
from datetime import date
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai.cli.main import main
from playwright_ai.formats import Options, load, save
from playwright_ai.pages.breaks import PageFiller
from playwright_ai.production.locking import lock_pages, start_revision
from playwright_ai.production.numbering import lock_numbers, numbers_are_locked, omit, restore
from playwright_ai.production.omitted import omitted_scenes
from playwright_ai.production.revisions import REVISED
from playwright_ai.production.state import production_of, with_production
from playwright_ai.production.taking import updated
from playwright_ai.script import Anchor, Edit, Script
from tests.formats.support import document, lines_in, paragraph, read, words
from tests.pages.support import filler, scripts

TAGS = (
    '<TagData><TagCategories><TagCategory Id="c" Name="Props" Number="6"/></TagCategories><TagDefinitions>'
    '<TagDefinition Id="d" CatId="c" Label="Lantern" Number="1"/></TagDefinitions>'
    '<Tags><Tag Number="1"><DefId>d</DefId></Tag></Tags></TagData>'
)


def runs(kind, *texts, attributes=""):
    """Each text is its words, or its words and its attributes."""
    pairs = [(each, "") if isinstance(each, str) else each for each in texts]
    inside = "".join(f"<Text {extra}>{escape(text)}</Text>" for text, extra in pairs)
    return f'<Paragraph Type="{kind}" {attributes}>{inside}</Paragraph>'


def written(path, script, **options):
    save(script, path, Options(**options))
    return ElementTree.parse(path).getroot()


def marked(root, attribute):
    texts = root.iterfind(f"Content//Text[@{attribute}]")
    return [(text.text, text.get(attribute)) for text in texts if text.get(attribute) != "0"]


def pages(script):
    return [
        (page.label, [piece.paragraph.text[start:end] for piece in page.pieces for start, end in piece.spans])
        for page in PageFiller(script, Options()).pages()
    ]


def attributes(root, path, *names):
    return [tuple(node.get(name) for name in names) for node in root.iterfind(path)]


@pytest.fixture(params=["directly", "fountain", "library"])
def returned(request, tmp_path):
    """Takes a Final Draft file by one of the ways that lead to another."""

    def returned(source):
        out, stop = tmp_path / "out.fdx", tmp_path / "stop.fountain"
        commands = {
            "directly": [("convert", source, out)],
            "fountain": [("convert", source, stop), ("convert", stop, out)],
            "library": [("library", "import", source), ("library", "export", 1, out)],
        }
        assert not any(main(list(map(str, words))) for words in commands[request.param])
        return ElementTree.parse(out).getroot()

    return returned


def test_a_production_file_goes_back_as_it_came(path, returned):
    barn = paragraph("Scene Heading", "INT. BARN - DAY") + runs("Action", "Hay */ and a ", ("lamp", 'TagNumber="1"'))
    path.write_text(
        document(
            paragraph("Scene Heading", "INT. FERRY - DAY", 'Number="1"')
            + runs("Action", "A *", ("lantern", 'TagNumber="1" Style="Bold"'), (" swings.", 'RevisionID="2"'))
            + f'<Paragraph Type="Scene Heading" Number="2"><Text>Omitted</Text><OmittedScene>{barn}</OmittedScene>'
            + "</Paragraph>"
            + paragraph("Scene Heading", "EXT. QUAY - DAY", 'Number="2A"')
            + paragraph("Character", "ODA")
            + runs("Dialogue", "Stay. ", ("Or go.", 'RevisionID="1"')),
            f"{TAGS}<HeaderAndFooter><Header>{words('Tide 101')}</Header></HeaderAndFooter>"
            '<LockedPages><LockedPage PageNumber="1" Position="0"/><LockedPage PageNumber="2-3" Position="46"/>'
            '<LockedPage PageNumber="3A" Position="72"/></LockedPages>'
            '<Revisions ActiveSet="2" RevisionMode="Yes"><Revision ID="1" Name="Blue (1/2/27)" Mark="*"/>'
            '<Revision ID="2" Name="Mauve" Mark="+" PageColor="#C6C5EDEDFEFE"/>'
            '<Revision ID="3" Name="Next"/></Revisions>'
            '<DeletedText><DeletedTextLocation Offset="19" RevisionID="1"/></DeletedText>',
        )
    )
    script = load(path).script
    assert pages(script) == [
        ("1", ["INT. FERRY - DAY", "A *lantern swings.", "OMITTED"]),
        ("2-3", ["EXT. QUAY - DAY", "ODA", "Stay.", "(MORE)"]),
        ("3A", ["ODA (CONT'D)", "Or go."]),
    ]
    assert numbers_are_locked(script) and [each.name for each in production_of(script).revisions][1:] == ["Mauve"]
    root = returned(path)
    assert marked(root, "RevisionID") == [(" swings.", "2"), ("Or go.", "1")]
    assert marked(root, "TagNumber") == [("lantern", "1"), ("lamp", "1")]
    assert root.findtext("TagData/Tags/Tag/DefId") == "d" and root.find(".//TagDefinition").get("Label") == "Lantern"
    assert attributes(root, "LockedPages/*", "PageNumber", "Position") == [("1", "0"), ("2-3", "46"), ("3A", "72")]
    assert attributes(root, "DeletedText/*", "Offset", "RevisionID") == [("19", "1")]
    assert attributes(root, "Revisions", "ActiveSet", "RevisionMode") == [("2", "Yes")]
    assert attributes(root, "Revisions/*", "Name", "Mark", "PageColor")[1:] == [
        ("Mauve", "+", "#C6C5EDEDFEFE"),
        ("Next", None, None),
    ]
    assert lines_in(root.find("Content/Paragraph[@Number='2']/OmittedScene")) == [
        "INT. BARN - DAY",
        "Hay */ and a lamp",
    ]
    assert root.findtext("HeaderAndFooter/Header/Paragraph/Text") == "Tide 101\t"


def test_a_file_that_final_draft_saved_keeps_its_locks_and_revisions(shared, returned):
    def state(root):
        """Its empty paragraphs and trailing spaces aren't kept, so a place is told by the words after it."""
        text = "".join(f"{line}\n" for line in lines_in(root.find("Content"))).upper()
        locks = [(each.get("PageNumber"), each.get("Position")) for each in root.iterfind("LockedPages/*")]
        cuts = [("cut", each.get("Offset")) for each in root.iterfind("DeletedText/*")]
        return (
            {(label, *text[int(position) :].split()[:4]) for label, position in (*locks, *cuts)},
            "".join(text for text, _ in marked(root, "RevisionID")).upper().split(),
            attributes(root, "Revisions/*", "ID", "Name", "Mark", "Color", "PageColor"),
        )

    sample = shared / "samples" / "production" / "euro-mechanical.fdx"
    assert state(returned(sample)) == state(ElementTree.parse(sample).getroot())


def test_what_is_done_here_goes_out_and_comes_back(path):
    text = f".QUAY\n\n{filler(50)}.BARN\n\nHay. [[mine]]\n\n.HULL\n\nODA\nGo on now.\n"
    script = start_revision(lock_pages(lock_numbers(Script(text)), Options()), Options(), day=date(2027, 3, 2))
    script = updated(
        script, script.text.replace("Row 09.", "Row 09.\nOne.\nTwo.\nThree.\nFour.").replace(" on now", "")
    )
    script = omit(script, script.line_at(script.text.index("Hay")))
    script = with_production(script, replace(production_of(script), footer="Not for copying"))
    assert save(script, path) == ("left out 1 note",) and "mine" not in path.read_text()
    root, back = ElementTree.parse(path).getroot(), load(path).script
    assert [name for (name,) in attributes(root, "Revisions/*", "Name")][:2] == ["Blue Rev. (03/02/27)", "Pink Rev."]
    assert pages(back) == pages(script) and [label for label, _ in pages(back)] == ["1", "1A", "2"]
    assert "Four." in marked(root, "RevisionID")[0][0] and root.find("DeletedText/*") is not None
    assert (production_of(back).tracking, production_of(back).footer) == (True, "Not for copying")
    assert ".BARN #2#\n\nHay.\n" in restore(back, omitted_scenes(back)[0].line).text


@settings(max_examples=40)
@given(scripts, st.data())
def test_locked_pages_and_revised_words_survive(path, text, data):
    def revised(script):
        return [each.text for each in written(path, script).iterfind("Content//Text[@RevisionID]") if each.text.strip()]

    script = lock_pages(Script(f"Go.\n\n{text}"), Options())
    start, end = sorted(data.draw(st.integers(0, len(script.text))) for _ in range(2))
    script = script.marked([*script.anchors, Anchor(start, end, REVISED, id="1")])
    first = revised(script)
    back = load(path).script
    assert pages(back) == pages(script)
    assert "".join(revised(back)).split() == "".join(first).split()


def test_tags_and_formats_follow_their_words_through_edits(path):
    styled = ("red", 'Color="#FFFF00000000" Style="Italic+Strikeout"')
    content = (
        runs("Sound", "A ", styled, " ", ("lantern", 'TagNumber="1"'), attributes='Bookmark="Here" LeftIndent="2"')
        + '<Paragraph Type="Scene Heading"><SceneProperties Color="#00000000FFFF"/><Text>HULL</Text></Paragraph>'
        + paragraph("Dialogue", "Nobody's.")
    )
    rest = f'{TAGS}<ElementSettings Type="Sound"><FontSpec Style="Bold"/></ElementSettings>'
    loaded = read(path, document(content, f'{rest}<PageLayout DocumentLeading="Tight"/>'))
    [said] = loaded.losses
    assert all(each in said for each in ("kept for Final Draft", "tags", "colours", "Strikeout", "'Sound'", "leading"))
    root = written(path, loaded.script.apply(Edit(0, 0, "Fog.\n\n")))
    assert attributes(root, "Content/Paragraph", "Type", "Bookmark", "LeftIndent") == [
        ("Action", None, None),
        ("Sound", "Here", "2"),
        ("Scene Heading", None, None),
        ("Dialogue", None, None),
    ]
    assert (marked(root, "TagNumber"), marked(root, "Style")) == ([("lantern", "1")], [("red", "Italic+Strikeout")])
    assert root.find("Content/*/SceneProperties").get("Color") == "#00000000FFFF"
    assert root.find("ElementSettings[@Type='Sound']/FontSpec").get("Style") == "Bold"
    assert attributes(root, "PageLayout", "DocumentLeading", "TopMargin") == [("Tight", "72")]


def test_a_paragraph_that_the_writer_retypes_keeps_its_new_type(path):
    script = read(path, document(paragraph("Sound", "Thunder."))).script
    assert written(path, script.apply(Edit(0, 0, "ODA\n"))).find("Content")[1].get("Type") == "Dialogue"


def test_a_listed_note_stays_on_its_words(path):
    note = f'<ScriptNotes><ScriptNote Range="2,9" WriterName="Ann">{words("Lit?")}</ScriptNote></ScriptNotes>'
    script = read(path, document(paragraph("Action", "A lantern swings."), note)).script
    root = written(path, script.apply(Edit(0, 0, "Fog. [[mine]]\n\n")), notes=True)
    assert attributes(root, ".//ScriptNotes/*", "Range", "WriterName") == [("0,4", ""), ("7,14", "Ann")]
    assert root.find("Content//ScriptNote") is None


def test_pages_that_have_vanished_go_out_merged(path):
    script = lock_pages(Script("\n\n===\n\n".join(["One.", "Two.", "Three.", "Four.", "Five."])), Options())
    script = updated(script, script.text.replace("Two.", "").replace("Five.", ""))
    assert attributes(written(path, script), "LockedPages/*", "PageNumber") == [("1-2",), ("3",), ("4-5",)]
    assert pages(load(path).script) == pages(script)


def test_stale_and_senseless_places_lose_nothing(path):
    rest = (
        '<LockedPages><LockedPage/><LockedPage PageNumber="2" Position="999"/><LockedPage Position="x"/></LockedPages>'
        '<DeletedText><DeletedTextLocation Offset="-4" RevisionID="7"/></DeletedText>'
    )
    script = read(path, document(paragraph("Action", "Fog."), rest)).script
    assert pages(script) == [("1-3", ["Fog."])] and production_of(script).revisions[0].name == "Revision 7"


def test_a_plain_file_gets_no_anchors(shared):
    for name in ("big-fish.fdx", "extranormal.fdx"):
        loaded = load(shared / "samples" / "final-draft" / name)
        assert (list(loaded.script.anchors), loaded.losses) == ([], ())


def test_kept_records_that_were_damaged_never_make_a_broken_file(path):
    damaged = [Anchor(0, 0, "fdx-parts", "<a"), Anchor(0, 2, "fdx-text", {"a b": "c", "Size": 3, "Font": "\0"})]
    [warning] = save(Script("Fog.", [*damaged, Anchor(0, 2, "fdx-paragraph", 7)]), path)
    assert "damaged" in warning and load(path).script.text == "Fog.\n"
