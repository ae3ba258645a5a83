"""The adapter that writes ordinary drafts. It learns from several good answers at each place in a scene.

It starts where the scene ends, so the scene is read as before, and only the manner of answering changes.
"""

import random

from playwright_ai.engine.cue.drafter import DRAFTING
from playwright_ai.script import Script
from playwright_ai.suggest.scene import all_scenes
from playwright_ai.training.cue.examples import as_asked, examples_in, written_paths
from playwright_ai.training.cue.language import Shape
from playwright_ai.training.cue.tuning import train_answering
from playwright_ai.training.loop import Run, Stage

_STAGE = Stage("drafting", learning_rate=7e-4, batch_size=1)
_SHAPE = Shape(rank=8, frozen_share=1 / 2)


def train_drafting(run: Run) -> None:
    """For the script model that is in `run.out`."""
    rng, halves = random.Random(run.seed), []
    for path in written_paths("pages-*"):
        for heading, turns in all_scenes(Script.read(path)):
            # Both halves are read from the scene's start, or answers would bring in things that the model never saw.
            examples = as_asked(list(examples_in(heading, turns)), rng)
            halves += [examples[: len(examples) // 2], examples[len(examples) // 2 :]]
    train_answering(run, [half for half in halves if half], _STAGE, _SHAPE, DRAFTING)
