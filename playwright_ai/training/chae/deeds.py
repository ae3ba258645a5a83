"""Actions derived from the sentences that show them, since the paper's action-only pairs aren't published."""

import random
import re

from playwright_ai.english.grammar import inflect, lemmas, verb_of, words
from playwright_ai.english.wording import FUNCTION_WORDS

_CLAUSE_END = re.compile(r"[,;:.!?]| (?:and|but|as|so|because|while|when|then|until|before|after|that|who) ")
_LONGEST = 6  # words
_NOT_DEEDS = frozenset(words("be have do will would can seem become feel think know want like love need decide"))


def leading_verb(predicate: str, *tags: str) -> str | None:
    """The verb that the predicate starts with, in one of those forms, if it is something that a person does."""
    first = predicate.partition(" ")[0].rstrip(",.")
    verb = next(filter(None, (verb_of(first, tag) for tag in tags)), None)
    return None if verb in _NOT_DEEDS else verb


def action_of(predicate: str, rng: random.Random) -> str | None:
    """From "hid the letter and ran", the deed "hides the letter" or the motive "to hide the letter"."""
    verb = leading_verb(predicate, "VBZ", "VBD")
    if verb is None:
        return None
    clause = _CLAUSE_END.split(predicate)[0].split()[1:]
    rest = clause[: _LONGEST - 1]
    while len(rest) < len(clause) and rest and not _can_end(rest[-1]):
        rest.pop()
    return " ".join([inflect(verb, "VBZ")[0] if rng.random() < 0.5 else f"to {verb}", *rest])


def _can_end(word: str) -> bool:
    return word not in FUNCTION_WORDS and "ADJ" not in lemmas(word) and not word.endswith("'s")


def subject_name(sentence: str) -> str | None:
    """The sentence's first word, if it is a person's name and a verb follows."""
    first, *rest = words(sentence) or [""]
    is_word = first.lower() in FUNCTION_WORDS or lemmas(first.lower()) or "'" in first
    acts = rest and (verb_of(rest[0], "VBD") or verb_of(rest[0], "VBZ"))
    return first if acts and not is_word and sentence.startswith(f"{first} ") else None
