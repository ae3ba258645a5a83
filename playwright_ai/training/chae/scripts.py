"""The pairs that adapt the model to scripts: a mixture of corpus sentences, written ones and joins of the two."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.stand_ins import STAND_INS, Gender
from playwright_ai.english.wording import stems
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.sentences import scene_context
from playwright_ai.training.chae.deeds import action_of
from playwright_ai.training.chae.grounding import unseen_things
from playwright_ai.training.chae.objective import Pair
from playwright_ai.training.chae.sketches import Sketch, play_sketches, story_sketches
from playwright_ai.training.chae.written import read_actions, read_gestures, read_scenes
from playwright_ai.training.corpus import sample_up_to

# How many pairs of each kind. The written scenes and gestures are repeated, with other names and props each time.
_PLAYS, _STORIES, _JOINED, _COUPLES = 600, 200, 2200, 1200
_SCENE_COPIES, _GESTURE_COPIES = 2, 2
_HIDE_EMOTION = 0.3  # these teach the unguided model, and teach the heads to read an emotion from the sentence alone
_FEMALE = {"he": "she", "his": "her", "him": "her", "himself": "herself"}
_PRONOUN = re.compile(rf"\b(?:{'|'.join(_FEMALE)})\b")
_LETTER = re.compile(r"\b[XY]\b")


def script_pairs(data: Path, rng: random.Random) -> list[Pair]:
    plays, stories = play_sketches(data, rng), story_sketches(data)
    scenes = [sketch for _ in range(_SCENE_COPIES) for sketch in written_scenes(rng)]
    contexts = [sketch.context for sketch in (*rng.choices(plays, k=len(scenes)), *scenes)]
    shown = [*_grounded(plays, _PLAYS, rng), *_grounded(stories, _STORIES, rng), *scenes]
    sketches = [
        *(_with_action(sketch, rng) if rng.random() < 0.2 else sketch for sketch in shown),
        *(sketch for _ in range(_GESTURE_COPIES) for sketch in _gestures(contexts, rng)),
        *_joined([*rng.choices(plays, k=_JOINED // 3), *rng.choices(stories, k=_JOINED // 4)], contexts, rng),
        *_couples(contexts, rng),
    ]
    return [cast(sketch, rng) for sketch in sketches]


def written_scenes(rng: random.Random) -> Iterator[Sketch]:
    """Exchanging props teaches the model to take them from the scene, not from memory."""
    scenes = read_scenes()
    props = [prop for scene in scenes for prop in scene.props]
    for scene in scenes:
        for emotion, sentence in scene.sentences.items():
            context = scene_context(scene.heading if rng.random() < 0.8 else "", scene.turns)
            for prop in scene.props if rng.random() < 0.6 else ():
                other = rng.choice(props)
                context, sentence = (re.sub(rf"\b{prop}\b", other, text) for text in (context, sentence))
            if rng.random() < 0.3:  # whoever spoke last can act too
                context = _exchange(context)
            yield Sketch(context, sentence, (Condition("X", emotion),))


def cast(sketch: Sketch, rng: random.Random) -> Pair:
    """Gives X and Y stand-in names, as `suggest_sentences` does, and hides some emotions."""
    gendered = _PRONOUN.search(sketch.sentence) or rng.random() < 0.4
    gender = rng.choice([Gender.FEMALE, Gender.MALE]) if gendered else Gender.UNKNOWN
    names = {"X": rng.choice(STAND_INS[gender])}
    names["Y"] = rng.choice([name for pool in STAND_INS.values() for name in pool if name != names["X"]])

    def named(text: str) -> str:
        return _LETTER.sub(lambda found: names[found[0]], text)

    def worded(text: str) -> str:
        return named(_PRONOUN.sub(lambda found: _FEMALE[found[0]], text) if gender is Gender.FEMALE else text)

    people = sketch.conditions
    if len(people) == 1 and "Y" in sketch.sentence and ("Y" not in sketch.context or rng.random() < 0.25):
        people += (Condition("Y"),)
    hide = rng.random() < _HIDE_EMOTION
    conditions = tuple(
        Condition(names[each.name], None if hide else each.emotion, list(map(worded, each.actions))) for each in people
    )
    return Pair(named(sketch.context), conditions, worded(sketch.sentence), tuple(each.emotion for each in people))


def _grounded(sketches: Sequence[Sketch], most: int, rng: random.Random) -> list[Sketch]:
    """A play's set was described pages earlier. Learning from its doors and chairs puts them into every scene."""
    grounded = [each for each in sketches if not unseen_things(each.sentence, stems(each.context))]
    return sample_up_to(grounded, most, rng)


def _exchange(text: str) -> str:
    return _LETTER.sub(lambda found: "Y" if found[0] == "X" else "X", text)


def _with_action(sketch: Sketch, rng: random.Random) -> Sketch:
    person = sketch.conditions[0]
    actions = person.actions or action_of(sketch.predicate, rng) or ()
    return replace(sketch, conditions=(Condition("X", person.emotion, actions),))


def _gestures(contexts: Sequence[str], rng: random.Random) -> Iterator[Sketch]:
    for emotion, predicates in read_gestures(endings=False).items():
        for predicate in predicates:
            yield Sketch(rng.choice(contexts), f"X {predicate}.", (Condition("X", emotion),))


def _joined(deeds: Sequence[Sketch], contexts: Sequence[str], rng: random.Random) -> Iterator[Sketch]:
    """An action with an ending that shows how it is done: "X hides the letter, hands shaking."."""
    endings, written = read_gestures(endings=True), read_actions()
    short = [_with_action(deed, rng) for deed in deeds if len(deed.sentence) < 45 and "," not in deed.sentence]
    while len(short) < _JOINED:
        (action, predicate), (second, sequel) = rng.sample(written, 2)
        actions = [action.removeprefix("to ") if rng.random() < 0.15 else action]
        if rng.random() < 0.12:
            actions, predicate = [action, second], f"{predicate} and {sequel}"
        short.append(Sketch(rng.choice(contexts), f"X {predicate}.", (Condition("X", None, actions),)))
    for deed in short:
        emotion = rng.choice(list(Emotion))
        ending = rng.choice([each for each in endings[emotion] if "Y" not in each or "Y" in deed.context])
        if emotion is Emotion.NEUTRAL and rng.random() < 0.7:
            ending = ""
        yield Sketch(
            deed.context, f"X {deed.predicate}{ending}.", (Condition("X", emotion, deed.conditions[0].actions),)
        )


def _couples(contexts: Sequence[str], rng: random.Random) -> Iterator[Sketch]:
    """Two people in one sentence, each with an emotion, an action, both or neither."""
    gestures, endings = read_gestures(endings=False), read_gestures(endings=True)
    deeds = [(action, predicate) for action, predicate in read_actions() if len(predicate) < 30]

    def part(letter: str) -> tuple[str, Condition]:
        emotion = rng.choice(list(Emotion))
        action, predicate = "", rng.choice(gestures[emotion])
        if rng.random() < 0.35:
            action, predicate = rng.choice(deeds)
            predicate += rng.choice(endings[emotion]) if emotion is not Emotion.NEUTRAL else ""
        if letter == "Y":
            action, predicate = _exchange(action), _exchange(predicate)
        unstated = emotion is Emotion.NEUTRAL and rng.random() < 0.5
        return predicate, Condition(letter, None if unstated else emotion, action)

    made = 0
    while made < _COUPLES:
        (first, one), (second, other) = part("X"), part("Y")
        if len(first + second) < 75 and not _PRONOUN.search(second):
            made += 1
            link = rng.choice([", and", ", while"] if "," in first or " and " in first else [" as", " while", ", and"])
            yield Sketch(rng.choice(contexts), f"X {first}{link} Y {second}.", (one, other))
