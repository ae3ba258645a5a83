"""What a caller can choose about a suggestion, and the request for the script model that follows from it."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.wording import has_slur
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script
from playwright_ai.script.scene_edits import outline
from playwright_ai.suggest import topics as topic_lists
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.methods import method_for
from playwright_ai.suggest.people import People, people_in
from playwright_ai.suggest.prompt import Kind, Steering, build_prompt, read_turns, rework_prompt, synopsis_prompt
from playwright_ai.suggest.requests import Write
from playwright_ai.suggest.scene import Surroundings
from playwright_ai.suggest.topics import Topic
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.sizes import Size

_HINTS = 6
_FOLLOWING_TURNS = 2


@dataclass(frozen=True)
class Wishes:
    count: int = 5
    emotion: Emotion | None = None
    topic: str | None = None
    words: tuple[str, ...] = ()
    strength: float = 1.0
    seed: int | None = None
    stage: bool = False
    exclude: tuple[str, ...] = ()
    model: str | None = None  # a folder of weights
    size: Size = Size.LARGE
    paper: bool = False
    about: str = ""  # what should happen, or how to rework a text
    for_server: bool = False  # which is told the story so far


def request_for(
    script: Script,
    scene: Surroundings,
    kind: Kind,
    wishes: Wishes,
    speaker: str = "",
    conditions: Sequence[Condition] = (),
    people: People | None = None,
    reworking: bool = False,
) -> Write:
    """With `reworking`, it is for another version of the last turn of `scene.before`.

    For a synopsis, `scene.before` is the whole scene.
    """
    if has_slur(" ".join(wishes.words)):
        raise PlaywrightError("one of the words is a slur, which the model doesn't write")
    people = people or people_in(script, scene)
    steering = Steering(wishes.emotion, wishes.words, _keywords(script, scene, wishes), tuple(conditions), wishes.about)
    # A bag alone barely moves a word that the scene makes unlikely, so the prompt asks for one of the topic's too.
    hints = [word for word in steering.keywords[:_HINTS] if not word.endswith("s")]  # "opens" would force the grammar
    hint = (random.Random(wishes.seed).choice(hints),) if hints else ()
    prompted, original = replace(steering, words=wishes.words or hint), scene.before[-1].text if reworking else ""
    if reworking:
        prompt = rework_prompt(scene, prompted, people.introductions)
    elif kind is Kind.SYNOPSIS:
        prompt = synopsis_prompt(scene.heading, scene.before, prompted)
    else:
        prompt = build_prompt(kind, scene, people.label(speaker), prompted, people.introductions)
    return Write(
        kind,
        prompt,
        wishes.count,
        method_for(kind, wishes.count, steering, wishes.strength, wishes.paper, original),
        steering,
        wishes.seed,
        speaker,
        people.here,
        people.cast,
        original=original,
        synopses=_synopses_before(script, scene) if wishes.for_server else (),
        following=tuple(read_turns(scene.after[:_FOLLOWING_TURNS])),
        exclude=wishes.exclude,
        stage=wishes.stage,
        folder=wishes.model,
        size=wishes.size,
    )


def topics(script: Script | None, wishes: Wishes) -> list[Topic]:
    corpus = topic_lists.corpus_topics(model_folder(wishes.size.model_name, wishes.model))
    return corpus + (topic_lists.script_topics(script, corpus) if script else [])


def _synopses_before(script: Script, scene: Surroundings) -> tuple[str, ...]:
    earlier = [entry for entry in outline(script, {}) if entry.line <= scene.line][:-1]
    return tuple(" ".join(entry.synopsis.split()) for entry in earlier if entry.synopsis)


def _keywords(script: Script, scene: Surroundings, wishes: Wishes) -> tuple[str, ...]:
    if not wishes.topic:
        return ()
    name, corpus = wishes.topic.lower(), topics(None, wishes)
    if name == topic_lists.AUTO:
        topic = topic_lists.infer(corpus, " ".join(turn.text for turn in (*scene.before[-4:], *scene.after[:2])))
        return topic.keywords if topic else ()
    choices: Sequence[Topic] = corpus if any(each.name == name for each in corpus) else topics(script, wishes)
    for topic in choices:
        if topic.name == name:
            return topic.keywords
    names = ", ".join([topic_lists.AUTO, *(topic.name for topic in choices)])
    raise PlaywrightError(f"unknown topic {wishes.topic!r}; choose from {names}")
