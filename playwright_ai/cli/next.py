"""`playwright-ai next`"""

import argparse
from typing import Any

from playwright_ai.cli.options import add_suggestion_options, suggest
from playwright_ai.suggest.arguments import DRAFTERS, NEXT_KINDS
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.conditions import Condition, Decoding, Strategy


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_suggestion_options(parser)
    parser.add_argument("--kind", type=str.lower, choices=NEXT_KINDS, default="action", help="default: %(default)s")
    parser.add_argument(
        "--character",
        action="append",
        default=[],
        metavar="NAME[:EMOTION[:ACTION]]",
        help="who acts or speaks; give it twice for two people, and divide several actions with semicolons",
    )
    add_drafting_options(parser)


def add_drafting_options(parser: argparse.ArgumentParser) -> None:
    usual = Decoding()
    parser.add_argument(
        "--drafter",
        type=str.lower,
        choices=DRAFTERS,
        default="both",
        help="who drafts sentences of action: CHAE, the script model, or both (the default)",
    )
    group = parser.add_argument_group("CHAE's decoding")
    group.add_argument("--decoding", type=str.lower, choices=list(map(str, Strategy)), default=usual.strategy)
    group.add_argument("--top-k", type=int, default=usual.top_k, help="when sampling (default: %(default)s)")
    group.add_argument("--temperature", type=float, default=usual.temperature, help="likewise (default: %(default)s)")
    group.add_argument("--beams", type=int, default=usual.beams, help="in beam search (default: %(default)s)")


def drafting(arguments: argparse.Namespace) -> dict[str, Any]:
    decoding = Decoding(Strategy(arguments.decoding), arguments.top_k, arguments.temperature, arguments.beams)
    return {"drafter": arguments.drafter, "decoding": decoding}


def parse_character(text: str) -> Condition:
    """Any of the three parts may be empty, and the action may hold colons."""
    name, emotion, actions = [*text.split(":", 2), "", ""][:3]
    return Condition(name, emotion.strip(), actions.split(";"))


def run(arguments: argparse.Namespace) -> None:
    conditions = [parse_character(text) for text in arguments.character]
    suggest(arguments, Assistant.next_sentences, kind=arguments.kind, conditions=conditions, **drafting(arguments))
