"""`evaluate cue` on a tiny model, with stand-ins for the large models that judge it."""

import re
from collections import Counter

import pytest
import torch
from msgspec.structs import replace

from playwright_ai.cli.main import main
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.drafter import Drafter
from playwright_ai.engine.ranker.ranker import Features
from playwright_ai.script import Script
from playwright_ai.suggest.cues import scene_for_cue
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Method, Pplm
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.training.cue import evaluation
from playwright_ai.training.cue.ablation import VARIANTS
from playwright_ai.training.cue.paper_tables import SYSTEMS, bi_sim, distinct_ngrams, independent_draws
from playwright_ai.training.cue.quality import fit
from tests.engine.weights import CPU
from tests.tiny_cue import ANSWERS, SCRIPT, request

PLAY = f"{SCRIPT.text}\nOda picks up the coffee.\n\nODA\n(softly)\nYes.\n\nZOË\n(to Oda)\nGo.\n"


def letters(texts):
    counts = torch.tensor([[text.count(letter) + 0.01 for letter in "aeiosty"] for text in texts])
    return torch.nn.functional.normalize(counts)


class Judge:
    def __init__(self, device):
        pass

    def accuracy(self, texts, intended):
        return sum(map(bool, texts)) / len(intended)


@pytest.mark.parametrize(
    ("table", "rows", "figure"),
    [("quality", 4, "control"), ("ablation", len(VARIANTS), "CPU seconds"), ("paper", len(SYSTEMS), "is a cue")],
)
def test_each_table_is_made(tiny_cue, tmp_path, monkeypatch, capsys, table, rows, figure):
    monkeypatch.setattr(evaluation, "Judge", Judge)
    monkeypatch.setattr(evaluation, "Embedder", lambda: letters)
    monkeypatch.setattr(Features, "_shown", lambda self, asked, texts: [0.0] * len(texts))
    monkeypatch.setattr(evaluation, "VARIANTS", {name: _quick(variant) for name, variant in VARIANTS.items()})
    (tmp_path / "plays").mkdir()
    (tmp_path / "plays/index.tsv").write_text("file\tsplit\na.fountain\ttrain\na.fountain\ttest\n")
    (tmp_path / "plays/a.fountain").write_text(PLAY, "utf-8")
    places = ["--data", str(tmp_path), "--scripts", str(tmp_path / "plays/a.fountain"), "--model", str(tiny_cue)]
    assert (
        main(["evaluate", "cue", *places, "--table", table, "--lines", "2", "--size", "large", "--device", "cpu"]) == 0
    )
    printed = capsys.readouterr().out
    assert len(printed.splitlines()) == 1 + rows and re.search(rf"{figure} \d", printed)


def _quick(variant):
    return lambda asked: variant(replace(asked, count=1, method=replace(asked.method, drafts=2, longest=3)))


@pytest.mark.parametrize("line", [6, 16], ids=["answered", "last"])
def test_without_the_tag_the_prompt_is_the_unsteered_one(line):
    script = Script(PLAY.replace("Oda picks up the coffee.", "BRAM\nNo."))
    plain, steered = (
        request_for(script, scene_for_cue(script, line), Kind.PARENTHETICAL, Wishes(emotion=emotion))
        for emotion in (None, Emotion.FEAR)
    )
    for name, variant in VARIANTS.items():
        changed = variant(steered)
        assert changed.prompt == (steered if "tag" in name else plain).prompt
        assert (changed.method.pplm.step_size > 0, changed.method.rank) == ("PPLM" in name, "ranking" in name)


def test_independent_draws_come_as_often_as_the_model_would_write_them(tiny_cue):
    asked = replace(request(Kind.PARENTHETICAL), method=Method(300, 5, pplm=Pplm(step_size=0)))
    counts = Counter(independent_draws(Drafter(tiny_cue, CPU), asked))
    assert [counts[f" {text}"] for text in ANSWERS[Kind.PARENTHETICAL]] == pytest.approx([100] * 3, abs=30)


def test_fit_rewards_offers_for_their_own_line_and_not_stock_ones():
    real = ["aaa", "ooo", "sss"]
    assert fit(real, [[text] for text in real], letters) == 1
    assert fit(real, [real] * 3, letters) == 0.5


def test_the_papers_measures():
    assert (bi_sim("smiles", "smiles"), bi_sim("abc", "xyz"), bi_sim("ab", "ac")) == (1, 0, 0.75)
    assert distinct_ngrams(["a b a", "a b"], 2) == 2 / 5
