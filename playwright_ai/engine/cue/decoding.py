"""Drawing many drafts at once. Those that agree so far are one row."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.cue.attributes import Attribute, Outlook, line_features
from playwright_ai.engine.cue.cache import TreeCache
from playwright_ai.engine.cue.drafts import Draft, Line, probe
from playwright_ai.engine.cue.grammars import Grammar
from playwright_ai.engine.cue.guide import Guide
from playwright_ai.engine.cue.pplm import steer, top_layers
from playwright_ai.engine.cue.reader import Start
from playwright_ai.engine.cue.tree import chain
from playwright_ai.suggest.requests import Method

_TOP_K = 50
_IMPLAUSIBLE = 4.5  # in nats below the likeliest token
_LEAST_REPEAT = 1e-30  # a row with one choice must be able to draw it again
_COULD_END = math.log(0.08)  # a row this likely to end is a draft as it stands, even if it also goes on


@dataclass(frozen=True)
class _Row:
    quota: int  # how many drafts it is still to yield
    line: Line = ()
    log_probs: tuple[float, ...] = ()


@torch.no_grad()
def decode(
    cache: TreeCache,
    start: Start,
    grammar: Grammar,
    attributes: Sequence[Attribute],
    method: Method,
    rng: random.Random,
    guide: Guide | None = None,
) -> Iterator[tuple[list[Draft], int]]:
    """Yields the drafts that each step finishes and the number of rows left, so that the caller can stop early."""
    network = start.network
    live = [_Row(method.drafts)]
    # For each row, summed over its line: the attribute models' features, and the states that the ranker sees.
    features, summed = torch.zeros(1, 2 * network.width, device=network.device), torch.zeros(1, device=network.device)
    feed, place = start.tokens, cache.branch(start.row, chain(len(start.tokens)))
    ends = set(grammar.ends.tolist())
    for step in range(method.longest + 1):
        newest = torch.arange(len(feed) - len(live), len(feed), device=network.device)
        states = network.step(network.embed(feed), place, cache)
        hidden, probed, rows = network.hidden(states[-1][newest]), probe(states, newest), place.visible[newest]

        logits = network.logits(hidden)
        allowed = logits + (grammar.later if step else grammar.first)
        steering = attributes if method.pplm.step_size and step < (method.pplm.tokens or step + 1) else []
        columns = _columns(allowed, {token for each in steering for row in live for token in each.wanted(row.line)})
        log_probs = network.log_probs(hidden, logits, columns)
        ending, plain = log_probs[:, grammar.ends].logsumexp(1, keepdim=True), log_probs[:, columns]
        chances = plain.log_softmax(-1)  # [live, choices]
        if steering:
            choices = network.embeddings[columns].float()
            likelihood = _likelihood(steering, [row.line for row in live], features, columns, choices)
            x = states[top_layers(network, method.pplm).start][newest]
            steered = steer(network, cache, x, place[newest], choices, chances, likelihood, method.pplm)
            hidden, chances, rows = steered.hidden, steered.log_probs, steered.rows
        chances = chances.masked_fill(allowed[:, columns].isinf(), -torch.inf)
        chances = chances.masked_fill(chances < chances.amax(1, keepdim=True) - _IMPLAUSIBLE, -torch.inf)
        summed = summed + probed if step else torch.zeros_like(probed)
        mean_and_last = torch.stack([summed / max(step, 1), probed], dim=1)
        quotas = [row.quota for row in live]
        if guide:
            lines, odds = [row.line for row in live], [row.log_probs for row in live]
            quotas = guide.share_out(quotas, lines, odds, mean_and_last[:, 0])
        drawn = _draw(chances / method.temperature, quotas, method.repeat, rng)
        # Only what was drawn is fetched, and all at once, so that no draft waits for a GPU by itself.
        tokens, own, endings = columns[drawn].tolist(), plain.gather(1, drawn).tolist(), ending[:, 0].tolist()

        finished, children, parents = [], [], []
        for index, row in enumerate(live):
            shares = Counter(zip(tokens[index][: quotas[index]], own[index], strict=False))
            ended = sum(quota for (token, _), quota in shares.items() if token in ends)
            if step and (ended or endings[index] > _COULD_END):
                finished.append(Draft(row.line, row.log_probs, endings[index], mean_and_last[index], ended))
                if grammar.one_sentence:
                    continue
            for (token, log_prob), quota in shares.items():
                if token not in ends:
                    children.append(_Row(quota, (*row.line, token), (*row.log_probs, log_prob)))
                    parents.append(index)
        yield finished, len(children)
        if not children:
            return
        live, feed, chosen = children, [child.line[-1] for child in children], newest.new_tensor(parents)
        features = features[chosen] + line_features(hidden[chosen], network.embed(feed))
        summed, place = summed[chosen], cache.extend(rows[chosen])


def _columns(allowed: Tensor, wanted: set[int]) -> Tensor:
    """All later arithmetic is on these few tokens, not on the whole vocabulary."""
    likely = allowed.topk(min(_TOP_K, allowed.shape[1])).indices.flatten()
    return (torch.cat([likely, likely.new_tensor(list(wanted))]) if wanted else likely).unique()


def _likelihood(
    attributes: Sequence[Attribute], lines: Sequence[Line], so_far: Tensor, columns: Tensor, choices: Tensor
) -> Callable[[Tensor, Tensor], Tensor]:
    def likelihood(hidden: Tensor, log_probs: Tensor) -> Tensor:
        # Left attached, the state soaks up the step: it pleases the head without changing which token comes next.
        features = (so_far + line_features(hidden.detach(), log_probs.exp() @ choices)) / (len(lines[0]) + 1)
        outlook = Outlook(lines, columns, log_probs, features)
        return torch.stack([attribute.log_likelihood(outlook) for attribute in attributes]).sum(0)

    return likelihood


def _draw(scores: Tensor, quotas: Sequence[int], repeat: float, rng: random.Random) -> Tensor:
    """Shares each row's drafts among its choices: [rows, largest quota], of which a row's first `quota` count.

    All rows draw together, on the device. Each draw scales the odds of its choice by `repeat`.
    """
    most, device = max(quotas), scores.device
    # In float32 a GPU's running total can creep up at a choice that is ruled out. Apple's has no float64.
    scores = (scores.cpu() if scores.is_mps else scores).double()
    dice = scores.new_tensor([[rng.random() if turn < quota else 0 for turn in range(most)] for quota in quotas])
    penalty = torch.full_like(dice, math.log(max(repeat, _LEAST_REPEAT)))
    drawn: list[Tensor] = []
    for die in dice.split(1, dim=1):
        if drawn:
            scores.scatter_add_(1, drawn[-1], penalty)
        totals = scores.softmax(1).cumsum(1)
        drawn.append(torch.searchsorted(totals, die * totals[:, -1:], right=True))
    return torch.cat(drawn, dim=1).to(device)
