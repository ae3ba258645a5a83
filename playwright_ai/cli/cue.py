"""`playwright-ai cue`"""

import argparse

from playwright_ai.cli.options import add_suggestion_options, suggest
from playwright_ai.suggest.arguments import CUE_KINDS
from playwright_ai.suggest.assistant import Assistant


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_suggestion_options(parser)
    parser.add_argument(
        "--kind", type=str.lower, choices=CUE_KINDS, default="parenthetical", help="default: %(default)s"
    )
    parser.add_argument(
        "--paper-pplm", action="store_true", help="the paper's PPLM: all layers, every token, step 0.04"
    )


def run(arguments: argparse.Namespace) -> None:
    suggest(arguments, Assistant.cues, kind=arguments.kind, paper_pplm=arguments.paper_pplm)
