"""Rebuilds everything in `models/cue/`."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import torch
from safetensors.torch import save

from playwright_ai.engine.cue.model import HEADS, LEXICON
from playwright_ai.engine.cue.reader import ADAPTER, Reader
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.emotion import EmotionModel
from playwright_ai.engine.hardware import choose_dtype
from playwright_ai.english.wording import words_of
from playwright_ai.script.files import read_text, write_atomically
from playwright_ai.suggest import topics
from playwright_ai.suggest.cue_prompt import Kind
from playwright_ai.training.corpus import play_paths, read_rows, sample_up_to
from playwright_ai.training.cue.curriculum import richest_passages, tag_emotions, trees
from playwright_ai.training.cue.examples import from_modern, from_plays, thin_stock, written_paths
from playwright_ai.training.cue.heads import earning_head, line_heads
from playwright_ai.training.cue.labels import label
from playwright_ai.training.cue.language import LanguageModel
from playwright_ai.training.cue.lda import train_topics
from playwright_ai.training.cue.packing import collate, group
from playwright_ai.training.loop import Run, Stage, is_main_process, train
from playwright_ai.weights.catalog import base_path, model_folder
from playwright_ai.weights.manifest import ModelName, Needs

PLAYS = Stage("plays", learning_rate=6e-4, batch_size=6)
MODERN = Stage("modern", learning_rate=5e-4, batch_size=4, epochs=1.5)
_PLAY_TOKENS = 400_000
_REPLAYED = 300  # further passages of the plays among the modern scenes, so that their range isn't forgotten
_HEAD_EXAMPLES = 8_000  # of each of the plays' cues and lines, before the unlabelled are dropped
_HEAD_READS = 1_200


def train_language(run: Run, base_id: str) -> None:
    """First the plays, for what goes with what; then modern scenes, for today's manner and for the emotion tags."""
    base, rng = base_path(base_id), random.Random(run.seed)
    tokens, model = Tokens(base), LanguageModel(base, run.device)
    passages = richest_passages(from_plays(play_paths(run.data, "train")), rng)
    plays = trees(passages, tokens, rng, _PLAY_TOKENS)
    train(model, plays, collate, PLAYS, run)

    modern = [*group(from_modern(written_paths())), *passages[len(plays) :][:_REPLAYED]]
    modern = tag_emotions(modern, _classifier(run), rng)
    train(model, trees(modern, tokens, rng), collate, MODERN, run)
    if is_main_process():
        run.out.mkdir(parents=True, exist_ok=True)
        write_atomically(run.out / ADAPTER, save(model.adapter()))
        write_atomically(run.out / "model.json", msgspec.json.encode(Needs({"language": base_id}, [ModelName.EMOTION])))


def train_attributes(run: Run) -> None:
    """The heads, the topics and the lexicon, for the language model that is in `run.out`."""
    reader, rng = Reader.load(run.out, run.device), random.Random(run.seed)
    paths = play_paths(run.data, "train")
    plays, modern = from_plays(paths), from_modern(written_paths())
    write_atomically(run.out / topics.FILE, msgspec.json.encode(train_topics(plays + modern, run.seed)))
    write_atomically(run.out / LEXICON, _lexicon(paths, run.data).encode())

    plays = thin_stock(plays, rng)
    lines = [example for example in plays if example.kind is Kind.DIALOGUE]
    cues = [example for example in plays if example.kind is not Kind.DIALOGUE]
    size = run.max_steps or _HEAD_EXAMPLES
    examples = label(
        [*sample_up_to(cues, size, rng), *sample_up_to(lines, size, rng), *sample_up_to(modern, size, rng)],
        _classifier(run),
    )
    examples = sample_up_to([example for example in examples if example.emotion], 2 * size, rng)
    heads = line_heads(reader, examples, min(size, _HEAD_READS))

    cued = [example.scene for example in cues if example.kind is Kind.PARENTHETICAL]
    bare = [
        replace(each.scene, before=(*each.scene.before, each.scene.after[0]))
        for each in lines
        if not each.scene.after[0].cue
    ]
    half = min(size, _HEAD_READS) // 2
    heads |= earning_head(reader, [*sample_up_to(cued, half, rng), *sample_up_to(bare, half, rng)])
    write_atomically(
        run.out / HEADS, save({name: tensor.to(torch.float32).contiguous() for name, tensor in heads.items()})
    )


def _classifier(run: Run) -> EmotionModel:
    return EmotionModel(model_folder(ModelName.EMOTION), run.device, choose_dtype(run.device))


def _lexicon(plays: Sequence[Path], data: Path) -> str:
    """Words that two plays use, or two stories, or a modern scene. One play's dialect and typing errors stay out."""
    stories = (" ".join(row["sentences"]) for row in read_rows(data, "story/rocstories_plain"))
    counts = Counter(word for text in (*map(read_text, plays), *stories) for word in set(words_of(text)))
    modern = {word for path in written_paths() for word in words_of(read_text(path))}
    return "\n".join(sorted(modern | {word for word, count in counts.items() if count > 1})) + "\n"
