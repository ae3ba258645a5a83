"""Our own weights. No server has them, so a spare copy is kept while they are whole, to stand in if they are damaged.

Only `restore` writes to the installed files: they may be read-only, or be newly trained and not yet recorded.
"""

import contextlib
import shutil
from pathlib import Path

from playwright_ai import paths
from playwright_ai.errors import PlaywrightError
from playwright_ai.script.files import write_atomically
from playwright_ai.weights.manifest import is_sound, read_manifest


def installed_folder(name: str) -> Path:
    return paths.MODELS / name


def spare_folder(name: str) -> Path:
    return paths.home() / "cache" / "spare-weights" / name


def damaged(name: str, *, thorough: bool = False) -> list[Path]:
    """Installed files that differ from the manifest."""
    return _unsound(name, installed_folder(name), thorough)


def has_spare(name: str) -> bool:
    return not _unsound(name, spare_folder(name))


def usable_folder(name: str) -> Path:
    return spare_folder(name) if damaged(name) and has_spare(name) else installed_folder(name)


def keep_spare(name: str) -> None:
    """Of weights that have just passed their check. A full disk only means going without."""
    with contextlib.suppress(OSError):
        for path in _unsound(name, spare_folder(name)):
            paths.make_home()
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(installed_folder(name) / path.relative_to(spare_folder(name)), path)


def describe_damage(name: str, path: Path) -> str:
    if has_spare(name):
        return f"{path} is damaged, so its spare copy is used; `playwright-ai models download` replaces it"
    is_clone = (paths.MODELS.parent / ".git").exists()
    cure = "run `git restore models`" if is_clone else "install the program again"
    return f"{path} is damaged, and has no spare copy; {cure} to replace it"


def restore(name: str, path: Path) -> None:
    """What it replaces is kept in the data folder, under `damaged/`."""
    if not has_spare(name):
        raise PlaywrightError(describe_damage(name, path))
    aside = paths.make_home() / "damaged" / f"{name}-{path.name}"
    with contextlib.suppress(OSError):  # it is missing or unreadable
        aside.parent.mkdir(exist_ok=True)
        shutil.copyfile(path, aside)
    try:
        write_atomically(path, (spare_folder(name) / path.relative_to(installed_folder(name))).read_bytes())
    except PlaywrightError as error:
        raise PlaywrightError(f"{error}; its spare copy is used until you install the program again") from None


def _unsound(name: str, folder: Path, thorough: bool = False) -> list[Path]:
    files = read_manifest().models.get(name, {})
    return [folder / file for file in files if not is_sound(folder / file, files[file], thorough=thorough)]
