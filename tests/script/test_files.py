import os
from contextlib import nullcontext

import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script, files

TEXT = "INT. FERRY - DAY\n\nUn café brûlé — déjà “tiède”.\n"


@pytest.mark.filterwarnings("ignore::UnicodeWarning")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, encoding, line_end):
    path = tmp_path / "draft.fountain"
    path.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert Script.read(path).text == TEXT


@pytest.mark.parametrize("before", ["", "Rain falls on the deck.\n\n" * 3000], ids=["first", "late"])
@pytest.mark.parametrize(
    ("text", "encoding", "word"),
    [
        (TEXT, "cp1252", "café"),
        ("ЛОЦМАН\nОтдать концы, мы уходим в море.\n", "cp1251", "ЛОЦМАН"),
        ("Gdzie jest łódź? Proszę, weź tę książkę.\n", "cp1250", "łódź?"),
        ("Kur yra valtis? Prašau, paimk šią knygą, ačiū.\n", "cp1257", "Prašau,"),
        ("เรือออกจากท่า ฝนตกหนัก\n", "cp874", "เรือออกจากท่า"),
        ("ODA\nIt’s late, and the last ferry won’t wait — not for you.\n", "mac-roman", "It’s"),
    ],
)
def test_an_old_code_page_is_named_with_a_word_as_read(before, text, encoding, word):
    data = (before + text).encode(encoding)
    assert files.decode(data, "draft") == (before + text, (encoding, word))
    assert files.decode(data, "draft", encoding) == (before + text, None)


@pytest.mark.parametrize(("text", "word"), [("It’s a café now", "café"), ("<Text>Да</Text>", "Да")])
def test_the_quoted_word_is_one_that_code_pages_disagree_on(text, word):
    assert files.telling_word(text) == word


def test_a_stray_byte_in_utf8_is_not_passed_over():
    assert files.decode(TEXT.encode() + b"It\x92s", "draft").guess


def test_the_api_warns_of_a_guess(tmp_path):
    (path := tmp_path / "draft.fountain").write_bytes(TEXT.encode("cp1252"))
    with pytest.warns(UnicodeWarning, match="read as cp1252, which gives “café”"):
        Script.read(path)


@pytest.mark.parametrize(
    ("encoding", "cause"), [("klingon", "no encoding"), ("hex", "no encoding"), ("utf-8", "line 3")]
)
def test_a_chosen_encoding_that_cannot_read_the_file(encoding, cause):
    with pytest.raises(PlaywrightError, match=cause):
        files.decode(TEXT.encode("cp1252"), "draft", encoding)


@pytest.mark.parametrize("text", ["ODA\n\x01Café.\n", "GIF89a flickers.\n", "%PDF-like pages.\n", "Go.\x1b$B"])
def test_text_that_looks_a_little_binary_is_still_text(text):
    assert files.decode(text.encode(), "draft") == (text, None)


def test_an_empty_file_is_an_empty_script():
    assert files.decode(b"", "draft").text == ""


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        (b"*a* " * 5_000_000, "limit of 500,000 marks"),
        (b"\n" * (files.MAX_LINES + 1), "limit of 1,000,000 lines"),
        (b"a" * (files.MAX_FILE_BYTES + 1), "limit of 20 MB"),
        (None, "No such file"),
    ],
    ids=["binary", "too many marks", "too many lines", "oversized", "missing"],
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


@pytest.mark.parametrize(
    ("number", "refusals", "tries", "text"),
    [(5, 2, 3, "new"), (32, 6, 7, "new"), (32, 99, 7, "old"), (None, 1, 1, "old")],
)
def test_a_rename_that_windows_refuses_for_a_moment_is_tried_again(
    tmp_path, monkeypatch, number, refusals, tries, text
):
    path, checks, replace = tmp_path / "draft.fountain", [], type(tmp_path).replace
    path.write_text("old")

    def held_open(source, target):
        if len(checks) > refusals:
            return replace(source, target)
        error = PermissionError(13, "Access is denied")
        error.winerror = number
        raise error

    monkeypatch.setattr(type(path), "replace", held_open)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(PlaywrightError, match="Access is denied") if text == "old" else nullcontext():
        files.write_atomically(path, b"new", lambda: checks.append("has the file changed meanwhile?"))
    assert (len(checks), path.read_text(), [*tmp_path.iterdir()]) == (tries, text, [path])
