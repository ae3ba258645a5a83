"""Commands that a long script has worked out on a thread. Here every script counts as long."""

import threading

import pytest
from PySide6.QtCore import Qt

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.desk.rename import RenameDialog
from playwright_ai.gui.editor import sweeps
from playwright_ai.pages.locks import pages_are_locked
from playwright_ai.script import Anchor, Edit, Script
from playwright_ai.script.search import Query
from tests.gui.gestures import trigger, type_keys
from tests.production.support import starred

TEXT = "".join(f"INT. ROOM {number} - DAY\n\nA 😀 door opens.\n\nODA\nShut it.\n\n" for number in range(6))


@pytest.fixture(autouse=True)
def every_script_is_long(monkeypatch):
    monkeypatch.setattr(sweeps, "LONG", 0)


def doors_to_gates(script):
    return Query("door").replacing(script, list(Query("door").find(script)), "gate")


def test_a_sweep_is_planned_off_the_windows_thread_and_undone_in_one_step(editor):
    last = TEXT.rindex("Shut")
    editor.load(TEXT, marks := [Anchor(last, last + 4, "tint")])
    threads = []
    editor.sweeps.edit(lambda script: threads.append(threading.current_thread()) or doors_to_gates(script))
    assert editor.script.text == TEXT
    editor.sweeps.finish()
    assert threads != [threading.main_thread()]
    changed = TEXT.replace("door", "gate")
    for text, travel in ((changed, editor.undo), (TEXT, editor.redo), (changed, editor.undo)):
        assert editor.toPlainText() == editor.script.text == text
        assert (editor.script.elements, list(editor.script.anchors)) == (Script(text).elements, marks)
        travel()
    assert not editor.history.can_undo


def test_a_key_waits_for_the_sweep_before_it(editor):
    editor.load(TEXT + "Dawn")
    editor.select(len(editor.script.text))
    editor.sweeps.edit(doors_to_gates)
    type_keys(editor, ".")
    assert editor.script.text == TEXT.replace("door", "gate") + "Dawn."


def test_a_sweep_that_another_change_overtakes_changes_nothing_and_says_so(editor, qtbot):
    editor.load(TEXT)
    editor.sweeps.edit(doors_to_gates, pytest.fail)
    editor.apply(Edit(0, 0, "Dawn.\n\n"))
    with qtbot.waitSignal(editor.refused) as refusal:
        editor.sweeps.finish()
    assert (refusal.args, editor.script.text) == ([sweeps.OVERTAKEN], "Dawn.\n\n" + TEXT)


def test_a_refusal_on_the_thread_reaches_the_writer(editor, qtbot):
    def refuse(script):
        raise PlaywrightError("that can't be done")

    with qtbot.waitSignal(editor.refused) as refusal:
        editor.sweeps.change(refuse)
    assert refusal.args == ["that can't be done"]


def test_sweeps_take_turns_and_are_finished_before_the_script_is_saved(window):
    window.session.new_script(TEXT)
    trigger(window, "Lock pages and scene numbers")
    window.features.production.ask_for_revision().confirm.click()
    window.editor.sweeps.edit(doors_to_gates)
    assert window.session.flush()
    stored = window.session.library.load(window.session.script_id).draft.parsed()
    assert pages_are_locked(stored) and starred(stored) == ["A 😀 gate opens."] * 6


def test_a_rename_takes_only_the_ticked_places(window):
    window.session.new_script(TEXT)
    dialog = RenameDialog(window.editor, lambda *_: None)
    dialog.background.finish()
    dialog.new.setText("Ida")
    dialog.changes.setData(dialog.changes.index(0, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    dialog.accept()
    window.editor.sweeps.finish()
    assert window.editor.script.text == TEXT.replace("ODA", "IDA").replace("IDA", "ODA", 1)


def test_a_rename_is_called_off_when_another_script_opens(qtbot, window):
    dialog = RenameDialog(window.editor, pytest.fail)
    with qtbot.waitSignal(dialog.rejected):
        window.session.new_script(TEXT)
