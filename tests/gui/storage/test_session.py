import threading
import time

from playwright_ai.gui.storage.session import Session
from playwright_ai.library import Anchor, Library
from playwright_ai.script import Edit

TEXT = "INT. FERRY - DAY 🎬\n\nODA\n(too quickly)\nIt's fine.\n\nFog.\n"
CUE = TEXT.index("(too")


def test_text_caret_settings_and_ranges_are_there_after_reopening(editor):
    session = Session(editor)
    session.new_script(TEXT)
    session.add_range("suggestion", CUE, CUE + 13, {"by": "cue"})
    editor.apply(Edit(0, 0, "Rain.\n\n"), caret=CUE + 9)
    session.set_setting("layout", "stage")
    session.set_preference("zoom", 1.5)
    session.close()
    editor.load("")

    session = Session(editor)
    session.start()
    assert (editor.script.text, editor.caret()) == ("Rain.\n\n" + TEXT, CUE + 9)
    assert session.ranges("suggestion") == [Anchor(CUE + 7, CUE + 20, "suggestion", {"by": "cue"})]
    assert (session.setting("layout"), session.preference("zoom")) == ("stage", 1.5)
    session.new_script()
    assert (session.ranges("suggestion"), session.setting("layout"), session.preference("zoom")) == ([], None, 1.5)
    session.close()


def test_ranges_follow_the_editors_own_cut_paste_and_undo(editor):
    session = Session(editor)
    session.new_script(TEXT)
    session.add_range("suggestion", CUE, CUE + 13)
    editor.select(CUE - 4, TEXT.index("Fog."))
    editor.cut()
    editor.select(0)
    editor.paste()
    assert session.ranges("suggestion") == [Anchor(4, 17, "suggestion")]
    editor.undo()
    assert session.ranges("suggestion") == []
    editor.undo()
    assert session.ranges("suggestion") == [Anchor(CUE, CUE + 13, "suggestion")]
    session.close()


def test_a_list_changed_in_place_is_saved(editor):
    session = Session(editor)
    session.new_script()
    words = ["Oda"]
    session.set_setting("dictionary", words)
    session.flush()
    words.append("Bram")
    session.set_setting("dictionary", words)
    session.close()
    assert Library().load(1).settings["dictionary"] == ["Oda", "Bram"]


def test_typing_that_never_pauses_is_still_saved(editor, qtbot):
    session = Session(editor)
    session.new_script()
    deadline = time.monotonic() + 20
    while not Library().load(1).draft.text:
        assert time.monotonic() < deadline
        qtbot.keyClicks(editor, "a", delay=30)
    session.close()


def test_keys_get_through_while_a_save_is_stuck_and_are_saved_after_it(editor, qtbot, monkeypatch):
    session = Session(editor)
    session.new_script()
    saving, release, save = threading.Event(), threading.Event(), session.library.save

    def stuck(*arguments):
        saving.set()
        release.wait(20)
        return save(*arguments)

    monkeypatch.setattr(session.library, "save", stuck)
    qtbot.keyClicks(editor, "Fog")
    qtbot.waitUntil(saving.is_set)
    qtbot.keyClicks(editor, " lifts")
    assert (editor.script.text, Library().load(1).draft.text) == ("Fog lifts", "")
    release.set()
    qtbot.waitUntil(lambda: Library().load(1).draft.text == "Fog lifts")
    session.close()


def test_ranges_go_with_a_scene_that_is_dragged(window):
    window.session.new_script(f"{TEXT}\nEXT. PIER - DAY\n\nODA\n(too quickly)\nGo.")
    window.session.add_range("suggestion", CUE, CUE + 13)
    window.features.desk.model.move(0, 2)
    text = window.editor.script.text
    assert text.startswith("EXT. PIER")
    assert [anchor.start for anchor in window.session.ranges("suggestion")] == [text.rindex("(too")]
    window.editor.undo()
    assert window.session.ranges("suggestion") == [Anchor(CUE, CUE + 13, "suggestion")]
