"""`playwright-ai complete`"""

import argparse

from playwright_ai.cli.options import add_suggestion_options, open_assistant, print_suggestions, steering
from playwright_ai.script import Script


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_suggestion_options(parser)


def run(arguments: argparse.Namespace) -> None:
    script = Script.read(arguments.file, arguments.encoding)
    with open_assistant(arguments) as assistant:
        endings = assistant.complete(script, arguments.line, **steering(arguments))
    print_suggestions(endings, arguments)
