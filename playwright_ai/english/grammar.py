"""Just enough English to judge and reshape a sentence of action, from a lexicon of word forms. There is no tagger."""

import re
from enum import StrEnum
from functools import lru_cache

from playwright_ai.english.wording import FUNCTION_WORDS, content_words, words_of

_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")


def words(text: str) -> list[str]:
    return _WORD.findall(text.replace("’", "'"))


# After one of these a word is a noun, an adjective or a participle, whatever it looks like.
_BEFORE_NOUNS = frozenset(words("a an the his her its their my your our both one two some of with in on at for from"))
_PAST_AUXILIARIES = frozenset(words("was were had did could would wasn't weren't hadn't didn't couldn't wouldn't"))
_PRESENT_AUXILIARIES = frozenset(words("is are am has have does do can isn't aren't doesn't don't can't won't"))
_CLAUSE_OPENERS = frozenset(words("he she they it i we you then who"))
# Everyday words that the lexicon lacks or that take a capital.
_COMMON = frozenset(
    words(
        "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august "
        "september october november december christmas easter thanksgiving halloween english god jesus christ mom mum "
        "dad mr mrs ms dr tv ok okay everyone everybody everything someone somebody anyone anybody nobody neither "
        "two three four five six seven eight nine ten"
    )
)
SHOWN = 0.5  # an action shows when more than this share of its words do
_NEXT_CLAUSE = re.compile(
    r",? (?:while|but|only to|then)\b|, (?:who|which|so)\b|,? and (?:s?he|they|then|(?:[A-Z]\w+ )?(?!his\b)[a-z]+s)\b"
    r"|, and [A-Z]\w+,? (?:who|then)\b"
)


class Tense(StrEnum):
    PRESENT = "present"
    PAST = "past"


@lru_cache(maxsize=50_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """The lower-case word's dictionary forms, by part of speech ("VERB", "NOUN"...). Empty for an unknown word."""
    import lemminflect  # reads its tables for half a second, which `import playwright_ai` shouldn't pay

    return lemminflect.getAllLemmas(word)


def is_word(text: str) -> bool:
    """Whether it is ordinary English, with or without a capital, and so no one's name."""
    parts = [word.partition("'")[0] for word in words_of(text)]
    return all(part in FUNCTION_WORDS or part in _COMMON or lemmas(part) for part in parts)


def inflect(verb: str, tag: str) -> tuple[str, ...]:
    """The spellings of one form of a verb: VBZ is "hides", VBD "hid", VBG "hiding", VBN "hidden"."""
    import lemminflect

    return lemminflect.getInflection(verb, tag)


@lru_cache(maxsize=50_000)
def verb_of(word: str, tag: str) -> str | None:
    """The verb of which the word is that form, if there is one."""
    return next((verb for verb in lemmas(word).get("VERB", ()) if word in inflect(verb, tag)), None)


def content(text: str) -> list[str]:
    """The words that carry the meaning, with one form for "hides", "hid" and "hiding"."""
    return [(lemmas(word).get("VERB") or lemmas(word).get("NOUN") or (word,))[0] for word in content_words(text)]


def coverage(sentence: str, action: str) -> float:
    """The share of an action's words that are in the sentence, in any form."""
    wanted = set(content(action)) or set(words_of(action))
    return len(wanted & {*content(sentence), *words_of(sentence)}) / len(wanted) if wanted else 1.0


def tense(sentence: str) -> Tense | None:
    """Past if the main verb is, or any verb straight after a pronoun; None if no verb shows a tense.

    A participle that sets the scene ("Jaw clenched, Oda waits") isn't the main verb.
    """
    phrases = [words(phrase) for phrase in re.split(r"[,;:]", sentence)]
    found = [_tenses(phrase) for phrase in phrases]
    if any(Tense.PAST in tenses[1:] for tenses in found):
        return Tense.PAST
    firsts = [(len(phrase) <= 2, tenses[0]) for phrase, tenses in zip(phrases, found, strict=True) if tenses]
    if firsts and firsts[0] == (True, Tense.PAST) and (False, Tense.PRESENT) in firsts:
        return Tense.PRESENT
    return firsts[0][1] if firsts else None


def _tenses(phrase: list[str]) -> list[Tense]:
    """The tense of a phrase's first verb, and of later ones that can only be a clause's verb."""
    tenses: list[Tense] = []
    for previous, word in zip([word.lower() for word in phrase], phrase[1:], strict=False):
        if word in _PAST_AUXILIARIES:
            tenses.append(Tense.PAST)
        elif word in _PRESENT_AUXILIARIES:
            tenses.append(Tense.PRESENT)
        elif previous in _BEFORE_NOUNS or previous.endswith("'s") or (tenses and previous not in _CLAUSE_OPENERS):
            continue
        elif verb_of(word, "VBZ"):
            tenses.append(Tense.PRESENT)
        elif verb_of(word, "VBD") and not (tenses and verb_of(word, "VB")):
            tenses.append(Tense.PAST)
    return tenses


def first_clause(sentence: str) -> str:
    """As a sentence of its own. Where none is found, or it would be under four words, the sentence stays whole."""
    ends = (found.start() for found in _NEXT_CLAUSE.finditer(sentence))
    return next((f"{sentence[:end]}." for end in ends if len(sentence[:end].split()) >= 4), sentence)
