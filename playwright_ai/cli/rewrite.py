"""`playwright-ai rewrite`"""

import argparse

from playwright_ai.cli.options import add_suggestion_options, suggest
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.prompt import ANOTHER_WAY, SHORTER, SHOW_IT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_suggestion_options(parser)
    parser.add_argument(
        "--how",
        metavar="TEXT",
        help=f'"{SHORTER}", "{ANOTHER_WAY}", "{SHOW_IT}" for action in place of a speech, or any instruction',
    )


def run(arguments: argparse.Namespace) -> None:
    suggest(arguments, Assistant.rewrite, how=arguments.how)
