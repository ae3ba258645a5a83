"""The options of `convert` and `library export` that choose what a PDF holds, and add to its sheets."""

import argparse
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from playwright_ai.errors import PlaywrightError

if TYPE_CHECKING:
    from playwright_ai.pages.options import Options
    from playwright_ai.script import Script

_NAMES = ("notes", "watermark", "header", "footer", "tinted", "revised", "pages", "scenes", "character")


def printable(text: str) -> str:
    """Bytes that aren't in the terminal's encoding raise a `ValueError`, which argparse reports."""
    return text.encode().decode()


def _choice(text: str) -> str:
    """An empty one, as from an unset variable, would choose the whole script."""
    if not text.strip(", "):
        raise argparse.ArgumentTypeError("it is empty")
    return printable(text)


def add_sheet_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--notes", action="store_true", help="include your notes, sections and synopses")
    add = parser.add_argument_group("in a PDF").add_argument
    add("--revised", action="store_true", help="only the pages that the latest revision has changed")
    add("--pages", type=_choice, metavar="4,7-9", help="only these pages")
    add("--scenes", type=_choice, metavar="4,7-9", help="only these scenes, with their own page numbers")
    add("--character", type=_choice, metavar="NAME", help="only the scenes that this character is in")
    add("--highlight", nargs="?", const=True, metavar="NAME", help="highlight the speeches of NAME, or of --character")
    add("--tinted", action="store_true", help="give revised pages the colour of their set")
    add("--header", type=printable, metavar="TEXT", help="print this at the top of every page")
    add("--footer", type=printable, metavar="TEXT", help="print this at the foot of every page")
    add("--watermark", type=printable, metavar="TEXT", help="print this across every sheet")
    add("--names", type=_choice, metavar="ANN,BO", help="write a copy for each, watermarked with their name")


def save_sheets(script: "Script", path: Path, options: "Options", arguments: argparse.Namespace) -> tuple[str, ...]:
    """Returns the warnings."""
    from playwright_ai import formats

    if arguments.highlight is True and not arguments.character:
        raise PlaywrightError("--highlight needs a name, or --character")
    highlight = arguments.character if arguments.highlight is True else arguments.highlight or ""
    given = {name: value for name in _NAMES if (value := getattr(arguments, name)) is not None}
    options = replace(options, highlight=highlight, **given)
    if arguments.names:
        return formats.save_for_each(script, path, options, arguments.names.split(","))
    return formats.save(script, path, options)
