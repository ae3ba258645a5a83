"""The script model's adapter: one pass over our own written scenes."""

import random

import msgspec
from safetensors.torch import save

from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.script.files import write_atomically
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.cue.examples import as_asked, read_passages, written_paths
from playwright_ai.training.cue.language import LanguageModel
from playwright_ai.training.cue.packing import collate, pack
from playwright_ai.training.loop import Run, Stage, is_main_process, train
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path
from playwright_ai.weights.manifest import ModelName, Needs

SCENES = Stage("scenes", learning_rate=7e-4, batch_size=1)
# At full strength the model takes on the written scenes' manner and loses the thread of other people's scripts. At
# about half it still follows the requests in brackets; docs/cue-model.md has the figures.
_STRENGTH = 0.55
_EMOTION_SCENES = 14  # each has a cue for every emotion at two lines


def train_language(run: Run, base_id: str) -> None:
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
