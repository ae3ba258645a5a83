"""The attribute models: single layers over the frozen language model."""

from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.attributes import line_features
from playwright_ai.engine.cue.reader import Reader
from playwright_ai.suggest.cue_prompt import Kind, build_prompt
from playwright_ai.suggest.scene import Surroundings
from playwright_ai.training.cue.examples import Example

_PREFIXES = 4  # PPLM asks about a line's first tokens, so the heads learn from prefixes, not only from whole lines
_BATCH = 12


def line_heads(reader: Reader, examples: Sequence[Example], read: int) -> dict[str, Tensor]:
    """The cue/dialogue discriminator and the emotion head: a sigmoid for each label, though an example has one.

    The model reads only the first `read` examples. The others teach the embedding half of the features, at no cost.
    """
    features, rows = _prefix_features(reader, examples, read)
    is_cue = torch.tensor([[example.kind is not Kind.DIALOGUE] for example in examples])
    emotions = torch.tensor([[example.emotion is each for each in Emotion] for example in examples])
    labelled = emotions.any(1)[rows]
    return _fit("cue", features, is_cue[rows]) | _fit("emotion", features[labelled], emotions[rows][labelled])


def earning_head(reader: Reader, scenes: Sequence[Surroundings]) -> dict[str, Tensor]:
    """Whether a writer gave a scene's last line a cue, from the state at the line's end."""
    texts = [reader.tokens.encode(*build_prompt(Kind.PARENTHETICAL, scene).context[-2:]) for scene in scenes]
    features = torch.stack([hidden[-1].float().cpu() for hidden in _read_all(reader, texts)])
    return _fit("earns", features, torch.tensor([[scene.before[-1].cue is not None] for scene in scenes]), decay=0.5)


def _prefix_features(reader: Reader, examples: Sequence[Example], read: int) -> tuple[Tensor, Tensor]:
    """[prefixes, 2 * width], and the example that each came from."""
    prompts, answers = [], []
    for index, example in enumerate(examples):
        prompt = build_prompt(example.kind, example.scene, example.speaker)
        # Every third starts from a bare line end, as in the paper, where the model chooses between "(" and a name.
        free = index % 3 == 0 and example.kind is not Kind.PARENTHETICAL
        prompts.append(reader.tokens.encode(*prompt.context[-1:], "\n" if free else prompt.ask))
        answers.append(reader.tokens.encode(example.opening if free else "", f" {example.answer}")[: 2 * _PREFIXES])
    states = _read_all(reader, [prompt + answer[:-1] for prompt, answer in zip(prompts[:read], answers, strict=False)])
    typical = torch.cat([hidden[-len(answer) :].float() for hidden, answer in zip(states, answers, strict=False)]).mean(
        0
    )

    features, rows = [], []
    for index, answer in enumerate(answers):
        hidden = states[index][-len(answer) :] if index < len(states) else typical.expand(len(answer), -1)
        means = (
            line_features(hidden, reader.network.embed(answer)).cumsum(0).cpu()
            / torch.arange(1, len(answer) + 1)[:, None]
        )
        kept = sorted({*range(min(_PREFIXES, len(answer))), len(answer) - 1})
        features.append(means[kept])
        rows += [index] * len(kept)
    return torch.cat(features), torch.tensor(rows)


def _read_all(reader: Reader, texts: Sequence[list[int]]) -> list[Tensor]:
    batches = tqdm(range(0, len(texts), _BATCH), "reading", disable=None)
    return [hidden for start in batches for hidden in reader.read(texts[start : start + _BATCH])]


def _fit(name: str, features: Tensor, labels: Tensor, decay: float = 0.02) -> dict[str, Tensor]:
    """Class-balanced logistic regression on standardised features. The standardising is folded into the weights."""
    mean, spread = features.mean(0), features.std(0) + 1e-6
    inputs, targets = (features - mean) / spread, labels.float()
    balance = (1 - targets).sum(0) / targets.sum(0).clamp_min(1)
    layer = torch.nn.Linear(features.shape[1], labels.shape[1])
    optimiser = torch.optim.LBFGS(layer.parameters(), max_iter=60, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        error = torch.nn.functional.binary_cross_entropy_with_logits(layer(inputs), targets, pos_weight=balance)
        total = error + decay * layer.weight.square().sum(1).mean()
        total.backward()
        return total

    optimiser.step(loss)
    weight = layer.weight.detach() / spread
    return {f"{name}.weight": weight, f"{name}.bias": layer.bias.detach() - weight @ mean}
