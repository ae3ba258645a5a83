"""What makes a candidate unfit to show, and what makes it a weaker choice."""

import re
from collections.abc import Container

from playwright_ai.english.grammar import Tense, tense
from playwright_ai.english.grounding import addressee, unfounded_pronouns, unseen_things
from playwright_ai.english.stand_ins import Gender
from playwright_ai.english.wording import (
    FUNCTION_WORDS,
    content_words,
    has_blocking,
    has_slur,
    names_emotion,
    stem,
    stems,
    strangers,
    words_of,
)
from playwright_ai.suggest.cue_messages import Steering, Write
from playwright_ai.suggest.cue_prompt import Kind

MOST_CUE_WORDS = 7
_UNFINISHED = re.compile(r"(?:\b(?:a|an|the|and|but|or|of|with|as|his|their|very|into|at|from|for)|^to|, to|[,:;'-])$")
_STUTTER = re.compile(r"\b(\w{3,})\b.*\b\1\b", re.IGNORECASE)
_INTO_A_PROP = re.compile(r"into (?!(?:the )?(?:phone|radio|mic|intercom|headset|walkie))")
_PAUSE = re.compile(r"then|still|again|(?:after )?(?:an? |another )?(?:beat|pause)s?")
_BUSINESS = re.compile(r"\w+(?:ing|[^su]s)\b")
_ENTERS = re.compile(r"\b(?:enters|arrives|appears|(?:comes|walks|steps) (?:back )?in(?:to the room)?\b)")
_LEAVES = re.compile(r"\b(?:exits|leaves(?= the room|[.,])|(?:goes|walks|runs|hurries) (?:out|off|away)\b)")
_CONTINUES = frozenset({"again", "still"})
_UNFILMABLE = re.compile(r"^(?:\S+ ){1,3}(?:is|are|has|feels|thinks|knows|wants|seems|says|asks|tells|speaks)\b")
_SUBJECTS = frozenset(
    {"the", "a", "an", "they", "he", "she", "his", "her", "both", "nobody", "no", "everyone", "there"}
)


class Checks:
    """`lexicon` holds the real words; a small model sometimes coins others, such as "trustedly"."""

    def __init__(self, request: Write, lexicon: Container[str]) -> None:
        self._request, self._lexicon = request, lexicon
        prompt, steering = request.prompt, request.steering
        scene = "".join(prompt.sighted)
        self._scene_words = {*words_of(scene), *words_of(" ".join(steering.keywords))}
        self._things = stems(" ".join([request.setting, *prompt.people, *steering.words, *steering.keywords]))
        self._speaker = set(words_of(request.speaker))
        self._people = set(words_of(" ".join(prompt.people)))
        # Someone who is only talked about isn't there to be addressed.
        self._present = self._people | {
            word for turn in prompt.context if turn.startswith("\n(") for word in words_of(turn)
        }
        self._turns = [stems(turn.partition(":")[2] or turn) for turn in prompt.context]
        self._asked_words = set(words_of(" ".join(steering.words)))
        self._excluded = {tuple(words_of(text)) for text in request.exclude}

    @property
    def needs_addressee(self) -> bool:
        """Among three or more, who is addressed is the likeliest thing for a cue to say. Between two it is obvious."""
        request = self._request
        return request.kind is Kind.PARENTHETICAL and request.steering == Steering() and len(request.prompt.people) > 2

    def is_fit(self, text: str) -> bool:
        words = words_of(text)
        if not words or tuple(words) in self._excluded or "\ufffd" in text or has_slur(text):
            return False
        if any(word not in self._lexicon and word not in self._scene_words for word in words):
            return False
        match self._request.kind:
            case Kind.PARENTHETICAL:
                return self._is_cue(text, words) and self._is_staged_right(text)
            case Kind.DIRECTION:
                return self._is_direction(text, words) and self._is_staged_right(text)
        within_sentences = re.sub(r"(?:^|[.?!-]\s+)\W*\w+", " ", text)
        return text[-1] in '.?!-"' and not strangers(within_sentences, {"god", *self._scene_words})

    def weakness(self, text: str) -> float:
        """In nats, to take from the candidate's score."""
        request, own = self._request, stems(text) - {stem(word) for word in self._people}
        steering, asked = request.steering, stems(" ".join(request.steering.words))
        faults = [
            (20.0, sum(not _holds(text, word) for word in steering.words)),
            (6.0, bool(steering.keywords) and not own & stems(" ".join(steering.keywords))),
            (6.0, bool(steering.emotion and names_emotion(text, steering.emotion))),
        ]
        if request.kind is Kind.PARENTHETICAL:
            faults += self._cue_faults(text, asked)
        else:
            following = stems(request.prompt.ask) - asked
            repeated = max(len(own & turn) for turn in [following, *self._turns]) / max(len(own), 1)
            faults += [(12.0, repeated > 0.6), (8.0, _repeats(text))]
        if request.kind is Kind.DIRECTION:
            faults += self._direction_faults(text)
        return sum(cost * count for cost, count in faults)

    def _cue_faults(self, text: str, asked: set[str]) -> list[tuple[float, int]]:
        """The costs follow a regression on model-labelled candidates; docs/quality.md has the method."""
        request = self._request
        *earlier, line = request.prompt.context
        mid_speech = bool(earlier) and earlier[-1].partition(":")[0] == line.partition(":")[0]
        names_hearer = bool(self._people - self._speaker & set(words_of(line.partition(":")[2])) - FUNCTION_WORDS)
        hearer_is_unclear = len(request.prompt.people) > 2 and not names_hearer
        return [
            (3.0, len(unseen_things(text, self._things | self._turns[-1]))),
            (1.5, len(stems(text) & self._turns[-1] - asked)),  # an echo adds nothing to the line
            (6.0, self._misgenders(text, request.speaker)),
            (3.5, bool(_PAUSE.fullmatch(text)) and not mid_speech),
            (3.5, text.startswith("to ") and not (hearer_is_unclear and addressee(text))),
            (1.0, bool(_BUSINESS.match(text))),  # a gesture suits a line less often than a tone does
            (1.0, bool(_CONTINUES.intersection(words_of(text)))),
        ]

    def _direction_faults(self, text: str) -> list[tuple[float, int]]:
        subject = next((name for name in self._request.genders if text.startswith(name)), "")
        prompt = self._request.prompt
        is_here = any(turn.startswith(f"\n{subject}:") for turn in prompt.context)
        speaks_next = f"[then {subject}:" in prompt.ask
        return [
            (6.0, bool((is_here and _ENTERS.search(text)) or (speaks_next and _LEAVES.search(text)))),
            (5.0, bool(_UNFILMABLE.match(text))),
            (3.0, len(unseen_things(text, self._things))),
            (6.0, self._misgenders(text, subject)),
        ]

    def _misgenders(self, text: str, subject: str) -> bool:
        genders = self._request.genders
        others = [gender for name, gender in genders.items() if name != subject]
        return bool(unfounded_pronouns(text, genders.get(subject, Gender.UNKNOWN), others))

    def _is_cue(self, text: str, words: list[str]) -> bool:
        if len(text.split()) > MOST_CUE_WORDS or _UNFINISHED.search(text) or _STUTTER.search(text):
            return False
        if not text[0].islower() or strangers(text, self._present | self._asked_words):
            return False  # a cue that opens with a name is someone else's action
        if any(word.lower() in self._speaker - {"the"} for word in re.findall(r"\b[A-Z]\w+", text)):
            return self._speaker < self._people and self._names_another(text)
        target = addressee(text)
        if target is None:
            return not _INTO_A_PROP.match(text)
        # The action also names things, so a word from it must look like a person: a speaker, or a name.
        is_person = target in self._people or re.search(r"\bto (?:the )?[A-Z]", text)
        return bool(is_person) and target in self._present - self._speaker

    def _names_another(self, text: str) -> bool:
        """Young Oda may speak to Old Oda."""
        names = self._request.prompt.people
        speaker = self._request.speaker
        return any(name in text and name != speaker and speaker not in text.replace(name, "") for name in names)

    def _is_direction(self, text: str, words: list[str]) -> bool:
        if not (text[0].isupper() and text.endswith(".") and len(words) >= 3) or tense(text) is Tense.PAST:
            return False
        if _repeats(text):
            return False
        known = self._present | self._asked_words | set(words_of(self._request.prompt.head))
        return not strangers(text, known | _SUBJECTS) and not {"i", "you", "we", "my", "your"}.intersection(words)

    def _is_staged_right(self, text: str) -> bool:
        return self._request.stage or not has_blocking(text) or has_blocking(" ".join(self._request.steering.words))


def _repeats(text: str) -> int:
    return len(content_words(text)) - len(stems(text))


def _holds(text: str, phrase: str) -> bool:
    return set(words_of(phrase)) <= set(words_of(text))
