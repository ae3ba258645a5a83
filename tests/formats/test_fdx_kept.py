"""Settings and formats that nothing here shows go back out as they came, unless the writer has changed them."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from playwright_ai.formats import Options, load, save
from playwright_ai.production.state import production_of, with_production
from tests.formats.support import document, paragraph, read

SCENE = paragraph("Scene Heading", "INT. FERRY - DAY", 'Number="4"')


def returned(path, script, **options):
    """By way of a Fountain file."""
    save(script, between := path.with_suffix(".fountain"))
    save(load(between).script, path, Options(**options))
    return ElementTree.parse(path).getroot()


@pytest.mark.parametrize("text", ["THE END", "ACT ONE"])
@pytest.mark.parametrize("kind", ["General", "Shot", "Cast List", "Action"])
def test_a_centred_paragraph_keeps_its_type(path, kind, text):
    script = read(path, document(SCENE + paragraph(kind, text, 'Alignment="Center"'))).script
    assert script.elements[-1].type == "centered"
    last = returned(path, script).find("Content")[-1]
    assert (last.get("Type"), last.get("Alignment"), last.get("StartsNewPage", "No")) == (kind, "Center", "No")


@pytest.mark.parametrize("sides", [("Yes", "No"), ("No", "Yes"), ("No", "No")])
def test_scene_numbers_keep_their_margins(path, sides):
    def sides_of(root):
        return tuple(root.find("SceneNumberOptions").get(f"ShowNumbersOn{side}") for side in ("Left", "Right"))

    options = '<SceneNumberOptions ShowNumbersOnLeft="{}" ShowNumbersOnRight="{}"/>'.format(*sides)
    script = read(path, document(SCENE, options)).script
    assert sides_of(returned(path, script)) == sides
    assert sides_of(returned(path, script, scene_numbers=False)) == ("No", "No")
    assert "Yes" in sides_of(returned(path, script, scene_numbers=True))


def test_a_header_keeps_its_fields_until_it_is_reworded(path):
    margins = (
        '<HeaderAndFooter FooterVisible="No"><Header><Paragraph><Text>Tide </Text><DynamicLabel Type="Date"/>'
        "</Paragraph></Header><Footer><Paragraph><Text>Old</Text></Paragraph></Footer></HeaderAndFooter>"
    )
    script = read(path, document(SCENE, margins)).script
    root = returned(path, script)
    assert [each.get("Type") for each in root.iter("DynamicLabel")] == ["Date"]
    assert root.findtext("HeaderAndFooter[@FooterVisible='No']/Footer//Text") == "Old"
    root = returned(path, with_production(script, replace(production_of(script), header="Ebb", footer="New")))
    words = "".join(root.find("HeaderAndFooter[@FooterVisible='Yes']").itertext()).split()
    assert words == ["Ebb", ".", "New"]


def test_other_paper_goes_back_unless_one_is_chosen(path):
    script = read(path, document(SCENE, '<PageLayout><PageSize Width="8.50" Height="14.00"/></PageLayout>')).script
    heights = [returned(path, script, paper=paper).find(".//PageSize").get("Height") for paper in (None, "a4")]
    assert heights == ["14.00", "11.69"]


def test_the_title_page_keeps_its_fonts_and_its_footer(path):
    title = (
        '<TitlePage><HeaderAndFooter FooterVisible="Yes"><Footer><Paragraph><Text>Private</Text></Paragraph></Footer>'
        '</HeaderAndFooter><Content><Paragraph Alignment="Center"><Text Font="Futura" Size="24" Style="Bold">LOW TIDE'
        '</Text></Paragraph><Paragraph Alignment="Center"><Text>by</Text></Paragraph></Content></TitlePage>'
    )
    page = returned(path, read(path, document(SCENE, title)).script).find("TitlePage")
    assert {each.text: each.attrib for each in page.iter("Text") if each.text} == {
        "LOW TIDE": {"Font": "Futura", "Size": "24", "Style": "Bold"},
        "by": {},
        "Private": {},
    }
