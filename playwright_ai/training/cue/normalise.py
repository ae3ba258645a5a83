"""Turning the directions of century-old plays into today's parentheticals and action lines, or dropping them."""

import re
from collections.abc import Collection

from playwright_ai.english.wording import has_slur, words_of
from playwright_ai.suggest.scene import sentence_case

_MOST_CUE_WORDS = 6
_PLAIN = re.compile(r"[A-Za-z][A-Za-z,' -]*[A-Za-z]")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.;:!?]|--")
_SOMEONE_ELSE = re.compile(r"(?:the|they|there|all|both|it|this|who|whose|and|but|as|enter|re-enter|exits)\b")
_DATED = re.compile(
    r"\b(?:as before|aside|aloud|ris(?:es|ing)|enter\w*|within|without$|seat\w*|go(?:es|ing)(?: out| off| up|$)"
    r"|upon|latter|former|whilst|gaily|gayly|ejaculat\w*|queer\w*|business|continu\w*|speak\w*|says?|saying|same"
    r"|bow(?:s|ing)|hat|handkerchief|sofa|settee|mr|mrs|miss|lady|lord|sir)\b",
    re.IGNORECASE,
)
# Positions on a stage, such as "crosses R.C.", which mean nothing in a screenplay.
_BLOCKING = re.compile(
    r"\b(?:(?:up|down|off|on|back)[ -]?stage|stage|footlights?|curtain|proscenium|audience|exit|exeunt|manet"
    r"|cent(?:re|er)|(?:to|at|from|on|up|down) (?:the )?(?:left|right)(?! (?:hand|arm|eye|foot|leg|ear))"
    r"|(?:door|window|table|chair|off|out|cross\w*|mov\w+|go\w*|com\w+|sit\w*|enter\w*) (?:left|right)(?! \w)"
    r"|cross(?:es|ing)(?=$|[.,)]| (?:to|over|below|above)\b)"
    r"|(?:comes|coming) (?:down|forward)|(?:below|above) (?:the )?table)\b"
    r"|(?<![\w'’-])(?:[udlrc]\.? ?)?[lrc](?![\w'’-])",
    re.IGNORECASE,
)
_TODAY = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"^(?:after )?(?:a )?(?:short|slight|little|brief|moment's) (?:pause|silence)$", "beat"),
        (r"^after a (?:pause|moment)$", "a beat"),
        (r"^with (an? .*\b(?:smile|sigh|laugh|nod|shrug|grin|wink|chuckle|frown))$", r"\1"),
        (r"^in a (whisper)$", r"a \1"),
        (r"^in a (\w+) (?:voice|tone)$", r"\1"),
        (r"^indicating ", "re: "),
        (r"^drily", "dryly"),
    ]
]


def modern_cue(parenthetical: str, names: Collection[str]) -> str | None:
    """ "(She turns to JIM. A pause.)" is "turns to Jim"."""
    text = _SENTENCE_END.split(sentence_case(parenthetical.strip("() "), names))[0].strip()
    if len(text.split()) > _MOST_CUE_WORDS + 1:
        text = text.split(",")[0]
    if not _PLAIN.fullmatch(text) or _starts_with_name(text, names):
        return None
    text = re.sub(r"^s?he ", "", text[0].lower() + text[1:])
    if len(text.split()) > _MOST_CUE_WORDS or _SOMEONE_ELSE.match(text) or _DATED.search(text) or is_unfit(text):
        return None
    for pattern, replacement in _TODAY:
        text = pattern.sub(replacement, text)
    return text


def modern_direction(direction: str, names: Collection[str]) -> str | None:
    """The first sentence, if it is short and tells what someone in the scene does."""
    text = _SENTENCE_END.split(sentence_case(direction.strip("() "), names))[0].strip()
    if not (_PLAIN.fullmatch(text) and 4 <= len(text.split()) <= 16 and _starts_with_name(text, names)):
        return None
    present = re.search(r"^(?:\S+ ){1,3}[a-z]+s\b", text) and not re.search(r"\b(?:was|were|had)\b", text)
    return f"{text}." if present and not is_unfit(text) else None


def _starts_with_name(text: str, names: Collection[str]) -> bool:
    return words_of(text)[0] in {word for name in names for word in words_of(name)} - {"the", "a"}


def is_unfit(text: str) -> bool:
    return bool(_BLOCKING.search(text)) or has_slur(text)
