"""Tables 2 and 3 of the cue paper, and its share of samples that are cues, on our test plays."""

import random
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from msgspec import structs
from rapidfuzz import process
from rapidfuzz.distance import LCSseq, Levenshtein
from tqdm import tqdm

from playwright_ai.emotions.emotion import PLUTCHIK
from playwright_ai.engine.cue.decoding import Candidate, Grammar, decode
from playwright_ai.engine.cue.model import CueModel
from playwright_ai.script import ElementType, Script
from playwright_ai.suggest.methods import method_for
from playwright_ai.suggest.prompt import Kind, Prompt, build_prompt
from playwright_ai.suggest.requests import DEEP_PPLM, PAPER_PPLM, Method, Steering, Write
from playwright_ai.suggest.scene import Surroundings
from playwright_ai.suggest.topics import Topic
from playwright_ai.training.corpus import play_paths, sample_up_to
from playwright_ai.training.cue.examples import from_plays
from playwright_ai.training.cue.quality import Figures

SYSTEMS = ("fine-tuned", "ILM", "+CueDisc", "+LDA", "+Emotion")
_REFERENCES = 50_000
_NEAREST = 10
_SAMPLES_A_CONTEXT = 15


def paper_tables(
    model: CueModel, topics: Sequence[Topic], data: Path, kind: Kind, samples: int, seed: int, *, paper: bool
) -> Iterator[tuple[str, Figures]]:
    """Samples are independent draws: unranked, unfiltered, and with no emotion or word in the prompt."""
    rng = random.Random(seed)
    references = _reference_cues(data, rng)
    between_lines = [
        each.scene
        for each in from_plays(play_paths(data, "test"))
        if each.kind is kind and all(side and side[0].speaker for side in (each.scene.before[-1:], each.scene.after))
    ]
    scenes = sample_up_to(between_lines, max(samples // _SAMPLES_A_CONTEXT, 1), rng)
    for system in SYSTEMS:
        texts: list[str] = []
        openings: list[bool] = []
        for scene in tqdm(scenes, system, leave=False, disable=None):
            request = _request(system, kind, scene, topics, rng, paper)
            texts += _cues(model, request, rng, steered=system.startswith("+"))
            if kind is Kind.DIRECTION:  # a parenthetical is never chosen over a speech: it belongs to one
                openings += _opens_a_cue(model, request, rng, steered=system.startswith("+"))
        distinct = {f"Dist-{n}": distinct_ngrams(texts, n) for n in (1, 2, 3)}
        share = {"is a cue": statistics.mean(openings)} if openings else {}
        yield system, _similarity(texts, references) | distinct | share


def bi_sim(first: str, second: str) -> float:
    """Kondrak's (2005) positional bigram similarity."""
    if not first or not second:
        return 0.0
    a, b = first[0].swapcase() + first, second[0].swapcase() + second  # each is led by a mark of its first letter
    row = [0.0] * len(b)
    for i in range(1, len(a)):
        above, row = row, [0.0]
        for j in range(1, len(b)):
            row.append(max(row[-1], above[j], above[j - 1] + ((a[i - 1] == b[j - 1]) + (a[i] == b[j])) / 2))
    return row[-1] / max(len(first), len(second))


def distinct_ngrams(texts: Sequence[str], n: int) -> float:
    """Pooled over all the samples, and divided by their words."""
    words = [text.split() for text in texts]
    return len({tuple(each[at : at + n]) for each in words for at in range(len(each) - n + 1)}) / sum(map(len, words))


def _request(
    system: str, kind: Kind, scene: Surroundings, topics: Sequence[Topic], rng: random.Random, paper: bool
) -> Write:
    targets = {"+LDA": Steering(keywords=rng.choice(topics).keywords), "+Emotion": Steering(rng.choice(PLUTCHIK))}
    steering = targets.get(system, Steering())
    pplm = PAPER_PPLM if paper else method_for(kind, 1, steering).pplm
    prompt = build_prompt(kind, scene if system == "ILM" else replace(scene, after=()))
    return Write(kind, prompt, "", 1, Method(_SAMPLES_A_CONTEXT, 24, repeat=1.0, pplm=pplm), steering)


def _sample(
    model: CueModel, request: Write, prompt: Prompt, grammar: Grammar, rng: random.Random, steered: bool
) -> list[Candidate]:
    reader, attributes = model.reader, model.attributes(request) if steered else []
    steps = decode(reader.network, reader.cache, reader.starts(prompt)[:1], grammar, attributes, request.method, rng)
    return [candidate for step in steps for candidate in step]


def _cues(model: CueModel, request: Write, rng: random.Random, steered: bool) -> list[str]:
    """Every system is given the opening bracket, so that the baselines write cues too."""
    grammar = model.grammars.of(request.kind, request.prompt.people)
    return [
        model.reader.tokens.decode(each.line).strip().lower()
        for each in _sample(model, request, request.prompt, grammar, rng, steered)
    ]


def _opens_a_cue(model: CueModel, request: Write, rng: random.Random, steered: bool) -> list[bool]:
    """Given only a new line, does the model open a bracket? It is the end token, so only such samples finish."""
    (bracket,) = model.reader.tokens.encode("(")
    anything = torch.zeros_like(model.grammars.of(Kind.DIRECTION, ()).first)
    pplm = PAPER_PPLM if request.method.pplm == PAPER_PPLM else DEEP_PPLM
    one_token = structs.replace(request, method=structs.replace(request.method, longest=0, pplm=pplm))
    prompt = structs.replace(request.prompt, ask="\n")
    cues = len(_sample(model, one_token, prompt, Grammar(anything, anything, bracket), rng, steered))
    return [index < cues for index in range(_SAMPLES_A_CONTEXT)]


def _reference_cues(data: Path, rng: random.Random) -> list[str]:
    kinds = (ElementType.PARENTHETICAL, ElementType.ACTION)
    scripts = map(Script.read, play_paths(data, "train"))
    cues = [each.text.strip("()").lower() for script in scripts for each in script.elements if each.type in kinds]
    return sample_up_to(cues, _REFERENCES, rng)


def _similarity(texts: Sequence[str], references: Sequence[str]) -> Figures:
    """Averaged over each sample's ten nearest references by edit distance."""
    pairs = [
        (text, nearest)
        for text in texts
        for nearest, *_ in process.extract(text, references, scorer=Levenshtein.distance, limit=_NEAREST)
    ]
    return {
        "LCSR": statistics.mean(LCSseq.normalized_similarity(*pair) for pair in pairs),
        "BI-SIM": statistics.mean(bi_sim(*pair) for pair in pairs),
    }
