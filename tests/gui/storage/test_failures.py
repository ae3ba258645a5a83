"""Each way in which the library can fail is said in the window, and loses nothing."""

import sqlite3
from contextlib import contextmanager

import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import Draft, Library

FERRY = "INT. FERRY - DAY\n\nFog.\n"


def alerts(window):
    return window.features.storage.alerts


def texts():
    return [Library().load(entry.id).draft.text for entry in Library().entries()]


@contextmanager
def full_disk():
    """No file of this process can grow."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_starc_268_a_locked_library_is_shown_and_the_word_saved_later(
    open_window, ferry, write, other_program, answers, qtbot, tmp_path
):
    window = open_window(ferry)
    banner = alerts(window).save_banner
    other_program.execute("BEGIN IMMEDIATE")
    write(window, "Rain")
    window.features.storage.commands.save()
    assert banner.isVisible() and banner.text.startswith("Not saved") and "locked" in banner.text
    answers["fountain_file_to_write"] = tmp_path / "copy.fountain"
    banner.buttons["Save a copy…"].click()
    assert (tmp_path / "copy.fountain").read_text() == FERRY + "Rain"
    assert banner.isVisible()

    other_program.execute("ROLLBACK")
    qtbot.waitUntil(banner.isHidden)
    window.close()
    assert open_window().editor.script.text == FERRY + "Rain"
    assert texts() == [FERRY + "Rain"]


def test_a_library_locked_at_the_start_opens_when_it_is_let_go(open_window, other_program, qtbot):
    Library().create(Draft(FERRY))
    other_program.execute("BEGIN EXCLUSIVE")
    window = open_window()
    assert "locked" in alerts(window).save_banner.text
    other_program.execute("ROLLBACK")
    qtbot.waitUntil(lambda: window.editor.script.text == FERRY and alerts(window).save_banner.isHidden())


def test_words_typed_into_a_read_only_library_outlive_closing(open_window, write, answers, monkeypatch):
    Library().create(Draft(FERRY))
    with monkeypatch.context() as patch:  # permissions don't bind a superuser, so SQLite itself is told
        connect = sqlite3.connect
        patch.setattr(sqlite3, "connect", lambda path, **rest: connect(f"{path.as_uri()}?mode=ro", uri=True, **rest))
        for word in ("Rain", " falls"):
            window = open_window()
            write(window, word)
            assert window.close()
            assert "read-only" in answers["asked"] and "rescue file" in answers["asked"]
        assert texts() == [FERRY]
    window = open_window()
    assert texts() == [window.editor.script.text] == [FERRY + "Rain falls"]
    assert window.editor.caret() == len(FERRY + "Rain falls")


def test_a_full_disk_keeps_the_window_on_the_unsaved_words(open_window, ferry, write, answers, qtbot):
    window = open_window(ferry)
    window.session.flush()
    write(window, "Rain")
    answers["choice"] = None
    with full_disk():
        closed = window.close()
        with pytest.raises(PlaywrightError, match="stays open"):
            window.session.new_script()
        said = alerts(window).save_banner.text
    assert not closed and "loses your latest changes" in answers["asked"]
    assert "disk is full" in said and "only in this window" in said
    qtbot.waitUntil(lambda: texts() == [FERRY + "Rain"])


def test_a_newer_library_is_left_alone_and_new_words_wait_for_it(open_window, other_program, write, home):
    Library().create(Draft(FERRY))
    [(current,)] = other_program.execute("PRAGMA user_version")
    other_program.execute(f"PRAGMA user_version = {current + 1}")
    before = (home / "library.sqlite3").read_bytes()
    window = open_window()
    assert "newer release" in alerts(window).save_banner.text
    write(window, "Rain")
    window.close()
    assert (home / "library.sqlite3").read_bytes() == before

    other_program.execute(f"PRAGMA user_version = {current}")
    assert open_window().editor.script.text == "Rain"
    assert texts() == ["Rain", FERRY]


def test_damage_at_the_start_and_while_writing_is_repaired_and_reported(open_window, write, home):
    Library().create(Draft(FERRY))
    (home / "library.sqlite3").write_bytes(b"nonsense" * 100)
    window = open_window()
    notice = alerts(window).notice_banner
    assert "damaged" in notice.text and window.editor.script.text == FERRY
    notice.buttons["OK"].click()

    window.session.flush()
    (home / "library.sqlite3").write_bytes(b"nonsense" * 100)
    write(window, "Rain")
    assert window.session.flush()
    assert "damaged" in notice.text and texts() == [FERRY + "Rain"]


def test_two_running_copies_follow_each_other_and_keep_both_sides_of_a_clash(open_window, ferry, write, qtbot):
    first, second = open_window(ferry), open_window()
    write(first, "Rain.")
    qtbot.waitUntil(lambda: second.editor.script.text == FERRY + "Rain.")

    write(first, " One.")
    write(second, " Two.")
    assert first.session.flush() and second.session.flush()
    assert sorted(texts()) == [FERRY + "Rain. One.", FERRY + "Rain. Two."]
    [banner] = [alerts(each).script_banner for each in (first, second) if "conflicting copy" in each.windowTitle()]
    assert "Both texts are kept" in banner.text
    banner.buttons["Open the other"].click()
    assert first.editor.script.text == second.editor.script.text
