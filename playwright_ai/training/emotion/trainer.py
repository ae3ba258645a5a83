"""Training the classifier: both corpora, then film dialogue and script examples twice, then calibration."""

import json
import random
from pathlib import Path

import torch
from safetensors.torch import save
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from playwright_ai.engine.emotion import WEIGHTS
from playwright_ai.engine.emotion_network import load_tokenizer, pad
from playwright_ai.script.files import write_atomically
from playwright_ai.training.emotion.examples import Labelled, Source, addressed, corpus_examples, script_examples
from playwright_ai.training.emotion.network import EmotionNetwork
from playwright_ai.training.loop import Example, Run, Stage, is_main_process, train, trainable_weights
from playwright_ai.training.minimise import minimise
from playwright_ai.weights.catalog import base_path

BASE = "intfloat/e5-small-v2"
CORPUS = Stage("corpus", learning_rate=3e-4, batch_size=64)
SCRIPTS = Stage("scripts", learning_rate=2e-4, batch_size=64)
WEIGHTED = Stage("weighted", learning_rate=1e-4, batch_size=64)
_FROZEN_LAYERS = 5  # of twelve; the other seven fit in 25 MB
_LONGEST_COMMENT = 16  # words; longer ones cost most of the time, and are least like dialogue
_ADDRESSED = 0.15  # the share of subtitles that get a name


def train_classifier(run: Run) -> None:
    subtitles, comments = (corpus_examples(run.data, "train", source) for source in Source)
    held_out = corpus_examples(run.data, "valid", Source.XED)
    base = base_path(BASE)
    tokenizer = load_tokenizer(base)
    # On a CPU, fused attention is slower at these lengths, and dropout gained nothing in so few passes.
    network = EmotionNetwork(
        base, attn_implementation="eager", attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0
    )
    network.encoder.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
    comments = [comment for comment in comments if len(comment.text.split()) <= _LONGEST_COMMENT]
    train(network, _encode(subtitles + comments, tokenizer), _collate, CORPUS, run)
    rng = random.Random(run.seed)
    train(network, _encode(_mixture(subtitles, rng), tokenizer), _collate, SCRIPTS, run)
    _train_weighted(network, _encode(_mixture(subtitles, rng), tokenizer), run)
    if is_main_process():
        _calibrate(network.cpu(), _encode(held_out, tokenizer))
        _save(network, run.out)


def _mixture(subtitles: list[Labelled], rng: random.Random) -> list[Labelled]:
    named = [addressed(line, rng) if rng.random() < _ADDRESSED else line for line in subtitles]
    return named + script_examples(subtitles, rng)


def _train_weighted(network: EmotionNetwork, examples: list[Example], run: Run) -> None:
    """A pass in which rarer labels count for more. Halfway between its start and its end read scripts best."""
    shares = torch.tensor([example["labels"] for example in examples]).mean(0)
    label_weights = ((1 - shares) / shares).sqrt()
    before = {name: weight.clone() for name, weight in trainable_weights(network).items()}
    train(network, examples, lambda batch: _collate(batch) | {"label_weights": label_weights}, WEIGHTED, run)
    halfway = {name: (before[name] + weight) / 2 for name, weight in trainable_weights(network).items()}
    network.load_state_dict(halfway, strict=False)


def _encode(examples: list[Labelled], tokenizer: Tokenizer) -> list[Example]:
    encodings = tokenizer.encode_batch([example.text for example in examples])
    return [
        {"input_ids": each.ids, "labels": example.targets} for each, example in zip(encodings, examples, strict=True)
    ]


def _collate(batch: list[Example]) -> dict[str, Tensor]:
    return {
        "input_ids": pad([example["input_ids"] for example in batch]),
        "labels": torch.tensor([example["labels"] for example in batch]),
    }


def fit_calibration(logits: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Platt scaling: the scale and shift for each emotion that make the held-out labels likeliest."""
    scale, shift = torch.ones(logits.shape[1], requires_grad=True), torch.zeros(logits.shape[1], requires_grad=True)
    minimise(lambda: binary_cross_entropy_with_logits(logits * scale + shift, labels), [scale, shift], steps=100)
    return scale.detach(), shift.detach()


@torch.no_grad()
def _calibrate(network: EmotionNetwork, held_out: list[Example]) -> None:
    """Folds the calibration into the head, so that reading needs no further step."""
    held_out = sorted(held_out, key=lambda example: len(example["input_ids"]))
    batches = [_collate(held_out[start : start + 64]) for start in range(0, len(held_out), 64)]
    logits = torch.cat([network(batch["input_ids"])["logits"] for batch in batches])
    scale, shift = fit_calibration(logits, torch.cat([batch["labels"] for batch in batches]))
    network.head.weight.mul_(scale[:, None])
    network.head.bias.mul_(scale).add_(shift)


def _save(network: EmotionNetwork, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    halves = {name: weight.half() for name, weight in trainable_weights(network).items()}
    write_atomically(out / WEIGHTS, save(halves))
    write_atomically(out / "model.json", json.dumps({"bases": {"encoder": BASE}}, indent=2).encode() + b"\n")
