"""Plain measurements of a draft. None has a cost of its own: the ranker learns from grades what each is worth."""

import math
import re
from collections.abc import Sequence

from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.english.grammar import coverage, is_word
from playwright_ai.english.wording import content_words, names_emotion, stem, stems, strangers, words_of
from playwright_ai.suggest.requests import Write

_RECENT = 8  # pieces of the prompt, which are about as many turns
_DEFINITE = re.compile(r"\b(?:[Tt]he|his|her|their|re:) ([a-z]+)(?: ([a-z]+))?")
_PRONOUNS = ("he him his himself", "she her hers herself")


class Measurer:
    def __init__(self, request: Write) -> None:
        self._request = request
        pieces = [piece for piece in (*request.prompt.context, request.begun) if piece.strip()]
        turns = [piece for piece in pieces if not piece.startswith(" (")] or [""]
        self._names = stems(" ".join(request.people))
        self._asked = stems(request.steering.text)
        self._last, self._recent = turns[-1], " ".join(pieces[-_RECENT:])
        self._scene_words = words_of(" ".join(pieces))
        self._following = words_of(request.prompt.ask) if "[then" in request.prompt.ask else []
        self._absent = {name.lower() for name in request.cast if name not in request.people}
        self._stems = {
            "the last turn": stems(self._last),
            "the turn before": stems(" ".join(turns[-2:-1])),
            "recent turns": stems(self._recent),
            "the action": stems(" ".join(piece for piece in pieces if piece.startswith("\n\n "))),
            "what follows": stems(request.prompt.ask) - self._asked,
            "the scene": stems(" ".join(pieces)),
        }

    def figures(self, text: str, draft: Draft, shown: float) -> dict[str, float]:
        """`shown` is the requested emotion's share in the classifier's reading of the text. It is the first figure."""
        return self._obedience(text, shown) | _likelihood(draft) | self._grounding(text) | self._manner(text)

    def _grounding(self, text: str) -> dict[str, float]:
        own, scene = stems(text) - self._names - self._asked, self._stems["the scene"]
        figures: dict[str, float] = {}
        for name, known in self._stems.items():
            figures[f"share of words from {name}"] = len(own & known) / max(len(own), 1)
            figures[f"has a word from {name}"] = bool(own & known)
        things = [{stem(word) for word in found if word} for found in _DEFINITE.findall(text)]
        words, recent = words_of(text), set(words_of(self._recent))
        run = _longest_run(words, self._scene_words)
        return figures | {
            "new words": len(own - scene),
            "coined words": sum(not is_word(word) for word in {*content_words(text)} - {*self._scene_words}),
            "known things": sum(bool(thing & scene) for thing in things),
            "new things": sum(not thing & (scene | self._asked) for thing in things),
            "new capitals": len(strangers(text.partition(" ")[2], set(self._scene_words))),
            "new pronouns": sum(
                bool({*each.split()} & {*words}) and not {*each.split()} & recent for each in _PRONOUNS
            ),
            "longest quotation": run,
            "share quoted": run / max(len(words), 1),
            "all quoted": run == len(words),
            "share quoted from the last turn": _longest_run(words, words_of(self._last)) / max(len(words), 1),
            "share quoted from what follows": _longest_run(words, self._following) / max(len(words), 1),
            "names someone who isn't there": bool(self._absent.intersection(words)),
        }

    def _manner(self, text: str) -> dict[str, float]:
        words, speaker = words_of(text), set(words_of(self._request.speaker))
        label = set(words_of(self._last.strip().partition("\n")[0])) if "\n" in self._last.strip() else set()
        named = {word for word in words if stem(word) in self._names}
        addresses = text.startswith("to ") or ", to " in text
        return {
            "words": math.log1p(len(words)),
            "one or two words": len(words) <= 2,
            "repeated words": len(content_words(text)) - len(stems(text)),
            "asks": "?" in text,
            "asks after a question": "?" in text and self._last.endswith("?"),
            "speaks in the first or second person": bool(re.search(r"(?i)\b(?:i|my|me|you|your|we)\b", text)),
            "clauses": len(re.findall(r"[,.?!] | and ", text)),
            "opens with a name": bool(named.intersection(words[:1])),
            "opens with the last speaker": bool(label.intersection(words[:1])),
            "names its own speaker": bool(named & speaker),
            "names another": bool(named - speaker - set(words[:1])),
            "names one person twice": any(words.count(word) > 1 for word in named),
            "addresses": addresses,
            "addresses one of several": addresses and len(self._request.people) > 2,
        }

    def _obedience(self, text: str, shown: float) -> dict[str, float]:
        steering = self._request.steering
        actions = [words_of(action) for action in steering.actions]
        motives = [action for action in actions if action[:1] == ["to"]]
        pasted = [_longest_run(words_of(text), motive[1:]) / len(motive) for motive in motives]
        deeds = [coverage(text, " ".join(action)) for action in actions if action not in motives]
        return {
            "shows the emotion": shown,
            "log of that": math.log(max(shown, 0.01)) if steering.feeling else 0.0,
            "names the emotion": bool(steering.feeling and names_emotion(text, steering.feeling)),
            "does the deed": sum(deeds) / max(len(deeds), 1),
            "recites the motive": max(pasted, default=0.0),
            "people left out": sum(not {*words_of(each.name)} & {*words_of(text)} for each in steering.conditions),
        }


def _likelihood(draft: Draft) -> dict[str, float]:
    # The tokenizer numbers its tokens from the commonest on, so the log of an id stands in for how rare the token is.
    rarities = [math.log(token + 1) for token in draft.line]
    lifts = [log_prob + rarity for log_prob, rarity in zip(draft.log_probs, rarities, strict=True)]
    return {
        "log-probability": max(sum(draft.log_probs), -50.0),
        "mean log-probability": sum(draft.log_probs) / len(draft.line),
        "least log-probability": min(draft.log_probs),
        "first log-probability": draft.log_probs[0],
        "log-probability of ending": max(draft.ending, -6.0),
        "tokens": len(draft.line),
        "mean rarity": sum(rarities) / len(rarities),
        "greatest rarity": max(rarities),
        "greatest lift over rarity": max(lifts),
    }


def _longest_run(words: Sequence[str], source: Sequence[str]) -> int:
    """The most consecutive words that are also consecutive in the source."""
    text, longest = f" {' '.join(source)} ", 0
    for start in range(len(words)):
        while start + longest < len(words) and f" {' '.join(words[start : start + longest + 1])} " in text:
            longest += 1
    return longest
