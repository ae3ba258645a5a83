import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats import load, save
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.script import Script
from tests.formats.support import document, pairs, paragraph, read, types, words, write
from tests.pages.support import REPORTED, pages_of, scripts


def test_paragraphs_stay_apart(path):
    assert types(write(path, REPORTED["beat-112"])) == ["Scene Heading", "Action", "Action", "Action"]
    assert load(path).script.text == REPORTED["beat-112"]


def test_a_heading_is_exported_in_capitals_with_no_empty_style(path):
    text = write(path, REPORTED["beat-113"]).find("Content/Paragraph/Text")
    assert (text.text, text.attrib) == ("INT. FERRY - DAY", {})


def test_dual_dialogue_survives_both_ways(path):
    text = read(path, REPORTED["kit-917"]).script.text
    assert text == "INT. FERRY - DAY\n\nODA\nPull!\n\nBRAM ^\nPush!\n"
    assert [len(each) for each in write(path, text).iter("DualDialogue")] == [4]


def test_scenes_are_numbered_only_when_asked_or_written(path):
    def numbers(text, **options):
        return [each.get("Number") for each in write(path, text, **options).iterfind(".//Paragraph[@Number]")]

    assert numbers(REPORTED["kit-620"]) == []
    assert numbers(REPORTED["kit-620"], scene_numbers=True) == ["1", "2"]
    assert numbers(REPORTED["beat-88"]) == ["112A"]
    assert numbers(".QUAY #11#\n\n.HULL\n\n.DECK #12#") == ["11", "11A", "12"]


def test_a_line_separator_is_a_line_end(path):
    assert read(path, REPORTED["trelby-61"]).script.text == "ODA\nOne buoy.\nTwo buoys.\n"


@pytest.mark.parametrize("name", ["ACT TWO", "ZWEITER AKT"])
def test_acts_survive_both_ways(path, name):
    script = read(path, REPORTED["oldtrelby-394"].replace("ACT TWO", name)).script
    assert pairs(script) == [("centered", name), ("action", "She jumps—too late."), ("centered", f"END OF {name}")]
    assert types(write(path, script.text)) == ["New Act", "Action", "End of Act"]


def test_types_that_fountain_lacks_come_back(path):
    kinds = ["Shot", "General", "Cast List", "Lyrics", "Dialogue", "Parenthetical"]
    loaded = read(path, document("".join(paragraph(kind, "Close.") for kind in kinds)))
    assert (loaded.losses, types(write(path, loaded.script.text))) == ((), kinds)


def test_empty_paragraphs_keep_their_room_and_are_no_elements(path):
    script = read(path, document("".join(paragraph("Action", text) for text in ("", "One.", "", "Two.", "")))).script
    assert len(script.elements) == 2 and pages_of(script.text) == [{1: "One.", 5: "Two."}]


def test_the_title_page_and_margins_survive_both_ways(path):
    text = (
        "Title: _**Low Tide**_\nCredit: un film\nAuthor: A. Writer\nDraft date: Spring\n"
        "Contact:\n    The Agency\n    Quay 9\nLayout:\n    dialogue left=2.25\n    page top=1.25\n\nODA\nGo.\n"
    )
    write(path, text)
    assert load(path).script.text == text


def test_a_foreign_title_page_is_sorted_into_fields(path):
    rows = [
        ("Center", "TIDE"),
        ("Center", "Written by"),
        ("Center", "Ann"),
        ("Left", "Quay 9"),
        ("Right", "May 2, 2020"),
    ]
    title = "".join(f'<Paragraph Alignment="{align}"><Text>{text}</Text></Paragraph>' for align, text in rows)
    script = read(path, document("", f"<TitlePage><Content>{title}</Content></TitlePage>")).script
    assert list(script.title) == ["title", "credit", "author", "contact", "draft date"]


def test_private_text_stays_out_unless_asked_for(path):
    text = "Title: Tide\nBudget: secret0\n\n# secret1\n\n= secret2\n\nFog. [[secret3]] /* secret4 */"
    [warning] = save(Script(text), path)
    assert "secret" not in path.read_text() and "budget" in warning
    write(path, text, notes=True)
    assert load(path).script.text.count("secret") == 3


def test_what_isnt_carried_over_is_listed_and_no_word_is_dropped(path):
    loaded = read(
        path,
        document(
            f'<Paragraph Type="Scene Heading"><SceneProperties Title="w1"><Summary>{words("w2")}</Summary>'
            '</SceneProperties><Text RevisionID="2" Style="Strikeout" TagNumber="1">w3</Text></Paragraph>'
            + paragraph("Dialogue", "w4")
            + paragraph("Sound", "w5"),
            f'<ScriptNotes><ScriptNote Range="0,1">{words("w6 ]] w7")}</ScriptNote></ScriptNotes>'
            f'<ListItems><ListItem Title="w8"><Content>{words("w9")}</Content></ListItem></ListItems>'
            f"<HeaderAndFooter HeaderVisible='No'><Header>{words('Blue')}</Header></HeaderAndFooter>",
        ),
    )
    assert all(f"w{number}" in loaded.script.text for number in range(1, 10))
    assert list(pages_of(loaded.script.text)[0].values()) == ["W3", "w4", "w5"]
    for loss in ("Strikeout", "tags", "Blue", "'Sound'"):
        assert any(loss in each for each in loaded.losses), loss


_MARKUP = [
    "*",
    "**",
    "_",
    "\\",
    "[[",
    "]]",
    "/*",
    "*/",
    "/",
    "(",
    ")",
    "~",
    "===",
    "= ",
    "#",
    "#1#",
    "^",
    "<",
    ">",
    "!",
    "@",
    ".",
]
_LOOKALIKES = st.lists(
    st.sampled_from([*_MARKUP, "INT. ", "CUT TO:", "Title: ", "ODA", "x", " ", "&"]), min_size=1, max_size=6
)
_TEXTS = _LOOKALIKES.map(lambda pieces: "".join(pieces).strip()).filter(bool)


@settings(max_examples=300)
@given(_TEXTS, _TEXTS)
def test_text_that_looks_like_markup_stays_text(path, one, other):
    written = [("Action", f"{one}\n{other}"), ("Character", one), ("Dialogue", f"{other}\n{one}"), ("Transition", one)]
    written += [("Action", other), ("Scene Heading", f"A{other}")]
    script = read(path, document("".join(paragraph(*each) for each in written))).script
    assert pairs(script) == [(kind.lower().replace(" ", "_"), text) for kind, text in written]
    assert not script.notes and not any(each.styled or each.dual or each.number for each in script.elements)


_STYLES = st.sampled_from(["", "Bold", "Italic", "Underline", "Bold+Italic+Underline"])


@given(st.lists(st.tuples(st.sampled_from(["a", "b/ ", " c*", "/"]), _STYLES), min_size=1, max_size=5))
def test_styled_runs_keep_their_words(path, runs):
    texts = "".join(f'<Text Style="{style}">{text}</Text>' for text, style in runs)
    [element] = read(path, document(f'<Paragraph Type="Action">{texts}</Paragraph>')).script.elements
    assert element.text == "".join(text for text, _ in runs).rstrip()


@settings(max_examples=60)
@given(scripts)
def test_fountain_to_fdx_and_back_keeps_the_elements_and_pages(path, text):
    def printed(script):
        kept = (each for each in script.elements if each.type not in ("section", "synopsis", "page_break"))
        return [(each.type, each.text, [run for run in each.styled if run.style]) for each in kept]

    write(path, text)
    loaded = load(path)
    assert (printed(loaded.script), loaded.losses) == (printed(Script(text)), ())
    assert list(scene_numbers(loaded.script).values()) == list(scene_numbers(Script(text)).values())
    assert pages_of(loaded.script.text) == pages_of(text)


def test_control_characters_never_make_a_broken_file(path):
    assert write(path, "A\x1bB\x0cC").find("Content/Paragraph/Text").text == "A B\nC"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_in_another_encoding_reads_the_same(path, encoding):
    path.write_bytes(REPORTED["oldtrelby-394"].replace("\n", "\r\n").encode(encoding))
    assert "jumps—too" in load(path).script.text


@pytest.mark.parametrize(
    ("xml", "message"),
    [
        ("<FinalDraft>\n<Content>\n  <Text>a & b", "damaged at line 3, column 12"),
        ("", "damaged at line 1"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><FinalDraft>&b;</FinalDraft>', "entities"),
        ("<html/>", "not a Final Draft script"),
        ("<a>" * 100, "nested 40 deep"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(path, xml, message):
    with pytest.raises(PlaywrightError, match=message):
        read(path, xml)
