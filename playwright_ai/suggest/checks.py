"""What keeps a draft from being shown at all: its form, a slur, or a stranger. Everything else is the ranker's job."""

import re

from playwright_ai.english.grammar import SHOWN, Tense, content, coverage, is_word, tense
from playwright_ai.english.wording import content_words, has_slur, stem, stems, strangers, words_of
from playwright_ai.pages.sentences import split_sentences
from playwright_ai.suggest.prompt import SHORTER, Kind
from playwright_ai.suggest.requests import Write

MOST_CUE_WORDS = 7
SHORTER_SHARE = 0.75  # of the original's words, at most
_UNFINISHED = re.compile(r"(?:\b(?:a|an|the|and|but|or|of|their|very|into)|^to|, to|[,:;'-])$")
_SENTENCE_END = re.compile(r"""[.!?]["']?$""")
_THING = re.compile(r"\b(?:the|an?|his|her|their) ([\w' -]+)")
_STAGE_POSITION = re.compile(r"(?i:\b(?:(?:up|down)[ -]?stage|stage (?:left|right)|exeunt)\b)|\b[UDLR]\.? ?[LRC]\b")


class Checks:
    def __init__(self, request: Write) -> None:
        self._request = request
        self._asked = " ".join([request.begun, request.steering.text])
        self._known = set(
            words_of(" ".join([*request.prompt.context, request.prompt.ask, self._asked, *request.people]))
        )
        if request.kind is Kind.DIALOGUE:  # anyone may be spoken of, but only those who are there can act
            self._known.update(words_of(" ".join(request.cast)))
        self._excluded = {tuple(words_of(text)) for text in (*request.exclude, request.original)}

    def is_fit(self, text: str) -> bool:
        """Of a begun sentence, `text` is the rest."""
        if not re.search(r"\w", text) or tuple(words_of(text)) in self._excluded or "\ufffd" in text:
            return False
        request, whole = self._request, self._whole(text)
        if request.original and request.steering.about == SHORTER and not is_shorter(text, request.original):
            return False
        if has_slur(whole) and not has_slur(self._asked):
            return False
        return self._has_form(whole) and not self._has_stranger(whole)

    def unmet(self, text: str) -> int:
        """How many plain demands a draft ignores, real words among them. Those that ignore fewer are offered first."""
        request, words = self._request, set(words_of(text))
        steering = request.steering
        missed = [not {*map(stem, words_of(phrase))} <= {*map(stem, words)} for phrase in steering.words]
        missed.append(bool(steering.keywords) and not stems(text) & stems(" ".join(steering.keywords)))
        missed += [
            not any(_carries_out(text, each) for each in one.actions) for one in steering.conditions if one.actions
        ]
        if request.kind is not Kind.DIALOGUE:  # speech has its slang, but elsewhere an unknown word is mostly garbled
            missed.append(not all(word in self._known or is_word(word) for word in content_words(self._whole(text))))
        if request.story:  # there "she" may stand for the name, and should, after a sentence that opened with it
            missed.append(words_of(text)[:1] == words_of(request.prompt.context[-1])[:1])
        else:
            missed += [not words.intersection(words_of(person.name)) for person in steering.conditions[:1]]
        return sum(missed)

    def _whole(self, text: str) -> str:
        begun = self._request.begun
        return split_sentences(begun)[-1] + begun[len(begun.rstrip()) :] + text if begun else text

    def _has_form(self, text: str) -> bool:
        request = self._request
        if request.kind is Kind.DIALOGUE:
            return bool(_SENTENCE_END.search(text)) or text.endswith("--")
        if request.restates:  # the writer's own tense and capitals may stand
            return bool(_SENTENCE_END.search(text)) or not _SENTENCE_END.search(request.original)
        if not request.stage and _STAGE_POSITION.search(text) and not _STAGE_POSITION.search(self._asked):
            return False
        if request.kind is Kind.PARENTHETICAL:
            return text[0].islower() and len(text.split()) <= MOST_CUE_WORDS and not _UNFINISHED.search(text)
        if not _SENTENCE_END.search(text):
            return False
        in_tense = tense(text) in (None, request.story or Tense.PRESENT)
        return bool(request.begun) or (in_tense and not text[0].islower() and " " in text and not text.isupper())

    def _has_stranger(self, text: str) -> bool:
        """A name that the script hasn't given. A speech may open with any sound, such as "Hmm"."""
        if self._request.kind is Kind.DIALOGUE:
            text = re.sub(r"(?:^|[.?!-]\s+)\W*[\w']+", " ", text)
        return not all(map(is_word, strangers(text, self._known)))


def is_shorter(text: str, original: str) -> bool:
    return len(text.split()) <= SHORTER_SHARE * len(original.split())


def _carries_out(text: str, action: str) -> bool:
    """A deed is done in its own words. A motive is shown: any thing that it names is there, but it isn't recited."""
    if not action.lower().startswith("to "):
        return coverage(text, action) > SHOWN
    thing = _THING.search(action.lower().partition(" that ")[0])  # what follows "that" is a thought
    recited = action.lower() in text.lower() or (len(content(action)) > 2 and coverage(text, action) == 1)
    return not recited and (not thing or bool(stems(thing[1]) & stems(text)))
