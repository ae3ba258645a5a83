"""`playwright-ai evaluate cue`"""

import argparse
from pathlib import Path

from playwright_ai.cli.model_options import add_evaluation_options, add_size_option, print_figures
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.arguments import CUE_KINDS
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.sizes import size_in_use

_TABLES = ("quality", "ablation", "paper")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_evaluation_options(parser, "cue")
    add_size_option(parser)
    parser.set_defaults(model=None)  # the size decides which are the shipped ones
    parser.add_argument("--table", choices=_TABLES, action="append", help="may be repeated (default: all)")
    parser.add_argument("--scripts", type=Path, nargs="+", metavar="FILE", help="default: the corpus's modern scripts")
    parser.add_argument("--lines", type=int, default=96, help="requests for each figure (default: %(default)s)")
    parser.add_argument(
        "--samples", type=int, default=600, help="for each row of the paper's table (default: %(default)s)"
    )
    parser.add_argument("--kind", choices=CUE_KINDS, default="direction", help="of cue, in the paper's table")
    parser.add_argument("--paper-pplm", action="store_true", help="the paper's table with the paper's PPLM settings")


def run(arguments: argparse.Namespace) -> None:
    from playwright_ai.engine.engine import Engine
    from playwright_ai.suggest.prompt import Kind
    from playwright_ai.training.corpus import screenplay_paths
    from playwright_ai.training.cue.evaluation import Evaluation
    from playwright_ai.training.loop import use_threads

    if min(arguments.lines, arguments.samples) < 2:
        raise PlaywrightError("--lines and --samples must be at least 2")
    use_threads(arguments.threads)
    size = arguments.size or size_in_use()
    folder = model_folder(size.model_name, arguments.model)
    engine = Engine(arguments.device, {size.model_name: folder})
    scripts = arguments.scripts or screenplay_paths(arguments.data)
    evaluation = Evaluation(engine, size, folder, arguments.data, scripts, arguments.lines, arguments.seed)
    for table in arguments.table or _TABLES:
        print(f"# {table}")
        print_figures(
            evaluation.paper(Kind(arguments.kind), arguments.samples, arguments.paper_pplm)
            if table == "paper"
            else getattr(evaluation, table)()
        )
