"""The options and printing that the suggesting commands share. `Assistant` checks the values."""

import argparse
import dataclasses
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from playwright_ai.cli.reading import add_encoding_option
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script
from playwright_ai.script.files import read_text
from playwright_ai.server.address import EXAMPLE
from playwright_ai.suggest.arguments import DEVICES, LAYOUTS, MAX_STRENGTH
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.weights.sizes import SIZES
from playwright_ai.worker.messages import Suggestion


def add_weights_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", type=str.lower, choices=DEVICES, default="auto", help="default: %(default)s")
    parser.add_argument(
        "--size", type=str.lower, choices=SIZES, help="of the script model (default: what `models size` shows)"
    )
    parser.add_argument(
        "--model", type=Path, metavar="FOLDER", help="weights from `train`, in place of the shipped ones"
    )


def add_model_options(parser: argparse.ArgumentParser) -> None:
    """For every command that writes text."""
    parser.add_argument("--about", metavar="TEXT", help='what should happen, such as "he notices the ring"')
    parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same result")
    add_weights_options(parser)
    parser.add_argument("--json", action="store_true", help="print JSON")
    server = parser.add_argument_group("a model server, in place of the built-in models")
    server.add_argument("--server", metavar="URL", help=f"with the OpenAI-style API, such as {EXAMPLE}")
    server.add_argument("--server-model", metavar="NAME", help="one of those that `server models URL` lists")
    add_key_option(server)
    server.add_argument("--allow-remote", action="store_true", help="agree that this script may leave the computer")


def add_key_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--server-key-file", type=Path, metavar="FILE", help="the key, in place of the keyring's")


def given_key(arguments: argparse.Namespace) -> str | None:
    return read_text(arguments.server_key_file) if arguments.server_key_file else None


def add_place_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a Fountain, Final Draft or PDF script")
    add_encoding_option(parser)
    parser.add_argument("--line", type=int, metavar="N", required=True, help="a line of the Fountain text, from 1")
    parser.add_argument("-n", "--count", type=int, help="how many suggestions")


def add_suggestion_options(parser: argparse.ArgumentParser) -> None:
    add_place_options(parser)
    parser.add_argument("--layout", type=str.lower, choices=LAYOUTS, help="default: the script's Format")
    parser.add_argument("--emotion", metavar="E", help=", ".join(Emotion))
    parser.add_argument("--topic", metavar="T", help="a topic's name, or auto to follow the dialogue around the line")
    parser.add_argument("--words", metavar="A,B", help="words to steer toward")
    parser.add_argument(
        "--strength", type=float, default=1.0, help=f"of the steering, 0 to {MAX_STRENGTH:g} (default: 1)"
    )
    add_model_options(parser)


def suggest(arguments: argparse.Namespace, method: Callable[..., Sequence[Suggestion]], **options: Any) -> None:
    """Reads the script, calls that method of `Assistant` with the shared options and these, and prints its answer."""
    script = Script.read(arguments.file, arguments.encoding)
    with open_assistant(arguments) as assistant:
        suggestions = method(assistant, script, arguments.line, **options, **steering(arguments))
    _print_suggestions(suggestions, arguments)


def steering(arguments: argparse.Namespace) -> dict[str, Any]:
    """Every option of `add_suggestion_options` that the assistant's methods take by keyword."""
    names = ("count", "seed", "layout", "about", "emotion", "topic", "words", "strength", "model")
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def open_assistant(arguments: argparse.Namespace) -> Assistant:
    """For a command that writes no text, only the device is chosen."""
    if "server" not in arguments:
        return Assistant(arguments.device, size=getattr(arguments, "size", None))
    return Assistant(
        arguments.device,
        size=arguments.size,
        server=arguments.server,
        server_model=arguments.server_model,
        server_key=given_key(arguments),
        allow_remote=arguments.allow_remote,
    )


def _print_suggestions(suggestions: Sequence[Suggestion], arguments: argparse.Namespace) -> None:
    """One a line, best first. In JSON, each comes with the edit that would insert it."""
    if not suggestions:
        raise PlaywrightError("the model had nothing fit to suggest here; try another seed, or less steering")
    if arguments.json:
        print(json.dumps([dataclasses.asdict(suggestion) for suggestion in suggestions], indent=2))
    else:
        print(*(" ".join(suggestion.text.split()) for suggestion in suggestions), sep="\n")
