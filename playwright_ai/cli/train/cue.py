"""`playwright-ai train cue`"""

import argparse
import warnings
from pathlib import Path

from playwright_ai.cli.model_options import add_size_option, add_training_options, print_figures
from playwright_ai.weights.sizes import Size, size_in_use

_BASES = {Size.LARGE: "HuggingFaceTB/SmolLM2-1.7B", Size.SMALL: "HuggingFaceTB/SmolLM2-360M"}
_ADAPTERS = ("adapter", "drafting", "instructions")
_PARTS = (*_ADAPTERS, "heads", "topics", "ranker", "instructed-ranker", "moments")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_training_options(parser, "cue")
    add_size_option(parser)
    parser.add_argument("--base", help="another model of SmolLM2's kind, in place of that size's")
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--part", choices=_PARTS, action="append", help="only this, for the model in --out")
    only.add_argument(
        "--attributes", action="store_const", dest="part", const=["heads", "topics"], help="only the heads and topics"
    )
    only.add_argument("--scripts", type=Path, metavar="FOLDER", help="tune the shipped model on your own scripts")
    only.add_argument("--draw", metavar="NAME", help="draw drafts for grading in that script of the corpus or of data/")


def run(arguments: argparse.Namespace) -> None:
    from playwright_ai.training.cue.attributes import train_heads, write_topics
    from playwright_ai.training.cue.drafting import train_drafting
    from playwright_ai.training.cue.instructions import train_instructions
    from playwright_ai.training.cue.tuning import train_language
    from playwright_ai.training.cue.voice import train_voice
    from playwright_ai.training.loop import Run, is_main_process
    from playwright_ai.training.moments.trainer import train_moments
    from playwright_ai.training.ranker.trainer import draw_for_grading, train_ranker

    job, size, parts = Run.begin(arguments), arguments.size or size_in_use(), arguments.part or _PARTS
    if arguments.draw:
        print(*draw_for_grading(job, arguments.draw), sep="\n")
        return
    if arguments.scripts:
        if gain := train_voice(job, arguments.scripts, size):
            print(f"Perplexity on {gain.script.name}, held out: {gain.before:.2f} before, {gain.after:.2f} after")
    else:
        if not job.data.is_dir():
            warnings.warn(f"there is no corpus in {job.data}, so only our own examples are used", stacklevel=1)
        steps = {
            "adapter": lambda: train_language(job, arguments.base or _BASES[size]),
            "drafting": lambda: train_drafting(job),
            "instructions": lambda: train_instructions(job),
            "heads": lambda: train_heads(job),
            "topics": lambda: write_topics(job),
            "ranker": lambda: print_figures(train_ranker(job)),
            "instructed-ranker": lambda: print_figures(train_ranker(job, instructed=True)),
            "moments": lambda: print_figures(train_moments(job)),
        }
        for part in _PARTS:
            if part in parts and (part in _ADAPTERS or is_main_process()):
                steps[part]()
    print(arguments.out)
