"""Reading emotions in their scenes. A whole feature is read once, which takes minutes, and each passage is timed."""

import os
import statistics
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from time import perf_counter
from unittest.mock import patch

from benchmarks.feature import feature_text
from benchmarks.harness import Row, median_ms, once_ms
from playwright_ai import Assistant, Script
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.moments import MomentFinder
from playwright_ai.emotions.timeline import Timeline, page_starts
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script import Edit
from playwright_ai.script.outline import speeches
from playwright_ai.suggest.emotion_reader import EmotionReader
from playwright_ai.suggest.passages import Passage, PassageFinder
from playwright_ai.suggest.requests import ReadEmotions, Scores
from playwright_ai.weights.sizes import size_in_use
from playwright_ai.worker.messages import Backend

_SCREEN_GOAL = 5  # seconds


def measure(shared: Path) -> list[Row]:
    script, size = Script(feature_text(shared)), size_in_use()
    with tempfile.TemporaryDirectory() as home, patch.dict(os.environ, PLAYWRIGHT_AI_HOME=home):
        with Assistant("cpu") as assistant:
            loading = once_ms(lambda: assistant.emotions(Script("\nODA\nLoad the model.\n")))
            model = _Timed(assistant.backend)
            whole = once_ms(lambda: EmotionReader(stored=True).read(model, script, size))
        again = median_ms(lambda: EmotionReader(stored=True).read(_NoModel(), script, size))
    moments, timeline = MomentFinder().find(script), Timeline(script, page_starts(Pagination(script, Options())))
    passages = [keyed.passage for keyed in PassageFinder().find(script, moments)]
    positions = timeline.positions([moment.line for moment in moments])
    # A number in each line of each copy, or the later copies would be known already.
    long = Script("\n\n".join(script.text.replace(".\n", f" {copy}.\n") for copy in range(10)))
    return [
        Row("Start the worker and read one line", loading / 1000, unit="s", note=f"{size} model"),
        Row("Read a feature's emotions", whole / 1000, unit="s", note=f"{len(moments):,} moments; the goal is 180 s"),
        model.row("scene", timeline.scenes_at(positions).tolist(), passages),
        model.row("page", positions.astype(int).tolist(), passages),
        Row("Read a feature's emotions on reopening", again),
        Row("Find what an edit changed", _edited(script)),
        Row("The same at ten times the length", _edited(long)),
    ]


class _Timed:
    def __init__(self, backend: Backend) -> None:
        self._backend, self._seconds = backend, dict[Passage, float]()

    def ask(self, request: ReadEmotions) -> Scores:
        start, scores = perf_counter(), self._backend.ask(request)
        self._seconds[request.passage] = perf_counter() - start
        return scores

    def row(self, unit: str, places: Sequence[int], passages: Sequence[Passage]) -> Row:
        """Each moment has a place and a passage. A place takes as long as all the passages that its moments are in."""
        needed = defaultdict[int, set[Passage]](set)
        for place, passage in zip(places, passages, strict=True):
            needed[place].add(passage)
        times = [sum(self._seconds[each] for each in some) for some in needed.values()]
        met = sum(each <= _SCREEN_GOAL for each in times)
        note = f"the longest {max(times):.1f} s; {met} of {len(times)} within the goal of {_SCREEN_GOAL} s"
        return Row(f"Read the {unit} on screen, median", statistics.median(times), unit="s", note=note)


class _NoModel:
    """For timing what goes on around the model."""

    def ask(self, request: ReadEmotions) -> Scores:
        return Scores([[0.0] * (len(Emotion) + 1)] * len(request.passage.questions))


def _edited(script: Script) -> float:
    place, numbers, reader = script.end_of(speeches(script)[100].end_line), count(), EmotionReader()
    return median_ms(lambda: reader.read(_NoModel(), script.apply(Edit(place, place, f" Take {next(numbers)}."))), 9)
