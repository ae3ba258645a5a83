"""`playwright-ai synopsis`"""

import argparse

from playwright_ai.cli.options import add_model_options, add_place_options, suggest
from playwright_ai.suggest.assistant import Assistant


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_place_options(parser)
    add_model_options(parser)


def run(arguments: argparse.Namespace) -> None:
    suggest(arguments, Assistant.synopses)
