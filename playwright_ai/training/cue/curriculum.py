"""What each stage of the cue model's training reads."""

import random
from collections.abc import Sequence

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.suggest.cue_prompt import Kind
from playwright_ai.training.cue.examples import Example, thin_stock, with_words
from playwright_ai.training.cue.labels import label
from playwright_ai.training.cue.packing import group, pack
from playwright_ai.training.loop import Example as Tree

_WORTH = {Kind.PARENTHETICAL: 1.0, Kind.DIRECTION: 2.0, Kind.DIALOGUE: 0.0}
_WORDS_SHARE = {Kind.PARENTHETICAL: 0.05, Kind.DIRECTION: 0.4, Kind.DIALOGUE: 0.3}
_TAGGED_SHARE = {Kind.PARENTHETICAL: 0.15, Kind.DIRECTION: 0.6, Kind.DIALOGUE: 0.7}


def richest_passages(examples: Sequence[Example], rng: random.Random) -> list[list[Example]]:
    """Passages with the most cues for their length come first, with some chance in it. Each keeps at most one line."""
    passages = []
    for passage in group(thin_stock(examples, rng)):
        lines = [example for example in passage if example.kind is Kind.DIALOGUE]
        if cues := [example for example in passage if example.kind is not Kind.DIALOGUE]:
            passages.append(cues + (lines[:1] if rng.random() < 0.35 else []))

    def richness(passage: list[Example]) -> float:
        length = max(len("".join(example.prompt.sighted)) for example in passage) + 50 * len(passage)
        return sum(_WORTH[example.kind] for example in passage) / length * rng.uniform(0.6, 1.0)

    return sorted(passages, key=richness, reverse=True)


def trees(
    passages: Sequence[Sequence[Example]], tokens: Tokens, rng: random.Random, budget: int | None = None
) -> list[Tree]:
    """Packs passages in order until `budget` tokens are used. Without a budget, they are taken to be whole scenes."""
    packed: list[Tree] = []
    used = 0
    for passage in passages:
        asked = [with_words(each, rng) if rng.random() < _WORDS_SHARE[each.kind] else each for each in passage]
        packed.append(pack(asked, tokens, rng, blind_share=0.12, openings=not budget))
        used += len(packed[-1]["input_ids"])
        if budget and used >= budget:
            break
    return packed


def tag_emotions(
    passages: Sequence[Sequence[Example]], classifier: EmotionModel, rng: random.Random
) -> list[list[Example]]:
    """Some answers get the classifier's label as their tag. Most stay without, since most requests name no emotion."""
    labelled = iter(label([example for passage in passages for example in passage], classifier))

    def tagged(example: Example) -> Example:
        read = next(labelled)
        return (
            read
            if rng.random() < _TAGGED_SHARE[example.kind] / (4 if read.emotion is Emotion.NEUTRAL else 1)
            else example
        )

    return [[tagged(example) for example in passage] for passage in passages]
