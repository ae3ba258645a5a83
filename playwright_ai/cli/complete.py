"""`playwright-ai complete`"""

import argparse

from playwright_ai.cli.options import add_suggestion_options, suggest
from playwright_ai.suggest.assistant import Assistant


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_suggestion_options(parser)


def run(arguments: argparse.Namespace) -> None:
    suggest(arguments, Assistant.complete)
