"""Drawing many candidates at once. Those that agree so far are one row; each has a twin that can't see the scene."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.cue.attributes import Attribute, Line, Outlook, line_features
from playwright_ai.engine.cue.cache import TreeCache
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.pplm import steer, top_layers
from playwright_ai.suggest.cue_messages import Method

_TOP_K = 50
_IMPLAUSIBLE = 7.0  # in nats below the likeliest token: guidance must not promote nonsense


@dataclass(frozen=True)
class Grammar:
    """Which tokens a kind of text may use."""

    first: Tensor  # [vocabulary]: 0 where allowed, minus infinity where not
    later: Tensor
    end: int
    openings: tuple[int, ...] = ()  # first tokens that each get one more candidate, however unlikely they are


@dataclass(frozen=True)
class Start:
    """The cached slots that a row sees, and the rest of its prompt."""

    row: Tensor  # [1, slots]
    tokens: list[int]


@dataclass(frozen=True)
class Candidate:
    line: Line
    features: Tensor  # summed over the line
    sighted: float = 0.0  # the line's log-probability given the whole prompt, before fusion and guidance
    blind: float = 0.0  # and given none of the scene


@torch.no_grad()
def decode(
    network: Network,
    cache: TreeCache,
    starts: Sequence[Start],  # the sighted one, then the blind one if it is wanted
    grammar: Grammar,
    attributes: Sequence[Attribute],
    method: Method,
    rng: random.Random,
) -> Iterator[list[Candidate]]:
    """Yields the candidates that each step finishes, so that the caller can stop as soon as it has enough."""
    live = [Candidate((), torch.zeros(2 * network.width, device=network.device))]
    quotas = [method.candidates]
    rows = torch.cat([cache.widen(start.row) for start in starts])  # [starts * live, used slots]
    feed = [start.tokens for start in starts]
    top = top_layers(network, method.pplm)
    for step in range(method.longest + 1):
        count = len(live)
        place = cache.extend(rows, [len(tokens) for tokens in feed])
        newest = torch.tensor([len(tokens) for tokens in feed], device=network.device).cumsum(0) - 1
        x = network.run(network.embed([token for tokens in feed for token in tokens]), place, cache, range(top.start))
        hidden = network.hidden(network.run(x, place, cache, top)[newest])
        rows = place.visible[newest]

        logits = network.logits(hidden)
        allowed = logits[:count] + (grammar.later if step else grammar.first)
        steering = attributes if method.pplm.step_size and step < (method.pplm.tokens or step + 1) else []
        openings = () if step else grammar.openings
        wanted = {token for each in steering for row in live for token in each.wanted(row.line)}
        columns = _columns(allowed, wanted.union(openings))
        log_probs = network.log_probs(hidden, logits, columns)  # [starts * live, choices]
        sighted, blind = log_probs[:count], log_probs[-count:]
        chances = sighted.log_softmax(-1)
        if steering:
            choices = network.embeddings[columns].float()
            likelihood = _likelihood(steering, live, columns, choices)
            own = newest[:count]
            steered = steer(network, cache, x[own], place[own], choices, chances, likelihood, method.pplm)
            hidden, chances = steered.hidden, steered.log_probs
            rows = torch.cat([steered.rows, cache.widen(rows[count:])])
        chances = chances.masked_fill(allowed[:, columns].isinf(), -torch.inf)
        chances = chances.masked_fill(chances < chances.amax(1, keepdim=True) - _IMPLAUSIBLE, -torch.inf)
        weights = ((chances + method.guidance * (sighted - blind)) / method.temperature).softmax(-1)

        finished, children, parents, next_quotas = [], [], [], []
        tokens = columns.tolist()
        for index, (row, quota) in enumerate(zip(live, quotas, strict=True)):
            drawn = _draw(weights[index].tolist(), quota, method.repeat, rng) + Counter(map(tokens.index, openings))
            for column, share in drawn.items():
                token = tokens[column]
                scores = row.sighted + float(sighted[index, column]), row.blind + float(blind[index, column])
                if token == grammar.end:
                    finished += [Candidate(row.line, row.features, *scores)] * share
                    continue
                features = row.features + line_features(hidden[index], network.embeddings[token])
                children.append(Candidate((*row.line, token), features, *scores))
                parents.append(index)
                next_quotas.append(share)
        yield finished
        if not children:
            return
        live, quotas = children, next_quotas
        rows = rows[[twin * count + parent for twin in range(len(starts)) for parent in parents]]
        feed = [[child.line[-1]] for child in live] * len(starts)


def _columns(allowed: Tensor, wanted: set[int]) -> Tensor:
    """All later arithmetic is on these few tokens, not on the whole vocabulary."""
    likely = allowed.topk(min(_TOP_K, allowed.shape[1])).indices.flatten()
    return torch.cat([likely, likely.new_tensor(list(wanted))]).unique()


def _likelihood(
    attributes: Sequence[Attribute], live: Sequence[Candidate], columns: Tensor, choices: Tensor
) -> Callable[[Tensor, Tensor], Tensor]:
    lines, so_far = [row.line for row in live], torch.stack([row.features for row in live])

    def likelihood(hidden: Tensor, log_probs: Tensor) -> Tensor:
        # Left attached, the state soaks up the step: it pleases the head without changing which token comes next.
        features = (so_far + line_features(hidden.detach(), log_probs.exp() @ choices)) / (len(lines[0]) + 1)
        outlook = Outlook(lines, columns, log_probs, features)
        return torch.stack([attribute.log_likelihood(outlook) for attribute in attributes]).sum(0)

    return likelihood


def _draw(weights: list[float], quota: int, repeat: float, rng: random.Random) -> Counter[int]:
    """Shares a row's candidates among its next tokens."""
    drawn: Counter[int] = Counter()
    for _ in range(quota):
        (column,) = rng.choices(range(len(weights)), weights)
        drawn[column] += 1
        weights[column] = max(weights[column] * repeat, 1e-30)
    return drawn
