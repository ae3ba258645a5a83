"""Reading emotions, beside plain `transformers` batches through the same encoder."""

import os
import tempfile
from itertools import count
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import Row, apart, held_to_avx2, median_ms, type_name
from playwright_ai import Assistant, Script
from playwright_ai.emotions.moments import MomentFinder
from playwright_ai.emotions.readings import EmotionReader
from playwright_ai.script import Edit
from playwright_ai.script.outline import speeches

_BATCH = 32
_SHARE = 4  # the baseline reads one batch in so many


def measure(shared: Path) -> list[Row]:
    script = Script.read(shared / "samples/final-draft/big-fish.fountain")
    plain, types = apart(_plain, [moment.text for moment in MomentFinder().find(script)])
    with (
        tempfile.TemporaryDirectory() as home,
        patch.dict(os.environ, PLAYWRIGHT_AI_HOME=home),
        Assistant("cpu") as assistant,
    ):
        assistant.emotions(Script("\nODA\nLoad the model.\n"))
        whole = median_ms(lambda: EmotionReader().read(assistant.backend, script), 3, 0)
        assistant.emotions(script)
        rows = [
            Row("Read Big Fish's emotions, model loaded", whole, plain, note=types),
            Row("The same on reopening", median_ms(lambda: EmotionReader(stored=True).read(assistant.backend, script))),
            Row("Read an edited speech", _edited(assistant, script)),
        ]
        if held_to_avx2():
            return rows
        # A number in each line of each copy, or the later copies would be known already.
        long = Script("\n\n".join(script.text.replace(".\n", f" {copy}.\n") for copy in range(10)))
        tenfold = median_ms(lambda: assistant.emotions(long), 1, 0)
        return [
            *rows,
            Row("Read ten times the length", tenfold, 10 * whole, note="ten times Big Fish"),
            Row("Read an edited speech, ten times the length", _edited(assistant, long)),
        ]


def _edited(assistant: Assistant, script: Script) -> float:
    place, numbers = script.end_of(speeches(script)[100].end_line), count()
    return median_ms(lambda: assistant.emotions(script.apply(Edit(place, place, f" Take {next(numbers)}."))), 9)


def _plain(texts: list[str]) -> tuple[float, str]:
    import torch

    from playwright_ai.engine.emotion_network import load_tokenizer, pad
    from playwright_ai.engine.hardware import choose_dtype, choose_weight_dtype
    from playwright_ai.training.emotion.network import EmotionNetwork
    from playwright_ai.weights.catalog import base_path, model_folder
    from playwright_ai.weights.manifest import read_needs

    base, cpu = base_path(read_needs(model_folder("emotion")).bases["encoder"]), torch.device("cpu")
    tokenizer, encoder = load_tokenizer(base), EmotionNetwork(base).encoder.eval().to(choose_dtype(cpu))

    @torch.no_grad()
    def plain() -> None:
        for start in range(0, len(texts), _BATCH * _SHARE):
            ids = pad([each.ids for each in tokenizer.encode_batch(texts[start : start + _BATCH])])
            encoder(ids, attention_mask=ids > 0)

    baseline = f"`transformers` in {type_name(encoder.dtype)}, batches of {_BATCH} in script order, from 1 in {_SHARE}"
    return _SHARE * median_ms(plain, 1, 0), f"ours in {type_name(choose_weight_dtype(cpu))}; {baseline}"
