"""The command line, each command as a whole process, and the API's calls that need no model."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.editor import across_sizes, three_sizes
from benchmarks.feature import lead_of
from benchmarks.harness import Row, median_ms, once_ms
from benchmarks.merging import revised
from playwright_ai import Edit, Script
from playwright_ai.script.outline import speeches
from playwright_ai.weights.sizes import size_in_use

_REPEATS = (3, 3, 1)  # for each size of script


def measure(shared: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scripts = three_sizes(shared, Path(folder))
        timed = [
            dict(_without_models(script, Path(tempfile.mkdtemp(dir=folder)), repeats))
            for script, repeats in zip(scripts, _REPEATS, strict=True)
        ]
        return [*across_sizes(*timed), *_with_models(scripts[1], Path(folder))]


def _run(home: Path, *arguments: object) -> str:
    command = [sys.executable, "-m", "playwright_ai", *map(str, arguments)]
    environment = {**os.environ, "PLAYWRIGHT_AI_HOME": str(home)}
    return subprocess.run(command, env=environment, stdout=subprocess.PIPE, encoding="utf-8", check=True).stdout


def _without_models(source: Path, folder: Path, repeats: int) -> Iterator[tuple[str, float]]:
    """Each command finds the library as the one before left it, so its repeats run on copies."""
    home = Path(tempfile.mkdtemp(dir=folder))
    for name, *arguments in _commands(source, folder):
        homes = [shutil.copytree(home, tempfile.mkdtemp(dir=folder), dirs_exist_ok=True) for _ in range(repeats)]
        yield name, statistics.median(once_ms(partial(_run, Path(each), *arguments)) for each in homes)
        home = Path(homes[-1])
    script = Script.read(source)
    middle = len(script.text) // 2
    for name, path in (("Fountain", source), ("FDX", folder / "out.fdx"), ("PDF", folder / "out.pdf")):
        yield f"`Script.read` of {name}", median_ms(partial(Script.read, path), repeats, warmups=0)
    yield "`script.apply`, then `elements`", median_ms(lambda: script.apply(Edit(middle, middle, "x")).elements)


def _commands(source: Path, folder: Path) -> list[tuple[str, *tuple[object, ...]]]:
    """Each with its name. A new library's first script, and its first version, have the id 1."""
    script, ours, theirs = Script.read(source), folder / "ours.fountain", folder / "theirs.fountain"
    ours.write_text(f"{script.text}\n\nThe lights go out.\n", encoding="utf-8")
    theirs.write_text(revised(script, "Bo").text, encoding="utf-8")
    pdf, fdx, fountain = (folder / f"out.{suffix}" for suffix in ("pdf", "fdx", "fountain"))
    excerpt, production = ("library", "export", 1, folder / "excerpt.pdf"), folder / "production.fdx"
    return [
        ("`convert` to PDF", "convert", source, pdf),
        ("`convert` to Word", "convert", source, folder / "out.docx"),
        ("`convert` to JSON", "convert", source, folder / "out.json"),
        ("`convert` to FDX", "convert", source, fdx),
        ("`convert` from FDX", "convert", fdx, fountain),
        ("`convert` from PDF", "convert", pdf, fountain),
        ("`report`", "report", source),
        ("`report --json`", "report", source, "--json"),
        ("`merge`", "merge", source, ours, theirs, "-o", fountain),
        ("`library import`", "library", "import", source),
        ("`library list`", "library", "list"),
        ("`library export` as Fountain", "library", "export", 1, fountain),
        ("`library restore`", "library", "restore", 1, 1),
        ("`library lock`", "library", "lock", 1),
        ("`library revise`", "library", "revise", 1),
        ("`library update`, in a revision", "library", "update", 1, ours),
        ("`library merge`, in a revision", "library", "merge", 1, theirs),
        ("`library export --revised`", *excerpt, "--revised"),
        ("`library export --scenes`", *excerpt, "--scenes", "1-2"),
        ("`library export --character`", *excerpt, "--character", lead_of(script)),
        ("`library export` as FDX, with locks and revisions", "library", "export", 1, production),
        ("`convert` from that FDX", "convert", production, fountain),
    ]


def _with_models(feature: Path, home: Path) -> Iterator[Row]:
    spoken = speeches(Script.read(feature))
    line = spoken[len(spoken) // 2].end_line
    for name, note, *arguments in (
        ("The first `cue`", f"converts the {size_in_use()} model's weights", "cue", feature, "--line", line),
        ("`cue`", "with the worker's start and a cold scene", "cue", feature, "--line", line),
        ("`next`", "the same", "next", feature, "--line", line),
        ("`emotions`", "with the worker's start", "emotions", feature),
        ("`emotions` again", "", "emotions", feature),
    ):
        yield Row(f"{name}, a feature", once_ms(partial(_run, home, *arguments)), note=note)
