"""Top-k sampling, greedy and beam search over CHAE's mixed distribution, for many prompts and sentences at once.

Shapes: B requests; R sentences for each; K likely words. With guidance, the memory holds each request twice: all B
with their emotions, then all B without.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from playwright_ai.engine.chae.network import ChaeNetwork, Memory, Past
from playwright_ai.engine.chae.prompt import BEGIN, DECODER_START, END, PAD
from playwright_ai.suggest.conditions import MAX_BEAMS, Decoding, Strategy

_BEAM_WORDS = 2 * MAX_BEAMS  # more than any search can keep
_TINY = 1e-12
_PLAUSIBLE = 4.0  # guidance may lift only words within this many nats of the likeliest, or it finds non-words


@dataclass(frozen=True)
class Search:
    decoding: Decoding
    rows: int = 1  # R, when sampling
    longest: int = 32  # tokens
    guidance: float = 0.0
    banned: Sequence[int] = ()
    opening: Sequence[int] = ()  # tokens that every sentence starts with

    @property
    def width(self) -> int:
        widths = {Strategy.SAMPLE: self.rows, Strategy.GREEDY: 1, Strategy.BEAM: self.decoding.beams}
        return widths[self.decoding.strategy]


@dataclass(frozen=True)
class Draft:
    tokens: list[int]
    finished: bool
    fluency: float  # the mean log-probability of its tokens, before guidance
    emotions: Tensor  # [characters, emotions], log P_emo. Under guidance the heads weren't told the answer.


@torch.no_grad()
def decode(
    network: ChaeNetwork,
    memory: Memory,
    search: Search,
    generator: torch.Generator,
    check: Callable[[], None] = lambda: None,
) -> list[list[Draft]]:
    """Each request's sentences; beams come best first. `generator` is on the CPU, whatever the device."""
    views = 2 if search.guidance else 1
    shape = (len(memory.ids) // views, search.width)
    device, sampling = memory.ids.device, search.decoding.strategy == Strategy.SAMPLE
    request = torch.arange(shape[0], device=device)[:, None]
    start = torch.tensor([*DECODER_START, *search.opening], device=device)
    written = start.repeat(*shape, 1)  # [B, R, T]
    fresh, past = written, Past()
    # The guided score, the plain log-probability and the length of each sentence, [B, R, 3].
    totals = torch.zeros(*shape, 3, device=device)
    if not sampling:
        totals[:, 1:, 0] = -torch.inf  # the beams start alike, so only one may branch
    done = torch.zeros(shape, dtype=torch.bool, device=device)
    ending = memory.states.new_zeros(*shape, memory.states.shape[-1])  # the state that had read the whole sentence
    in_past = torch.zeros(shape, dtype=torch.long, device=device)  # the row of `past` that each sentence continues
    for _ in range(search.longest):
        check()
        distinct, shared = _distinct(written, done)
        past.keep(in_past[:, distinct].repeat(views, 1))
        decoded = network.decode(fresh[:, distinct].repeat(views, 1, 1), memory, past)
        ending = torch.where(done[..., None], ending, decoded.hidden[-shape[0] :, shared, -1])
        words, gains = _likely_words(network.next_word(decoded, memory).unflatten(0, (views, -1)), search)
        words, gains = _pad_finished(words[:, shared], gains[:, shared], done)
        if sampling:
            rows, choice = torch.arange(shape[1], device=device), _sample(gains[..., 0], search, generator)
        else:
            rows, choice = _best_beams(totals[:, :, None] + gains)
        in_past = shared[rows].expand(shape)
        fresh = words[request, rows, choice][..., None]
        totals = totals[request, rows] + gains[request, rows, choice]
        written, ending = torch.cat([written[request, rows], fresh], -1), ending[request, rows]
        done = done[request, rows] | (fresh[..., 0] == END)
        if done.all():
            break
    fluency = totals[..., 1] / totals[..., 2]
    columns = written.tolist(), done.tolist(), fluency.tolist(), network.emotions(ending).cpu()
    return [
        [Draft([each for each in tokens if each > END], *rest) for tokens, *rest in zip(*sentences, strict=True)]
        for sentences in zip(*columns, strict=True)
    ]


def _distinct(written: Tensor, done: Tensor) -> tuple[Tensor, Tensor]:
    """Finished sentences aren't read again, and those that agree so far are read once.

    Returns which of the R to read, and for each of the R its place among those (any place, once it is finished).
    """
    sentences, finished = written.transpose(0, 1).flatten(1).tolist(), done.all(0).tolist()
    texts = {index: tuple(tokens) for index, tokens in enumerate(sentences) if not finished[index]}
    readers = {text: index for index, text in texts.items()}
    places = {text: place for place, text in enumerate(readers)}
    shared = [places[texts[index]] if index in texts else 0 for index in range(written.shape[1])]
    return written.new_tensor(list(readers.values())), written.new_tensor(shared)


def _likely_words(chances: Tensor, search: Search) -> tuple[Tensor, Tensor]:
    """From [views, B, R, V]: the words [B, R, K], and what each would add to its sentence's totals [B, R, K, 3]."""
    conditioned = chances[0]
    conditioned[..., [BEGIN, PAD, *search.banned]] = -1.0
    likely = search.decoding.top_k if search.decoding.strategy == Strategy.SAMPLE else _BEAM_WORDS
    best, words = conditioned.topk(min(likely, conditioned.shape[-1]))
    plain = best.clamp(min=_TINY).log().masked_fill(best < 0, -torch.inf)
    guided = plain
    if search.guidance:
        lift = plain - chances[1].gather(-1, words).clamp(min=_TINY).log()
        guided = torch.where(plain > plain[..., :1] - _PLAUSIBLE, plain + search.guidance * lift, -torch.inf)
        guided = guided.log_softmax(-1)
    return words, torch.stack([guided, plain, torch.ones_like(plain)], -1)


def _pad_finished(words: Tensor, gains: Tensor, done: Tensor) -> tuple[Tensor, Tensor]:
    """A finished sentence has one way on, which is padding and costs nothing."""
    gains[done] = 0.0
    gains[..., 1:, 0].masked_fill_(done[..., None], -torch.inf)
    return words.masked_fill(done[..., None], PAD), gains


def _sample(scores: Tensor, search: Search, generator: torch.Generator) -> Tensor:
    """As `multinomial` draws, but the noise comes from the CPU and the chances stay on the device."""
    noise = torch.empty(scores.shape).exponential_(generator=generator).to(scores.device, non_blocking=True)
    return ((scores / search.decoding.temperature).softmax(-1) / noise).argmax(-1)


def _best_beams(totals: Tensor) -> tuple[Tensor, Tensor]:
    """From [B, R, K, 3]: the R best continuations by mean score, as the beam and the word of each, both [B, R]."""
    _, beams, words, _ = totals.shape
    best = (totals[..., 0] / totals[..., 2]).flatten(1).topk(beams).indices
    return best // words, best % words
