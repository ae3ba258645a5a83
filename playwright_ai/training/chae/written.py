"""Model-written examples of modern screen action, which the corpora lack. They are in `data/chae/`.

X is the person who acts and Y the other one; "his" and "him" are always X's.

- `scenes-*.txt`: a scene on one line, its turns divided by bars, then a sentence for each `Emotion`, in order.
  A prop in square brackets may be exchanged for another scene's.
- `beats-*.txt`: a moment, and what anyone might do next.
- `gestures.txt`: under each emotion, predicates that suit any scene, and endings (they start with a comma or a space).
- `actions.txt`: a deed, or a motive and a predicate that shows it.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.training.corpus import own_examples

_PROP = re.compile(r"\[(\w+)\]")


@dataclass(frozen=True)
class WrittenScene:
    heading: str
    turns: Sequence[tuple[str | None, str]]
    props: list[str]
    sentences: Mapping[Emotion | None, str]


def read_scenes() -> list[WrittenScene]:
    blocks = [block.split("\n") for text in _texts("scenes-*.txt") for block in text.split("\n\n")]
    beats = [line.split(" => ") for text in _texts("beats-*.txt") for line in text.splitlines()]
    return [
        *(_scene(setting, dict(zip(Emotion, sentences, strict=True))) for setting, *sentences in blocks),
        *(_scene(setting, {None: sentence}) for setting, sentence in beats),
    ]


def _texts(pattern: str) -> list[str]:
    return [path.read_text(encoding="utf-8").strip() for path in sorted(own_examples("chae").glob(pattern))]


def _scene(setting: str, sentences: Mapping[Emotion | None, str]) -> WrittenScene:
    parts = _PROP.sub(r"\1", setting).split(" | ")
    heading = parts.pop(0) if parts[0].startswith(("INT.", "EXT.")) else ""
    turns = [(part[0], part[3:]) if part[1] == ":" else (None, part) for part in parts]
    return WrittenScene(heading, turns, _PROP.findall(setting), sentences)


def read_gestures(*, endings: bool) -> dict[Emotion, list[str]]:
    sections = (own_examples("chae") / "gestures.txt").read_text(encoding="utf-8").split("# ")[1:]
    listed = {Emotion(name): lines for name, *lines in map(str.splitlines, sections)}
    return {emotion: [line for line in lines if (line[0] in ", ") == endings] for emotion, lines in listed.items()}


def read_actions() -> list[tuple[str, str]]:
    """Each action as a writer would type it, and as a predicate."""
    rows = [
        line.split(" | ") for line in (own_examples("chae") / "actions.txt").read_text(encoding="utf-8").splitlines()
    ]
    return [(row[0], row[-1]) for row in rows]
