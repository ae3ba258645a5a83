import docx
import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats import Options, save
from playwright_ai.script import Script

FILM = "INT. FERRY - DAY\n\n= Plan.\n\nFog, *thick*. [[secret]]\n\nON ODA [[Shot]]\n\nODA\n(low)\nGo.\n\nCUT TO:"


@pytest.fixture
def export(tmp_path):
    def export(text, **options):
        export.remarks = save(Script(text), tmp_path / "script.docx", Options(**options))
        return docx.Document(tmp_path / "script.docx")

    return export


def styled(holder):
    return [(each.style.name, each.text) for each in holder.paragraphs if each.text]


def test_each_element_has_its_style_and_private_words_stay_out(export):
    document = export(FILM)
    assert styled(document) == [
        ("Scene Heading", "INT. FERRY - DAY"),
        ("Action", "Fog, thick."),
        ("Shot", "ON ODA"),
        ("Character", "ODA"),
        ("Parenthetical", "(low)"),
        ("Dialogue", "Go."),
        ("Transition", "CUT TO:"),
    ]
    assert [run.text for run in document.paragraphs[1].runs if run.italic] == ["thick"]
    assert export.remarks == ("left out 1 note and 1 synopsis",)
    assert ("Note", "[[secret]]") in styled(export(FILM, notes=True))


def test_the_styles_hold_the_layout(export):
    document = export(FILM, paper="a4")
    name, section = document.styles["Character"], document.sections[0]
    assert section.left_margin.inches + name.paragraph_format.left_indent.inches == 3.5
    assert name.paragraph_format.keep_with_next and name.next_paragraph_style.name == "Dialogue"
    assert round(section.page_height.mm) == 297
    assert all(each.paragraph_format.left_indent is None for each in document.paragraphs)


def test_a_play_has_its_front_pages_and_a_page_for_each_scene(export):
    title = "Title: Low Tide\nFormat: Stage play\nCharacters: NORA: A pilot.\n\n"
    document = export(title + "# ACT ONE\n\n.SCENE 1\n\nDusk.\n\n.SCENE 2\n\nNORA\nGo.")
    assert [name for name, _ in styled(document)] == [
        *("Script Title", "Cast Heading", "Cast Entry"),
        *("Act", "Scene", "Direction", "Scene", "Character", "Dialogue"),
    ]
    opening = [each.text for each in document.paragraphs if each.paragraph_format.page_break_before]
    assert opening == ["CAST OF CHARACTERS", "SCENE 2"] and len(document.sections) == 2
    assert not document.styles["Cast Entry"].font.all_caps


def test_dual_dialogue_and_radio_speeches_stand_side_by_side(export):
    document = export("ODA\nGo.\n\nBRAM ^\nNo.\n\nODA\nNow.", layout="audio")
    assert [cell.text for cell in document.tables[0].rows[0].cells] == ["", "ODA:\nGo.", "BRAM:\nNo."]
    assert styled(document) == [("Speech", "ODA:\tNow.")]


def test_what_one_paragraph_has_does_not_spread_to_others_of_its_sort(export):
    pair = "ODA\nGo.\n\nBRAM ^\n{}\n\n"
    document = export(f"Fog.\n\n===\n\nשלום\n\nA *thick* fog.\n\n===\n\n{pair.format('No.')}{pair.format('Yes.')}")
    assert [each.paragraph_format.page_break_before for each in document.paragraphs] == [None, True, None]
    runs = [(run.text, run.italic, run.font.rtl) for each in document.paragraphs[1:] for run in each.runs]
    assert runs == [("שלום", None, True), ("A ", None, None), ("thick", True, None), (" fog.", None, None)]
    assert '<w:t xml:space="preserve"> fog.' in document.element.xml  # or Word would drop the space
    rows = [table.rows[0].cells for table in document.tables]
    assert [cells[0].paragraphs[0].paragraph_format.page_break_before for cells in rows] == [True, None]
    assert [cells[2].text for cells in rows] == ["BRAM\nNo.", "BRAM\nYes."]


def test_numbers_and_margins(export):
    document = export("INT. FERRY #4A#\n\nFog.", header="Low Tide")
    assert document.paragraphs[0].text == "4A\tINT. FERRY"
    assert document.sections[0].header.paragraphs[0].text.startswith("Low Tide\t")


def test_any_text_stays_text(export):
    document = export(f"Title: {'Long ' * 99}\n\n<w:p> & \x01\uffff שלום")
    assert styled(document)[-1][1].split() == ["<w:p>", "&", "שלום"]
    assert styled(export("")) == []


def test_a_watermark_is_refused_rather_than_dropped(export):
    with pytest.raises(PlaywrightError, match="watermark"):
        export(FILM, watermark="Ann")
