"""Fetching base models.

`hf_hub_download` throws away a partial file when it is interrupted, so pinned files are fetched here, on the
library's own HTTP session (its endpoint, proxies and offline switch), into the layout of its cache.
"""

import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import huggingface_hub as hub

from playwright_ai.errors import PlaywrightError
from playwright_ai.paths import rename
from playwright_ai.weights.manifest import Fingerprint, fingerprint, is_sound

Progress = Callable[[int], object]  # takes the bytes fetched so far, and may raise `Cancelled`
_T = TypeVar("_T")

_TIMEOUT_SECONDS = 20  # of silence; it also bounds the wait for a cancelled download
_PAUSES = (1, 2, 4, 8, 15)  # seconds between tries, for as long as none gets further
_LONGEST_PAUSE = 300  # that a busy server may ask for; Hugging Face counts requests by five minutes
_PASSING_STATUSES = {408, 429, 500, 502, 503, 504}
_LOADED_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]


@dataclass(frozen=True, slots=True)
class BaseFile:
    hub_id: str
    revision: str
    name: str
    expected: Fingerprint
    path: Path

    @property
    def is_damaged(self) -> bool:
        """Of a file that failed its check: it is there, so it is wrong rather than absent."""
        return self.path.is_file()


def total_size(files: Sequence[BaseFile]) -> int:
    return sum(file.expected.size for file in files)


def megabytes(size: int) -> str:
    return f"{max(1, round(size / 1e6)):,} MB"


def snapshot_folder(store: Path, hub_id: str, revision: str) -> Path:
    return store / f"models--{hub_id.replace('/', '--')}" / "snapshots" / revision


def fetch(files: Sequence[BaseFile], progress: Progress) -> None:
    """Continues any interrupted download. A file takes its place only once its hash is right."""
    import httpx2
    from filelock import FileLock, Timeout

    if files:
        _check_proxy()
    for index, file in enumerate(files):
        before = total_size(files[:index])
        # Beside the snapshots, where the cache's own tools don't take it for a part of the model.
        partial = file.path.parents[file.name.count("/") + 2] / "partial" / file.expected.sha256
        try:
            partial.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(partial.with_suffix(".lock"), timeout=0):
                if not is_sound(file.path, file.expected):
                    _download(file, partial, before, progress)
                    _put_in_place(file, partial)
        except Timeout:
            raise PlaywrightError(f"another copy of the program is downloading {file.hub_id}") from None
        except (OSError, httpx2.HTTPError) as error:
            raise PlaywrightError(f"can't download {file.name} of {file.hub_id}: {_first_line(error)}") from None


def fetch_with_bar(files: Sequence[BaseFile]) -> None:
    from tqdm import tqdm

    for file in files:
        if file.is_damaged:
            print(f"{file.path} is damaged, and will be replaced", file=sys.stderr)
    with tqdm(desc="Downloading base models", total=total_size(files), unit="B", unit_scale=True, leave=False) as bar:
        fetch(files, lambda done: bar.update(done - bar.n))


def fetch_unpinned(hub_id: str, stores: Sequence[Path], download: bool) -> Path:
    """A base that the manifest doesn't list, at whichever revision is here or else at its newest."""
    for store in stores:
        for config in sorted(snapshot_folder(store, hub_id, "").glob("*/config.json")):
            if any(config.parent.glob("*.safetensors")):
                return config.parent
    if not download:
        raise PlaywrightError(f"{hub_id} isn't downloaded; run `playwright-ai models download {hub_id}`")
    import httpx2

    _check_proxy()
    try:
        folder = _persist(
            lambda: hub.snapshot_download(
                hub_id, cache_dir=stores[0], allow_patterns=_LOADED_FILES, ignore_patterns="*/*"
            )
        )
    except (OSError, ValueError, httpx2.HTTPError) as error:
        raise PlaywrightError(f"can't download {hub_id}: {_first_line(error)}") from None
    return Path(folder)


def _check_proxy() -> None:
    try:
        hub.get_session()  # reads the system's proxy settings
    except (ValueError, ImportError) as error:
        raise PlaywrightError(
            f"can't download through the proxy that is set ({_first_line(error)}); "
            "HTTPS_PROXY and ALL_PROXY take http://, https:// and socks5:// addresses"
        ) from None


def _persist(attempt: Callable[[], _T], reached: Callable[[], int] = lambda: 0) -> _T:
    """Tries again after a dropped connection or a busy server. `reached` says how far the attempts have got, and is
    also called all through a pause, so that it can raise `Cancelled`.
    """
    import httpx2

    pauses, furthest = iter(_PAUSES), 0
    while True:
        try:
            return attempt()
        except (OSError, httpx2.HTTPError) as error:
            if (position := reached()) > furthest:
                pauses, furthest = iter(_PAUSES), position
            asked, pause = _pause_asked_for(error), next(pauses, None)
            if asked is None or pause is None or asked > _LONGEST_PAUSE:
                raise
        for _ in range(max(asked, pause) * 4):
            time.sleep(0.25)
            reached()


def _pause_asked_for(error: BaseException | None) -> int | None:
    """In seconds, or None when waiting won't help."""
    import httpx2
    from huggingface_hub.errors import HfHubHTTPError

    if isinstance(error, httpx2.TransportError):
        return 0
    if isinstance(error, httpx2.HTTPStatusError | HfHubHTTPError):
        seconds = error.response.headers.get("Retry-After", "")
        if error.response.status_code in _PASSING_STATUSES:
            return int(seconds) if seconds.isdecimal() else 0
    return _pause_asked_for(error.__cause__) if error else None  # the hub's library wraps what went wrong


def _download(file: BaseFile, partial: Path, before: int, progress: Progress) -> None:
    def reached() -> int:
        size = partial.stat().st_size
        progress(before + size)
        return size

    _persist(lambda: _continue_download(file, partial, before, progress), reached)


def _continue_download(file: BaseFile, partial: Path, before: int, progress: Progress) -> None:
    with partial.open("ab") as out:
        if (size := out.tell()) >= file.expected.size:
            return
        url = hub.hf_hub_url(file.hub_id, file.name, revision=file.revision)
        headers = {"Range": f"bytes={size}-", "Accept-Encoding": "identity"}
        with hub.get_session().stream("GET", url, headers=headers, timeout=_TIMEOUT_SECONDS) as response:
            response.raise_for_status()
            if response.status_code != 206:  # the server sends the whole file after all
                size = out.truncate(0)
            for chunk in response.iter_bytes():
                size += out.write(chunk)
                if size > file.expected.size:
                    return
                progress(before + size)


def _put_in_place(file: BaseFile, partial: Path) -> None:
    if fingerprint(partial) != file.expected:
        partial.unlink()
        raise PlaywrightError(f"{file.name} of {file.hub_id} arrived damaged; try again")
    file.path.parent.mkdir(parents=True, exist_ok=True)
    rename(partial, file.path.resolve())  # in the cache, the path may be a link to the real file


def _first_line(error: Exception) -> str:
    return str(error).partition("\n")[0] or type(error).__name__
