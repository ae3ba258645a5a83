"""The training loop that every model shares: a thin wrapper around transformers' Trainer.

Start a command with `torchrun --nproc-per-node N -m playwright_ai train ...` to use several processes or GPUs.
"""

import argparse
import hashlib
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import save, save_file
from transformers import Trainer, TrainingArguments, set_seed
from transformers.trainer import TRAINER_STATE_NAME
from transformers.trainer_pt_utils import LengthGroupedSampler
from transformers.utils import SAFE_WEIGHTS_NAME

from playwright_ai.engine.hardware import choose_device, choose_dtype

Example = dict[str, Any]  # "input_ids", and whatever else the model's collator wants


@dataclass(frozen=True)
class Run:
    """Where and how a command runs: the options of `cli.model_options`."""

    data: Path
    out: Path
    checkpoints: Path
    device: torch.device
    seed: int = 0
    max_steps: int | None = None

    @classmethod
    def begin(cls, arguments: argparse.Namespace) -> "Run":
        """Also seeds every generator and sets torch's threads, so call it before building the model."""
        set_seed(arguments.seed)
        use_threads(arguments.threads)
        device = choose_device(arguments.device)
        return cls(arguments.data, arguments.out, arguments.runs, device, arguments.seed, arguments.max_steps)


@dataclass(frozen=True)
class Stage:
    """One pass of training. The rate warms up, then falls linearly to nothing."""

    name: str
    learning_rate: float
    batch_size: int
    epochs: float = 1.0
    warmup: float = 0.06
    weight_decay: float = 0.01


def use_threads(count: int | None) -> None:
    """`None` leaves torch's own choice."""
    if count:
        torch.set_num_threads(count)


def is_main_process() -> bool:
    """Under torchrun, only this process should write the finished weights."""
    return os.environ.get("RANK", "0") == "0"


def trainable_weights(model: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: weight.detach().cpu() for name, weight in model.named_parameters() if weight.requires_grad}


class _Sampler(LengthGroupedSampler):
    def __init__(self, batch_size: int, lengths: list[int], seed: int) -> None:
        super().__init__(batch_size, lengths=lengths, generator=torch.Generator())
        self._seed = seed

    def set_epoch(self, epoch: int) -> None:
        """A resumed epoch skips the batches that it has done, so it must be shuffled as it was before."""
        self.generator.manual_seed(self._seed + epoch)


class _Trainer(Trainer):
    def _get_train_sampler(self, train_dataset: Any = None) -> torch.utils.data.Sampler:
        lengths = [len(example["input_ids"]) for example in self.train_dataset]
        return _Sampler(self.args.train_batch_size, lengths, self.args.seed)

    def _save(self, output_dir: str, state_dict: Any = None) -> None:
        """A checkpoint leaves out the frozen base."""
        Path(output_dir).mkdir(parents=True, exist_ok=True)
        save_file(trainable_weights(self.model), Path(output_dir, SAFE_WEIGHTS_NAME))

    def _issue_warnings_after_load(self, load_result: Any) -> None:
        """The frozen weights are missing from a checkpoint on purpose."""


def train(
    model: torch.nn.Module,
    examples: Sequence[Example],
    collate: Callable[[list[Example]], dict[str, torch.Tensor]],
    stage: Stage,
    run: Run,
) -> Path:
    """Trains the weights that require gradients, in place, and leaves the model in evaluation mode.

    `model(**collate(batch))` returns `{"loss": mean loss}`. Batches hold examples of about the same length.
    The same stage, examples and starting weights resume from their last checkpoint; anything else starts afresh.
    Returns the folder that holds those checkpoints and no others.
    """
    recipe = repr((stage, run.seed, run.max_steps, examples)).encode() + save(trainable_weights(model))
    folder = run.checkpoints / f"{stage.name}-{hashlib.sha256(recipe).hexdigest()[:8]}"
    folder.mkdir(parents=True, exist_ok=True)
    arguments = TrainingArguments(
        output_dir=str(folder),
        per_device_train_batch_size=stage.batch_size,
        num_train_epochs=stage.epochs,
        max_steps=run.max_steps or -1,
        learning_rate=stage.learning_rate,
        warmup_steps=stage.warmup,  # below 1 it is a share of the steps
        weight_decay=stage.weight_decay,
        seed=run.seed,
        use_cpu=run.device.type == "cpu",
        bf16=choose_dtype(run.device) is torch.bfloat16,
        logging_steps=0.05,
        save_steps=0.1,
        save_total_limit=2,
        remove_unused_columns=False,
        dataloader_pin_memory=run.device.type == "cuda",
        report_to="none",
    )
    arguments._n_gpu = min(arguments.n_gpu, 1)  # or Trainer uses DataParallel, which would cut packed batches apart
    # A plain module hides the model's kind, so that Trainer neither rescales its loss nor saves it in its own way.
    trainer = _Trainer(
        _Loss(model), arguments, data_collator=lambda batch: {"batch": collate(batch)}, train_dataset=examples
    )
    with redirect_stdout(sys.stderr):  # Trainer prints its losses
        trainer.train(resume_from_checkpoint=_last_checkpoint(folder))
    model.eval()
    return folder


def _last_checkpoint(folder: Path) -> str | None:
    """The state file is written last, so a checkpoint without one was cut short."""
    whole = [state.parent for state in folder.glob(f"checkpoint-*/{TRAINER_STATE_NAME}") if state.stat().st_size]
    return str(max(whole, key=lambda path: int(path.name.rpartition("-")[2]))) if whole else None


class _Loss(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, batch: dict[str, torch.Tensor]) -> dict[str, torch.Tensor]:
        return {"loss": self.model(**batch)["loss"]}
