"""The adapter that follows instructions: what should happen, reworks and synopses.

`data/README.md` gives the form of the scenes that it learns from.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.drafter import INSTRUCTIONS
from playwright_ai.script import Script
from playwright_ai.suggest.checks import is_shorter
from playwright_ai.suggest.prompt import (
    SHORTER,
    SHOW_IT,
    Kind,
    Prompt,
    Steering,
    build_prompt,
    rework_prompt,
    synopsis_prompt,
)
from playwright_ai.suggest.scene import Surroundings, all_scenes
from playwright_ai.training.cue.examples import written_paths
from playwright_ai.training.cue.language import Shape
from playwright_ai.training.cue.tuning import train_answering
from playwright_ai.training.loop import Run, Stage

STAGE = Stage("instructions", learning_rate=7e-4, batch_size=1)
_SHAPE = Shape(rank=8, frozen_share=1 / 3)  # what task it is gets settled in the middle layers
_NOTE = re.compile(r"\[\[(?:(cue|action|[^a-z:]+): )?(.+?) => (.+)\]\]")
_KINDS = {"cue": Kind.PARENTHETICAL, "action": Kind.DIRECTION}


@dataclass(frozen=True)
class Instructed:
    kind: Kind
    prompt: Prompt
    answer: str

    @property
    def ending(self) -> str:
        return ")" if self.kind is Kind.PARENTHETICAL else "\n"


def train_instructions(run: Run) -> None:
    """For the script model that is in `run.out`."""
    scenes = [scene for path in written_paths("requests-*") for scene in read_instructed(path)]
    train_answering(run, scenes, STAGE, _SHAPE, INSTRUCTIONS)


def read_instructed(path: Path) -> Iterator[Sequence[Instructed]]:
    """The lessons of each scene."""
    script = Script.read(path)
    scenes = list(all_scenes(script))
    ends = [turns[0].line for _, turns in scenes[1:]] + [script.line_count + 1]
    for (heading, turns), end in zip(scenes, ends, strict=True):
        lessons = []
        for line in range(turns[0].line, end):
            if note := _NOTE.fullmatch(script.line_text(line)):
                scene = Surroundings(heading, tuple(turn for turn in turns if turn.line < line))
                lessons += _lessons(scene, *note.groups())
        yield lessons


def _lessons(scene: Surroundings, who: str | None, request: str, answer: str) -> list[Instructed]:
    """None for a note that doesn't do as it says."""
    last = scene.before[-1]
    if who:
        kind = _KINDS.get(who, Kind.DIALOGUE)
        if kind is Kind.PARENTHETICAL and not last.speaker:
            return []
        return [Instructed(kind, build_prompt(kind, scene, who, Steering(about=request)), answer)]
    if request == Kind.SYNOPSIS:
        return [Instructed(Kind.SYNOPSIS, synopsis_prompt(scene.heading, scene.before, Steering()), answer)]
    if request == SHORTER and not is_shorter(answer, last.text):
        return []
    steering = Steering(Emotion(request)) if request in tuple(Emotion) else Steering(about=request)
    kind = Kind.DIALOGUE if last.speaker and request != SHOW_IT else Kind.DIRECTION
    return [Instructed(kind, rework_prompt(scene, steering, {}), answer)]
