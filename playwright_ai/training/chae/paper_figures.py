"""The paper's Tables 2 and 3, by its authors' method: each sentence is written after the real ones before it, and a
story's four sentences are scored together."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import torch
from nltk import ngrams, word_tokenize
from nltk.translate.bleu_score import sentence_bleu
from tqdm import tqdm

from playwright_ai.engine.chae.decoding import Search, decode
from playwright_ai.engine.chae.network import ChaeNetwork
from playwright_ai.engine.chae.prompt import END, PAD
from playwright_ai.engine.chae.weights import Settings, load_voice
from playwright_ai.suggest.conditions import Decoding, Strategy, Voice
from playwright_ai.training.chae.objective import NO_LABEL, Objective, Pair, class_weights, collate, to_example
from playwright_ai.training.loop import Example

STORY = 4  # pairs
_BATCH = 32
_DECODINGS = {"sampled": Decoding(top_k=50, temperature=1.2), "beam 3": Decoding(Strategy.BEAM, beams=3)}


@torch.no_grad()
def paper_figures(
    folder: Path, pairs: Sequence[Pair], device: torch.device, seed: int, *, beam: bool = True
) -> dict[str, float]:
    settings = Settings.read(folder)
    network, prompter = load_voice(folder, Voice.STORY, device)
    network.fix_weights()
    examples = [to_example(pair if settings.conditioned else replace(pair, conditions=()), prompter) for pair in pairs]
    order = sorted(range(len(examples)), key=lambda index: len(examples[index]["input_ids"]))
    batches = [[examples[index] for index in order[start : start + _BATCH]] for start in range(0, len(order), _BATCH)]
    figures = _likelihoods(network, batches, device)
    if not settings.emotion_loss:
        del figures["emotion accuracy"]
    real = _stories([pair.sentence for pair in pairs])
    generator = torch.Generator().manual_seed(seed)
    for name, decoding in _DECODINGS.items():
        if decoding.strategy is Strategy.BEAM and not beam:
            continue
        texts = []
        for batch in map(collate, tqdm(batches, name, leave=False, disable=None)):
            drafts = decode(network, network.encode(batch["ids"], batch["copyable"]), Search(decoding), generator)
            texts += [prompter.text(best.tokens) for best, *_ in drafts]
        written = _stories([text for _, text in sorted(zip(order, texts, strict=True))])
        for size in (1, 2):
            figures[f"BLEU-{size}, {name}"] = bleu(real, written, size)
            figures[f"Distinct-{size}, {name}"] = distinct(written, size)
    return figures | {f"Distinct-{size}, real stories": distinct(real, size) for size in (1, 2)}


def bleu(real: Sequence[list[str]], written: Sequence[list[str]], size: int) -> float:
    with warnings.catch_warnings(action="ignore"):  # NLTK warns of each story that shares no bigram
        return 100 * fmean(sentence_bleu([a], b, [1 / size] * size) for a, b in zip(real, written, strict=True))


def distinct(stories: Sequence[list[str]], size: int) -> float:
    return fmean(len(set(ngrams(story, size))) / max(len(story) - size + 1, 1) for story in stories)


def _stories(sentences: Sequence[str]) -> list[list[str]]:
    tokens = [word_tokenize(sentence, preserve_line=True) for sentence in sentences]
    return [[word for each in tokens[start : start + STORY] for word in each] for start in range(0, len(tokens), STORY)]


def _likelihoods(network: ChaeNetwork, batches: Sequence[list[Example]], device: torch.device) -> dict[str, float]:
    objective = Objective(network, class_weights(batches[0])).to(device)
    words, endings, right = [], [], []
    for examples in tqdm(batches, "perplexity", leave=False, disable=None):
        batch = {name: tensor.to(device) for name, tensor in collate(examples).items()}
        result, targets, labels = objective(**batch), batch["targets"], batch["labels"]
        words += result["likelihood"][(targets != PAD) & (targets != END)].tolist()
        endings += result["likelihood"][targets == END].tolist()
        right += (result["emotions"].argmax(-1) == labels)[labels != NO_LABEL].tolist()
    return {
        "perplexity": math.exp(-fmean(words)),
        "perplexity with the end token": math.exp(-fmean(words + endings)),
        "emotion accuracy": fmean(right),
    }
