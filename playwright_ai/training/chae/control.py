"""Does the first suggestion on an unseen script do what was asked? Requests take the path that a writer's take."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import cast

from msgspec.structs import replace
from tqdm import tqdm

from playwright_ai.emotions.emotion import PLUTCHIK, Emotion
from playwright_ai.english.grammar import SHOWN, Tense, coverage, tense
from playwright_ai.english.stand_ins import GENDERED_PRONOUNS
from playwright_ai.english.wording import names_emotion, strangers, words_of
from playwright_ai.script import ElementType, Script
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.conditions import Condition, WriteSentences
from playwright_ai.suggest.sentences import default_conditions
from playwright_ai.training.chae.written import read_gestures, read_scenes
from playwright_ai.training.corpus import sample_up_to
from playwright_ai.training.judge import Judge
from playwright_ai.worker.messages import Backend, ReplyT, Request

# None of these is among the written training examples.
ACTIONS = (
    *("to unplug the router", "to borrow the umbrella", "to smuggle the violin", "to wake the neighbours"),
    *("to memorize the address", "to get the truck moving", "to bribe the doorman", "to keep the lights on"),
    *("to cancel the order", "to find a way home", "to be forgiven", "to silence the alarm"),
    *("peels an orange", "unzips the duffel bag", "winds the old clock", "kicks off both boots"),
    *("folds a paper crane", "wipes the fogged visor", "stacks the chairs", "tapes the poster to the wall"),
    *("swallows the key", "shuffles a deck of cards", "crawls under the fence", "rewinds the recording"),
)


@dataclass(frozen=True)
class Trial:
    script: Script
    line: int
    person: Condition
    sentence: str  # empty when the model had nothing

    @property
    def anonymous(self) -> str:
        """A character called Joy mustn't sway the judge."""
        return re.sub(rf"\b{re.escape(self.person.name)}\b", "Alex", self.sentence)


@dataclass(frozen=True)
class Rationed:
    """A backend on which CHAE hands the ranker so many drafts."""

    backend: Backend
    drafts: int

    def ask(self, request: Request[ReplyT]) -> ReplyT:
        if isinstance(request, WriteSentences):
            rationed: WriteSentences = replace(request, count=self.drafts)
            return cast(ReplyT, self.backend.ask(rationed))
        return self.backend.ask(request)


def places(scripts: Sequence[Script], count: int, rng: random.Random) -> list[tuple[Script, int, str]]:
    """Lines of action or dialogue, from each script in turn, with whoever the scene suggests."""
    found: list[tuple[int, tuple[Script, int, str]]] = []
    for script in scripts:
        lines = [each.line for each in script.elements if each.type in (ElementType.ACTION, ElementType.DIALOGUE)]
        people = ((line, default_conditions(script, line)) for line in sample_up_to(lines, 2 * count, rng))
        found += enumerate((script, line, present[0].name) for line, present in people if present)
    return [place for _, place in sorted(found, key=lambda numbered: numbered[0])[:count]]


def run_trials(
    assistant: Assistant, drafter: str, requests: Sequence[tuple[Script, int, Condition]], seed: int
) -> list[Trial]:
    trials = []
    for index, (script, line, person) in enumerate(tqdm(requests, "suggesting", leave=False, disable=None)):
        found = assistant.next_sentences(script, line, conditions=[person], count=1, seed=seed + index, drafter=drafter)
        trials.append(Trial(script, line, person, found[0].text if found else ""))
    return trials


def control_figures(
    assistant: Assistant, drafter: str, judge: Judge, scripts: Sequence[Script], lines: int, seed: int
) -> tuple[dict[str, float], list[Trial]]:
    """All eight emotions on each of `lines` places; then each action, with an emotion, on a place of its own."""
    rng = random.Random(seed)
    varied = [
        (script, line, Condition(name, each)) for script, line, name in places(scripts, lines, rng) for each in PLUTCHIK
    ]
    acted = [
        (script, line, Condition(name, rng.choice(PLUTCHIK), action))
        for (script, line, name), action in zip(places(scripts, 2 * len(ACTIONS), rng), 2 * ACTIONS, strict=False)
    ]
    feelings, deeds = (run_trials(assistant, drafter, each, seed) for each in (varied, acted))
    trials, found = feelings + deeds, _found(judge, feelings)
    written = {_skeleton(text) for scene in read_scenes() for text in scene.sentences.values()}
    written |= {_skeleton(f"X {text}") for texts in read_gestures(endings=False).values() for text in texts}
    return {
        "emotion found by the judge": fmean(found),
        **{f"  {emotion}": fmean(found[index :: len(PLUTCHIK)]) for index, emotion in enumerate(PLUTCHIK)},
        "emotion found, with an action too": fmean(_found(judge, deeds)),
        "names the emotion": fmean(
            names_emotion(each.anonymous, Emotion(each.person.emotion or "")) for each in trials
        ),
        "names the character and no stranger": fmean(map(_keeps_to_cast, trials)),
        "present tense": fmean(tense(each.sentence) is Tense.PRESENT for each in trials),
        "action shows": fmean(coverage(each.sentence, each.person.actions[0]) > SHOWN for each in deeds),
        "distinct, names aside": len({_skeleton(each.sentence) for each in feelings}) / len(feelings),
        "same as a training sentence, names aside": fmean(_skeleton(each.sentence) in written for each in feelings),
    }, trials


def _found(judge: Judge, trials: Sequence[Trial]) -> list[bool]:
    verdicts = judge.emotions([trial.anonymous for trial in trials])
    return [bool(each.sentence) and seen == each.person.emotion for each, seen in zip(trials, verdicts, strict=True)]


def _keeps_to_cast(trial: Trial) -> bool:
    rest = trial.sentence.partition(" ")[2]
    return trial.person.name in trial.sentence and not strangers(rest, set(words_of(trial.script.text)))


def _skeleton(sentence: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"(?<![\w'])[a-z]+", sentence) if word not in GENDERED_PRONOUNS)
