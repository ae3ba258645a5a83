"""`playwright-ai evaluate chae`"""

import argparse
import sys
from pathlib import Path
from typing import cast

from playwright_ai.cli.model_options import add_evaluation_options, add_size_option
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.arguments import DRAFTERS

_ABLATION_STORIES = 120


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_evaluation_options(parser, "chae")
    add_size_option(parser)
    parser.add_argument(
        "--part",
        choices=("all", "paper", "scripts", "ablations"),
        default="all",
        help="paper: CHAE alone, on the story corpus; scripts: control on modern scripts, after ranking; all: both; "
        "ablations: each model in the folder that `train chae --part ablations` wrote, given as --model",
    )
    parser.add_argument("--split", choices=("test", "valid"), default="test", help="of the story corpus")
    parser.add_argument("--stories", type=int, help=f"only the first so many (ablations: {_ABLATION_STORIES})")
    parser.add_argument("--script", type=Path, action="append", help="in place of the corpus's modern scripts")
    parser.add_argument("--lines", type=int, default=20, help="places to try every emotion on (default: %(default)s)")
    parser.add_argument("--guidance", type=float, help="in place of the model's own; 0 turns it off")
    parser.add_argument("--drafts", type=int, help="how many of CHAE's to rank, in place of the usual number")
    parser.add_argument("--drafter", choices=DRAFTERS, default="chae", help="on modern scripts (default: %(default)s)")
    parser.add_argument("--show", action="store_true", help="list each request and its sentence on standard error")


def run(arguments: argparse.Namespace) -> None:
    from playwright_ai.training.loop import use_threads

    if any(count is not None and count < 1 for count in (arguments.stories, arguments.lines, arguments.drafts)):
        raise PlaywrightError("--stories, --lines and --drafts must be at least 1")
    use_threads(arguments.threads)
    if arguments.part != "scripts":
        _stories(arguments)
    if arguments.part in ("all", "scripts"):
        _scripts(arguments)


def _stories(arguments: argparse.Namespace) -> None:
    from playwright_ai.engine.hardware import choose_device
    from playwright_ai.training.chae.paper_figures import STORY, paper_figures
    from playwright_ai.training.chae.recipe import ABLATIONS
    from playwright_ai.training.chae.stories import labelled_pairs

    ablations = arguments.part == "ablations"
    stories = arguments.stories or (_ABLATION_STORIES if ablations else None)
    pairs = labelled_pairs(arguments.data, arguments.split)[: stories and stories * STORY]
    for folder in [arguments.model / name for name in ABLATIONS] if ablations else [arguments.model]:
        figures = paper_figures(folder, pairs, choose_device(arguments.device), arguments.seed, beam=not ablations)
        _print(f"{folder.name}: {len(pairs) // STORY} stories of the {arguments.split} split", figures)


def _scripts(arguments: argparse.Namespace) -> None:
    from playwright_ai.engine.chae.model import ChaeModel
    from playwright_ai.engine.engine import Engine
    from playwright_ai.script import Script
    from playwright_ai.suggest.assistant import Assistant
    from playwright_ai.training.chae.control import Rationed, control_figures
    from playwright_ai.training.corpus import screenplay_paths
    from playwright_ai.training.judge import Judge
    from playwright_ai.weights.manifest import ModelName

    scripts = [Script.read(path) for path in arguments.script or screenplay_paths(arguments.data)]
    engine = Engine(arguments.device, {ModelName.CHAE: arguments.model})
    if arguments.guidance is not None:
        cast(ChaeModel, engine.model(ModelName.CHAE)).guidance = arguments.guidance
    assistant = Assistant(
        size=arguments.size, backend=Rationed(engine, arguments.drafts) if arguments.drafts else engine
    )
    judge = Judge(engine.device)
    figures, trials = control_figures(assistant, arguments.drafter, judge, scripts, arguments.lines, arguments.seed)
    for trial in trials if arguments.show else ():
        print(trial.line, trial.person.emotion, *trial.person.actions, trial.sentence, sep=" | ", file=sys.stderr)
    _print(f"first sentences for {len(trials)} requests", figures)


def _print(title: str, figures: dict[str, float]) -> None:
    print(title, *(f"  {name:<44}{value:8.3f}" for name, value in figures.items()), sep="\n", flush=True)
