"""The cues and directions of the century-old plays, put into today's style, for the topics and the paper's tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from playwright_ai.script import Script
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.scene import Surroundings, all_scenes
from playwright_ai.training.cue.examples import Example
from playwright_ai.training.cue.normalise import modern_cue, modern_direction

_REACH = 12  # turns on each side


def from_plays(paths: Iterable[Path]) -> Iterator[Example]:
    for heading, turns in (scene for path in paths for scene in all_scenes(Script.read(path))):
        for index, turn in enumerate(turns):
            if turn.speaker and not turn.cue:
                continue
            before = turns[max(index - _REACH, 0) : index + bool(turn.cue)]
            scene = Surroundings(heading, tuple(before), tuple(turns[index + 1 : index + _REACH]))
            if turn.cue and (answer := modern_cue(turn.cue.text, scene.speakers)):
                yield Example(Kind.PARENTHETICAL, scene, answer)
            elif not turn.cue and (answer := modern_direction(turn.text, scene.speakers)):
                yield Example(Kind.DIRECTION, scene, answer)
