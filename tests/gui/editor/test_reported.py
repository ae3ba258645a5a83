"""Faults that writers reported in other tools: one test for each `editor` row of cases/reported.jsonl.

Where a row sets a time limit, the test checks the work that is done, and benchmarks/editor.py measures the time.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication

from playwright_ai import formats
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script import Script
from tests.gui.gestures import compose, type_keys

ROWS = map(json.loads, (Path(__file__).parents[2] / "cases/reported.jsonl").read_bytes().splitlines())
INPUTS = {row["id"].replace("-", "_"): row["input"] for row in ROWS if row["kind"] == "editor"}


@pytest.fixture
def given(request):
    return INPUTS["_".join(request.node.name.split("_")[1:3])]


@pytest.fixture
def page(window, given):
    window.session.new_script(given)
    window.editor.select(len(given))
    return window.editor


def reopened(window):
    script_id = window.session.script_id
    window.session.new_script()
    window.session.open(script_id)
    return window.editor.script


def laid_out(editor):
    document = editor.document()
    return sum(bool(document.findBlockByNumber(line).layout().lineCount()) for line in range(document.blockCount()))


def test_every_row_has_a_test():
    assert all(any(name.startswith(f"test_{row}_") for name in globals()) for row in INPUTS)


def test_beat_194_parenthetical_inside_a_speech(page):
    type_keys(page, "{Tab}to Bram{Return}Not you.")
    assert page.script.text.endswith("\n\nODA\nWait here.\n(to Bram)\nNot you.")


def test_beat_162_typing_above_a_transition(window, page, given):
    page.select(given.index("lifts.") + 6)
    type_keys(page, " Slowly.")
    kinds = [page.kind_of(line) for line in range(1, 10)]
    typed = window.features.pages.marks.pagination.finish()
    pages = [typed.page_at(page.script.offset_of(line)) for line in range(1, 10)]
    assert page.script.line_text(3) == "Fog lifts. Slowly." and (kinds[2], kinds[4]) == ("action", "transition")
    script = reopened(window)
    fresh = Pagination(script, Options()).finish()
    assert kinds == [script.line_type(line) for line in range(1, 10)]
    assert pages == [fresh.page_at(script.offset_of(line)) for line in range(1, 10)]


def test_beat_192_typing_in_one_of_many_notes(window, given):
    text, editor = given * (150_000 // len(given)), window.editor
    window.session.new_script(text)
    editor.select(text.index("fix", len(text) // 2))
    for letter in "abcdefghij" * 10:
        type_keys(editor, letter)
        assert editor.script.change.added == 1
    assert f"[[{'abcdefghij' * 10}fix]]" in editor.script.text


def test_head_19_switching_back_to_a_long_script(window, given):
    window.session.new_script(given * 2000)
    reopened(window)
    type_keys(window.editor, "{End}s")
    window.editor.viewport().repaint()
    assert window.editor.script.line_text(1) == "INT. FERRY - DAYS" and laid_out(window.editor) < 200


def test_scrite_49_undoing_an_input_method(page, given):
    compose(page, "ದೋ")
    compose(page, commit="ದೋಣಿ")
    type_keys(page, "{Ctrl+Z}")
    assert page.script.text == given
    type_keys(page, "{Ctrl+Shift+Z}")
    assert page.script.text == given + "ದೋಣಿ"


def test_scrite_49_leaves_the_typing_before_it(page, given):
    type_keys(page, "A ")
    compose(page, commit="ದೋಣಿ")
    page.undo()
    assert page.script.text == given + "A "


def test_scrite_97_redo_after_losing_focus(window, page, given):
    type_keys(page, "Rain")
    while page.script.text != given:
        page.undo()
    window.features.desk.outline.setFocus()
    page.setFocus()
    while page.history.can_redo:
        page.redo()
    type_keys(page, "{Return}")
    assert page.script.text == given + "Rain\n\n"


def test_starc_99_undoing_a_pasted_speech(page, given):
    QApplication.clipboard().setText("BRAM\n(too fast)\nWhy?")
    type_keys(page, "{Ctrl+V}")
    for _ in range(10):
        page.undo()
        assert page.script.text == given
        page.redo()
        assert [each.text for each in page.script.elements if each.type == "parenthetical"] == ["(low)", "(too fast)"]


def test_starc_123_undoing_a_deleted_section(page, given):
    type_keys(page, "{Ctrl+Home}{Shift+Down}{Del}{Ctrl+Z}")
    assert page.script.text == given and page.script.line_type(5) == "synopsis"
    assert page.script.elements == Script(given).elements


def test_starc_48_composing_korean(window, page, given):
    for preedit, commit, text in (
        ("ㅂ", "", ""),
        ("바", "", ""),
        ("", "바", "바"),
        ("다", "", "바"),
        ("", "다", "바다"),
    ):
        compose(page, preedit, commit)
        page.viewport().repaint()
        assert page.textCursor().block().layout().preeditAreaText() == preedit
        assert page.kind_of(4) == "dialogue" and not window.features.editor.completer.isVisible()
        assert window.session.flush()
        assert window.session.library.load(window.session.script_id).draft.text == given + text


def test_kit_947_dead_key(page):
    compose(page, "`")
    compose(page, commit="à")
    assert page.script.line_text(4) == "La città"


def test_trelby_8_czech_letters(window, page, tmp_path):
    words = "Loď už čeká, řekl."
    type_keys(page, words)
    assert page.script.line_text(3) == reopened(window).line_text(3) == words
    if not shutil.which("pdftotext"):
        pytest.skip("needs pdftotext")
    formats.save(page.script, tmp_path / "out.pdf", Options())
    assert words in subprocess.check_output(["pdftotext", tmp_path / "out.pdf", "-"], encoding="utf-8")


def test_starc_110_pasting_html_with_plain_text(page, given):
    data = QMimeData()
    data.setHtml("<p><b>Oda</b> lies.</p>")
    data.setText("Oda lies.")
    page.insertFromMimeData(data)
    assert page.script.text == given + "Oda lies."
    page.undo()
    assert page.script.text == given
