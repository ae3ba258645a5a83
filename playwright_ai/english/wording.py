"""Rules about words, shared by the training data and by the checks on what the models write."""

import re
from collections.abc import Collection

from playwright_ai.emotions.emotion import Emotion

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_SLURS = re.compile(
    r"\b(?:nigg(?!l|ard)\w*|negr(?:o|oes|ess|esses)|dark(?:y|ey|ie|ies|eys)|coons?|pickaninn\w+|sambos?|mulatt\w+"
    r"|kaffirs?|half-(?:breed|caste)s?|redskins?|injuns?|squaws?|chinks?|chinam[ae]n|coolies?|gooks?|japs?|dago(?:e?s)?"
    r"|wops?|spics?|wetbacks?|polacks?|krauts?|kikes?|yids?|sheen(?:y|ies)|jewess\w*|g[iy]ps(?:y|ies)|wogs?|pakis?"
    r"|(?:rag|towel)heads?|fag(?:s|gots?)?|dykes?|trann(?:y|ies)|retard(?:s|ed)?|spastics?|sluts?|whores?)\b",
    re.IGNORECASE,
)
EMOTION_NAMES = {
    Emotion.JOY: r"(?:over)?joy\w*|happ(?:y|ily|iness|ier)",
    Emotion.TRUST: r"trust\w*",
    Emotion.FEAR: r"fear\w*|afraid|scared",
    Emotion.SURPRISE: r"surpris\w*",
    Emotion.SADNESS: r"sad(?:ly|ness|der|dened)?",
    Emotion.DISGUST: r"disgust\w*",
    Emotion.ANGER: r"anger\w*|angr\w+",
    Emotion.ANTICIPATION: r"anticipat\w*",
    Emotion.NEUTRAL: r"neutral\w*",
}
FUNCTION_WORDS = frozenset(
    """
    a about above across after again against all almost along already also always am an and another any are around as
    at away back be because been before behind being below beside between both but by can could did do does down each
    even ever every for from had has have he her here hers herself him himself his how i if in inside into is it its
    itself just like may me might more most much must my myself near never no nor not nothing now of off on once one
    only onto or other our out outside over own past quite rather re shall she should since so some something still
    such than that the their them themselves then there these they this those though through till to too toward
    towards under until up upon us very was we were what when where which while who whom why will with without would
    yes yet you your
    """.split()  # noqa: SIM905
)


def words_of(text: str) -> list[str]:
    """Lower case, and without a possessive's ending."""
    return [word.replace("’", "'").removesuffix("'s") for word in _WORD.findall(text.lower())]


def content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in FUNCTION_WORDS and "'" not in word]


def stem(word: str) -> str:
    """Crude, but enough to see that "smiles", "smiling" and "a smile" are one idea."""
    word = re.sub(r"(?<=\w{3})(?:ingly|edly|ing|ed|ily|ly|ies|es|(?<!s)s|e|y)$", "", word)
    return re.sub(r"(.)\1$", r"\1", word)[:6]


def stems(text: str) -> set[str]:
    return {stem(word) for word in content_words(text)}


def display_name(name: str) -> str:
    """DR. O'HARE'S 2ND AUNT is Dr. O'Hare's 2nd Aunt, and MCCOY III is McCoy III."""
    name = re.sub(r"(?<=\w['’])S\b|(?<=\d)(?:St|Nd|Rd|Th)\b", lambda found: found[0].lower(), name.title())
    return re.sub(
        r"(?<=\bMc)\w|(?<= )(?:Ii|Iii|Iv|Vii|Viii|Ix|Xii|Xiii|Xiv|Xvi?)\b", lambda found: found[0].upper(), name
    )


def has_slur(text: str) -> bool:
    return bool(_SLURS.search(text))


def names_emotion(text: str, emotion: Emotion) -> bool:
    return bool(re.search(rf"\b(?:{EMOTION_NAMES[emotion]})\b", text, re.IGNORECASE))


def strangers(text: str, known: Collection[str]) -> list[str]:
    """Capitalised words that aren't among the `known` lower-case words. Pass a sentence without its first word."""
    capitalised = [word for word in _WORD.findall(text) if word[0].isupper()]
    return [word for word in capitalised if not {*words_of(word)} <= {"i", "i'm", "i'll", "i've", "i'd", *known}]
