"""`models/manifest.json`: the size and hash of every file that a model needs, ours or a base's."""

import contextlib
import hashlib
from enum import StrEnum
from pathlib import Path

import msgspec

from playwright_ai import paths
from playwright_ai.errors import PlaywrightError


class ModelName(StrEnum):
    """Also the name of the model's folder under `models/`."""

    CUE = "cue"
    CUE_SMALL = "cue-small"
    CHAE = "chae"
    EMOTION = "emotion"


class Fingerprint(msgspec.Struct, frozen=True):
    size: int
    sha256: str


class Base(msgspec.Struct, frozen=True):
    """A public model, pinned to the revision that our weights were trained on."""

    revision: str
    files: dict[str, Fingerprint]


class Manifest(msgspec.Struct, frozen=True):
    models: dict[str, dict[str, Fingerprint]] = {}
    bases: dict[str, Base] = {}


class Needs(msgspec.Struct, frozen=True):
    """The part of a `model.json` that says what else must be on the machine."""

    bases: dict[str, str]  # role -> hub id
    uses: list[str] = []  # other shipped models that this one loads


def read_manifest() -> Manifest:
    try:
        return msgspec.json.decode((paths.MODELS / "manifest.json").read_bytes(), type=Manifest)
    except (OSError, msgspec.DecodeError) as error:
        raise PlaywrightError(f"the list of models can't be read ({error}); install the program again") from None


def read_needs(folder: Path) -> Needs:
    try:
        return msgspec.json.decode((folder / "model.json").read_bytes(), type=Needs)
    except OSError as error:
        raise PlaywrightError(f"{folder} doesn't hold a trained model (model.json: {error.strerror})") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise PlaywrightError(f"{folder / 'model.json'} is damaged: {error}") from None


def fingerprint(path: Path) -> Fingerprint:
    with path.open("rb") as file:
        return Fingerprint(path.stat().st_size, hashlib.file_digest(file, "sha256").hexdigest())


def fingerprints(folder: Path) -> dict[str, Fingerprint]:
    """Of every file under `folder` but the model card, which no model reads."""
    files = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".md")
    return {path.relative_to(folder).as_posix(): fingerprint(path) for path in files}


def is_sound(path: Path, expected: Fingerprint, *, thorough: bool = False) -> bool:
    """Hashing a base takes about as long as loading it, so the verdict is remembered until the file changes."""
    try:
        if (status := path.stat()).st_size != expected.size:
            return False
        stamp = paths.home() / "verified" / hashlib.sha256(bytes(path)).hexdigest()
        identity = f"{expected.sha256} {status.st_ino} {status.st_mtime_ns} {status.st_ctime_ns}".encode()
        with contextlib.suppress(OSError):
            remembered, _, verdict = stamp.read_bytes().partition(b"\n")
            if remembered == identity and verdict and not thorough:
                return verdict == b"1"
        sound = fingerprint(path) == expected
    except OSError:  # absent, or on a failing disk
        return False
    with contextlib.suppress(OSError):  # without a stamp, the file is only hashed again
        paths.make_home()
        stamp.parent.mkdir(exist_ok=True)
        stamp.write_bytes(b"%b\n%d" % (identity, sound))
    return sound
