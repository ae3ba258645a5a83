"""Windows' folders, laid out as it lays them out, on any system."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from playwright_ai import paths
from playwright_ai.library import Draft, Library, links
from playwright_ai.library.backups import all_backups, opened_backup

STORE = "Packages/PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0/LocalCache/Local/playwright-ai"


@pytest.fixture
def local(tmp_path, monkeypatch):
    monkeypatch.delenv("PLAYWRIGHT_AI_HOME")
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "AppData" / "Local"))
    return tmp_path / "AppData" / "Local"


def test_a_new_library_is_outside_appdata(local, tmp_path):
    Library().create(Draft("Fog."))
    assert paths.home() == tmp_path / ".playwright-ai" and not local.exists()


@pytest.mark.parametrize("place", ["playwright-ai", STORE.format(12)])
def test_a_library_in_appdata_moves_out_with_its_links_and_backups(local, tmp_path, place):
    old = Library(local / place)
    stored = old.create(Draft("Fog."))
    links.link(old, 1, tmp_path / "ferry.fountain")
    old.back_up()
    Library().save(1, stored.revision, Draft("Rain."))
    shutil.rmtree(local)  # as uninstalling Python would
    assert links.catch_up(Library(), 1) == "" and (tmp_path / "ferry.fountain").read_text() == "Rain."
    assert len(all_backups(paths.home())) == 1


def test_the_library_of_another_python_becomes_a_backup(local):
    for minor in (11, 13):
        library = Library(local / STORE.format(minor))
        library.create(Draft(f"Under 3.{minor}."))
        os.utime(library.database.path, (minor, minor))
    assert Library().load(1).draft.text == "Under 3.13."
    with opened_backup(all_backups(paths.home())[0][0]) as backup:
        assert backup.load(1).draft.text == "Under 3.11."


def test_a_library_that_cannot_be_moved_is_used_where_it_is(local, tmp_path, monkeypatch):
    def full(*_):
        raise OSError("the disk is full")

    Library(local / "playwright-ai").create(Draft("Fog."))
    monkeypatch.setattr(shutil, "copytree", full)
    assert Library().load(1).draft.text == "Fog."
    assert not list(tmp_path.glob(".playwright-ai*"))


def test_a_move_that_windows_refuses_for_a_moment_is_tried_again(local, tmp_path, monkeypatch):
    refused = set()

    def held_open(source, target, replace=os.replace):
        if Path(source).is_dir() and source not in refused:
            refused.add(source)
            error = PermissionError(13, "Access is denied")
            error.winerror = 5
            raise error
        replace(source, target)

    Library(local / "playwright-ai").create(Draft("Fog."))
    for name in ("rename", "replace"):
        monkeypatch.setattr(os, name, held_open)
    assert paths.home() == tmp_path / ".playwright-ai" and Library().load(1).draft.text == "Fog."
    assert len(refused) == 2 and [each.name for each in local.iterdir()] == ["playwright-ai-moved"]
