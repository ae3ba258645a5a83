"""Rebuilds the ranker from the grades in `data/ranker/grades/`, and draws more drafts to be graded."""

from collections.abc import Iterator
from pathlib import Path

from safetensors.torch import save
from tqdm import tqdm

from playwright_ai.engine.cue.guide import GUIDE
from playwright_ai.engine.ranker.ranker import INSTRUCTED_RANKER, RANKER, Ranker
from playwright_ai.script.files import write_atomically
from playwright_ai.training.corpus import own_examples, training_scripts
from playwright_ai.training.loop import Run
from playwright_ai.training.ranker.drawing import Bench, practice_places
from playwright_ai.training.ranker.fitting import Fitting, Penalties, Pool, fit_guide, summary
from playwright_ai.training.ranker.places import Scripts
from playwright_ai.training.ranker.sheets import Graded, collect_grades, read_graded, write_graded, write_sheets

_INSTRUCTED_PENALTIES = Penalties(figures=300.0, states=100_000.0)


def train_ranker(run: Run, *, instructed: bool = False) -> Iterator[tuple[str, dict[str, float]]]:
    """For the script model in `run.out`. Gives its cross-validated figures."""
    pools = read_pools(run, instructed)
    fitting, penalties = Fitting(pools), _INSTRUCTED_PENALTIES if instructed else Penalties()
    write_atomically(run.out / (INSTRUCTED_RANKER if instructed else RANKER), save(fitting.weights(penalties)))
    if not instructed:
        write_atomically(run.out / GUIDE, save(fit_guide(pools)))
    return summary(pools, fitting.held_out_scores(penalties))


def read_pools(run: Run, instructed: bool) -> list[Pool]:
    """Without the outside corpora, only the grades in our own scripts can be used."""
    scripts = Scripts(training_scripts(run.data))
    bench, ranker = Bench(scripts, run.out, run.device, run.checkpoints), Ranker(run.out, run.device)
    rows = [row for path in sorted(own_examples("ranker/grades").glob("*.jsonl")) for row in read_graded(path)]
    rows = [row for row in rows if row.place.is_instructed == instructed]
    rows = [row for row in rows if len(row.grades) > 1 and row.place.script in scripts.paths]
    if run.max_steps:  # of each task, since the ranker needs weights for all of them
        labels = sorted({row.place.label for row in rows})
        rows = [row for label in labels for row in [row for row in rows if row.place.label == label][: run.max_steps]]
    pools = []
    for row in tqdm(rows, "Reading drafts", disable=None):
        request, drafts = bench.read(row)
        pools.append(Pool(row, request, drafts, ranker.features(request, drafts)))
    return pools


def draw_for_grading(run: Run, name: str) -> list[Path]:
    """Draws at places without drafts, be they new or added to the file, takes in any grades, and gives the sheets."""
    scripts, stem = Scripts(training_scripts(run.data)), Path(name).stem
    path, sheets = own_examples("ranker/grades") / f"{stem}.jsonl", run.checkpoints / "sheets" / stem
    rows = read_graded(path) if path.exists() else []
    bench, listed = Bench(scripts, run.out, run.device, run.checkpoints), {row.place for row in rows}
    rows += [Graded(place, {}) for place in practice_places(scripts, name, run.seed) if place not in listed]
    for row in tqdm([row for row in rows if not row.offers][: run.max_steps], "Drawing", disable=None):
        row.offers = bench.draw(row.place, run.seed + row.place.line).offers
        write_graded(path, rows)
    collect_grades(rows, sheets)
    write_graded(path, rows)
    return write_sheets(rows, scripts, sheets)
