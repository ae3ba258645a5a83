"""Choosing among the drafts: drop the unusable, prefer those that keep to the conditions, and keep different ideas."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.chae.decoding import Draft
from playwright_ai.english.grammar import Tense, content, lemmas, tense
from playwright_ai.english.grounding import unseen_things
from playwright_ai.english.stand_ins import mentions
from playwright_ai.english.wording import has_slur, names_emotion, stems, strangers, words_of
from playwright_ai.suggest.conditions import Voice, WriteSentences

SHOWN = 0.5  # an action shows when more than this share of its words do
_FAULT = 20.0  # what a broken condition costs: more than any grace can earn
_FLUENT = -1.0  # nats a token; what is likelier than this is a stock phrase, and earns no more
_FEELING = 1.5  # the weight of the heads' reading
_SAMENESS = 4.0
_RESTRAINT = 0.3  # with no emotion asked for, a plain deed is a safer guess than an outburst


@dataclass(frozen=True)
class Candidate:
    text: str
    faults: int  # broken conditions
    score: float
    ideas: frozenset[str]  # its words, less those that were asked for


def coverage(sentence: str, action: str) -> float:
    """The share of an action's words that are in the sentence, in any form."""
    wanted = set(content(action)) or set(words_of(action))
    return len(wanted & {*content(sentence), *words_of(sentence)}) / len(wanted) if wanted else 1.0


def assess(text: str, draft: Draft, request: WriteSentences, voice: Voice) -> Candidate | None:
    """None for a draft that shouldn't be shown at all."""
    asked = request.asked
    known = {*words_of(request.context), *words_of(asked)}
    if not draft.finished or not _usable(text, known, asked) or text in request.exclude or text in request.context:
        return None
    on_screen = voice is Voice.SCRIPT
    shares = [[coverage(text, action) for action in person.actions] for person in request.conditions if person.actions]
    unnamed = [person.name for person in request.conditions if not mentions(text, person.name)]
    faults = sum(max(each) <= SHOWN for each in shares)
    faults += sum(on_screen or not mentions(request.context, name) for name in unnamed)  # a story may say "she"
    # With nothing asked for, each further word is only another chance of nonsense, so length counts against a draft.
    free = on_screen and not any(person.emotion or person.actions for person in request.conditions)
    fluency = min(draft.fluency, _FLUENT) * (0.35 * (len(draft.tokens) + 1) if free else 3)
    score = fluency + 2 * sum(sum(each) / len(each) for each in shares) - len(unnamed)
    ideas = content(text)
    score -= 2 * (len(ideas) - len(set(ideas)))  # stammering
    for head, person in enumerate(request.conditions):
        emotion = Emotion(person.emotion or Emotion.NEUTRAL)
        shown = max(float(draft.emotions[head, tuple(Emotion).index(emotion)]), -5.0)
        score += _FEELING * shown if person.emotion else _RESTRAINT * shown * on_screen
        if person.emotion:
            faults += on_screen and names_emotion(text, emotion) and not names_emotion(asked, emotion)
    if on_screen:
        faults += tense(text) is not Tense.PRESENT
        score -= _inventions(text, request, known)
    return Candidate(text, faults, score - _FAULT * faults, frozenset(ideas) - {*content(asked)})


def choose(candidates: Sequence[Candidate], count: int) -> list[Candidate]:
    """The best, then each time the best after a charge for repeating one already chosen."""
    left = list({candidate.text: candidate for candidate in candidates}.values())
    chosen: list[Candidate] = []
    while left and len(chosen) < count:
        best = max(left, key=lambda each: each.score - _SAMENESS * _overlap(each, chosen))
        chosen.append(best)
        left.remove(best)
    return chosen


def _overlap(candidate: Candidate, chosen: Sequence[Candidate]) -> float:
    shared = (len(candidate.ideas & other.ideas) / max(len(candidate.ideas), 1) for other in chosen)
    return max(shared, default=0.0)


def _usable(text: str, known: set[str], asked: str) -> bool:
    """A whole sentence, with no slur of the model's own and nobody who isn't there."""
    first, _, rest = text.partition(" ")
    opens_with_word = any(lemmas(word) for word in words_of(first)) or not content(first)
    return (
        text.endswith((".", "!", "?"))
        and bool(rest)
        and "\N{REPLACEMENT CHARACTER}" not in text
        and (has_slur(asked) or not has_slur(text))
        and not strangers(rest if opens_with_word else text, known)
    )


def _inventions(text: str, request: WriteSentences, known: set[str]) -> float:
    """The charge for props that the scene hasn't shown, and for non-words."""
    props = unseen_things(text, _things(request.setting, request.asked))
    return 1.5 * len(props) + 0.8 * sum(word not in known and not lemmas(word) for word in content(text))


@lru_cache(maxsize=1)
def _things(setting: str, asked: str) -> frozenset[str]:
    """The same for every draft of a request, and a long scene's take a while to find."""
    return frozenset(stems(f"{setting} {asked}"))
