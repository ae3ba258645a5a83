"""Present-tense sentences from the corpora: the plays' directions, and the stories with their tense changed."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright_ai.emotions.emotion import PLUTCHIK
from playwright_ai.english.grammar import content, inflect, lemmas, verb_of, words
from playwright_ai.english.stand_ins import GENDERED_PRONOUNS
from playwright_ai.english.wording import has_slur, names_emotion
from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import Script
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.scene import Turn, all_scenes, sentence_case
from playwright_ai.suggest.sentences import scene_context
from playwright_ai.training.chae.deeds import leading_verb, subject_name
from playwright_ai.training.chae.stories import labelled_pairs
from playwright_ai.training.corpus import play_paths
from playwright_ai.training.cue.normalise import is_unfit

_PRESENT = {"was": "is", "were": "are", "had": "has", "did": "does", "could": "can", "would": "will"}
_AFTER_SUBJECT = re.compile(r"\b(X|[Hh]e|[Ss]he|[Ii]t|and|then|but)( \w+ly)? ([a-z]+)\b")
_WORDS = range(3, 14)


@dataclass(frozen=True)
class Sketch:
    """A pair before its people have names: X acts, and Y is the other one."""

    context: str
    sentence: str
    conditions: tuple[Condition, ...] = (Condition("X"),)

    @property
    def predicate(self) -> str:
        return self.sentence.removeprefix("X ").removesuffix(".")


def to_present(text: str) -> str:
    """Changes auxiliaries, and verbs that follow a singular subject or a conjunction."""

    def change(found: re.Match[str]) -> str:
        verb = verb_of(found[3], "VBD")
        return f"{found[1]}{found[2] or ''} {inflect(verb, 'VBZ')[0]}" if verb else found[0]

    text = re.sub(rf"\b(?:{'|'.join(_PRESENT)})\b", lambda found: _PRESENT[found[0]], text)
    return _AFTER_SUBJECT.sub(change, text)


def story_sketches(data: Path) -> list[Sketch]:
    """Sentences in which a named person does something, with those of their motives that the sentence shows."""
    sketches = []
    for pair in labelled_pairs(data, "train"):
        name = subject_name(pair.context)
        person = next((each for each in pair.conditions if each.name == name), None)
        if name is None or person is None:
            continue
        sentence = to_present(re.sub(rf"^(?:{name}|He|She) ", "X ", pair.sentence))
        still_past = any(verb_of(word, "VBD") and not verb_of(word, "VB") for word in words(sentence))
        if _filmable(sentence) and not still_past:
            shown = [motive for motive in person.actions if len({*content(motive)} & {*content(sentence)}) > 1]
            context = to_present(re.sub(rf"\b{name}\b", "X", pair.context))
            sketches.append(Sketch(context, sentence, (Condition("X", None, shown[:1]),)))
    return sketches


def play_sketches(data: Path, rng: random.Random) -> list[Sketch]:
    """Directions as sentences, each after the last few turns of its scene."""
    sketches = []
    for path in play_paths(data, "train"):
        for heading, turns in all_scenes(Script.read(path)):
            speakers = list(dict.fromkeys(turn.speaker for turn in turns if turn.speaker))
            for index in range(1, len(turns)):
                before = turns[max(index - 6, 0) : index]
                for actor, predicate in _directions(turns[index], speakers):
                    others = [turn.speaker for turn in reversed(before) if turn.speaker not in (None, actor)]
                    cast = {actor: "X", others[0] or "": "Y"} if others else {actor: "X"}
                    sentence = _recast(f"X {predicate}.", cast)
                    if _filmable(sentence):
                        said = [(turn.speaker, sentence_case(turn.text, speakers)) for turn in before]
                        context = scene_context(heading, said, letters=rng.choice((120, 160, 220, 400)))
                        sketches.append(Sketch(_recast(context, cast), sentence))
    return [sketch for sketch in sketches if not has_slur(sketch.context)]


def _directions(turn: Turn, speakers: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Who does what, from the first sentence of an action paragraph or of a parenthetical."""
    if turn.speaker is None:
        sentence = split_sentences(sentence_case(turn.text, speakers))[0].rstrip(".")
        yield from ((name, sentence[len(name) + 1 :]) for name in speakers if sentence.startswith(f"{name} "))
    elif turn.cue and turn.cue.text.count(" ") >= _WORDS.start - 1:
        cue = split_sentences(sentence_case(turn.cue.text.strip("()"), speakers))[0].rstrip(".")
        first, _, rest = re.sub("^(?:[Hh]e|[Ss]he) ", "", cue).partition(" ")
        verb = verb_of(first.lower(), "VBZ") or ("ing" not in rest and verb_of(first.lower(), "VBG"))
        if verb:
            yield turn.speaker, f"{inflect(verb, 'VBZ')[0]} {rest}"


def _recast(text: str, cast: dict[str, str]) -> str:
    for name, letter in cast.items():
        text = re.sub(rf"\b{re.escape(name)}(?!\w)", letter, text)
    return text


def _filmable(sentence: str) -> bool:
    """A short deed of X's, in plain words, with no pronoun whose owner is unsure and no third person."""
    predicate = sentence.removeprefix("X ")
    said = words(predicate)
    return (
        bool(re.fullmatch(r"X [a-zY ,'-]+\.", sentence))
        and len(said) in _WORDS
        and leading_verb(predicate, "VBZ") is not None
        and not {*said} & {*GENDERED_PRONOUNS, "it", "them"}
        and all(lemmas(word) for word in content(predicate.replace("Y", "")))
        and not re.search(r"\b(?:to|at|with|and) the\.|\b(?:aside|tone|voice|speaks?)\b", sentence)
        and not is_unfit(predicate)
        and not any(names_emotion(predicate, emotion) for emotion in PLUTCHIK)
    )
