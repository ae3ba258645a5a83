"""Tuning a shipped script model further, on a writer's own scripts."""

import random
import shutil
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from safetensors.torch import save

from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.errors import PlaywrightError
from playwright_ai.formats import READABLE
from playwright_ai.script import Script
from playwright_ai.script.files import write_atomically
from playwright_ai.suggest.scene import Turn, all_scenes
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.cue.examples import Example, as_asked, passages_in
from playwright_ai.training.cue.language import LanguageModel
from playwright_ai.training.cue.packing import collate, pack
from playwright_ai.training.loop import Run, Stage, is_main_process, train
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path, model_folder
from playwright_ai.weights.manifest import ModelName, read_needs
from playwright_ai.weights.sizes import Size

VOICE = Stage("voice", learning_rate=2e-4, batch_size=1)
_HELD_OUT_PASSAGES = 20
_PASSAGE_LETTERS = 2000  # a passage is one sequence, and its memory grows with the square of its length
_NO_MARKS = str.maketrans("{}|", "   ")  # in our own scenes these mark requests and other answers


@dataclass(frozen=True)
class Gain:
    """Perplexity on a script that the tuning never saw."""

    script: Path
    before: float
    after: float


def train_voice(run: Run, folder: Path, size: Size) -> Gain | None:
    """With several scripts, the shortest is held out to measure the gain."""
    if run.out.resolve() in {model_folder(name).resolve() for name in ModelName}:
        raise PlaywrightError("--out names a shipped model; choose another folder")
    scripts, shipped, rng = _scripts(folder), model_folder(size.model_name), random.Random(run.seed)
    held_out = min(scripts, key=lambda path: len(scripts[path].text)) if len(scripts) > 1 else None
    if not (passages := own_passages(scripts[path] for path in scripts if path != held_out)):
        raise PlaywrightError(f"the scripts in {folder} have no dialogue or action to learn from")
    unseen = sample_up_to(own_passages([scripts[held_out]] if held_out else []), _HELD_OUT_PASSAGES, rng)

    base = base_path(read_needs(shipped).bases[SCRIPT_ROLE])
    tokens, model = Tokens(base), LanguageModel(base, run.device, read_weights(shipped / ADAPTER))
    lessons, check = ([pack(as_asked(passage, rng), tokens) for passage in each] for each in (passages, unseen))
    before = model.perplexity(check) if check else 0.0
    checkpoints = train(model, lessons, collate, VOICE, run)
    if is_main_process():  # the heads, the topics and the ranker carry over
        ignore = shutil.ignore_patterns("*.md", ADAPTER)
        shutil.copytree(shipped, run.out, ignore=ignore, copy_function=shutil.copyfile, dirs_exist_ok=True)
        write_atomically(run.out / ADAPTER, save(model.adapter()))
        shutil.rmtree(checkpoints)  # they are as private as the scripts, and the writer may not know of them
    return Gain(held_out, before, model.perplexity(check)) if held_out and check else None


def own_passages(scripts: Iterable[Script]) -> list[list[Example]]:
    scenes = (scene for script in scripts for scene in all_scenes(script))
    return passages_in((heading, part) for heading, turns in scenes for part in _parts([*map(_unmarked, turns)]))


def _scripts(folder: Path) -> dict[Path, Script]:
    """A PDF that is named like another script is taken for its printout, and one may well not be a script at all."""
    paths = [path for path in sorted(folder.rglob("*")) if path.suffix.lower() in READABLE and path.is_file()]
    scripts = {path: Script.read(path) for path in paths if path.suffix.lower() != ".pdf"}
    for path in paths:
        if path.stem.casefold() not in {each.stem.casefold() for each in scripts}:
            try:
                scripts[path] = _spoken(Script.read(path), path)
            except PlaywrightError as error:
                warnings.warn(f"left out: {error}", stacklevel=1)
    if not scripts:
        raise PlaywrightError(f"{folder} holds no scripts ({', '.join(READABLE)})")
    return scripts


def _spoken(script: Script, path: Path) -> Script:
    if not any(turn.speaker for _, turns in all_scenes(script) for turn in turns):
        raise PlaywrightError(f"{path} has no dialogue, so it may not be a script")
    return script


def _unmarked(turn: Turn) -> Turn:
    def words(text: str) -> str:
        return " ".join(text.translate(_NO_MARKS).split())

    cue = turn.cue._replace(text=words(turn.cue.text.strip("()"))) if turn.cue else None
    return replace(turn, text=words(turn.text), cue=cue)


def _parts(turns: Sequence[Turn]) -> Iterator[Sequence[Turn]]:
    start = letters = 0
    for index, turn in enumerate(turns):
        if (letters := letters + len(turn.text)) > _PASSAGE_LETTERS:
            yield turns[start:index]
            start, letters = index, len(turn.text)
    yield turns[start:]
