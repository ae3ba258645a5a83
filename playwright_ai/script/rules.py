"""What kind of element a line is, given its neighbours."""

import re
from typing import NamedTuple

from playwright_ai.script.elements import ElementType

HEADING_PREFIX = re.compile(r"(?:INT\.?/EXT|EXT\.?/INT|INT|EXT|EST|I/E|E/I)[. ]+", re.IGNORECASE)
_SCENE_NUMBER = re.compile(r"#([\w.-]+)#$")
_PAGE_BREAK = re.compile(r"={3,}")
_AMONG_CAPITALS = re.compile("[ßªº]")  # lower case to Unicode, but written so in GROßE FRAU and 2º SOLDADO

IN_SPEECH = frozenset({ElementType.CHARACTER, ElementType.PARENTHETICAL, ElementType.DIALOGUE, ElementType.LYRIC})


class Reading(NamedTuple):
    """A line's type, and how many characters at each end of the stripped line are marks."""

    type: ElementType
    lead: int = 0
    tail: int = 0
    number: str | None = None


def read_in_speech(text: str) -> Reading:
    """Other forcing marks are words here: a character may say "#1" or "...well"."""
    if text[0] == "~":
        return Reading(ElementType.LYRIC, 1)
    if (bare := text.strip("*_"))[:1] == "(" and bare[-1] == ")" and _is_one_bracket(bare):
        return Reading(ElementType.PARENTHETICAL)
    if _PAGE_BREAK.fullmatch(text):
        return Reading(ElementType.PAGE_BREAK, len(text))
    return Reading(ElementType.DIALOGUE)


def read_line(source: str, opens: bool, closes: bool) -> Reading:
    """For a line outside a speech. `opens` and `closes` say whether it is the first and the last of its paragraph."""
    text = source.strip()
    if forced := _forced(text, opens):
        return forced
    if opens:
        # Fountain wants a blank line after a heading, but INT. HALL - DAY is nobody's name.
        if HEADING_PREFIX.match(text) and (closes or text.isupper()):
            return _heading(text, 0)
        if closes and source.endswith("TO:") and text.isupper():
            return Reading(ElementType.TRANSITION)
        if not closes and _is_name(text):
            return _character(text, 0)
    return Reading(ElementType.ACTION)


def _forced(text: str, opens: bool) -> Reading | None:
    match text[0]:
        case "!":
            return Reading(ElementType.ACTION, 1)
        case "@":
            return _character(text, 1)
        case "~":
            return Reading(ElementType.LYRIC, 1)
        case "#":
            return Reading(ElementType.SECTION, len(text) - len(text.lstrip("#")))
        case "=" if _PAGE_BREAK.fullmatch(text):
            return Reading(ElementType.PAGE_BREAK, len(text))
        case "=":
            return Reading(ElementType.SYNOPSIS, 1)
        case ">" if _ends_with_mark(text, "<"):
            return Reading(ElementType.CENTERED, 1, 1)
        case ">":
            return Reading(ElementType.TRANSITION, 1)
        case "." if opens and (text[1:2] == "\\" or text[1:].lstrip("*_\\\"'“‘«¿¡([")[:1].isalnum()):
            return _heading(text, 1)
    return None


def _heading(text: str, lead: int) -> Reading:
    if text[-1] == "#" and (number := _SCENE_NUMBER.search(text)):
        return Reading(ElementType.SCENE_HEADING, lead, len(number.group()), number.group(1))
    return Reading(ElementType.SCENE_HEADING, lead)


def _character(text: str, lead: int) -> Reading:
    return Reading(ElementType.CHARACTER, lead, int(_ends_with_mark(text, "^")))


def _ends_with_mark(text: str, mark: str) -> bool:
    """An odd number of backslashes before it makes it text."""
    return text[-1] == mark and (len(text) - len(text[:-1].rstrip("\\"))) % 2 == 1


def _is_name(text: str) -> bool:
    """Capitals up to the extension, which may be in any case."""
    text = _AMONG_CAPITALS.sub("", text)
    name, bracket, _ = text.partition("(")
    return name.isupper() and (not bracket or text.isupper() or text.rstrip("^*_ \t")[-1] == ")")


def _is_one_bracket(text: str) -> bool:
    """Tells "(to Oda (again))" from "(low) Go. (lower)", which holds spoken words."""
    depth = 0
    for character in text[:-1]:
        depth += (character == "(") - (character == ")")
        if not depth:
            return False
    return True
