"""The option of every command that reads a script's file."""

import argparse


def add_encoding_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="of a file that isn't Unicode, such as cp1251 or mac-roman (default: a guess)",
    )
