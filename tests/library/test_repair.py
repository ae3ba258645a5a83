import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from benchmarks.damage import trials
from playwright_ai.library import Anchor, Draft, Library, Reason, copies, links, repair
from playwright_ai.library.errors import Damaged, Rebuilt
from playwright_ai.library.store import despite_damage

PAGE = 4096
MORNING = "".join(f"INT. ROOM {number} - DAY\n\nFog.\n\n" for number in range(300))
MARK = Anchor(0, 4, "mark")


@pytest.fixture
def worked(library):
    """A day's work, part of it done after the backup."""
    stored = library.create(Draft(MORNING, (MARK,)), "Ferry", {"layout": "stage"})
    library.keep_version(1, Reason.NAMED, "morning")
    library.back_up()
    library.save(1, stored.revision, Draft(MORNING + "Evening.", (MARK,)))
    library.create(Draft("New today."), "Pier")
    return library.database.path


def use(library):
    """Everything a writer would miss, and what they were told."""
    told = []

    def read():
        texts = {entry.title: library.load(entry.id).draft for entry in library.entries()}
        named = [library.version(1, each.id).text for each in library.versions(1) if each.name == "morning"]
        library.database.copy_to(library.folder / "checked.sqlite3")
        return texts, named, library.load(1).settings

    def checked_read():
        with library.transaction():
            return read()

    return despite_damage(checked_read, told.append), told


EVERYTHING = (
    {"Ferry": Draft(MORNING + "Evening.", (MARK,)), "Pier": Draft("New today.")},
    [MORNING],
    {"layout": "stage"},
)
DAMAGE = {
    "overwritten": lambda data: random.Random(1).randbytes(len(data)),
    "cut short": lambda data: data[: len(data) // 2],
    "emptied": lambda data: b"",
    "one word changed": lambda data: data.replace(b"Evening.", b"Evenong."),
    "one word undecodable": lambda data: data.replace(b"Evening.", b"Even\xffng."),
    "one setting changed": lambda data: data.replace(b'"stage"', b'"stagd"'),
    "one mark changed": lambda data: data.replace(b'"mark"', b'"mask"'),
    "format number lost": lambda data: data[:60] + bytes(4) + data[64:],
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_library_is_rebuilt_with_every_word(library, worked, home, kind):
    damaged = DAMAGE[kind](worked.read_bytes())
    worked.write_bytes(damaged)
    found, [notice] = use(library)
    [aside] = (home / "damaged").iterdir()
    assert found == EVERYTHING
    assert "damaged" in notice and str(aside) in notice
    assert aside.read_bytes() == damaged


def test_no_single_bad_page_loses_anything(library, worked):
    whole = worked.read_bytes()
    for start in range(0, len(whole), PAGE):
        worked.write_bytes(whole[:start] + random.Random(start).randbytes(PAGE) + whole[start + PAGE :])
        assert use(library)[0] == EVERYTHING, start


def test_random_damage_costs_no_script_its_latest_text():
    results = list(trials(range(30)))
    assert [each.seed for each in results if not each.whole] == []
    assert any(each.rebuilt for each in results)


@pytest.mark.parametrize(
    ("near", "offset", "bit"),
    [
        pytest.param(b"SQLite", 0, 0, id="the file's kind"),
        pytest.param(b"SQLite", 18, 2, id="a header that forbids writing"),
        pytest.param(b"SQLite", 47, 4, id="SQLite's own format"),
        pytest.param(b"SQLite", 63, 6, id="our format"),
        pytest.param(b"binned FLOAT", 0, 0, id="a column's name"),
        pytest.param(b"TABLE preferences", 0, 0, id="a table's definition"),
        pytest.param(b"SQLite", PAGE + 4, 0, id="the number of scripts"),
        pytest.param(b"Unlinked", 1, 0, id="a name"),
    ],
)
def test_a_flipped_bit_that_sqlite_misreads_is_found(near, offset, bit):
    def flip(data, _):
        at = data.index(near) + offset
        return data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :]

    assert list(trials([0], flip)) == [(0, True, True, True)]


@pytest.mark.parametrize("roster", [True, False])
def test_a_rebuild_revives_neither_a_removed_link_nor_an_erased_script(library, home, tmp_path, roster):
    shared = tmp_path / "shared.fountain"
    stored, _ = library.create(Draft("Fog.")), library.create(Draft("Secret plan."))
    links.link(library, 1, shared)
    library.back_up()
    links.unlink(library, 1)
    library.save(1, stored.revision, Draft("Private."))
    library.move_to_bin(2)
    library.erase(2)
    library.database.path.write_bytes(b"nonsense" * 100)
    if not roster:
        (home / "scripts.json").unlink()
    assert [entry.id for entry in despite_damage(library.entries, print)] == [1]
    assert [entry.id for entry in library.entries(binned=True)] == ([] if roster else [2])
    links.synchronise(library, 1)
    assert (shared.read_text(), library.load(1).draft.text) == ("Fog.", "Private.")
    assert library.create(Draft("")).entry.id == 3


@pytest.mark.parametrize("route", ["a backup elsewhere", "a backup in its place", "the whole folder"])
def test_a_copy_of_the_library_leaves_linked_files_alone(library, home, tmp_path, route):
    shared, other = tmp_path / "shared.fountain", tmp_path / "other"
    library.create(Draft("Monday."), "Ferry")
    links.link(library, 1, shared)
    library.back_up()
    if route == "the whole folder":
        shutil.copytree(home, other)
    else:
        links.unlink(library, 1)
        other = home if route == "a backup in its place" else other
        other.mkdir(exist_ok=True)
        shutil.copyfile(copies.list_backups(home)[0], other / "library.sqlite3")
    shared.write_text("Friday.")
    copy = Library(other)
    links.catch_up(copy, 1)
    assert copy.load(1).draft.text == "Monday."
    copy.save(1, copy.load(1).revision, Draft("Tried out."))
    links.catch_up(copy, 1)
    assert shared.read_text() == "Friday."
    assert copy.notices == [f"this library is a backup or a copy, so “Ferry” isn't linked to {shared} here"]


@pytest.mark.parametrize("roster", [True, False])
def test_a_folder_that_was_moved_keeps_its_links(library, home, tmp_path, roster):
    stored = library.create(Draft("Monday."))
    links.link(library, 1, tmp_path / "shared.fountain")
    if not roster:
        (home / "scripts.json").unlink()
    moved = Library(home.rename(tmp_path / "moved"))
    moved.save(1, stored.revision, Draft("Friday."))
    assert (links.catch_up(moved, 1), (tmp_path / "shared.fountain").read_text()) == ("", "Friday.")


def test_a_save_during_another_windows_rebuild_goes_into_the_new_library(library, worked, monkeypatch):
    stored, saves, held_up = library.load(1), [], Event()

    def save_meanwhile(_):
        monkeypatch.setattr(repair, "rebuild", lambda *found: held_up.set() or rebuild(*found))
        saves.append(pool.submit(despite_damage, lambda: library.save(1, stored.revision, Draft("Night.")), print))
        saves[0].add_done_callback(lambda _: held_up.set())
        held_up.wait()

    rebuild = repair.rebuild
    monkeypatch.setattr(repair, "_fill_gaps", save_meanwhile)
    with ThreadPoolExecutor(1) as pool:
        rebuild(worked, repair.identity(worked))
    assert saves[0].result().draft == library.load(1).draft == Draft("Night.")


def test_a_deleted_library_comes_back(library, worked):
    worked.unlink()
    found, [notice] = use(library)
    assert found == EVERYTHING and "missing" in notice


def test_a_window_that_was_open_goes_on_saving_after_a_rebuild(library, worked):
    stored = library.load(1)
    worked.write_bytes(b"nonsense" * 100)
    with pytest.raises(Rebuilt):
        Library().entries()
    assert library.save(1, stored.revision, Draft("Night.")).entry.id == 1


def test_a_window_that_meets_the_damage_second_leaves_the_new_library_alone(library, worked, home):
    with pytest.raises(Rebuilt, match="another window"), library.transaction():
        worked.write_bytes(b"nonsense" * 100)
        with pytest.raises(Rebuilt):
            Library().entries()
        raise Damaged("as its own next read would find")
    assert len(list((home / "damaged").iterdir())) == 1


def test_a_bad_backup_gives_way_to_the_one_before(library, worked, home):
    (home / "backups" / "library-9999-01-01.sqlite3").write_bytes(b"nonsense" * 100)
    worked.write_bytes(b"nonsense" * 100)
    assert use(library)[0] == EVERYTHING


def test_backups_rotate_and_each_is_a_library(library, home, tmp_path):
    library.create(Draft("Fog."))
    (home / "backups").mkdir()
    for day in range(10, 20):
        (home / "backups" / f"library-2001-01-{day}.sqlite3").touch()
    library.back_up()
    today, *earlier = copies.list_backups(home)
    assert [path.stem[-2:] for path in earlier] == ["19", "18", "17", "16", "15", "14"]
    today.rename(tmp_path / "library.sqlite3")
    assert Library(tmp_path).load(1).draft.text == "Fog."
