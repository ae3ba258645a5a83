"""Reading text as people save it, and writing files so that a failure leaves the old one whole."""

import os
import re
import secrets
import shutil
import warnings
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.paths import rename

MAX_FILE_BYTES = 20_000_000  # a feature is about 150,000
MAX_LINES = 1_000_000  # a feature has about 5,000; each costs far more memory than its bytes
MAX_MARKS = 500_000  # of emphasis, notes and boneyard; a feature has a few hundred, and each costs more than a line
_MARK = re.compile(r"\*+|_+|\\|\[\[")
_PLAIN_STRETCH = re.compile(rb"([\x01-\x7f]{60})[\x01-\x7f]+")
# Letters first, since many code pages agree on quotes and dashes.
_BEYOND_ASCII = [re.compile(rf"[^\0-\x7f{other}][^\s<]{{0,15}}") for other in (r"\W", r"\s")]


class Guess(NamedTuple):
    """A file that isn't Unicode doesn't say which code page it is in, and no detector is sure of one."""

    encoding: str
    word: str  # as that code page reads it, so that the writer can tell

    def __str__(self) -> str:
        reading = f"not Unicode, so read as {self.encoding}, which gives “{self.word}”"
        return f"{reading}; if that is wrong, choose another with --encoding"


class Decoded(NamedTuple):
    text: str
    guess: Guess | None = None


def clean_text(text: str) -> str:
    """One kind of line end, and no byte-order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise PlaywrightError(f"can't read {path}: {error.strerror or error}") from error
    if len(data) > limit:
        raise PlaywrightError(f"{path} is larger than the limit of {limit // 1_000_000} MB")
    return data


def read_decoded(path: str | os.PathLike[str], encoding: str | None = None) -> Decoded:
    return decode(read_bytes(path), str(path), encoding)


def read_text(path: str | os.PathLike[str], encoding: str | None = None) -> str:
    text, guess = read_decoded(path, encoding)
    warn_of(guess, path)
    return text


def warn_of(guess: Guess | None, path: str | os.PathLike[str]) -> None:
    """For callers that return only the text. The command line prints the warning as one line."""
    if guess:
        warnings.warn(f"{path}: {guess}", UnicodeWarning, stacklevel=3)


def file_stem(title: str) -> str:
    """A name that every file system accepts, at four bytes a character."""
    return re.sub(r'[\x00-\x1f\\/:*?"<>|]', "-", title)[:50].strip(". ") or "Script"


def write_atomically(
    path: str | os.PathLike[str], data: bytes, before_rename: Callable[[], None] | None = None
) -> None:
    """Writes beside the file and then renames. A link keeps pointing at it, and it keeps its permissions.

    `before_rename` can still call the write off, by raising.
    """
    target = Path(os.path.realpath(path))
    draft = target.parent / f".{secrets.token_hex(6)}.part"
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        file = draft.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            rename(draft, target, before_rename)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PlaywrightError(f"can't write {path}: {error.strerror or error}") from error


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    chosen = encoding or _detected(data)
    try:
        text = clean_text(data.decode(chosen)) if chosen else ""
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PlaywrightError(
            f"{name} has a byte on line {line} that isn't {chosen}; choose another encoding"
        ) from error
    except (LookupError, ValueError) as error:
        raise PlaywrightError(f"there is no encoding called {chosen!r}; try one such as cp1252 or mac-roman") from error
    if not chosen or "\0" in text:
        raise PlaywrightError(f"{name} is a binary file, not text")
    check_size(text, name)
    if encoding or chosen.startswith(("utf-8", "utf-16", "utf-32")):
        return Decoded(text)
    return Decoded(text, Guess(chosen, telling_word(text)))


def check_size(text: str, name: str) -> None:
    if text.count("\n") > MAX_LINES:
        raise PlaywrightError(f"{name} is longer than the limit of {MAX_LINES:,} lines")
    if len(text) > MAX_MARKS and next(islice(_MARK.finditer(text), MAX_MARKS, None), None):
        raise PlaywrightError(f"{name} has more than the limit of {MAX_MARKS:,} marks such as * and [[")


def telling_word(text: str) -> str:
    """The first that another code page might read otherwise."""
    found = next(filter(None, (each.search(text) for each in _BEYOND_ASCII)), None)
    word = text[max(found.start() - 15, 0) : found.end()].replace(">", " ").split()[-1] if found else ""
    return "".join(each if each.isprintable() else "\ufffd" for each in word)


def _detected(data: bytes) -> str | None:
    """`None` for what isn't text."""
    if b"\0" not in data and data.decode(errors="ignore").encode() == data:
        return "utf-8"
    import chardet  # its models take longer to load than a short script does to convert

    sample = _PLAIN_STRETCH.sub(rb"\1 ", data)  # it weighs only the start, which pages of English would fill
    return chardet.detect(sample, max_bytes=len(sample) + 1, prefer_superset=True, compat_names=False)["encoding"]
