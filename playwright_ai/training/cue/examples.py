"""From scripts to questions and answers for the cue model."""

import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.grounding import unseen_things
from playwright_ai.english.wording import content_words, has_slur, stems, strangers, words_of
from playwright_ai.paths import RESOURCES
from playwright_ai.script import Script
from playwright_ai.suggest.cue_prompt import Kind, Prompt, build_prompt, clip
from playwright_ai.suggest.scene import Surroundings, Turn, all_scenes, sentence_case
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.cue.normalise import modern_cue, modern_direction

_REACH = 20  # turns on each side; more than any prompt reads
_STOCK = 12  # a cue that is commoner than this is thinned out


@dataclass(frozen=True)
class Example:
    kind: Kind
    scene: Surroundings
    answer: str
    speaker: str = ""
    emotion: Emotion | None = None
    words: tuple[str, ...] = ()

    @property
    def opening(self) -> str:
        """How the answer's line would begin in the script itself."""
        return f"{self.speaker}:" if self.kind is Kind.DIALOGUE else "("

    @property
    def prompt(self) -> Prompt:
        return build_prompt(self.kind, self.scene, self.speaker, self.emotion, self.words)


Reader = Callable[[Turn, Sequence[str]], list[tuple[str, Emotion | None]]]


def written_paths() -> list[Path]:
    """Modern scenes, model-written for this project."""
    return sorted((RESOURCES / "training" / "cue").glob("*.fountain"))


def from_plays(paths: Iterable[Path]) -> list[Example]:
    """Answers are modernised, and kept only if the prompt shows every person and thing that they mention."""
    return [example for example in _examples(paths, _dated_answers) if _is_grounded(example)]


def from_modern(paths: Iterable[Path]) -> list[Example]:
    """A parenthetical may hold several answers, as in "(low | anger: slamming the till)"."""
    return list(_examples(paths, _modern_answers))


def thin_stock(examples: Sequence[Example], rng: random.Random) -> list[Example]:
    """Otherwise "(smiling)" is the likeliest cue for every line."""
    counts = Counter(example.answer for example in examples)
    return [example for example in examples if rng.random() < (_STOCK / counts[example.answer]) ** 0.5]


def with_words(example: Example, rng: random.Random) -> Example:
    """Asks for one or two of the answer's own words, which teaches the model to use a writer's."""
    names = {word for name in example.scene.speakers for word in words_of(name)}
    choices = sorted(set(content_words(example.answer)) - names)
    return replace(example, words=tuple(sample_up_to(choices, rng.choice((1, 1, 2)), rng)))


def _examples(paths: Iterable[Path], answers: Reader) -> Iterator[Example]:
    for path in paths:
        for heading, turns in all_scenes(Script.read(path)):
            for index, turn in enumerate(turns):
                before = tuple(turns[max(index - _REACH, 0) : index])
                after = tuple(turns[index + 1 : index + _REACH])
                if turn.cue or not turn.speaker:
                    kind = Kind.PARENTHETICAL if turn.speaker else Kind.DIRECTION
                    scene = Surroundings(heading, (*before, turn) if turn.speaker else before, after)
                    for answer, emotion in answers(turn, scene.speakers):
                        yield Example(kind, scene, answer, emotion=emotion)
                if turn.speaker and before and before[-1].block != turn.block and _is_short_line(turn.text):
                    scene = Surroundings(heading, before, (turn, *after))
                    yield Example(Kind.DIALOGUE, scene, clip(turn.text, 99), turn.speaker)


def _is_short_line(text: str) -> bool:
    return 2 <= len(text.split()) <= 18 and text[-1] in ".?!" and not has_slur(text)


def _dated_answers(turn: Turn, names: Sequence[str]) -> list[tuple[str, Emotion | None]]:
    answer = modern_cue(turn.cue.text, names) if turn.cue else modern_direction(turn.text, names)
    return [(answer, None)] if answer else []


def _modern_answers(turn: Turn, names: Sequence[str]) -> list[tuple[str, Emotion | None]]:
    if not turn.cue:
        return [(sentence_case(clip(turn.text, 99), names), None)] if len(turn.text.split()) <= 20 else []
    answers: list[tuple[str, Emotion | None]] = []
    for option in clip(turn.cue.text, 99).split(" | "):
        tag, _, rest = option.partition(": ")
        answers.append((rest, Emotion(tag)) if rest and tag in tuple(Emotion) else (option, None))
    return [(answer, emotion) for answer, emotion in answers if answer]


def _is_grounded(example: Example) -> bool:
    if example.kind is Kind.DIALOGUE:
        return True
    seen = "".join(example.prompt.sighted)
    if has_slur(seen) or strangers(example.answer, words_of(seen)):
        return False
    return example.kind is Kind.DIRECTION or not unseen_things(example.answer, stems(seen))
