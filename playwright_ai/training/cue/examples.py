"""From scripts to questions and answers for the script model. `data/README.md` gives the form of our own scenes."""

import random
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from msgspec.structs import replace as changed

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.wording import content_words, has_slur, words_of
from playwright_ai.script import Script
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.prompt import Kind, Prompt, Steering, build_prompt
from playwright_ai.suggest.scene import Surroundings, Turn, all_scenes
from playwright_ai.training.corpus import own_examples, sample_up_to

_NOTHING = "-"
_REQUEST = re.compile(r"\{(.*?)\} *")
_MOST_WORDS = {Kind.PARENTHETICAL: 8, Kind.DIRECTION: 24, Kind.DIALOGUE: 16}
_PASSAGE = 24  # turns; a longer scene is learned in parts
# How often a plain answer is asked for in another way than plainly.
_WITH_WORDS = 0.1
_WITH_NAME = 0.15
_WITHOUT_NAME = 0.3  # of the action that is written for one person's emotion
_WITH_FOLLOWING = {Kind.PARENTHETICAL: 0.6, Kind.DIRECTION: 0.12, Kind.DIALOGUE: 0.06}


@dataclass(frozen=True)
class Example:
    kind: Kind
    scene: Surroundings
    answer: str
    speaker: str = ""
    steering: Steering = field(default_factory=Steering)
    takes_cue: bool = False  # of a line. The model's odds of a bracket after a line choose where a scene needs cues

    @property
    def prompt(self) -> Prompt:
        return build_prompt(self.kind, self.scene, self.speaker, self.steering)

    @property
    def ending(self) -> str:
        return ")" if self.kind is Kind.PARENTHETICAL else " (" if self.takes_cue else "\n"


def written_paths(pattern: str = "*") -> list[Path]:
    """Modern scenes, model-written for this project."""
    return sorted(own_examples("cue").glob(f"{pattern}.fountain"))


def read_passages(paths: Iterable[Path]) -> list[list[Example]]:
    return passages_in(scene for path in paths for scene in all_scenes(Script.read(path)))


def passages_in(scenes: Iterable[tuple[str, Sequence[Turn]]]) -> list[list[Example]]:
    """The examples of each scene, or of each part of a long one."""
    parts = ((heading, turns[at : at + _PASSAGE]) for heading, turns in scenes for at in range(0, len(turns), _PASSAGE))
    return [examples for heading, turns in parts if (examples := list(examples_in(heading, turns)))]


def as_asked(passage: Sequence[Example], rng: random.Random) -> list[Example]:
    """Mixes in the other ways of asking. Most answers go without what follows, as when a writer is at the end."""
    asked = []
    for example in passage:
        # The answers for one place decide alike, and so share their tokens.
        place = random.Random(f"{example.kind} {example.scene.before[-1:]}")
        if place.random() > _WITH_FOLLOWING[example.kind] or not example.scene.heading:
            example = replace(example, scene=replace(example.scene, after=()))
        match example.steering.conditions:
            case [Condition(actions=())] if example.scene.heading and rng.random() < _WITHOUT_NAME:
                example = replace(example, steering=Steering(example.steering.feeling))
        asked.append(_with_request(example, rng) if example.steering == Steering() else example)
    return asked


def _with_request(example: Example, rng: random.Random) -> Example:
    """Asks for one or two of the answer's own words, or for its subject, which teaches the model to use a writer's."""
    speakers, chance = example.scene.speakers, rng.random()
    if chance < _WITH_WORDS:
        choices = sorted(set(content_words(example.answer)) - set(words_of(" ".join(speakers))))
        return replace(example, steering=Steering(words=tuple(sample_up_to(choices, rng.choice((1, 1, 2)), rng))))
    subjects = [name for name in speakers if example.answer.startswith(f"{name} ")]
    if chance < _WITH_WORDS + _WITH_NAME and example.kind is Kind.DIRECTION and subjects:
        return replace(example, steering=Steering(conditions=(Condition(subjects[0]),)))
    return example


def examples_in(heading: str, written: Sequence[Turn]) -> Iterator[Example]:
    turns = [_as_it_stands(turn) for turn in written]
    for index, (source, turn) in enumerate(zip(written, turns, strict=True)):
        before, after = (tuple(filter(None, side)) for side in (turns[:index], turns[index + 1 :]))
        scene = Surroundings(heading, before, after[:1])
        if not source.speaker and before:
            yield from _answers(Example(Kind.DIRECTION, scene, source.text))
        elif source.speaker and before and before[-1].block != source.block:
            speaker = f"{source.speaker} {source.extension}"
            yield from _answers(Example(Kind.DIALOGUE, scene, source.text, speaker, takes_cue=bool(source.cue)))
        if source.cue and turn:
            scene = replace(scene, before=(*before, turn))
            yield from _answers(Example(Kind.PARENTHETICAL, scene, source.cue.text.strip("()")))


def _as_it_stands(turn: Turn) -> Turn | None:
    """With only the first of its answers."""
    text, cue = _first(turn.text), _first(turn.cue.text.strip("()")) if turn.cue else ""
    return replace(turn, text=text, cue=turn.cue._replace(text=cue) if turn.cue and cue else None) if text else None


def _first(answers: str) -> str:
    first = _REQUEST.sub("", answers.split(" | ")[0])
    return "" if first == _NOTHING else first


def _answers(place: Example) -> Iterator[Example]:
    for index, option in enumerate(place.answer.split(" | ")):
        request, answer = _REQUEST.match(option), _REQUEST.sub("", option)
        if answer != _NOTHING and 0 < len(answer.split()) <= _MOST_WORDS[place.kind] and not has_slur(answer):
            # The scene goes on from the first answer, so what follows needn't suit the others.
            scene = replace(place.scene, after=()) if index and place.kind is Kind.DIALOGUE else place.scene
            yield replace(place, scene=scene, answer=answer, steering=_steering(request[1]) if request else Steering())


def _steering(request: str) -> Steering:
    """From "anger", or from "Oda: fear; to get away / Bram: anger"."""
    if request in tuple(Emotion):
        return Steering(Emotion(request))
    people = []
    for name, _, rest in (person.partition(": ") for person in request.split(" / ")):
        parts = rest.split("; ")
        person = Condition(name, actions=[part for part in parts if part not in tuple(Emotion)])
        people.append(changed(person, emotion=next((Emotion(part) for part in parts if part in tuple(Emotion)), None)))
    return Steering(conditions=tuple(people))
