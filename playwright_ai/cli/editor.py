"""`playwright-ai [FILE]`: opens the editor."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from playwright_ai.errors import PlaywrightError

_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")


def _existing_file(word: str) -> Path:
    """Checked while parsing, so that a mistyped command is blamed, and not the arguments after it."""
    if not Path(word).is_file():
        raise PlaywrightError(f"{word} is neither a file nor a command (see --help)")
    return Path(word)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=_existing_file, metavar="FILE", help="the last script if left out")


def run(arguments: Namespace) -> int:
    # Without a display Qt would abort the process.
    if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAY_VARIABLES)):
        raise PlaywrightError("the editor needs a display, and there is none; the commands in --help work without one")
    from playwright_ai.gui import app

    return app.run(arguments.file)
