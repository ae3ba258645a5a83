"""The models' process: loading, the first suggestion, a busy machine, and its size."""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

import psutil

from benchmarks.cues import late_speeches
from benchmarks.feature import feature_text
from benchmarks.harness import Row, once_ms
from playwright_ai import Assistant, Condition, Script
from playwright_ai.suggest.sentences import prepare_sentences
from playwright_ai.weights import catalog, converted
from playwright_ai.weights.sizes import size_in_use
from playwright_ai.worker.client import WorkerClient


def measure(shared: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as cache, patch.dict(os.environ, {converted.CACHE_VARIABLE: cache}):
        return [*_loading(), *_working(shared)]


def _loading() -> list[Row]:
    """The files are in the system's cache, as when the program was used earlier in the day."""

    def start() -> float:
        with Assistant() as assistant:
            return once_ms(lambda: assistant.read_ahead(Script("Rain."), 1))

    catalog.require(size_in_use().model_name)  # downloads and hashes the base, which isn't loading
    first, later = start(), statistics.median(start() for _ in range(3))
    return [
        Row(
            "Starting the worker, loading the script model and warming it up",
            later,
            first,
            note="beside the first time",
        ),
        Row("The converted weights on disk", converted.size_on_disk() / 1e6, unit="MB"),
    ]


def _working(shared: Path) -> list[Row]:
    script = Script(feature_text(shared))
    line = late_speeches(script)[0][0].line
    worker = WorkerClient()
    assistant = Assistant(backend=worker)

    def cues(seed: int) -> float:
        return once_ms(lambda: assistant.cues(script, line, emotion="fear", seed=seed))

    try:
        assistant.read_ahead(Script("Rain."), 1)
        loading_chae = once_ms(lambda: prepare_sentences(worker))
        assistant.read_ahead(script, line)
        first, quiet = cues(0), statistics.median(map(cues, range(3)))
        with _one_busy_core():
            busy = statistics.median(map(cues, range(3)))
        assistant.next_sentences(script, line)
        assistant.emotions(Script(script.text[:10_000]))
        assistant.story("Oda waited.", [[Condition("Oda")]])
        size = psutil.Process(worker.pid).memory_info().rss / 1e6
    finally:
        worker.close()
    return [
        Row("Loading CHAE", loading_chae),
        Row("The first five steered cues, the scene read ahead", first, quiet, note="beside later ones"),
        Row("Five cues while one core is busy", busy, quiet, note="beside a quiet machine"),
        Row("The worker's memory with all three models", size, unit="MB", note="CHAE in both its voices"),
    ]


@contextmanager
def _one_busy_core() -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as spinner:
        try:
            yield
        finally:
            spinner.kill()
