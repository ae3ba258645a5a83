from dataclasses import replace

import pytest
import torch

from playwright_ai.training.loop import Run, Stage, train

EXAMPLES = [{"input_ids": [value]} for value in range(1, 9)]
STAGE = Stage("double", learning_rate=0.2, batch_size=2, epochs=10, weight_decay=0)


class Doubler(torch.nn.Module):
    def __init__(self, stop_at=None):
        super().__init__()
        self.factor = torch.nn.Parameter(torch.zeros(1))
        self.frozen = torch.nn.Parameter(torch.ones(1), requires_grad=False)
        self.steps, self.stop_at, self.seen = 0, stop_at, []

    def forward(self, values):
        self.steps += 1
        self.seen.append(values.tolist())
        if self.steps == self.stop_at:
            raise KeyboardInterrupt
        return {"loss": (self.factor * self.frozen * values - 2 * values).square().mean()}


def collate(batch):
    return {"values": torch.tensor([float(example["input_ids"][0]) for example in batch])}


@pytest.fixture
def run(tmp_path):
    return Run(tmp_path, tmp_path, tmp_path, torch.device("cpu"))


def test_an_interrupted_stage_resumes_and_a_changed_one_starts_afresh(run, capsys):
    with pytest.raises(KeyboardInterrupt):
        train(Doubler(stop_at=22), EXAMPLES, collate, STAGE, run)
    train(resumed := Doubler(), EXAMPLES, collate, STAGE, run)
    train(changed := Doubler(), EXAMPLES, collate, replace(STAGE, learning_rate=0.21), run)
    assert (resumed.steps, changed.steps) == (20, 40)
    assert resumed.factor.item() == pytest.approx(2, abs=0.3)
    assert capsys.readouterr().out == ""


def test_a_resumed_stage_reads_what_an_unbroken_one_would_even_after_a_half_written_checkpoint(run, tmp_path):
    stage = replace(STAGE, epochs=5)  # a checkpoint every two steps, so some fall inside an epoch
    train(unbroken := Doubler(), EXAMPLES, collate, stage, replace(run, checkpoints=tmp_path / "unbroken"))
    with pytest.raises(KeyboardInterrupt):
        train(Doubler(stop_at=12), EXAMPLES, collate, stage, run)
    (next(tmp_path.glob("double-*")) / "checkpoint-12").mkdir()
    train(resumed := Doubler(), EXAMPLES, collate, stage, run)
    assert resumed.seen == unbroken.seen[10:]
    assert unbroken.seen[:4] != unbroken.seen[4:8]
