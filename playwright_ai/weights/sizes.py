"""The script model comes in two sizes. The writer may choose one; otherwise the machine's memory does."""

import os
import platform
from enum import StrEnum, auto

from playwright_ai import paths
from playwright_ai.errors import PlaywrightError
from playwright_ai.weights.catalog import base_files, model_folder
from playwright_ai.weights.download import BaseFile
from playwright_ai.weights.manifest import ModelName, read_manifest, read_needs

SIZE_VARIABLE = "PLAYWRIGHT_AI_SIZE"
# The large model is chosen where it takes at most half of the memory. Only x86 has our int8 kernels: any other CPU
# runs it in float32, as does a Mac whose GPU has failed.
_LARGE_BYTES_X86 = 4.5e9
_LARGE_BYTES_ELSEWHERE = 8.5e9


class Size(StrEnum):
    SMALL = auto()
    LARGE = auto()

    @property
    def model_name(self) -> ModelName:
        return ModelName.CUE if self is Size.LARGE else ModelName.CUE_SMALL


SIZES = tuple(map(str, Size))


def parse_size(name: object) -> Size:
    try:
        return Size(str(name).strip().lower())
    except ValueError:
        raise PlaywrightError(f"unknown model size {name!r}; choose from {', '.join(Size)}") from None


def files_of(size: Size) -> list[BaseFile]:
    """Of the base under that size. There are none while our own weights can't be read, which a request reports."""
    try:
        hub_ids, pinned = read_needs(model_folder(size.model_name)).bases.values(), read_manifest().bases
    except PlaywrightError:
        return []
    return [file for hub_id in hub_ids if hub_id in pinned for file in base_files(hub_id, pinned[hub_id])]


def size_for_memory() -> Size:
    import psutil

    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    needed = _LARGE_BYTES_X86 if is_x86 else _LARGE_BYTES_ELSEWHERE
    return Size.LARGE if psutil.virtual_memory().total >= 2 * needed else Size.SMALL


def chosen_size() -> Size | None:
    choice = paths.home() / "model-size"
    name = os.environ.get(SIZE_VARIABLE) or (choice.read_text("utf-8", "replace") if choice.is_file() else "")
    return parse_size(name) if name else None


def is_set_by_environment() -> bool:
    """Then `choose_size` has no effect."""
    return bool(os.environ.get(SIZE_VARIABLE))


def choose_size(size: Size | None) -> None:
    """`None` leaves it to the machine's memory again."""
    try:
        (paths.make_home() / "model-size").write_text(size or "", "utf-8")
    except OSError as error:
        raise PlaywrightError(f"can't remember the size in {paths.home()}: {error.strerror}") from None


def size_in_use() -> Size:
    return chosen_size() or size_for_memory()
