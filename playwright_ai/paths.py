"""Where the user's files and the shipped files live, and how one is moved."""

import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout keeps them beside it.
_SHIPPED = _PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent
RESOURCES = _SHIPPED / "resources"
MODELS = _SHIPPED / "models"
MANUAL = _SHIPPED / "docs"
_NAME = "playwright-ai"
_LIBRARY = "library.sqlite3"
_HELD_OPEN = (5, 32, 33)  # Windows' numbers for access denied, and for a sharing or a lock violation
_RENAME_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)  # seconds


def home() -> Path:
    """The folder of the library, its backups and the logs. It may not exist yet."""
    if chosen := os.environ.get("PLAYWRIGHT_AI_HOME"):
        return Path(chosen).expanduser()
    if sys.platform == "win32":
        return _windows_home()
    import platformdirs  # commands that only convert files never need it

    return platformdirs.user_data_path(_NAME, appauthor=False)


def cache() -> Path:
    """The folder of what can be made again. It may not exist yet."""
    if os.environ.get("PLAYWRIGHT_AI_HOME") or sys.platform == "win32":
        return home() / "cache"
    import platformdirs

    return platformdirs.user_cache_path(_NAME, appauthor=False)


def make_home() -> Path:
    """Whoever comes first makes it private, since the library will be in it."""
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    return home()


def rename(source: Path, target: Path, before_each_try: Callable[[], None] | None = None) -> None:
    """Replaces the target. Windows refuses for a moment while a virus scanner or OneDrive has either file open."""
    for pause in (*_RENAME_PAUSES, None):
        if before_each_try:
            before_each_try()
        try:
            source.replace(target)
            return
        except OSError as error:
            if pause is None or getattr(error, "winerror", None) not in _HELD_OPEN:
                raise
            time.sleep(pause)


def _windows_home() -> Path:
    """Not in AppData. What the Microsoft Store's Python writes there goes to a private folder instead, which other
    programs don't see and which is deleted with that Python (https://github.com/python/cpython/issues/85368).
    """
    folder = Path.home() / f".{_NAME}"
    if folder.exists():
        return folder
    local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    places = [local / _NAME, *local.glob(f"Packages/PythonSoftwareFoundation.*/LocalCache/Local/{_NAME}")]
    former = sorted(filter(Path.is_dir, places), key=_last_used, reverse=True)
    if former:
        with suppress(OSError):  # a full disk, or another copy of the program was quicker
            _move(former[0], former[1:], folder)
    return former[0] if former and not folder.exists() else folder


def _last_used(folder: Path) -> float:
    return max((library.stat().st_mtime for library in folder.glob(_LIBRARY)), default=0)


def _move(latest: Path, others: list[Path], target: Path) -> None:
    """By copying, since what the Store's Python sees as one folder may be two. Each Python may have had a library of
    its own: the others become backups.
    """
    import tempfile  # every command imports this module

    with tempfile.TemporaryDirectory(dir=target.parent, prefix=f"{target.name}-") as scratch:
        copy = shutil.copytree(latest, Path(scratch, _NAME))
        (copy / "backups").mkdir(exist_ok=True)
        for number, library in enumerate((each / _LIBRARY for each in others), 1):
            if library.exists():
                shutil.copy2(library, copy / "backups" / f"other-python-{number}.sqlite3")
        rename(copy, target)
    rename(latest, latest.with_name(f"{_NAME}-moved"))
