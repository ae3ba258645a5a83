"""The `playwright-ai` command. Only the module of the chosen command is imported."""

import argparse
import atexit
import gc
import io
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from playwright_ai.errors import PlaywrightError

# Each names a module of this package with `add_arguments(parser)` and `run(arguments)`.
COMMANDS = {
    "convert": "convert a script to PDF, Fountain, FDX, Word or JSON",
    "merge": "merge the changes that two writers made to one draft",
    "cue": "suggest parentheticals or stage directions",
    "next": "suggest the next sentence of action or line of dialogue",
    "complete": "finish the half-typed sentence at the end of a line",
    "rewrite": "suggest other versions of a speech or a paragraph",
    "synopsis": "sum up a scene in one line",
    "story": "write a passage from a first sentence and a plan",
    "emotions": "read each character's emotions",
    "report": "count pages, scenes and cast",
    "library": "list, import, export and restore stored scripts",
    "models": "show or download the base models, or choose their size",
    "server": "list a model server's models, or keep its key",
    "train": "rebuild the shipped weights",
    "evaluate": "rebuild the published quality figures",
}
_MODELS = {
    "cue": "the script language model and its attribute models",
    "chae": "the next-sentence model",
    "emotion": "the emotion classifier",
}
_GRADED = {
    "suggestions": "every kind of suggestion, graded blind",
    "moments": "the readings of emotions in their scenes, labelled blind",
}
GROUPS = {"train": _MODELS, "evaluate": _MODELS | _GRADED}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message} (see --help)\n")


def _add_commands(parser: Parser, commands: dict[str, str], package: str, words: Sequence[str]) -> None:
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in commands.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        if list(words[:1]) != [name]:
            continue
        if name in GROUPS:
            _add_commands(subparser, GROUPS[name], f"{package}.{name}", words[1:])
        else:
            _bind(subparser, f"{package}.{name}")


def _bind(parser: Parser, module_name: str) -> None:
    module = import_module(module_name)
    module.add_arguments(parser)
    parser.set_defaults(run=module.run)


def build_parser(words: Sequence[str]) -> Parser:
    parser = Parser(prog="playwright-ai", description="`playwright-ai [FILE]` opens the editor.")
    if words and words[0] in (*COMMANDS, "-h", "--help"):
        _add_commands(parser, COMMANDS, __package__, words)
    else:
        _bind(parser, f"{__package__}.editor")
    return parser


def _why_missing(error: ModuleNotFoundError) -> str:
    if getattr(sys, "frozen", False):
        return "isn't part of the self-contained application; run it from a copy of the source, with installer/run.py"
    if error.name == "torch":
        return "needs PyTorch, which isn't installed; docs/install.md lists the systems that it is built for"
    return f"needs {error.name}; install the program's `train` extra"


def _collect_less() -> None:
    """A command builds many small objects and keeps them to its end, so looking for garbage among them is wasted."""
    gc.set_threshold(100_000, 100)  # the defaults would take up to a quarter of a long script's time
    atexit.register(gc.freeze)  # or Python would go through them all again as it exits


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    if argv is None and words and words[0] in COMMANDS.keys() - GROUPS:  # not the editor, or hours of training
        _collect_less()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows would otherwise refuse most alphabets
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    warnings.formatwarning = lambda message, *_: f"playwright-ai: {message}\n"
    try:
        arguments = build_parser(words).parse_args(words)
        status = arguments.run(arguments) or 0
        sys.stdout.flush()
        return status
    except PlaywrightError as error:
        print(f"playwright-ai: {error}", file=sys.stderr)
        return 1
    except ModuleNotFoundError as error:
        if not words or words[0] not in GROUPS:
            raise
        print(f"playwright-ai: {words[0]} {_why_missing(error)}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # the reader, such as `head`, has all it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:  # such as a name that is too long, or a full disk behind standard output
        print(f"playwright-ai: {error.filename or 'input or output'}: {error.strerror or error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
