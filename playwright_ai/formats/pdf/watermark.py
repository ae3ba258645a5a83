"""Where a watermark lies, along the sheet's diagonal and as large as fits; and the files of personal copies."""

from collections.abc import Iterable
from itertools import count
from math import atan2, degrees, hypot
from pathlib import Path
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.drawing import Document, Text, reads_right_to_left
from playwright_ai.pages.layout import COLUMN_POINTS, Align
from playwright_ai.pages.wrap import width
from playwright_ai.script import Run, Style
from playwright_ai.script.files import file_stem

GREY = 0.86
_LARGEST_SCALE = 6


class Watermark(NamedTuple):
    text: Text  # about the middle of the sheet
    degrees: float  # anticlockwise
    scale: float


def watermark_of(document: Document) -> Watermark | None:
    words = " ".join(document.watermark.split())
    if not words:
        return None
    across, down = document.paper.points
    length = max(width(words), 1) * COLUMN_POINTS
    text = Text((Run(words, Style.BOLD),), -length / 2, length / 2, 3, Align.CENTER, reads_right_to_left(words))
    return Watermark(text, degrees(atan2(down, across)), min(0.7 * hypot(across, down) / length, _LARGEST_SCALE))


def personal_paths(path: Path, names: Iterable[str]) -> dict[str, Path]:
    """For each name, "Tide - Ann.pdf". Names that would share a file, even where case is ignored, get a count."""
    if path.suffix.lower() != ".pdf":
        raise PlaywrightError(f"can't write {path}: only a PDF can have a watermark")
    paths, used = {}, set()
    for name in dict.fromkeys(filter(None, map(str.strip, names))):
        stem = f"{path.stem} - {file_stem(name)}"
        stems = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        stem = next(each for each in stems if each.casefold() not in used)
        used.add(stem.casefold())
        paths[name] = path.with_name(stem + path.suffix)
    if not paths:
        raise PlaywrightError("the list of names is empty")
    return paths
