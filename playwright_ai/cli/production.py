"""The `library` commands that take a script through production."""

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from playwright_ai.cli.reading import add_encoding_option
from playwright_ai.cli.sheets import printable
from playwright_ai.errors import PlaywrightError

if TYPE_CHECKING:
    from playwright_ai.library import Library, Stored
    from playwright_ai.pages.options import Options
    from playwright_ai.script import Script


def add_commands(command: Callable[[str, object, str], argparse.ArgumentParser]) -> None:
    updating = command("update", _update, "give a script the text of a file, as if that had been typed")
    updating.add_argument("file", type=Path, metavar="FILE")
    add_encoding_option(updating)
    command("lock", _lock, "lock the pages and the scene numbers")
    command("unlock", _unlock, "unlock the pages and the scene numbers")
    revising = command("revise", _revise, "start the next revision: Blue, Pink and so on")
    revising.add_argument("name", nargs="?", type=printable, default="", metavar="NAME")
    omitting = command("omit", _omit, "print a scene as OMITTED, keeping its text")
    omitting.add_argument("scene", metavar="SCENE", help="its number")
    omitting.add_argument("--restore", action="store_true", help="bring the scene back instead")


def _options(stored: "Stored") -> "Options":
    from playwright_ai.pages.options import Options

    return Options.from_settings(stored.settings.get)


def _update(library: "Library", arguments: argparse.Namespace) -> None:
    from playwright_ai import formats
    from playwright_ai.production.taking import updated_from

    loaded = formats.load(arguments.file, arguments.encoding)
    library.change(arguments.id, lambda stored: updated_from(stored.draft.parsed(), loaded.script))
    for loss in loaded.losses:
        print(f"playwright-ai: {loss}", file=sys.stderr)
    print(f"Script {arguments.id} has the text of {arguments.file}. Its history has the one from before.")


def _lock(library: "Library", arguments: argparse.Namespace) -> None:
    from playwright_ai.pages.locks import page_locks
    from playwright_ai.production.locking import lock_pages
    from playwright_ai.production.numbering import lock_numbers

    script = library.change(arguments.id, lambda each: lock_pages(lock_numbers(each.draft.parsed()), _options(each)))
    print(f"Locked the scene numbers, and the pages up to {page_locks(script)[-1].label}.")


def _unlock(library: "Library", arguments: argparse.Namespace) -> None:
    from playwright_ai.pages.locks import unlock_pages
    from playwright_ai.production.numbering import unlock_numbers

    library.change(arguments.id, lambda stored: unlock_pages(unlock_numbers(stored.draft.parsed())))
    print("Unlocked the pages and the scene numbers.")


def _revise(library: "Library", arguments: argparse.Namespace) -> None:
    from playwright_ai.production.locking import start_revision
    from playwright_ai.production.state import production_of

    script = library.change(
        arguments.id, lambda each: start_revision(each.draft.parsed(), _options(each), arguments.name)
    )
    print(f"Started {production_of(script).revisions[-1].label}.")


def _omit(library: "Library", arguments: argparse.Namespace) -> None:
    from playwright_ai.pages.numbers import scene_numbers
    from playwright_ai.production.numbering import omit, restore, settled

    def change(stored: "Stored") -> "Script":
        script = settled(stored.draft.parsed())
        lines = {number.upper(): line for line, number in scene_numbers(script).items()}
        if arguments.scene.upper() not in lines:
            raise PlaywrightError(f"there is no scene {arguments.scene}")
        return (restore if arguments.restore else omit)(script, lines[arguments.scene.upper()])

    library.change(arguments.id, change)
    print(f"{'Restored' if arguments.restore else 'Omitted'} scene {arguments.scene}.")
