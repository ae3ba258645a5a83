"""Every published figure of the cue model, as tables."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from playwright_ai.engine.engine import Engine
from playwright_ai.engine.script_model import ScriptModel
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.topics import corpus_topics
from playwright_ai.training.cue.ablation import VARIANTS
from playwright_ai.training.cue.paper_tables import paper_tables
from playwright_ai.training.cue.quality import Bench, Embedder, Figures, choose_trials
from playwright_ai.training.judge import Judge
from playwright_ai.weights.sizes import Size

Rows = Iterator[tuple[str, Figures]]


@dataclass(frozen=True)
class Evaluation:
    engine: Engine
    size: Size
    folder: Path
    data: Path
    scripts: Sequence[Path]
    lines: int  # for fit; control takes an eighth as many and tries eight emotions on each, and words takes a third
    seed: int

    def quality(self) -> Rows:
        cued, embed = choose_trials(self.scripts, self.lines, self.seed, cued=True), Embedder()
        yield f"unsteered, {len(cued)} lines", self._bench().fit(cued, embed)
        yield f"steered by emotion, {len(cued)} lines", self._bench().fit(cued, embed, steered=True)
        lines = choose_trials(self.scripts, max(self.lines // 8, 1), self.seed, cued=False)
        yield f"{len(lines)} lines, 8 emotions each", self._bench().control(lines, Judge(self.engine.device))
        lines = choose_trials(self.scripts, max(self.lines // 3, 1), self.seed, cued=False)
        yield f"{len(lines)} directions", self._bench().words(lines)

    def ablation(self) -> Rows:
        lines, judge = (
            choose_trials(self.scripts, max(self.lines // 8, 1), self.seed, cued=False),
            Judge(self.engine.device),
        )
        for name, variant in VARIANTS.items():
            bench = Bench(self.engine, self.size, self.seed, variant)
            yield name, bench.control(lines, judge) | {"CPU seconds": statistics.median(bench.seconds)}

    def paper(self, kind: Kind, samples: int, paper_pplm: bool) -> Rows:
        model = self.engine.model(self.size.model_name)
        assert isinstance(model, ScriptModel)
        topics = corpus_topics(self.folder)
        return paper_tables(model.drafter, topics, self.data, kind, samples, self.seed, paper=paper_pplm)

    def _bench(self) -> Bench:
        return Bench(self.engine, self.size, self.seed)
