"""Reading text as people save it, and writing files so that a failure leaves the old one whole."""

import os
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from playwright_ai.errors import PlaywrightError

MAX_FILE_BYTES = 20_000_000  # a feature is about 150,000
MAX_LINES = 1_000_000  # a feature has about 5,000; each costs far more memory than its bytes
_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_WESTERN = "cp1252"
# Code pages to tell from it, and the lead in chardet's confidence that each needs: a few Western accents can earn less.
_REFUSED = {"mac-roman": 0.01} | dict.fromkeys(
    ["cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r", "gb18030", "big5hkscs", "cp932", "cp949"],
    0.05,
)


def clean_text(text: str) -> str:
    """One kind of line end, and no byte-order mark."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PlaywrightError(f"can't read {path}: {error.strerror or error}") from error
    if len(data) > MAX_FILE_BYTES:
        raise PlaywrightError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    return data


def read_text(path: str | os.PathLike[str]) -> str:
    return decode(read_bytes(path), str(path))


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
            if before_rename:
                before_rename()
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise PlaywrightError(f"can't write {path}: {error.strerror or error}") from error


def decode(data: bytes, name: str) -> str:
    """Unicode in any of its forms, or Windows-1252. Other code pages are too easily mistaken for each other."""
    encoding = "utf-8" if _is_mostly_utf8(data) else _other_encoding(data, name)
    try:
        text = clean_text(data.decode(encoding))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise PlaywrightError(f"{name} has a byte on line {line} that isn't {encoding}; save it as UTF-8") from error
    if "\0" in text:
        raise PlaywrightError(f"{name} is a binary file, not text")
    if text.count("\n") > MAX_LINES:
        raise PlaywrightError(f"{name} is longer than the limit of {MAX_LINES:,} lines")
    return text


def _is_mostly_utf8(data: bytes) -> bool:
    """Of what isn't ASCII. After one stray byte chardet would take it all for Windows-1252, and "é" for "Ã©"."""
    good = data.decode(errors="ignore")
    return "\0" not in good and len(good) - len(good.encode("ascii", "ignore")) >= len(data) - len(good.encode())


def _other_encoding(data: bytes, name: str) -> str:
    import chardet  # its models take longer to load than a short script does to convert

    offered = [*_UNICODE, _WESTERN, *_REFUSED]
    guesses = chardet.detect_all(
        data, ignore_threshold=True, max_bytes=len(data) + 1, include_encodings=offered, compat_names=False
    )
    best, chances = guesses[0]["encoding"], {guess["encoding"]: guess["confidence"] for guess in guesses}
    if best is None:
        raise PlaywrightError(f"{name} is a binary file, not text")
    if best not in _REFUSED:
        return best
    if chances[best] - chances.get(_WESTERN, -1) > _REFUSED[best]:
        raise PlaywrightError(f"{name} is in an old encoding, probably {best}; save it as UTF-8")
    return _WESTERN
