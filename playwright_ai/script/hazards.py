"""Marks that hide text, or let it print, where the writer can hardly have meant them to."""

from collections.abc import Iterator
from typing import NamedTuple

from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType, Span, Style
from playwright_ai.script.reading import aside_at, asides
from playwright_ai.script.scanner import BLANK_LINES, first_unclosed_boneyard
from playwright_ai.script.styling import SPACER

_MOST = 5  # more would say nothing new


class Hazard(NamedTuple):
    line: int
    message: str  # worded to follow a colon
    remedy: str  # what `edits` do, as a button would say it
    edits: list[Edit]  # from the last to the first
    unfinished: bool = False  # the writer may just not have typed the closing mark yet


def hazards(script: Script) -> list[Hazard]:
    found: list[Hazard] = []
    if "/*" not in script.text and "[[" not in script.text:
        return found
    for block, offset in zip(script.blocks, script.block_offsets, strict=True):
        if "/*" in block.text and BLANK_LINES.search(block.text.rstrip()):
            found += _runaway_boneyards(script, offset)
        if (opening := block.text.rfind("[[")) >= 0 and block.text.find("]]", opening) < 0:
            found += _broken_note(script, offset + opening)
        if len(found) >= _MOST:
            break
    if (opening := first_unclosed_boneyard(script.text, len(script.text))) >= 0:
        found += _unclosed_boneyard(script, opening)
    return found[:_MOST]


def _runaway_boneyards(script: Script, block: int) -> Iterator[Hazard]:
    """One that is meant to hide whole scenes opens a line. The one in `on/*off*` runs to the end of some other."""
    previous = Span(-1, -1, Style.PLAIN)
    for each in asides(script, block, block):
        if each.style is Style.BONEYARD and each.start != previous.end:
            before = script.text[script.text.rfind("\n", 0, each.start) + 1 : each.start]
            inside = script.text[each.start + 2 : each.end - 2]
            if BLANK_LINES.search(inside) and (before.strip() or "\n/*" in inside):
                yield from _hidden_by(script, each, in_a_word=bool(before[-1:].strip() and inside[0].strip()))
        previous = each


def _hidden_by(script: Script, boneyard: Span, in_a_word: bool) -> Iterator[Hazard]:
    line, last = script.line_at(boneyard.start), script.line_at(boneyard.end)
    hidden = Script(script.text[boneyard.start + 2 : boneyard.end - 2]).elements
    headings = [each.text for each in hidden if each.type is ElementType.SCENE_HEADING]
    if headings or in_a_word:
        scenes = f", including the scene heading {headings[0]}" if headings else ""
        scenes += f" and {len(headings) - 1} more" if headings[1:] else ""
        message = f"the /* on line {line} opens a boneyard, which hides everything down to line {last}{scenes}"
        yield Hazard(line, message, "Bring it back", [Edit(boneyard.start + 1, boneyard.start + 1, SPACER)])


def _unclosed_boneyard(script: Script, opening: int) -> Iterator[Hazard]:
    """Only one that opens a line was meant as a boneyard."""
    line = script.line_at(opening)
    if script.line_text(line).lstrip().startswith("/*") and not aside_at(script, opening + 1):
        yield _never_closed(script, opening, "*/")


def _broken_note(script: Script, opening: int) -> Iterator[Hazard]:
    """It closes only after a scene heading, or never."""
    if aside_at(script, opening + 1):
        return
    text, following = script.text, script.text.find("[[", opening + 2)
    close = text.find("]]", opening, following if following >= 0 else len(text))
    if close < 0:
        yield _never_closed(script, opening, "]]")
        return
    line = script.line_at(opening)
    message = f"the note that opens on line {line} has a scene heading in it, so it prints"
    joined = BLANK_LINES.sub(lambda gap: "\n" + "  \n" * (gap[0].count("\n") - 1), text[opening:close])
    yield Hazard(line, message, "Make it a note", [Edit(opening, close, joined)])


def _never_closed(script: Script, opening: int, closing: str) -> Hazard:
    line = script.line_at(opening)
    block = script.block_at(line)
    end = script.block_offsets[block] + len(script.blocks[block].text.rstrip())
    message = f"the {script.text[opening : opening + 2]} on line {line} never closes, so what follows it prints"
    return Hazard(line, message, "Close it after its paragraph", [Edit(end, end, closing)], unfinished=True)
