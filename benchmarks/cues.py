"""Cues, beside plain `transformers` sampling from the same weights."""

import random
import statistics
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmarks.harness import Row, apart, durations_ms, held_to_avx2, median_ms, type_name
from playwright_ai import Assistant, Script
from playwright_ai.suggest.cues import prepare
from playwright_ai.suggest.scene import all_scenes

_REQUESTS = 9
_DIRECTIONS = 3


def measure(shared: Path) -> list[Row]:
    script = Script.read(shared / "samples/final-draft/big-fish.fountain")
    exchanges = [
        (a.line, b.line) for _, turns in all_scenes(script) for a, b in pairwise(turns) if a.speaker and b.speaker
    ]
    generate, in_process = apart(_in_process, script.text)
    with Assistant("cpu") as assistant:

        def timed(line: int, seed: int = 1, **options: object) -> float:
            return durations_ms(lambda: assistant.cues(script, line, seed=seed, **options), 1, 0)[0]

        def read_ahead(line: int) -> float:
            prepare(assistant.backend, script, line)
            return timed(line)

        timed(exchanges[0][0], emotion="joy")
        chosen = random.Random(1).sample(exchanges, _REQUESTS)
        visits = [(timed(line), timed(line, seed=2), timed(reply)) for line, reply in chosen]
        first, again, following = map(statistics.median, zip(*visits, strict=True))
        ahead = statistics.median(read_ahead(line) for line, _ in chosen)
        steered = statistics.median(timed(line, emotion="fear") for line, _ in chosen)
        directions = statistics.median(timed(line, kind="direction") for line, _ in chosen[:_DIRECTIONS])
    return [
        *in_process,
        Row("Five cues in a new scene, warm, through the API", first, generate, note="the same `generate`"),
        Row("Five cues steered by emotion", steered, generate, note="the same `generate`"),
        Row("Five directions", directions),
        Row("Five more cues for the same line", again, first, note="the first five"),
        Row("Five cues for the next speech", following, first, note="the first five"),
        Row("Five cues, the scene read ahead", ahead, first, note="not read ahead"),
    ]


def _in_process(text: str) -> tuple[float, list[Row]]:
    import torch
    from msgspec.structs import replace
    from transformers import AutoModelForCausalLM

    from playwright_ai.engine.adapters import merge_lora, read_weights
    from playwright_ai.engine.cue.decoding import Start, decode
    from playwright_ai.engine.cue.model import CueModel
    from playwright_ai.engine.cue.reader import ADAPTER
    from playwright_ai.engine.hardware import choose_dtype, choose_weight_dtype
    from playwright_ai.suggest.prompt import Kind, Prompt
    from playwright_ai.suggest.requests import DEEP_PPLM, PAPER_PPLM, Method, Pplm, Steering, Write
    from playwright_ai.weights.catalog import base_path, model_folder
    from playwright_ai.weights.manifest import read_needs

    folder, cpu = model_folder("cue"), torch.device("cpu")
    model = CueModel(folder, cpu)
    reader, prompt = model.reader, model.reader.tokens.encode(text[20_000:22_000])[:256]
    plain = AutoModelForCausalLM.from_pretrained(
        base_path(read_needs(folder).bases["language"]), dtype=choose_dtype(cpu)
    )
    merge_lora(plain, read_weights(folder / ADAPTER))
    options = {
        "do_sample": True,
        "num_return_sequences": 8,
        "min_new_tokens": 10,
        "max_new_tokens": 10,
        "pad_token_id": 0,
    }
    plain.generate(torch.tensor([prompt[:8]]), **options)  # a whole run is too slow to spend on warming up
    generate = median_ms(lambda: plain.generate(torch.tensor([prompt]), **options), 1 if held_to_avx2() else 3, 0)

    endless = model.grammars.of(Kind.DIRECTION, ())
    endless.later[endless.end] = -torch.inf
    attributes = model.attributes(Write(Kind.DIRECTION, Prompt("", (), "", ""), "", 1, Method(1, 1), Steering()))

    def sample(method: Method, *, cached: bool = False) -> None:
        if not cached:
            reader.read([prompt[:-1]])
        start = Start(reader.cache.chain(len(prompt) - 1), prompt[-1:])
        list(decode(reader.network, reader.cache, [start], endless, attributes, method, random.Random(0)))

    same_work = median_ms(lambda: sample(Method(8, 9, repeat=1e-9)), 3)
    token = Method(1, 0)
    ours, deep, unsteered = (
        median_ms(partial(sample, replace(token, pplm=pplm), cached=True)) for pplm in (Pplm(), DEEP_PPLM, Pplm(0))
    )
    paper = median_ms(lambda: sample(replace(token, pplm=PAPER_PPLM)), 3)
    dtype = choose_weight_dtype(cpu)
    weights = torch.ones(plain.num_parameters() * dtype.itemsize // 8, dtype=torch.int64)
    types = f"ours in {type_name(dtype)}; `generate` in its fastest dtype, {type_name(plain.dtype)}, for the same work"
    return generate, [
        Row("8 steered candidates of 10 tokens, after 256", same_work, generate, note=types),
        Row("One PPLM token", ours, paper, note="all layers and tokens, the whole text read again once"),
        Row("One PPLM token with `DEEP_PPLM`", deep, paper, note="the same"),
        Row("One plain token", unsteered, median_ms(weights.max), note="one pass over as many bytes as the weights"),
    ]
