"""The options that every `train` and `evaluate` command takes."""

import argparse
from collections.abc import Iterable, Mapping
from pathlib import Path

from playwright_ai.paths import MODELS
from playwright_ai.weights.sizes import Size


def print_figures(rows: Iterable[tuple[str, Mapping[str, float]]]) -> None:
    for name, figures in rows:
        print(f"{name}: {', '.join(f'{key} {value:.3f}' for key, value in figures.items())}", flush=True)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above zero")
    return int(text)


def add_common_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, default=Path("../shared/data"), help="the corpus (default: %(default)s)")
    parser.add_argument("--device", choices=("auto", "cpu", "cuda"), default="auto")
    parser.add_argument("--threads", type=_positive, help="CPU threads (default: one for each core)")
    parser.add_argument("--seed", type=int, default=0)


def add_size_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=Size, choices=list(Size), help="of the script model (default: the one in use)")


def add_training_options(parser: argparse.ArgumentParser, model: str) -> None:
    """What `training.loop.Run.begin` reads."""
    add_common_options(parser)
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("runs", "models", model),
        help="the folder for the weights (default: %(default)s)",
    )
    parser.add_argument(
        "--runs",
        type=Path,
        default=Path("runs", model),
        help="checkpoints, from which the same command resumes (default: %(default)s)",
    )
    parser.add_argument("--max-steps", type=_positive, help="stop each stage after this many steps, for a trial")


def add_evaluation_options(parser: argparse.ArgumentParser, model: str) -> None:
    add_common_options(parser)
    parser.add_argument("--model", type=Path, default=MODELS / model, help="the weights (default: the shipped ones)")
