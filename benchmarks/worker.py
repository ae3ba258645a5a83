"""The models' process: the first suggestion, a busy machine, and its size."""

import itertools
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from benchmarks.harness import Row, durations_ms, median_ms
from playwright_ai import Assistant, Condition, Script
from playwright_ai.script.outline import speeches
from playwright_ai.suggest.cues import prepare
from playwright_ai.suggest.sentences import prepare_sentences
from playwright_ai.worker.client import WorkerClient


def measure(shared: Path) -> list[Row]:
    script = Script.read(shared / "samples/final-draft/big-fish.fountain")
    lines = [speech.line for speech in speeches(script) if speech.spoken][20::7]
    worker = WorkerClient()
    assistant = Assistant(backend=worker)

    def cues_on_new_lines() -> Callable[[], object]:
        coming = itertools.cycle(lines)
        return lambda: assistant.cues(script, next(coming), emotion="fear", seed=1)

    def warm_up() -> None:
        prepare(worker, script, lines[0])
        prepare_sentences(worker)

    try:
        [loading] = durations_ms(warm_up, 1, 0)
        [first] = durations_ms(cues_on_new_lines(), 1, 0)
        quiet = median_ms(cues_on_new_lines(), warmups=1)
        with _one_busy_core():
            busy = median_ms(cues_on_new_lines(), warmups=1)
        assistant.next_sentences(script, lines[0])
        assistant.emotions(Script(script.text[:10_000]))
        assistant.story("Oda waited.", [[Condition("Oda")]])
        size = psutil.Process(worker.pid).memory_info().rss / 1e6
    finally:
        worker.close()
    return [
        Row("Starting the worker and loading the cue and sentence models", loading),
        Row("The first five cues after warming up", first, quiet, note="beside a warm request in a new scene"),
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
