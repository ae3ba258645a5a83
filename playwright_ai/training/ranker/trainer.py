"""Rebuilds the ranker from the grades in `data/ranker/grades/`, and draws more drafts to be graded."""

from collections.abc import Iterator
from pathlib import Path

from safetensors.torch import save
from tqdm import tqdm

from playwright_ai.engine.ranker.ranker import RANKER, Features
from playwright_ai.script.files import write_atomically
from playwright_ai.training.corpus import own_examples, play_paths, screenplay_paths
from playwright_ai.training.loop import Run
from playwright_ai.training.ranker.drawing import Bench, practice_places
from playwright_ai.training.ranker.fitting import Fitting, Penalties, Pool, summary
from playwright_ai.training.ranker.places import Scripts
from playwright_ai.training.ranker.sheets import collect_grades, read_graded, write_graded, write_sheets


def train_ranker(run: Run) -> Iterator[tuple[str, dict[str, float]]]:
    """For the script model in `run.out`. Gives its cross-validated figures."""
    pools = read_pools(run)
    fitting = Fitting(pools)
    write_atomically(run.out / RANKER, save(fitting.weights(Penalties())))
    return summary(pools, fitting.held_out_scores(Penalties()))


def read_pools(run: Run) -> list[Pool]:
    """Without the outside corpora, only the grades in our own scripts can be used."""
    scripts = _scripts(run.data)
    bench, features = Bench(scripts, run.out, run.device, run.checkpoints), Features(run.device)
    rows = [row for path in sorted(own_examples("ranker/grades").glob("*.jsonl")) for row in read_graded(path)]
    rows = [row for row in rows if len(row.grades) > 1 and row.place.script in scripts.paths][: run.max_steps]
    pools = []
    for row in tqdm(rows, "Reading drafts", disable=None):
        request, drafts = bench.read(row)
        pools.append(Pool(row, request, drafts, features.of(request, drafts)))
    return pools


def draw_for_grading(run: Run, name: str) -> list[Path]:
    """Draws at the script's places that have no drafts yet, takes in any grades, and gives the sheets to grade."""
    scripts, stem = _scripts(run.data), Path(name).stem
    path, sheets = own_examples("ranker/grades") / f"{stem}.jsonl", run.checkpoints / "sheets" / stem
    rows = read_graded(path) if path.exists() else []
    bench, drawn = Bench(scripts, run.out, run.device, run.checkpoints), {row.place for row in rows}
    places = [place for place in practice_places(scripts, name, run.seed) if place not in drawn][: run.max_steps]
    for place in tqdm(places, "Drawing", disable=None):
        rows.append(bench.draw(place, run.seed + place.line))
        write_graded(path, rows)
    collect_grades(rows, sheets)
    write_graded(path, rows)
    return write_sheets(rows, scripts, sheets)


def _scripts(data: Path) -> Scripts:
    outside = [*screenplay_paths(data), *play_paths(data, "train")] if data.is_dir() else []
    return Scripts([*own_examples("ranker/scripts").glob("*.fountain"), *outside])
