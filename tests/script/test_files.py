import os

import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script, files

TEXT = "INT. FERRY - DAY\n\nUn café brûlé — déjà “tiède”.\n"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding, line_end):
    path = tmp_path / "draft.fountain"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert Script.read(path).text == TEXT


def test_an_accent_late_in_a_long_file_counts(tmp_path):
    text = "Rain.\n\n" * 60_000 + TEXT
    assert files.decode(text.encode("cp1252"), "draft") == text


@pytest.mark.parametrize(
    "text", ["café", "It’s", "JOSÉ’S CAFÉ\nOù ça?", "ÀÀÀÀÀH !", "INT. CAFÉ - DAY\n\nZOË\nDéjà vu."]
)
def test_a_short_windows_file_reads_as_typed(text):
    assert files.decode(text.encode("cp1252"), "draft") == text


@pytest.mark.parametrize("text", ["ODA\n\x01Café.\n", "GIF89a flickers.\n", "%PDF-like pages.\n", "Go.\x1b$B"])
def test_text_that_looks_a_little_binary_is_still_text(text):
    assert files.decode(text.encode(), "draft") == text


def test_an_empty_file_is_an_empty_script():
    assert files.decode(b"", "draft") == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("ЛОЦМАН\nОтдать концы.\n".encode("cp1251"), "save it as UTF-8"),
        ("风很大，我们今晚不能出海。\n".encode("gbk"), "save it as UTF-8"),
        ("ŁUKASZ\nGdzie jest łódź? Proszę, weź tę książkę.\n".encode("cp1250"), "probably cp1250"),
        ("ODA\nIt’s late, and the last ferry won’t wait — not for you.\n".encode("mac-roman"), "probably mac-roman"),
        (TEXT.encode() + b"It\x92s", "byte on line 4"),
        (b"\n" * (files.MAX_LINES + 1), "limit of 1,000,000 lines"),
        (b"a" * (files.MAX_FILE_BYTES + 1), "limit of 20 MB"),
        (None, "No such file"),
    ],
    ids=[
        "binary",
        "Cyrillic",
        "Chinese",
        "Polish",
        "Mac Roman",
        "stray byte",
        "too many lines",
        "oversized",
        "missing",
    ],
)
def test_a_bad_file_gets_its_cause(tmp_path, data, cause):
    path = tmp_path / "draft.fountain"
    if data:
        path.write_bytes(data)
    with pytest.raises(PlaywrightError, match=cause):
        Script.read(path)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "draft.fountain"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(PlaywrightError, match="No space left"):
        files.write_atomically(path, b"new")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]
