"""Rebuilds PPLM's attribute models for a tuned script model: the two heads and the topics."""

import random
from dataclasses import replace

import msgspec
import torch
from safetensors.torch import save

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.drafter import HEADS
from playwright_ai.engine.cue.reader import Reader
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.english.wording import names_emotion
from playwright_ai.script.files import write_atomically
from playwright_ai.suggest import topics
from playwright_ai.suggest.prompt import Kind, Steering
from playwright_ai.training.corpus import play_paths, sample_up_to
from playwright_ai.training.cue.examples import Example, read_passages, written_paths
from playwright_ai.training.cue.heads import line_heads
from playwright_ai.training.cue.lda import train_topics
from playwright_ai.training.cue.plays import from_plays
from playwright_ai.training.loop import Run
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.manifest import ModelName

_WRITTEN = ("beats-*", "emotions-*", "scenes-*", "stories")
_UNTAGGED = 1_500  # of the cues and of the lines without an emotion, for the classifier to label
_READS = 240
_SURE = 0.55


def train_heads(run: Run) -> None:
    """For the script model that is in `run.out`."""
    rng, written = random.Random(run.seed), _written()
    untagged = [example for example in written if not example.steering.feeling]
    lines = [example for example in untagged if example.kind is Kind.DIALOGUE]
    cues = [example for example in untagged if example.kind is not Kind.DIALOGUE]
    size = run.max_steps or _UNTAGGED
    examples = _labelled([*sample_up_to(cues, size, rng), *sample_up_to(lines, size, rng)], run.device)
    examples += sample_up_to([example for example in written if example.steering.feeling], 2 * size, rng)
    rng.shuffle(examples)
    heads = line_heads(Reader.load(run.out, run.device), examples, min(size, _READS))
    write_atomically(run.out / HEADS, save({name: tensor.float().contiguous() for name, tensor in heads.items()}))


def write_topics(run: Run) -> None:
    """Without the outside corpora, from our own scenes alone."""
    examples = [*from_plays(play_paths(run.data, "train") if run.data.is_dir() else []), *_written()]
    write_atomically(run.out / topics.FILE, msgspec.json.encode(train_topics(examples, run.seed)))


def _written() -> list[Example]:
    return [
        example
        for passage in read_passages(path for name in _WRITTEN for path in written_paths(name))
        for example in passage
    ]


def _labelled(examples: list[Example], device: torch.device) -> list[Example]:
    """The paper used DeepMoji here. Our classifier labels a text if it is sure and the emotion isn't simply named."""
    classifier = EmotionModel(model_folder(ModelName.EMOTION), device)
    chances, winners = classifier.scores([each.kind.shown(each.answer) for each in examples]).max(1)
    emotions = [list(Emotion)[winner] for winner in winners.tolist()]
    return [
        replace(each, steering=Steering(emotion))
        if chance > _SURE and not names_emotion(each.answer, emotion)
        else each
        for each, chance, emotion in zip(examples, chances.tolist(), emotions, strict=True)
    ]
