"""The labelled sentences that the classifier learns from."""

import random
import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.training.corpus import Split, own_examples, read_rows
from playwright_ai.training.cue.examples import read_passages, written_paths

# GoEmotions gives these to most questions, and the corpus maps them to anticipation and surprise.
_QUESTION_LABELS = {"curiosity", "confusion"}
WRITTEN = own_examples("emotion/written")
CHECKS = own_examples("emotion/checks")  # like the written examples, but never trained on
_NAMES = (WRITTEN / "names.txt").read_text(encoding="utf-8").split()  # Hope and Joy among them, on purpose
_FEMININE = {"he": "she", "his": "her", "him": "her", "himself": "herself"}
_NEUTRAL = frozenset([Emotion.NEUTRAL])


class Source(StrEnum):
    XED = "xed"
    GOEMOTIONS = "goemotions"


@dataclass(frozen=True)
class Labelled:
    text: str
    labels: frozenset[Emotion]

    @property
    def targets(self) -> list[float]:
        return [float(emotion in self.labels) for emotion in Emotion]


def corpus_examples(data: Path, split: Split, source: Source) -> list[Labelled]:
    """Training reads a merely curious or confused comment as neutral; the held-out splits stay as published."""
    examples = []
    for row in read_rows(data, f"emotion/{split}"):
        if row["source"] != source:
            continue
        only_asks = split == "train" and set(row["original_labels"]) <= _QUESTION_LABELS | {"neutral"}
        labels = [Emotion.NEUTRAL] if only_asks else map(Emotion, row["labels"])
        examples.append(Labelled(row["text"], frozenset(labels)))
    return examples


def read_written(path: Path) -> list[Labelled]:
    """A file of model-written examples: one on each line, under a `# emotion` heading."""
    examples, labels = [], _NEUTRAL
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("# "):
            labels = frozenset([Emotion(line[2:])])
        else:
            examples.append(Labelled(line, labels))
    return examples


def written_cues() -> list[Labelled]:
    """Ours, and the tagged ones in the cue model's scenes, without any that has two labels or is a check."""
    tagged = [
        Labelled(each.answer, frozenset([each.steering.emotion]))
        for passage in read_passages(written_paths("emotions-*"))
        for each in passage
        if each.steering.emotion
    ]
    cues = dict.fromkeys(read_written(WRITTEN / "cues.txt") + tagged)
    counts = Counter(each.text for each in [*cues, *read_written(CHECKS / "cues.txt")])
    return [cue for cue in cues if counts[cue.text] == 1]


def written_speeches() -> list[Labelled]:
    return read_written(WRITTEN / "speeches.txt") + read_written(WRITTEN / "modern-speeches.txt")


def script_examples(subtitles: list[Labelled], rng: random.Random) -> list[Labelled]:
    """What the corpus lacks: parentheticals, action lines, plain speeches and flat questions."""
    cues, actions, speeches = written_cues(), read_written(WRITTEN / "actions.txt"), written_speeches()
    flat_cues, flat_actions, flat_speeches = (
        [each for each in kind if each.labels == _NEUTRAL] for kind in (cues, actions, speeches)
    )
    examples = 4 * actions + speeches + [Labelled(f"({cue.text})", cue.labels) for cue in cues]
    examples += [addressed(speech, rng) for speech in speeches]
    examples += [Labelled(speech.text.replace(",", ""), speech.labels) for speech in speeches]  # as XED has them
    examples += [_spoken(cue, rng.choice(rng.choice((flat_speeches, subtitles))), rng) for cue in cues]
    examples += [_spoken(rng.choice(flat_cues), speech, rng) for speech in rng.sample(speeches, len(speeches) // 2)]
    examples += [_beside(action, rng.choice(flat_actions), rng) for action in 2 * actions]
    examples += [_beside(speech, rng.choice(flat_speeches), rng) for speech in speeches]
    return [Labelled(_recast(example.text, rng), example.labels) for example in examples]


def addressed(speech: Labelled, rng: random.Random) -> Labelled:
    """Said to somebody by name, as in "Get out, Ned.", which must change nothing."""
    name = rng.choice(_NAMES)
    if rng.random() < 0.35:
        return Labelled(f"{name}{rng.choice((',', ',', '...'))} {speech.text}", speech.labels)
    return Labelled(re.sub(r"(?=[.?!]|$)", f", {name}", speech.text, count=1), speech.labels)


def _spoken(cue: Labelled, speech: Labelled, rng: random.Random) -> Labelled:
    """A parenthetical that shows a feeling overrules the words: "(furious) Fine." is anger."""
    text = f"({cue.text}) {speech.text}" if rng.random() < 0.85 else f"{speech.text} ({cue.text})"
    return Labelled(text, speech.labels if cue.labels == _NEUTRAL else cue.labels)


def _beside(example: Labelled, flat: Labelled, rng: random.Random) -> Labelled:
    return Labelled(" ".join(rng.sample([example.text, flat.text], 2)), example.labels)


def _recast(text: str, rng: random.Random) -> str:
    """Names and genders are dealt at random, so that neither tells the emotion."""
    if rng.random() < 0.5:
        text = re.sub(r"\b(he|his|him|himself)\b", lambda word: _FEMININE[word[0].lower()], text, flags=re.IGNORECASE)
    return re.sub(r"\bNAME\b", lambda _: rng.choice(_NAMES), text)
