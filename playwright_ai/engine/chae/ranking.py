"""Choosing among the drafts: drop the unusable, prefer those that keep to the conditions, and keep different ideas."""

from collections.abc import Sequence
from dataclasses import dataclass

from playwright_ai.assist.conditions import Voice, WriteSentences
from playwright_ai.assist.emotion import Emotion
from playwright_ai.assist.grammar import Tense, content, lemmas, tense
from playwright_ai.assist.grounding import unseen_things
from playwright_ai.assist.stand_ins import mentions
from playwright_ai.assist.wording import has_slur, names_emotion, stems, strangers, words_of
from playwright_ai.engine.chae.decoding import Draft

SHOWN = 0.5  # an action shows when more than this share of its words do
_FAULT = 6.0  # what a broken condition costs: more than any grace can earn
_FLUENT = -1.1  # nats a token; what is likelier than this, unless it copies an action, is a stock phrase
_SAMENESS = 4.0
_RESTRAINT = 0.5  # with no emotion asked for, a plain deed is a safer guess than an outburst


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
    fluency = -2 * abs(draft.fluency - _FLUENT) if on_screen and not shares else 2 * min(draft.fluency, _FLUENT)
    score = fluency + 2 * sum(sum(each) / len(each) for each in shares) - len(unnamed)
    ideas = content(text)
    score -= 2 * (len(ideas) - len(set(ideas)))  # stammering
    for head, person in enumerate(request.conditions):
        emotion = Emotion(person.emotion or Emotion.NEUTRAL)
        shown = max(float(draft.emotions[head, tuple(Emotion).index(emotion)]), -5.0)
        score += shown if person.emotion else _RESTRAINT * shown * on_screen
        if person.emotion:
            faults += on_screen and names_emotion(text, emotion) and not names_emotion(asked, emotion)
    if on_screen:
        faults += tense(text) is not Tense.PRESENT
        score += _grounding(text, request, known)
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


def _grounding(text: str, request: WriteSentences, known: set[str]) -> float:
    """A little for using something that the scene has shown; a charge for each other prop, and for each non-word."""
    invented = unseen_things(text, stems(f"{request.setting} {request.asked}"))
    used = len(unseen_things(text, ())) > len(invented)
    non_words = sum(word not in known and not lemmas(word) for word in content(text))
    return 0.5 * used - 2.0 * len(invented) - 0.8 * non_words
