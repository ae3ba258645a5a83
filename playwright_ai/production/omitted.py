"""Omitted scenes. Each is a heading that any Fountain program prints, with the scene kept in the boneyard below it:

.OMITTED #12#
/* OMITTED
INT. BARN - DAY

Hay.
*/
"""

import re
from typing import NamedTuple

from playwright_ai.script import Edit, Element, Script
from playwright_ai.script.outline import scenes
from playwright_ai.script.styling import SPACER

OPENING, CLOSING = "/* OMITTED\n", "\n*/"
_KEPT = re.compile(rf"\s*{re.escape(OPENING)}(.*?)\n?\*/", re.DOTALL)
# Boneyards don't nest, so in the kept text a division slash stands in for the slash of each of their marks.
_SLASH, _STAND_IN = re.compile(r"(?<=\*)/|/(?=\*)"), re.compile(r"(?<=\*)∕|∕(?=\*)")


class Omitted(NamedTuple):
    line: int  # of the heading
    number: str
    text: str  # the kept Fountain, or "" if none was kept
    start: int  # of that text in the script's, where it has the same length
    end: int  # of the heading and all that it keeps


def is_omitted(heading: Element) -> bool:
    return heading.text.upper().rstrip(".") == "OMITTED"


def stub(number: str) -> str:
    return f".OMITTED #{number}#" if number else ".OMITTED"


def omitted_text(number: str, fountain: str) -> str:
    kept = _SLASH.sub("∕", fountain.strip("\n"))
    return f"{stub(number)}\n{OPENING}{kept}{CLOSING}" if kept else stub(number)


def omitted_at(script: Script, heading: Element) -> Omitted | None:
    if not is_omitted(heading):
        return None
    end, number = script.end_of(heading.line), heading.number or ""
    if kept := _KEPT.match(script.text, end):
        return Omitted(heading.line, number, _STAND_IN.sub("/", kept[1]), kept.start(1), kept.end())
    return Omitted(heading.line, number, "", end, end)


def omitted_scenes(script: Script) -> list[Omitted]:
    return [found for scene in scenes(script) if (found := omitted_at(script, scene.heading))]


def hiding(text: str, start: int, end: int) -> list[Edit]:
    """The edits that make a stretch fit to be kept."""
    return [Edit(*found.span(), "∕") for found in _SLASH.finditer(text, start, end)]


def showing(text: str, start: int, end: int) -> list[Edit]:
    return [Edit(*found.span(), "/") for found in _STAND_IN.finditer(text, start, end)]


def unclosed_marks(text: str, before: int) -> list[int]:
    """Each `/*` that is ordinary text only because nothing closes it. A boneyard added at `before` would."""
    closed = text.rfind("*/")
    return [found.start() for found in re.compile(r"/\*").finditer(text, closed + 2 if closed >= 0 else 0, before)]


def escaping_unclosed(text: str, before: int) -> list[Edit]:
    return [Edit(offset + 1, offset + 1, SPACER) for offset in unclosed_marks(text, before)]
