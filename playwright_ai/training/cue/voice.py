"""Tuning the shipped cue model further, on a writer's own scripts."""

import random
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from safetensors.torch import save

from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.model import LEXICON
from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.english.wording import words_of
from playwright_ai.errors import PlaywrightError
from playwright_ai.formats import READABLE
from playwright_ai.script import Script
from playwright_ai.script.files import read_text, write_atomically
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.cue.curriculum import trees
from playwright_ai.training.cue.examples import from_modern
from playwright_ai.training.cue.language import LanguageModel
from playwright_ai.training.cue.packing import collate, group, pack
from playwright_ai.training.loop import Run, Stage, is_main_process, train
from playwright_ai.weights.catalog import base_path, model_folder
from playwright_ai.weights.manifest import ModelName, read_needs

VOICE = Stage("voice", learning_rate=2e-4, batch_size=4)
_HELD_OUT_PASSAGES = 60


@dataclass(frozen=True)
class Gain:
    """Perplexity on a script that the tuning never saw."""

    script: Path
    before: float
    after: float


def train_voice(run: Run, folder: Path) -> Gain | None:
    """With several scripts, the smallest is held out to measure the gain."""
    shipped = model_folder(ModelName.CUE)
    if run.out.resolve() == shipped.resolve():
        raise PlaywrightError("--out names the shipped model, which the tuning starts from; choose another folder")
    paths = _scripts(folder)
    held_out = paths.pop(0) if len(paths) > 1 else None
    base, rng = base_path(read_needs(shipped).bases["language"]), random.Random(run.seed)
    tokens = Tokens(base)
    passages = trees(group(from_modern(paths)), tokens, rng)
    if not passages:
        raise PlaywrightError(f"the scripts in {folder} have no dialogue or action to learn from")
    unseen = group(from_modern([held_out] if held_out else []))
    check = [pack(passage, tokens, rng) for passage in sample_up_to(unseen, _HELD_OUT_PASSAGES, rng)]

    model = LanguageModel(base, run.device, read_weights(shipped / ADAPTER))
    before = model.perplexity(check) if check else 0.0
    train(model, passages, collate, VOICE, run)
    if is_main_process():
        _write(run.out, shipped, model, paths)
    return Gain(held_out, before, model.perplexity(check)) if held_out and check else None


def _scripts(folder: Path) -> list[Path]:
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in READABLE and path.is_file()]
    if not paths:
        raise PlaywrightError(f"{folder} holds no scripts ({', '.join(READABLE)})")
    return sorted(paths, key=lambda path: path.stat().st_size)


def _write(out: Path, shipped: Path, model: LanguageModel, scripts: Sequence[Path]) -> None:
    """The attribute models carry over, and the writer's own words become real words."""
    ignore = shutil.ignore_patterns("*.md", ADAPTER, LEXICON)
    shutil.copytree(shipped, out, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True)
    write_atomically(out / ADAPTER, save(model.adapter()))
    own = {word for path in scripts for element in Script.read(path).elements for word in words_of(element.text)}
    write_atomically(out / LEXICON, "\n".join(sorted(own | set(read_text(shipped / LEXICON).split()))).encode())
