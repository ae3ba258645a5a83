"""Finding the examples: our own in the project's `data/`, and the outside corpora in a folder that the user names."""

import csv
import gzip
import json
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.scene import Turn

_Item = TypeVar("_Item")
Split = Literal["train", "valid", "test"]


def own_examples(name: str) -> Path:
    """They are in a clone of the project, and not in the installed program."""
    path = Path(__file__).parents[2] / "data" / name
    if not path.exists():
        raise PlaywrightError(f"data/{name} isn't part of the installed program; run this from a clone of the project")
    return path


def _find(data: Path, name: str) -> Path:
    path = data / name
    if not path.exists():
        raise PlaywrightError(f"{path} is missing; give the corpus's folder with --data (see docs/corpora.md)")
    return path


def read_rows(data: Path, name: str) -> list[dict[str, Any]]:
    """The rows of a compressed JSON Lines file, named like "story/train"."""
    path = _find(data, f"{name}.jsonl.gz")
    try:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            return [json.loads(line) for line in lines]
    except (OSError, EOFError, ValueError) as error:
        raise PlaywrightError(f"cannot read {path}: {error}") from None


def play_paths(data: Path, split: Split) -> list[Path]:
    """The Fountain files of one split. Splits are by whole play."""
    index = _find(data, "plays/index.tsv")
    with index.open(encoding="utf-8", newline="") as lines:
        rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [index.with_name(row["file"]) for row in rows if row["split"] == split]


def screenplay_paths(data: Path) -> list[Path]:
    """The modern scripts. The ranker and the emotion head learn from places in them; no writing is tuned on them."""
    return sorted(_find(data, "screenplays").glob("*.fountain"))


def training_scripts(data: Path) -> list[Path]:
    """Every script to which grades and labels may refer: our own, and the corpus's where it is present."""
    outside = [*screenplay_paths(data), *play_paths(data, "train")] if data.is_dir() else []
    return [*sorted(own_examples("").rglob("*.fountain")), *outside]


def has_plain_cue(turn: Turn) -> bool:
    return bool(turn.cue and len(turn.cue.text.split()) <= 8 and not turn.cue.text.isupper())


def sample_up_to(items: Sequence[_Item], count: int, rng: random.Random) -> list[_Item]:
    """All of them, shuffled, where the corpus has too few."""
    return rng.sample(items, min(count, len(items)))
