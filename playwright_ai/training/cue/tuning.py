"""Training the script model's adapters, each in one pass over our own written scenes."""

import random
from collections.abc import Sequence

import msgspec
from safetensors.torch import save

from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.script.files import write_atomically
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.cue.examples import as_asked, read_passages, written_paths
from playwright_ai.training.cue.language import LanguageModel, Shape
from playwright_ai.training.cue.packing import Lesson, collate, pack
from playwright_ai.training.loop import Run, Stage, is_main_process, train
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path
from playwright_ai.weights.manifest import ModelName, Needs, read_needs

SCENES = Stage("scenes", learning_rate=7e-4, batch_size=1)
# At full strength the model takes on the written scenes' manner and loses the thread of other people's scripts. At
# about half it still follows the requests in brackets; docs/cue-model.md has the figures.
_STRENGTH = 0.55
_EMOTION_SCENES = 14  # each has a cue for every emotion at two lines


def train_language(run: Run, base_id: str) -> None:
    """The first adapter, which is merged into the base."""
    base, rng = base_path(base_id), random.Random(run.seed)
    tokens, model = Tokens(base), LanguageModel(base, run.device)
    passages = read_passages([*written_paths("beats-*"), *written_paths("stories")])
    passages += sample_up_to(read_passages(written_paths("emotions-*")), _EMOTION_SCENES, rng)
    train(model, [pack(as_asked(passage, rng), tokens) for passage in passages], collate, SCENES, run)
    if is_main_process():
        run.out.mkdir(parents=True, exist_ok=True)
        write_atomically(run.out / ADAPTER, save(model.adapter(_STRENGTH)))
        needs = Needs({SCRIPT_ROLE: base_id}, [ModelName.EMOTION])
        write_atomically(run.out / "model.json", msgspec.json.encode(needs))


def train_answering(run: Run, scenes: Sequence[Sequence[Lesson]], stage: Stage, shape: Shape, file_name: str) -> None:
    """An adapter that takes over where a scene ends, for the script model that is in `run.out`."""
    base = base_path(read_needs(run.out).bases[SCRIPT_ROLE])
    tokens, model = Tokens(base), LanguageModel(base, run.device, read_weights(run.out / ADAPTER), shape)
    train(model, [pack(scene, tokens, answers_only=True) for scene in scenes], collate, stage, run)
    if is_main_process():
        write_atomically(run.out / file_name, save(model.new_adapter()))
