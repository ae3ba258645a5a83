"""Training: the paper's two stages make the story adapter, and a third makes the script adapter on top of it."""

import random
from collections.abc import Sequence
from dataclasses import replace

import msgspec
import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from safetensors.torch import save
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import set_seed

from playwright_ai.engine.adapters import lora_tensors
from playwright_ai.engine.chae.network import ChaeNetwork
from playwright_ai.engine.chae.prompt import SEED_WORDS, Prompter
from playwright_ai.engine.chae.weights import ADDITIONS, Settings, adapter_path, load_base, load_voice
from playwright_ai.script.files import write_atomically
from playwright_ai.suggest.conditions import Voice
from playwright_ai.training.chae.objective import Objective, Pair, class_weights, collate, to_example
from playwright_ai.training.chae.scripts import script_pairs
from playwright_ai.training.chae.stories import action_pairs, drop_conditions, labelled_pairs
from playwright_ai.training.loop import Run, Stage, is_main_process, train

RANK = 24
_LAYERS = ["q_proj", "k_proj", "v_proj", "out_proj", "fc1", "fc2"]
ACTIONS = Stage("actions", learning_rate=5e-4, batch_size=32, warmup=0.03)
EMOTIONS = Stage("emotions", learning_rate=3e-4, batch_size=16, warmup=0.02)  # a second epoch overfits
SCRIPTS = Stage("scripts", learning_rate=5e-4, batch_size=16, warmup=0.03)
_SCRIPT_LAMBDA = 3.0  # above the paper's 1, because these heads also rank the drafts
_ABLATION_SHARES = 0.01, 0.2  # mostly the second stage, where the variants differ
ABLATIONS = {
    "whole": {},
    "no-copy": {"copy": False},
    "no-emotion-loss": {"emotion_loss": False},
    "plain-bart": {"copy": False, "emotion_loss": False, "conditioned": False},
}


def train_stories(settings: Settings, run: Run, shares: Sequence[float] = (1.0, 1.0)) -> None:
    """`shares` are the part of each stage's budget to spend."""
    rng = random.Random(run.seed)
    first = action_pairs(run.data, rng)  # so that a missing corpus is named before the base is downloaded
    second = [drop_conditions(pair, rng) for pair in labelled_pairs(run.data, "train")]
    set_seed(run.seed)
    network, prompter = load_base(settings, run.device)
    seeds = [prompter.tokens(word)[0] for word in SEED_WORDS]
    with torch.no_grad():
        network.additions.special.copy_(network.bart.encoder.embed_tokens(torch.tensor(seeds, device=run.device)))
    add_adapter(network)
    for stage, pairs, share in zip((ACTIONS, EMOTIONS), (first, second), shares, strict=True):
        seen = pairs if settings.conditioned else [replace(pair, conditions=()) for pair in pairs]
        fit(network, prompter, seen, replace(stage, epochs=stage.epochs * share), run, float(settings.emotion_loss))
    save_adapter(network, Voice.STORY, run)
    if is_main_process():
        write_atomically(run.out / "model.json", msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def train_scripts(run: Run) -> None:
    """Adapts the story model that is in `run.out`."""
    set_seed(run.seed)
    network, prompter = load_voice(run.out, Voice.STORY, run.device)
    add_adapter(network)
    fit(network, prompter, script_pairs(run.data, random.Random(run.seed)), SCRIPTS, run, _SCRIPT_LAMBDA)
    save_adapter(network, Voice.SCRIPT, run)


def train_ablations(settings: Settings, run: Run) -> None:
    """The same data in the same order for each, into a folder of its own."""
    for name, changes in ABLATIONS.items():
        variant = replace(run, out=run.out / name, checkpoints=run.checkpoints / name)
        train_stories(msgspec.structs.replace(settings, **changes), variant, _ABLATION_SHARES)


def add_adapter(network: ChaeNetwork) -> None:
    """Freezes BART, and puts a low-rank update beside each of its linear layers."""
    get_peft_model(network.bart, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules=_LAYERS))


def fit(
    network: ChaeNetwork, prompter: Prompter, pairs: Sequence[Pair], stage: Stage, run: Run, emotion_weight: float
) -> None:
    """`emotion_weight` is the paper's lambda."""
    examples = [to_example(pair, prompter) for pair in pairs]
    # peft would widen every input only for autocast to narrow it again, and on a CPU the fused attention's backward
    # pass is several times slower than the plain one's for texts this short.
    with disable_input_dtype_casting(network), sdpa_kernel(SDPBackend.MATH):
        train(Objective(network, emotion_weight * class_weights(examples)), examples, collate, stage, run)


def save_adapter(network: ChaeNetwork, voice: Voice, run: Run) -> None:
    if is_main_process():
        additions = {name: each.cpu() for name, each in network.additions.state_dict(prefix=ADDITIONS).items()}
        run.out.mkdir(parents=True, exist_ok=True)
        write_atomically(adapter_path(run.out, voice), save(lora_tensors(network.bart) | additions))
