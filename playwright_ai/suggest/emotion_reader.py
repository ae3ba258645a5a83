"""Has the script model read a script's moments, a passage at a time, and never the same one twice."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from playwright_ai.emotions import score_store
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.emotions.moments import Moment, MomentFinder
from playwright_ai.emotions.readings import Reading
from playwright_ai.script import Script
from playwright_ai.suggest.passages import Keyed, PassageFinder, keys_of
from playwright_ai.suggest.requests import ReadEmotions, Scores
from playwright_ai.weights.sizes import Size
from playwright_ai.worker.messages import Backend

_SPARE = 2000  # scores kept in memory for moments that have left the script, as undo may bring them back


class _Shown(NamedTuple):
    emotion: Emotion
    scores: dict[Emotion, float]
    strength: float


class EmotionReader:
    """`survey` takes in a script, and the other methods are about that one. With `stored`, scores outlast the run."""

    def __init__(self, *, stored: bool = False) -> None:
        self._stored = stored
        self._moment_finder, self._passage_finder = MomentFinder(), PassageFinder()
        self._weights: tuple[Size, str | None] = Size.LARGE, None
        self._found: list[tuple[Moment, Keyed]] = []
        self._known: dict[bytes, _Shown] = {}
        self._latest: dict[tuple[str, str], _Shown] = {}  # by character and text
        self._made: dict[Moment, Reading] = {}

    def read(
        self, backend: Backend, script: Script, size: Size = Size.LARGE, folder: str | None = None
    ) -> list[Reading]:
        """On a terminal, a long reading shows its progress."""
        self.survey(script, size, folder)
        if requests := self.unread():
            from tqdm import tqdm

            for request in tqdm(requests, "Reading emotions", unit="passage", delay=2, leave=False, disable=None):
                self.learn(request, backend.ask(request))
        known = ((moment, *self._known[keyed.key]) for moment, keyed in self._found)
        # The scores are copied, since they are the caller's to keep.
        return [Reading(*moment, emotion, scores.copy(), strength) for moment, emotion, scores, strength in known]

    def survey(self, script: Script, size: Size, folder: str | None = None) -> list[Moment]:
        if self._weights != (size, folder):
            self._weights, self._known = (size, folder), {}
        moments = self._moment_finder.find(script)
        self._found = list(zip(moments, self._passage_finder.find(script, moments), strict=True))
        if len(self._known) > len(moments) + _SPARE:
            self._known = {each.key: self._known[each.key] for _, each in self._found if each.key in self._known}
        if self._stored and (keys := [each.key for _, each in self._found if each.key not in self._known]):
            self._take(score_store.recall(size.model_name, folder, keys))
        return moments

    def unread(self, near: int = 1) -> list[ReadEmotions]:
        """The scene at that line comes first, and then whatever is nearest to it."""
        size, folder = self._weights
        if not (waiting := [each for each in self._found if each[1].key not in self._known]):
            return []
        scenes = ([moment.line for moment, _ in run] for _, run in groupby(self._found, lambda each: each[1].heading))
        scene = min(scenes, key=lambda lines: max(lines[0] - near, near - lines[-1]))
        waiting.sort(key=lambda each: (not scene[0] <= each[0].line <= scene[-1], abs(each[0].line - near)))
        passages = {id(keyed.passage): keyed.passage for _, keyed in waiting}  # hashing one would read all its text
        return [ReadEmotions(passage, size=size, folder=folder) for passage in passages.values()]

    def learn(self, request: ReadEmotions, scores: Scores) -> None:
        rows = {keyed.key: row for keyed, row in zip(keys_of(request.passage), scores.rows, strict=True)}
        if (request.size, request.folder) == self._weights:
            self._take({key: row for key, row in rows.items() if key not in self._known})
        if self._stored:
            score_store.remember(request.model_name, request.folder, rows)

    def readings(self) -> list[Reading]:
        """Of the moments that have been read. One below an edit keeps its last reading until it is read again.

        They are shared between calls: new ones would keep the collector busy.
        """
        made, latest = {}, {}
        for moment, keyed in self._found:
            if shown := self._known.get(keyed.key) or self._latest.get((moment.character, moment.text)):
                old = self._made.get(moment)
                made[moment] = old if old and old.scores is shown.scores else Reading(*moment, *shown)
                latest[moment.character, moment.text] = shown
        self._made, self._latest = made, latest
        return list(made.values())

    def _take(self, rows: Mapping[bytes, list[float]]) -> None:
        for key, (*chances, strength) in rows.items():
            scores = dict(zip(Emotion, chances, strict=True))
            self._known[key] = _Shown(max(scores, key=scores.__getitem__), scores, strength)
