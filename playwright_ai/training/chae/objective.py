"""From a labelled sentence to tensors, and from tensors to the paper's loss."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.chae.network import ChaeNetwork, Past, pad
from playwright_ai.engine.chae.prompt import CONTEXT_TOKENS, DECODER_START, END, PAD, Prompter
from playwright_ai.suggest.conditions import MAX_CHARACTERS, Condition
from playwright_ai.training.loop import Example

NO_LABEL = -100
_INDEX = {emotion.value: index for index, emotion in enumerate(Emotion)}


@dataclass(frozen=True)
class Pair:
    """`emotions` are the heads' labels. They stay when the conditions don't state them."""

    context: str
    conditions: tuple[Condition, ...]
    sentence: str
    emotions: tuple[str | None, ...] = ()


def to_example(pair: Pair, prompter: Prompter, context_tokens: int = CONTEXT_TOKENS) -> Example:
    prompt = prompter.prompt(pair.context, pair.conditions, context_tokens)
    labels = [_INDEX[emotion] if emotion else NO_LABEL for emotion in pair.emotions]
    return {
        "input_ids": prompt.ids,
        "copyable": prompt.copyable,
        "sentence": prompter.tokens(pair.sentence),
        "emotions": labels + [NO_LABEL] * (MAX_CHARACTERS - len(labels)),
    }


def collate(examples: Sequence[Example]) -> dict[str, Tensor]:
    return {
        "ids": pad([example["input_ids"] for example in examples], PAD),
        "copyable": pad([example["copyable"] for example in examples], False),
        "written": pad([[*DECODER_START, *example["sentence"]] for example in examples], PAD),
        "targets": pad([[PAD, *example["sentence"], END] for example in examples], PAD),
        "labels": torch.tensor([example["emotions"] for example in examples]),
    }


def class_weights(examples: Sequence[Example]) -> Tensor:
    """Equation 9."""
    labels = torch.tensor([example["emotions"] for example in examples])
    counts = labels[labels != NO_LABEL].bincount(minlength=len(Emotion))
    return counts.sum() / (len(Emotion) * counts.clamp(min=1))


class Objective(nn.Module):
    """Equation 11. `weights` are the emotions' class weights, already multiplied by lambda."""

    weights: Tensor

    def __init__(self, network: ChaeNetwork, weights: Tensor) -> None:
        super().__init__()
        self.network = network
        self.register_buffer("weights", weights, persistent=False)

    def forward(self, ids: Tensor, copyable: Tensor, written: Tensor, targets: Tensor, labels: Tensor) -> dict:
        memory = self.network.encode(ids, copyable)
        decoded = self.network.decode(written[:, None], memory, Past())
        likelihood = self.network.likelihood(decoded, memory, targets[:, None])[:, 0]  # [B, T]
        emotions = self.network.emotions(decoded.hidden[:, 0][targets == END])  # [B, characters, emotions]
        emotion_loss = nn.functional.nll_loss(  # equation 7
            emotions.flatten(0, 1), labels.flatten(), self.weights, ignore_index=NO_LABEL, reduction="sum"
        )
        # Equation 10 sums over a sentence. Dividing both terms by the tokens keeps their balance.
        loss = (emotion_loss - likelihood.sum()) / (targets != PAD).sum()
        return {"loss": loss, "likelihood": likelihood, "emotions": emotions}
