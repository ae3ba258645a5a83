"""Where the script model's converted weights are kept, and for how long. Each copy is a folder, named by a hash."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from playwright_ai import paths

CACHE_VARIABLE = "PLAYWRIGHT_AI_CACHE"
UNFINISHED = ".part"
_PREFIX = "converted-"
_MOST_COPIES = 3  # both sizes, and a writer's own voice
_MOST_UNUSED_SECONDS = 30 * 24 * 3600


def cache_folder() -> Path | None:
    """`None` if the user wants nothing kept. It may not exist yet."""
    chosen = os.environ.get(CACHE_VARIABLE)
    if chosen and chosen.lower() == "off":
        return None
    return Path(chosen).expanduser() if chosen else paths.cache()


def open_copy(key: str) -> Path | None:
    """Makes the copy's folder if it can, marks it as used, and removes what is stale."""
    if (cache := cache_folder()) is None:
        return None
    folder = cache / f"{_PREFIX}{key}"
    with suppress(OSError):  # a folder that can't be written can still be read
        if cache.is_relative_to(paths.home()):
            paths.make_home()
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        others = sorted(((each.stat().st_mtime, each) for each in copies() if each != folder), reverse=True)
        for rank, (used, other) in enumerate(others, 2):
            if rank > _MOST_COPIES or time.time() - used > _MOST_UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
        for leftover in folder.glob(f"*{UNFINISHED}"):  # if another process is writing it, that one does without
            leftover.unlink()
    return folder


def copies() -> list[Path]:
    cache = cache_folder()
    return list(cache.glob(f"{_PREFIX}{'[0-9a-f]' * 16}")) if cache else []


def size_on_disk() -> int:
    total = 0
    for file in (file for copy in copies() for file in copy.glob("*")):
        with suppress(OSError):  # a worker has just renamed or removed it
            total += file.stat().st_size
    return total


def remove_copies() -> None:
    """Windows keeps the files that a running worker is using."""
    for copy in copies():
        shutil.rmtree(copy, ignore_errors=True)
