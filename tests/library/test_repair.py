import random

import pytest

from playwright_ai.library import Anchor, Draft, Library, Reason, copies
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
