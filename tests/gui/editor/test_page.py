"""The page as it prints: what is hidden, what is added, and how the caret gets about."""

from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt
from PySide6.QtGui import QTextCharFormat
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playwright_ai.gui.editor import layout as page_layout
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.gui.pages.marks import PageMarks
from playwright_ai.pages.breaks import PageFiller
from playwright_ai.pages.layout import AUDIO, SCREENPLAY, STAGE
from playwright_ai.pages.options import Options
from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.anchors import AnchorChange
from tests.gui.editor.screen import geometry, on_screen, words_on_screen
from tests.gui.gestures import compose, drop_of, show, shown, trigger, type_keys
from tests.pages.support import filler

LEFT = Qt.MouseButton.LeftButton
DUAL = "Fog.\n\nODA\nStay here.\n\nBRAM ^\n(low)\nNo, *not* now, and not tomorrow either.\n\nRain.\n"
MARKED = (
    "Title: **Ferry**\nAuthor:\n\tAnn\nTool: x\n\n# One\n\n.deck #4#\n\n"
    "A *long* way [[why?]] from /* the */ home 🙂.\n\nODA\nGo.\n\n[[a\nnote]]\n\nSun.\n\nODA\nNow.\n\n"
    "BRAM\nNo.\n\n@McCoy ^\n_Yes_.\n\n/* Cut\n\nscene */\n\n===\n\nINT. HOLD - DAY\n\n> END <\n"
)


def point_at(editor, words, after=0):
    editor.viewport().repaint()
    return editor.rect_at(editor.script.text.index(words) + after).center()


def click(editor, point):
    QTest.mouseClick(editor.viewport(), LEFT, pos=point)


def drag(editor, start, end):
    QTest.mousePress(editor.viewport(), LEFT, pos=start)
    QTest.mouseMove(editor.viewport(), end)
    QTest.mouseRelease(editor.viewport(), LEFT, pos=end)


def test_only_the_paragraph_being_edited_shows_its_marks(editor):
    show(editor, "# Act\n\n.deck #4#\n\nA *long* way. [[why?]]\n\n/* Cut\n\nscene */\n\n> **END** <\n|")
    assert words_on_screen(editor) == ["Act", "4 DECK", "A long way.", "END"]
    editor.select(editor.script.text.index("long"))
    assert words_on_screen(editor) == ["Act", "4 DECK", "A *long* way. [[why?]]", "END"]
    editor.select(editor.script.text.index("scene"))
    assert words_on_screen(editor) == ["Act", "4 DECK", "A long way.", "/* Cut", "scene */", "END"]


def test_showing_the_marks_shows_the_text_as_it_is_and_is_remembered(open_window):
    window = open_window()
    window.session.new_script(MARKED)
    window.editor.resize(1000, 1200)
    assert words_on_screen(window.editor)[:2] == ["Ferry", "Ann"]
    trigger(window, "Show Fountain marks")
    assert words_on_screen(window.editor) == [line.strip() for line in MARKED.split("\n") if line]
    window.close()
    assert words_on_screen(open_window().editor)[0] == "Title: **Ferry**"


def printed_and_shown(editor, text, layout):
    editor.load(text)
    editor.set_page_layout(layout)
    editor.select(len(text))
    pages = list(PageFiller(editor.script, Options(layout=layout.medium.value)).pages())
    marks = PageMarks(editor, Options(layout=layout.medium.value)).pagination.finish()
    editor.set_page_starts([marks.offset_of(page) for page in range(2, marks.count + 1)])
    pieces = [piece for page in pages for piece in page.pieces]
    printed = [piece.paragraph.text[start:end].strip() for piece in pieces for start, end in piece.spans]
    lines = range(max(editor.looks.title, default=0) + 1, editor.script.line_count + 1)
    return list(filter(None, printed)), words_on_screen(editor, lines)


@pytest.mark.parametrize("layout", [SCREENPLAY, STAGE, AUDIO])
def test_rows_wrap_and_pages_part_as_they_print(editor, layout):
    speech = "It is a **long, long** way to the _far shore_ [[is it?]] -- and well-nigh /* all */ dark. " * 5
    scene = f"int. ferry - day\n\n{speech}\n\nODA\n({speech[:60]})\n{speech}\n\nShe waits.\n\nODA\n{speech * 4}\n\n"
    printed, seen = printed_and_shown(editor, scene * 3, layout)
    assert seen == printed
    assert layout is not SCREENPLAY or {"(MORE)", "ODA (CONT'D)"} <= set(seen)


def test_a_line_of_many_pages_is_laid_out_once_for_all_their_starts(editor, monkeypatch):
    show(editor, "|" + "The tide is out. " * 2000)
    editor.viewport().repaint()
    set_line = Mock(wraps=page_layout.set_line)
    monkeypatch.setattr(page_layout, "set_line", set_line)
    editor.set_page_starts(range(3400, 34_000, 3400))
    assert set_line.call_count == 1


def test_big_fish_is_row_for_row_as_it_prints(editor, shared):
    text = (shared / "samples/final-draft/big-fish.fountain").read_text(encoding="utf-8")
    printed, seen = printed_and_shown(editor, text + "\n\n", SCREENPLAY)
    assert seen == printed


def test_continued_follows_the_name_before_it(editor):
    show(editor, "ODA|\nGo.\n\nFog.\n\nRain.\n\nODA\nNow.")
    assert words_on_screen(editor)[-2] == "ODA (CONT'D)"
    type_keys(editor, "S")
    assert words_on_screen(editor)[-2] == "ODA"


def test_a_speech_gets_more_where_the_page_ends_and_loses_it_again(qtbot, window):
    editor = window.editor
    window.session.new_script(filler(48) + "ODA\n" + "We sail on the evening tide now. " * 8)
    editor.go_to_line(editor.script.line_count)
    qtbot.waitUntil(lambda: "(MORE)" in words_on_screen(editor))
    assert "ODA (CONT'D)" in words_on_screen(editor)
    editor.apply(Edit(0, editor.script.offset_of(20)))
    qtbot.waitUntil(lambda: "(MORE)" not in words_on_screen(editor))


def test_a_heading_has_its_printed_style(editor):
    def heading():
        editor.viewport().repaint()
        fonts = [each.format.font() for each in editor.document().firstBlock().layout().formats()]
        return any(each.bold() for each in fonts), any(each.underline() for each in fonts)

    show(editor, "INT. FERRY - DAY\n\nFog.|")
    assert heading() == (False, False)
    editor.set_page_layout(STAGE)
    assert heading() == (False, True)


def test_the_title_page_is_centred_without_its_keys(editor):
    show(editor, "Title: _**Ferry**_\nContact:\n\tAnn\nTool: x\n\nFog.|")
    title, contact, fog = on_screen(editor)
    assert (title.words, contact.words) == ("Ferry", "Ann")
    assert title.x + 2.5 * (editor.x_at(8.5) - editor.x_at(1.5)) / 72 == pytest.approx(editor.x_at(4.5), abs=5)
    assert contact.x == fog.x and contact.y > title.y + 4 * editor.row_height


def test_dual_dialogue_stands_side_by_side_and_either_half_can_be_clicked(editor):
    show(editor, "|" + DUAL)
    rows = {row.words: row for row in on_screen(editor)}
    assert rows["ODA"].y == rows["BRAM"].y and rows["Stay here."].y == rows["(low)"].y
    assert rows["Rain."].y == rows["either."].y + 2 * editor.row_height
    for words in ("here", "now", "Stay", "low", "Rain"):
        point = point_at(editor, words, 2)
        click(editor, point)
        assert editor.caret() == DUAL.index(words) + 2 and editor.cursorRect().center().y() == point.y()


def test_notes_and_boneyard_have_cards_that_open_them(editor):
    show(editor, "Fog.|\n\nRain [[<b>wet</b>?]] falls.\n\n!A SHOT [[Shot]]\n\n/* Hail. */\n\nSun.")
    editor.viewport().repaint()
    editor.margin.refresh()
    note, boneyard = editor.margin.cards
    assert (note.aside.words, boneyard.aside.words) == ("<b>wet</b>?", "Boneyard: Hail.")
    assert note.rect.top() == editor.rect_at(7).top() and note.rect.left() > editor.viewport().x() + editor.x_at(7.5)
    editor.select(0, editor.script.text.index("SHOT"))
    editor.margin.refresh()
    assert [card.selected for card in editor.margin.cards] == [True, False]
    editor.select(0)
    QTest.mouseClick(editor.margin, LEFT, pos=boneyard.rect.center())
    assert "/*| Hail. */" in shown(editor) and "/* Hail. */" in words_on_screen(editor)


def test_stars_underlines_and_finds_fall_on_their_words_past_hidden_text(window):
    editor, long_note = window.editor, f"[[{'a note ' * 20}]]"
    window.session.new_script(f"Fog.\n\n/* Cut\n\nscene */\n\nODA\nGo.\n\nBRAM ^\n{long_note}*No* sir.\n")
    window.features.production.ask_for_revision().confirm.click()
    editor.apply(Edit(at := editor.script.text.index("sir"), at, "engne "), caret=0)
    assert words_on_screen(editor) == ["Fog.", "ODA", "Go.", "BRAM", "No engne sir."]
    assert window.features.production.asterisks.rows(editor.painted_lines) == {(11, 0): 1}
    layout = editor.document().findBlockByNumber(10).layout()
    wavy = QTextCharFormat.UnderlineStyle.SpellCheckUnderline
    [start] = [each.start for each in layout.formats() if each.format.underlineStyle() is wavy]
    row = layout.lineAt(0)
    assert row.cursorToX(start)[0] - row.x() == pytest.approx(3 * (editor.x_at(8.5) - editor.x_at(1.5)) / 72, abs=0.5)
    window.features.desk.find.open()
    window.features.desk.find.text.setText("scene")
    assert "|scene| */" in shown(editor) and "scene */" in words_on_screen(editor)


def test_a_card_that_goes_leaves_nothing_on_the_paper(editor, qtbot):
    def pixels():
        qtbot.wait(20)
        return editor.screen().grabWindow(editor.winId()).toImage().copy(editor.margin.rect().adjusted(850, 0, -20, 0))

    show(editor, "Fog.|\n\nRain.\n\nSun. [[hot]]")
    qtbot.waitUntil(lambda: len(editor.margin.cards) == 1)
    one = pixels()
    editor.apply(Edit(11, 11, " [[wet]]"))
    qtbot.waitUntil(lambda: len(editor.margin.cards) == 2 and pixels() != one)
    editor.apply(Edit(11, 19))
    qtbot.waitUntil(lambda: pixels() == one)


@pytest.mark.parametrize(
    ("line", "words", "expected"),
    [
        ("A **long** way.", "long", "A |**long** way."),
        ("A **long** way.", " way", "A **long|** way."),
        ("A[[a hidden note]] way.", " way", "A|[[a hidden note]] way."),
        ("**Long** way.", "Long", "|**Long** way."),
        ("# Act", "Act", "# |Act"),
        ("A *way* [[why?]]", "* [[", "A *way* [[why?]]|"),
    ],
)
def test_a_click_never_lands_among_hidden_marks(editor, line, words, expected):
    show(editor, f"|Fog.\n\n{line}")
    click(editor, point_at(editor, words))
    assert shown(editor) == f"Fog.\n\n{expected}"


def test_the_down_key_passes_hidden_notes_and_keeps_its_column(editor):
    show(editor, "Fog l|ifts.\n\n[[a note]]\n\nRain,[[heavy]] then\n\nSun rises.")
    for expected in ("Rain,|[[heavy]]", "Sun r|ises"):
        editor.viewport().repaint()
        type_keys(editor, "{Down}{Down}")
        assert expected in shown(editor)


@pytest.mark.parametrize(
    ("first", "last", "copied"),
    [("long", "** way", "**long**"), ("ong", "** way", "ong"), ("long", ".", "**long** way"), ("way", "[[", "way.")],
)
def test_a_dragged_selection_parts_no_pair_of_marks(editor, first, last, copied):
    show(editor, "|Fog\n\nA **long** way.[[why?]]")
    drag(editor, point_at(editor, first), point_at(editor, last))
    editor.copy()
    assert QApplication.clipboard().text() == copied


def test_a_double_click_takes_the_word_that_was_under_it_before_the_marks_showed(editor):
    show(editor, "|Fog.\n\n[[a long, long note]]One two three.")
    point = point_at(editor, "two", 1)
    click(editor, point)
    editor.viewport().repaint()
    QTest.mouseDClick(editor.viewport(), LEFT, pos=point)
    QTest.mouseRelease(editor.viewport(), LEFT, pos=point)
    assert shown(editor).endswith("One |two| three.")


def test_dropped_text_lands_outside_a_hidden_note(editor):
    show(editor, "|Fog.\n\nRain[[heavy]] falls.")
    data = QMimeData()
    data.setText("!")
    editor.dropEvent(drop_of(data, QPointF(point_at(editor, " falls") + QPoint(1, 0))))
    assert shown(editor) == "Fog.\n\nRain!|[[heavy]] falls."


def test_a_ghost_and_an_input_method_show_the_marks_of_their_paragraph(editor):
    show(editor, "Fog.|\n\nA *long* way.")
    editor.show_ghost(Edit(19, 19, " Far."))
    assert words_on_screen(editor) == ["Fog.", "A *long* way. Far."]
    editor.clear_ghost()
    assert words_on_screen(editor) == ["Fog.", "A long way."]
    editor.select(13)
    compose(editor, "바")
    assert words_on_screen(editor) == ["Fog.", "A *long바* way."]


def test_a_long_boneyard_is_stepped_over_and_opens_when_it_is_found(editor, qtbot):
    show(editor, "Fog.|\n\n/*\n" + "Cut.\n\n" * 1000 + "Needle */\n\nSun.")
    assert words_on_screen(editor) == ["Fog.", "Sun."]
    editor.select(start := editor.script.text.index("Needle"), start + 6)
    assert "Needle */" in words_on_screen(editor)
    type_keys(editor, "{Ctrl+End}{Ctrl+Home}")
    assert words_on_screen(editor) == ["Fog.", "Sun."]


@pytest.fixture
def fresh(qtbot):
    qtbot.addWidget(other := ScriptEditor())
    other.show()
    return other


NAMED = (
    "Return Return Tab Backspace Backspace Del Left Right Up Down Home End Shift+Up Shift+Down Ctrl+Backspace Ctrl+Z"
)
STEPS = st.sampled_from([*"a*^#( ", "[[", "]]", "/*", "*/", *(f"{{{name}}}" for name in NAMED.split())])


@settings(max_examples=30)
@given(
    layout=st.sampled_from([SCREENPLAY, SCREENPLAY, STAGE, AUDIO]),
    steps=st.lists(STEPS | st.integers(0, len(MARKED)), min_size=4, max_size=12),
)
def test_any_keys_act_on_text_in_view_and_leave_the_page_as_a_fresh_one(editor, typist, fresh, layout, steps):
    for page in (editor, fresh):
        page.resize(1000, 1600)
        page.set_page_layout(layout)
    editor.load(MARKED)
    for step in steps:
        if isinstance(step, int):
            editor.select(min(step, len(editor.script.text)))
        else:
            type_keys(editor, step)
        editor.viewport().repaint()
        line = editor.current_line()
        assert line in editor.painted_rects and editor.rect_at(editor.caret()) == editor.cursorRect()
        assert not editor.looks.of(line).hidden
    fresh.load(editor.script.text)
    fresh.select(editor.offset_at(editor.textCursor().anchor()), editor.caret())
    fresh.assume(editor.looks.assumed)
    assert geometry(editor) == geometry(fresh)


PARAGRAPHS = ["Fog 😀.", "ODA\nNo.", "BRAM ^\nYes.", "[[A note]]", "/* Cut.", "Gone. */", "*Rain*.", "INT. A - DAY"]


@settings(max_examples=20)
@given(changes=st.lists(st.permutations(["", *PARAGRAPHS]), min_size=5, max_size=7))
def test_changes_all_through_a_script_and_their_undoing_leave_a_fresh_page(editor, completer, fresh, changes):
    old, new = ("".join(f"Beat {n}.\n\n{each[side]}\n\n" for n, each in enumerate(changes)) for side in (0, 1))
    for page in (editor, fresh):
        page.resize(1000, 1600)
    editor.load(old)
    editor.viewport().repaint()
    for command, text in ((lambda: editor.become(Script(new)), new), (editor.undo, old)):
        command()
        assert editor.script.text == editor.toPlainText() == text
        assert completer.vocabulary.counts == type(completer.vocabulary)(Script(text)).counts
        fresh.load(text)
        fresh.select(editor.caret())
        fresh.assume(editor.looks.assumed)
        assert geometry(editor) == geometry(fresh)


def test_many_changes_are_heard_of_once_and_their_undoing_keeps_marks_made_since(editor):
    old, new = ("".join(f"{word} {n}.\n\nStill.\n\n" for n in range(9)) + "End." for word in ("Fog", "Drizzle"))
    editor.load(old, [Anchor(0, 3, "mine")])
    heard = []
    editor.edited.connect(heard.append)
    editor.become(Script(new, [Anchor(0, 7, "theirs")]))
    assert [each.applied_to(old) for each in heard] == [new] and list(editor.script.anchors) == [Anchor(0, 7, "theirs")]
    editor.mark(AnchorChange(added=(Anchor(len(new) - 4, len(new), "since"),)))
    editor.undo()
    assert list(editor.script.anchors) == [Anchor(0, 3, "mine"), Anchor(len(old) - 4, len(old), "since")]
    editor.redo()
    assert editor.toPlainText() == new and len(list(editor.script.anchors)) == 2
