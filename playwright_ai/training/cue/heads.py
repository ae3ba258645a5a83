"""PPLM's attribute models: single layers over the frozen language model."""

from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.attributes import line_features
from playwright_ai.engine.cue.reader import Reader, Start
from playwright_ai.suggest.prompt import Kind
from playwright_ai.training.cue.examples import Example
from playwright_ai.training.minimise import minimise

_PREFIXES = 4  # PPLM asks about a line's first tokens, so the heads learn from prefixes, not only from whole lines
_BATCH = 12
# The heads judge a line by itself, so each is read after the same empty scene.
_SCENE = "INT. ROOM - DAY\n\nSAM\nWell."
_OPENINGS = {Kind.PARENTHETICAL: " (", Kind.DIRECTION: "\n\n", Kind.DIALOGUE: "\n\nALEX\n"}


def line_heads(reader: Reader, examples: Sequence[Example], read: int) -> dict[str, Tensor]:
    """The cue/dialogue discriminator and the emotion head: a sigmoid for each label, though an example has one.

    The model reads only the first `read` examples. The others teach the embedding half of the features, at no cost.
    """
    features, rows = _prefix_features(reader, examples, read)
    is_cue = torch.tensor([[example.kind is not Kind.DIALOGUE] for example in examples])
    emotions = torch.tensor([[example.steering.feeling is each for each in Emotion] for example in examples])
    labelled = emotions.any(1)[rows]
    return _fit("cue", features, is_cue[rows]) | _fit("emotion", features[labelled], emotions[rows][labelled])


def _prefix_features(reader: Reader, examples: Sequence[Example], read: int) -> tuple[Tensor, Tensor]:
    """[prefixes, 2 * width], and the example that each came from."""
    answers = [reader.tokens.encode(each.kind.written(each.answer))[: 2 * _PREFIXES] for each in examples]
    states: list[Tensor] = []  # for each example that is read, the states that predict its answer's tokens
    for at in tqdm(range(0, min(read, len(examples)), _BATCH), "reading", disable=None):
        batch = list(zip(examples[at : at + _BATCH], answers[at:], strict=False))
        lines = [(*reader.tokens.encode(_OPENINGS[each.kind]), *answer[:-1]) for each, answer in batch]
        layers, paths = reader.branches(Start(reader.network, reader.read([]), reader.tokens.encode(_SCENE)), lines)
        hidden = reader.network.hidden(layers[-1])
        states += [hidden[path[-len(answer) :]].float() for path, (_, answer) in zip(paths, batch, strict=True)]
    typical = torch.cat(states).mean(0)

    features, rows = [], []
    for index, answer in enumerate(answers):
        hidden = states[index] if index < len(states) else typical.expand(len(answer), -1)
        sums = line_features(hidden, reader.network.embed(answer)).cumsum(0).cpu()
        kept = sorted({*range(min(_PREFIXES, len(answer))), len(answer) - 1})
        features.append((sums / torch.arange(1, len(answer) + 1)[:, None])[kept])
        rows += [index] * len(kept)
    return torch.cat(features), torch.tensor(rows)


def _fit(name: str, features: Tensor, labels: Tensor, decay: float = 0.02) -> dict[str, Tensor]:
    """Class-balanced logistic regression on standardised features. The standardising is folded into the weights."""
    mean, spread = features.mean(0), features.std(0) + 1e-6
    inputs, targets = (features - mean) / spread, labels.float()
    balance = (1 - targets).sum(0) / targets.sum(0).clamp_min(1)
    layer = torch.nn.Linear(features.shape[1], labels.shape[1])

    def loss() -> Tensor:
        error = torch.nn.functional.binary_cross_entropy_with_logits(layer(inputs), targets, pos_weight=balance)
        return error + decay * layer.weight.square().sum(1).mean()

    minimise(loss, layer.parameters(), steps=60)
    weight = layer.weight.detach() / spread
    return {f"{name}.weight": weight, f"{name}.bias": layer.bias.detach() - weight @ mean}
