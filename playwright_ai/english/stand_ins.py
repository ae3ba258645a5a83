"""The script model sees common one-token names in place of the cast's, so any name comes back letter for letter.

A stand-in also tells the model which pronoun fits. Where the script doesn't say, the sentence does without one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum, auto
from itertools import islice

from playwright_ai.english.wording import display_name, words_of
from playwright_ai.pages.sentences import split_sentences


class Gender(StrEnum):
    FEMALE = auto()
    MALE = auto()
    UNKNOWN = auto()


PRONOUNS = {
    Gender.FEMALE: ("she", "her", "hers", "herself"),
    Gender.MALE: ("he", "him", "his", "himself"),
    Gender.UNKNOWN: (),
}
GENDERED_PRONOUNS = (*PRONOUNS[Gender.FEMALE], *PRONOUNS[Gender.MALE])
STAND_INS = {
    Gender.FEMALE: ("Anna", "Sarah", "Emma", "Laura", "Kate", "Mary", "Alice", "Julia"),
    Gender.MALE: ("Tom", "John", "David", "Paul", "Peter", "Henry", "Eric", "Kevin"),
    Gender.UNKNOWN: ("Alex", "Sam", "Casey", "Taylor", "Morgan", "Riley", "Jamie", "Quinn", "Robin", "Avery"),
}
_TITLES = {  # King and Lord are surnames unless they come first
    Gender.FEMALE: re.compile(
        r"^queen\b|\b(?:mrs|ms|miss|madame?|lady|mother|mom|mum|aunt|grandma|sister|daughter|woman|girl|wife)\b"
    ),
    Gender.MALE: re.compile(r"^(?:king|lord|son)\b|\b(?:mr|sir|father|dad|uncle|grandpa|brother|man|boy|husband)\b"),
}
_MOST_READ = 200  # paragraphs about a person


def _mention(names: Iterable[str]) -> re.Pattern[str]:
    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.compile(rf"(?<!\w)(?:{choices or '(?!)'})(?!\w)", re.IGNORECASE)


def mentions(text: str, name: str) -> bool:
    return bool(_mention([name]).search(text))


def spelling(name: str, prose: str) -> str:
    """A name in one case, as the script's `prose` writes it: MCALLISTER may be McAllister. Others stay as typed."""
    if not (name.isupper() or name.islower()):
        return name
    written = Counter(found for found in _mention([name]).findall(prose) if found[0].isupper() and found[-1].islower())
    return written.most_common(1)[0][0] if written else display_name(name)


def gender_of(name: str, prose: str) -> Gender:
    """From a title in the name, or from the pronouns that follow it in the script's action, one paragraph a line."""
    own = re.sub(r"^.*['’]s | of .*", "", name.lower())  # KING'S DAUGHTER, SON OF THE QUEEN
    for gender, titles in _TITLES.items():
        if titles.search(own):
            return gender
    votes: Counter[Gender] = Counter()
    mention = _mention([name])
    for paragraph in islice(filter(mention.search, prose.split("\n")), _MOST_READ):
        sentences = split_sentences(paragraph)
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
            found = mention.match(sentence)
            if found and not re.search(r"\b[A-Z]", sentence[found.end() :]):  # nobody else is named
                votes += _pronoun_votes(sentence, following)
    female, male = votes[Gender.FEMALE], votes[Gender.MALE]
    if max(female, male) < 2 * max(min(female, male), 1):
        return Gender.UNKNOWN
    return Gender.FEMALE if female > male else Gender.MALE


def _pronoun_votes(sentence: str, following: str) -> Counter[Gender]:
    """A possessive counts for least, since "takes her hand" may be anyone's doing."""
    votes: Counter[Gender] = Counter()
    for gender, subject, possessive, reflexive in (
        (Gender.FEMALE, "She ", "her", "herself"),
        (Gender.MALE, "He ", "his", "himself"),
    ):
        votes[gender] += 2 * (following.startswith(subject) or reflexive in sentence)
        votes[gender] += bool(re.search(rf"\b{possessive} \w", sentence))
    return votes


class StandIns:
    """A two-way swap. No stand-in is a word of `text`; people beyond the supply keep their own names."""

    def __init__(self, people: Mapping[str, Gender], text: str) -> None:
        taken = set(words_of(text))
        free = {gender: [name for name in names if name.lower() not in taken] for gender, names in STAND_INS.items()}
        pairs = [(name, free[gender].pop(0)) for name, gender in people.items() if free[gender]]
        self._forth = {name.casefold(): stand_in for name, stand_in in pairs}
        self._back = {stand_in.casefold(): name for name, stand_in in pairs}
        self._names, self._stand_ins = _mention(name for name, _ in pairs), _mention(self._back)

    def of(self, name: str) -> str:
        return self._forth.get(name.casefold(), name)

    def disguise(self, text: str) -> str:
        """A word in lower case is left alone: Hope may hope."""
        return self._names.sub(lambda found: found[0] if found[0].islower() else self.of(found[0]), text)

    def restore(self, text: str) -> str:
        return self._stand_ins.sub(lambda found: self._back.get(found[0].casefold(), found[0]), text)
