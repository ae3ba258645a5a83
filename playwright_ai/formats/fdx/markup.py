"""Writing Fountain that reads back as the given text, style and type, whatever the text looks like."""

import re
from collections.abc import Sequence
from itertools import groupby, permutations

from playwright_ai.script import ElementType, Run, Style
from playwright_ai.script.emphasis import emphasis_spans
from playwright_ai.script.placement import escape
from playwright_ai.script.rules import read_in_speech, read_line

Runs = Sequence[Run]

_MARKS = {Style.UNDERLINE: "_", Style.BOLD: "**", Style.ITALIC: "*"}
_FORCING = {
    ElementType.ACTION: "!",
    ElementType.CHARACTER: "@",
    ElementType.SCENE_HEADING: ".",
    ElementType.TRANSITION: "> ",
}
# Endings that would be taken for a scene number, a caret or the end of centred text.
_ENDINGS = {ElementType.SCENE_HEADING: "#", ElementType.CHARACTER: "^", ElementType.TRANSITION: "<"}


def split_lines(runs: Runs, trim: bool = True) -> list[list[Run]]:
    """`trim` drops the empty lines at either end."""
    lines: list[list[Run]] = [[]]
    for run in runs:
        first, *others = run.text.split("\n")
        lines[-1].append(Run(first, run.style))
        lines += [[Run(text, run.style)] for text in others]
    if not trim:
        return lines
    filled = [index for index, line in enumerate(lines) if plain(line).strip()]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def plain(runs: Runs) -> str:
    return "".join(run.text for run in runs)


def marked(runs: Runs) -> str:
    """One line. Marks that meet can run together, so each order of nesting is tried until one reads back right."""
    runs = [Run(run.text.replace("\n", " "), run.style) for run in runs]
    if any(run.style for run in runs):
        wanted = _inked(runs)
        for order in permutations(_MARKS):
            text = _nested(runs, order)
            spans = (span for span in emphasis_spans(text) if span.style is not Style.MARK)
            if _inked([Run(text[start:end], style) for start, end, style in spans]) == wanted:
                return _defused(text)
    return _defused(escape(plain(runs)))


def _nested(runs: Runs, order: Sequence[Style]) -> str:
    if not order:
        return escape(plain(runs))
    pieces = []
    for styled, group in groupby(runs, key=lambda run: run.style & order[0]):
        text = _nested(list(group), order[1:])
        core = text.strip()
        if styled and core:  # a mark must touch the text that it styles
            text = text.replace(core, f"{_MARKS[order[0]]}{core}{_MARKS[order[0]]}", 1)
        pieces.append(text)
    return "".join(pieces)


def _inked(runs: Runs) -> list[tuple[str, Style]]:
    return [(character, run.style) for run in runs for character in run.text if not character.isspace()]


def _defused(text: str) -> str:
    """A slash before an emphasis mark would open the boneyard; an empty one between them keeps them apart."""
    return text.replace("/*", "//**/*").rstrip()


def typed_line(kind: ElementType, text: str, opens: bool = True, closes: bool = True) -> str:
    """A marked line outside a speech, forced only if it would otherwise read as something else."""
    if kind in _ENDINGS and text.endswith(_ENDINGS[kind]):
        text = f"{text[:-1]}\\{text[-1]}"
    if text and read_line(text, opens, closes)[:2] == (kind, 0):
        return text
    if (
        kind is ElementType.SCENE_HEADING
        and text[0] in ".-~=^#<(["
        and read_line(f".{text}", True, True).type is not kind
    ):
        return f".\\{text}"
    return _FORCING[kind] + text


def spoken_line(text: str) -> str:
    if not text:
        return "  "  # an empty line would end the speech
    # Below a name, these two would make it the last line of its paragraph, and so no name.
    if read_in_speech(text).type is ElementType.DIALOGUE and not text.startswith(("= ", "===")):
        return text
    start = len(text) - len(text.lstrip("*_"))
    return f"{text[:start]}\\{text[start:]}"


def note(text: str) -> str:
    lines = "\n".join(line.strip() or "  " for line in text.strip().split("\n"))  # two spaces hold it together
    return "[[" + re.sub(r"\](?=\]|\Z)", "] ", lines) + "]]"
