import errno
import io
import os
import shutil
import subprocess
import sys
from itertools import combinations

import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats import Options, load, save
from playwright_ai.pages.layout import Paper
from playwright_ai.script import Script
from tests.pages.support import REPORTED, filler, poppler, words_of


@pytest.fixture
def export(tmp_path):
    def export(text, **options):
        path = tmp_path / "out.pdf"
        if warnings := save(Script(text), path, Options(**options)):
            assert "no installed font" in warnings[0] and not text.isascii()
            pytest.skip(warnings[0])
        return path

    return export


def word(sheet, text):
    return next(each for each in sheet if each.text == text)


def lines_of(pdf):
    sheets = poppler("pdftotext", "-layout", pdf, "-").decode().split("\f")[:-1]
    return [[" ".join(line.split()) for line in sheet.split("\n") if line.strip()] for sheet in sheets]


def ink_around(pdf, box):
    """The rendered picture of a word's place on the first sheet, cut to its ink."""
    picture = Image.open(io.BytesIO(poppler("pdftoppm", "-r", 144, "-gray", "-l", 1, pdf)))
    part = ImageOps.invert(picture.crop([round(inches * 144) for inches in box[1:]]))
    return part.crop(part.getbbox()) if part.getbbox() else None


def test_title_page(export):
    sheet = words_of(export(REPORTED["bf-226c"]))[0]
    assert [each.text for each in sheet] == ["Low", "Tide", "A.", "Writer", "The", "Agency"]
    assert (sheet[0].left + sheet[1].right) / 2 == pytest.approx(4.25, abs=0.02)
    assert sheet[0].top == pytest.approx(11 / 3, abs=0.2)
    assert sheet[-1].right < 4.25 and sheet[-1].top > 8.25


def test_a_title_page_too_long_for_a_sheet_loses_nothing(export):
    notes = [f"line{number}" for number in range(80)]
    sheets = lines_of(export("Title: Tide\nNotes:\n" + "".join(f"    {note}\n" for note in notes)))
    assert [line for sheet in sheets for line in sheet] == ["Tide", *notes]


def test_pages_are_numbered_from_two(export):
    title, first, second = words_of(export(REPORTED["beat-38"]))
    assert min(each.top for each in title + first) > 0.9
    assert (word(second, "2.").right, word(second, "2.").top) == pytest.approx((7.25, 0.5), abs=0.03)


@pytest.mark.parametrize(("case", "sheets"), [("bf-71", 2), ("scrite-276", 2), ("obs-27", 1), ("kit-826", 1)])
def test_no_sheet_is_blank(export, case, sheets):
    assert [bool(sheet) for sheet in lines_of(export(REPORTED[case]))] == [True] * sheets


@pytest.mark.parametrize(("paper", "size"), [(Paper.LETTER, (612, 792)), (Paper.A4, (595, 842))])
def test_paper_keeps_the_top_margin(export, paper, size):
    pdf = export(REPORTED["sp-75"], paper=paper)
    assert tuple(map(round, PdfReader(pdf).pages[0].mediabox[2:])) == size
    assert words_of(pdf)[0][0].top == pytest.approx(1, abs=0.03)


def test_forcing_marks_dont_print(export):
    assert lines_of(export(REPORTED["obs-27"])) == [["UNDER THE HULL", "Bubbles."]]


def test_pairs_stand_side_by_side(export):
    pdf = export(REPORTED["bf-247"])
    assert lines_of(pdf)[0][1:] == [
        *("ODA BRAM", "Pull! Push!", "The boat tilts.", "ODA BRAM", "(to Bram) Right!", "Left!", "PIM", "Stop.")
    ]
    lefts = [word(words_of(pdf)[0], text).left for text in ("Pull!", "Push!", "PIM", "Stop.")]
    assert lefts == pytest.approx([1.5, 4.625, 3.5, 2.5], abs=0.02)


def test_action_follows_the_longer_half_of_a_pair(export):
    [sheet] = words_of(export(REPORTED["atom-40"]))
    assert word(sheet, "crate").top - word(sheet, "flag.").top == pytest.approx(2 / 6, abs=0.01)
    for one, other in combinations(sheet, 2):
        assert abs(one.top - other.top) > 0.16 or one.right < other.left or other.right < one.left


def test_scene_numbers_print_in_both_margins_unless_turned_off(export):
    assert "112A" not in str(lines_of(export(REPORTED["beat-88"], scene_numbers=False)))
    [sheet] = words_of(export(REPORTED["beat-88"]))
    row = sorted((each for each in sheet if each.top < 1.1), key=lambda each: each.left)
    assert (row[0].text, row[0].left, row[-1].text) == ("112A", 0.75, "112A")
    assert row[-2].right < row[-1].left >= 7.37


def test_devanagari_is_shaped_and_extractable(export):
    pdf = export(REPORTED["bf-133"])
    ink = ink_around(pdf, word(words_of(pdf)[0], "किनारा"))
    # Shaped letters hang from one bar; boxes or separate letters would break it.
    bar = max(sum(ink.getpixel((x, y)) > 60 for x in range(ink.width)) for y in range(ink.height))
    assert bar > 0.95 * ink.width


def test_chinese_wraps_inside_the_dialogue(export):
    pdf = export(REPORTED["bf-146"])
    rows = words_of(pdf)[0][5:]
    assert "".join(row.text for row in rows) == "风很大，我们今晚不能出海。" * 4
    assert all(row.left >= 2.49 and row.right <= 6 and row.text[0] not in "，。" for row in rows)
    assert ink_around(pdf, rows[0]).width > 2.5 * 144


def test_hebrew_runs_right_to_left(export):
    pdf = export(REPORTED["bf-178"])
    assert "בוקר טוב" in str(lines_of(pdf))
    first = max(words_of(pdf)[0], key=lambda each: each.right)
    assert sorted(first.text) == sorted("בוקר") and first.right == pytest.approx(6, abs=0.02)
    assert ink_around(pdf, first)


@pytest.mark.parametrize("text", ["Loď už čeká, řekl.", "Отдать концы. Καλημέρα.", "Up 😀 cafe\u0301 (a) \\ b"])
def test_text_is_extracted_as_typed(export, text):
    assert lines_of(export(text)) == [[text]]


def test_ascii_keeps_its_codes_among_other_letters(export):
    characters = "".join(map(chr, range(33, 127)))
    rows = ["Loď už čeká.", f"A{characters[:47]}", characters[47:], "Ça va."]
    assert lines_of(export("\n\n".join(rows))) == [rows]


def test_an_accent_typed_apart_prints_on_its_letter(export):
    def ink(text):
        pdf = export(f"{text} Ω")
        return ink_around(pdf, ("", 1.4, 0.9, 1.65, 1.2)).size

    assert ink("e\u0301") == ink("é")


def test_a_title_page_of_unknown_keys_prints(export):
    assert lines_of(export("Time: *Now*\nPlace: A kitchen\n\nRain.\n")) == [
        ["Time: Now", "Place: A kitchen"],
        ["Rain."],
    ]


def test_a_colour_emoji_is_visible(export):
    pdf = export("🛳️🧭")
    assert ink_around(pdf, words_of(pdf)[0][0]).width > 30


def test_characters_that_no_font_has_are_named(tmp_path):
    [warning] = save(Script("Fog \u0378."), tmp_path / "out.pdf")
    assert "U+0378" in warning


def test_emphasis_embeds_each_face(export):
    rows = poppler("pdffonts", export("A *b* **c** ***d***")).decode().splitlines()[2:]
    faces = {row.split()[0].partition("+CourierPrime-")[2] for row in rows if row.split()[3] == "yes"}
    assert faces == {"Regular", "Italic", "Bold", "BoldItalic"} and len(rows) == 4


def test_scenes_are_bookmarked_under_their_acts(export):
    reader = PdfReader(export("> ACT ONE <\n\n.QUAY\n\nFog.\n\n===\n\n.Трюм\n\nDark.", scene_numbers=True))
    act, scenes = reader.outline
    assert act.title == "ACT ONE"
    assert [(each.title, reader.get_destination_page_number(each)) for each in scenes] == [("1 QUAY", 0), ("2 ТРЮМ", 1)]


def test_a_watermark_is_on_every_sheet(export):
    pages = PdfReader(export("Title: Tide\n\n" + filler(60), watermark="For Oda")).pages
    assert ["For Oda" in page.extract_text() for page in pages] == [True] * 3


def test_a_play_has_a_cast_page_and_its_own_indents(export):
    _, cast, first = words_of(export("Title: Tide\n\n# Act I\n\nFog.\n\nODA\n(low)\nGo.", layout="stage"))
    assert [each.text for each in cast] == ["CAST", "OF", "CHARACTERS", "ODA"]
    assert [word(first, text).left for text in ("(Fog.)", "ODA", "(low)", "Go.")] == [2.75, 4, 2.75, 1.5]


def test_a_full_disk_leaves_the_earlier_file_whole(export, monkeypatch):
    path = export("Fog.")
    earlier = path.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(PlaywrightError, match="No space left"):
        save(Script("Rain."), path)
    assert path.read_bytes() == earlier and list(path.parent.glob("*.*")) == [path]


@pytest.mark.parametrize("name", ["big-fish.fountain", "big-fish.fdx", "extranormal.fdx"])
def test_every_page_has_the_rows_that_final_draft_gave_it(shared, tmp_path, name):
    source = shared / "samples" / "final-draft" / name
    save(load(source).script, tmp_path / "out.pdf")
    assert lines_of(tmp_path / "out.pdf")[1:] == lines_of(source.with_suffix(".pdf"))[1:]


@pytest.mark.parametrize("heading", [".חוץ. מעבורת - לילה", ".خارجي. العبارة - ليل"])
def test_a_right_to_left_heading_keeps_clear_of_its_numbers(export, heading):
    sheet = words_of(export(f"{heading} #112A#\n\nFog."))[0]
    numbers, words = ([each for each in sheet if (each.text == "112A") is wanted] for wanted in (True, False))
    assert max(each.right for each in words) < max(each.left for each in numbers)


def test_extra_empty_lines_print_and_survive_an_fdx(export, tmp_path):
    text = "One.\n\n\n\nTwo.\n\n\nINT. THREE\n\nFour.\n"
    save(Script(text), tmp_path / "out.fdx")
    for source in (text, load(tmp_path / "out.fdx").script.text):
        sheet = words_of(export(source))[0]
        tops = [word(sheet, each).top for each in ("One.", "Two.", "THREE", "Four.")]
        assert [round((top - tops[0]) * 6) for top in tops] == [0, 4, 7, 9]


def test_credits_and_details_print_after_their_keys(export):
    text = "Title: Tide\nMusic: Oda\nTranslator: Bram\nEmail: a@b.c\nWGA: 12\nContact: Agency\n"
    assert lines_of(export(text)) == [["Tide", "Music: Oda", "Translator: Bram", "Agency", "Email: a@b.c", "WGA: 12"]]


def test_bold_is_heavier_in_a_font_with_no_bold_face(tmp_path):
    """Run apart, with one regular font of Chinese as the only installed font."""
    if not shutil.which("fc-list") or not (listed := subprocess.getoutput("fc-list :lang=zh:weight=80 -f '%{file}\n'")):
        pytest.skip("needs fontconfig and a font of Chinese")
    (tmp_path / "font.ttc").symlink_to(listed.split("\n")[0])
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{tmp_path}</dir><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    (tmp_path / "in.fountain").write_text("海面海面\n\n**海面海面**\n", encoding="utf-8")
    command = [sys.executable, "-m", "playwright_ai", "convert", tmp_path / "in.fountain", tmp_path / "out.pdf"]
    subprocess.run(command, check=True, env={"FONTCONFIG_FILE": str(tmp_path / "fonts.conf")})
    plain, bold = (sum(ink_around(tmp_path / "out.pdf", box).tobytes()) for box in words_of(tmp_path / "out.pdf")[0])
    assert bold > 1.2 * plain
