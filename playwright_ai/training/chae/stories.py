"""The pairs of the paper's two stages: actions alone, then actions and emotions."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import ElementType, Script
from playwright_ai.suggest.conditions import Condition
from playwright_ai.training.chae.deeds import action_of, subject_name
from playwright_ai.training.chae.objective import Pair
from playwright_ai.training.corpus import Split, play_paths, read_rows, sample_up_to

_DROP = 0.06  # how often training hides an emotion, or a character's actions
_PLAYS_SHARE = 0.01  # of the first stage
_TELLING_SHARE = 0.2  # the labelled actions seldom give the sentence away, so the derived ones mustn't always
_LONGEST = 120  # letters


def labelled_pairs(data: Path, split: Split) -> list[Pair]:
    """In the corpus's order: four pairs to a story."""
    pairs = []
    for row in read_rows(data, f"story/{split}"):
        conditions = tuple(Condition(each["name"], each["emotion"], each["actions"]) for each in row["characters"])
        emotions = tuple(condition.emotion for condition in conditions)
        pairs.append(Pair(" ".join(row["context"]), conditions, row["sentence"], emotions))
    return pairs


def drop_conditions(pair: Pair, rng: random.Random) -> Pair:
    """Teaches the model what an empty field means, which isn't "neutral"."""
    conditions = tuple(
        Condition(
            each.name, None if rng.random() < _DROP else each.emotion, () if rng.random() < _DROP else each.actions
        )
        for each in pair.conditions
    )
    return Pair(pair.context, conditions, pair.sentence, pair.emotions)


def action_pairs(data: Path, rng: random.Random) -> list[Pair]:
    """The first stage: every plain story, and a few of the plays' longer directions."""
    stories = [row["sentences"] for row in read_rows(data, "story/rocstories_plain")]
    from_stories = [pair for story in stories for pair in _with_actions(story, rng)]
    from_plays = [
        pair
        for path in play_paths(data, "train")
        for element in Script.read(path).elements
        if element.type is ElementType.ACTION
        for pair in _with_actions(split_sentences(element.text), rng)
        if pair.conditions
    ]
    return from_stories + sample_up_to(from_plays, round(len(from_stories) * _PLAYS_SHARE), rng)


def _with_actions(sentences: Sequence[str], rng: random.Random) -> Iterator[Pair]:
    """Each sentence after the first. Its character is the last person named as a subject, if there is one."""
    name = None
    for index, sentence in enumerate(sentences):
        name = subject_name(sentence) or name
        subject, _, predicate = sentence.partition(" ")
        if index and len(sentence) < _LONGEST:
            tells = subject in (name, "He", "She") and rng.random() < _TELLING_SHARE
            action = action_of(predicate, rng) if tells else None
            conditions = (Condition(name.title(), None, action or ()),) if name else ()
            yield Pair(" ".join(sentences[:index][-4:]), conditions, sentence)
