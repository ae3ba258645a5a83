import pytest

from playwright_ai.library import Library

FERRY = "INT. FERRY - DAY\n\nFog.\n"


@pytest.fixture
def linked(open_window, ferry):
    window = open_window(ferry)
    window.features.storage.alerts.script_banner.buttons["Save to the file too"].click()
    return window


def history():
    return [Library().version(1, version.id).text for version in Library().versions(1)]


@pytest.mark.parametrize(
    ("choice", "kept", "other"), [("Keep mine", "Mine.", "Theirs."), ("Use the file's", "Theirs.", "Mine.")]
)
def test_wm_300_a_conflict_overwrites_nothing_and_both_texts_can_be_recovered(
    linked, ferry, write, qtbot, choice, kept, other
):
    banner = linked.features.storage.alerts.file_banner
    write(linked, "Mine.")
    with ferry.open("a") as file:
        file.write("Theirs.")
    qtbot.waitUntil(lambda: banner.isVisible() and Library().load(1).draft.text == FERRY + "Mine.")
    assert ferry.read_text() == FERRY + "Theirs."

    banner.buttons[choice].click()
    linked.session.flush()
    assert ferry.read_text() == linked.editor.script.text == FERRY + kept
    assert banner.isHidden() and FERRY + other in history()


def test_changes_go_both_ways_and_the_caret_and_marks_keep_their_words(linked, ferry, write, qtbot):
    write(linked, "Rain.")
    linked.session.add_range("mark", len(FERRY), len(FERRY) + 5)
    linked.session.flush()
    assert ferry.read_text() == FERRY + "Rain."

    ferry.write_text(f"Dawn.\n\n{FERRY}Rain.\n\nDusk.")
    qtbot.waitUntil(lambda: linked.editor.script.text == ferry.read_text())
    [mark] = linked.session.ranges("mark")
    assert linked.editor.script.text[mark.start : mark.end] == "Rain." and linked.editor.caret() == mark.end
    assert FERRY + "Rain." in history()

    write(linked, " Night.")
    linked.session.flush()
    assert ferry.read_text().endswith("Dusk. Night.")


def test_undoing_an_outside_change_leaves_it_in_the_history(linked, ferry):
    ferry.write_text(FERRY + "Theirs.")
    linked.session.flush()
    linked.editor.undo()
    linked.session.flush()
    assert ferry.read_text() == FERRY and FERRY + "Theirs." in history()


def test_a_missing_or_unreadable_file_is_reported_and_never_silently_replaced(linked, ferry, write):
    banner = linked.features.storage.alerts.file_banner
    ferry.write_bytes(bytes(range(32)) * 10)
    write(linked, "Rain.")
    assert linked.session.flush()
    assert "binary" in banner.text and ferry.read_bytes() == bytes(range(32)) * 10

    ferry.unlink()
    linked.session.flush()
    assert "missing" in banner.text and not ferry.exists()
    banner.buttons["Write it again"].click()
    assert banner.isHidden() and ferry.read_text() == FERRY + "Rain."
