"""The script model's cues beside plain `transformers` sampling, and its steps beside their limits."""

import random
from functools import partial
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM

from benchmarks.feature import feature_text
from benchmarks.harness import Row, apart, median_ms, once_ms, type_name
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.decoding import decode
from playwright_ai.engine.cue.reader import Reader
from playwright_ai.engine.hardware import choose_dtype, choose_weight_dtype
from playwright_ai.engine.script_model import ScriptModel
from playwright_ai.script import Script
from playwright_ai.suggest.methods import method_for
from playwright_ai.suggest.prompt import Kind, Prompt, Steering, read_turns
from playwright_ai.suggest.requests import DEEP_PPLM, Method, Pplm, Write
from playwright_ai.suggest.scene import all_scenes
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path, model_folder
from playwright_ai.weights.manifest import read_needs
from playwright_ai.weights.sizes import size_in_use

_CPU = torch.device("cpu")
_SCENE = 768  # tokens, or a turn more
_DRAFTS = 24  # and their tokens, for `generate`
_TOKENS = 6
_ROWS = (1, 12, 24, 48)
_PLENTY = 256  # rows, at which a product is as quick for each as it gets


def measure(shared: Path) -> list[Row]:
    folder = model_folder(size_in_use().model_name)
    generate, their_type = apart(_generate, base_path(read_needs(folder).bases[SCRIPT_ROLE]))
    model = ScriptModel(folder, _CPU)
    drafter, context = model.drafter, _context(model.drafter.reader, Script(feature_text(shared)))

    def request(steering: Steering, ask: str) -> Write:
        kind = Kind.PARENTHETICAL
        return Write(kind, Prompt(context, ask), 5, method_for(kind, 5, steering), steering, seed=1)

    def token(pplm: Pplm) -> None:
        start, grammar, _ = drafter.begin(plain)
        method = Method(1, 0, pplm=pplm)
        list(decode(drafter.reader.cache, start, grammar, drafter.attributes(plain), method, random.Random(0)))

    plain, afraid = request(Steering(), " ("), request(Steering(Emotion.FEAR), " [afraid] (")
    ours = type_name(choose_weight_dtype(_CPU, memory_bound=True))
    note = f"ours in {ours}, ranked; `generate` in {their_type}, for {_DRAFTS} unsteered drafts of {_TOKENS} tokens"
    rows = [
        Row(work, median_ms(partial(model.answer, each, lambda: None), 3), generate, note=note)
        for work, each in {"Five cues under PPLM": plain, "Five cues steered by emotion": afraid}.items()
    ]
    usual, deep, unsteered = (median_ms(partial(token, pplm), 3) for pplm in (Pplm(), DEEP_PPLM, Pplm(0)))
    rows.append(Row("One PPLM token", usual, unsteered, note="an unsteered token"))
    rows.append(Row("One PPLM token with `DEEP_PPLM`", deep, unsteered, note="the same"))
    return rows + _steps(drafter.reader, drafter.reader.tokens.encode(*context))


def _context(reader: Reader, script: Script) -> tuple[str, ...]:
    """The start of the longest scene, up to a speech."""
    turns = max((turns for _, turns in all_scenes(script)), key=lambda turns: sum(len(each.text) for each in turns))
    starts = (read_turns(turns[:end]) for end, turn in enumerate(turns, 1) if turn.speaker and not turn.cue)
    return tuple(next((each for each in starts if len(reader.tokens.encode(*each)) >= _SCENE), read_turns(turns)))


@torch.no_grad()
def _steps(reader: Reader, scene: list[int]) -> list[Row]:
    """A step has to read the weights and the cache, and has to multiply each row by the weights."""
    network, cache, dtype = reader.network, reader.cache, choose_weight_dtype(_CPU, memory_bound=True)
    reader.read(scene)
    parameters = network.depth * sum(inputs * outputs for inputs, outputs in network.shapes.values())
    size = (parameters + network.embeddings.numel()) * dtype.itemsize + cache.store[:, :, :, : len(scene)].nbytes
    memory = median_ms(torch.ones(size // 8, dtype=torch.int64).max)
    inputs = {name: torch.randn(_PLENTY, width).to(network.dtype) for name, (width, _) in network.shapes.items()}
    layer = median_ms(lambda: [network.product(f"0.{name}")(x) for name, x in inputs.items()])

    def step(count: int) -> None:
        place = cache.extend(cache.chain(len(scene)).expand(count, -1))
        network.logits(network.hidden(network.step(network.embed(scene[:count]), place, cache)[-1]))

    rows = []
    for count in _ROWS:
        arithmetic = layer * network.depth * count / _PLENTY
        note = f"the larger limit: {memory:.0f} ms for memory, {arithmetic:.0f} for the weights' arithmetic"
        rows.append(Row(f"A step, rows: {count}", median_ms(partial(step, count)), max(memory, arithmetic), note=note))
    return rows


@torch.no_grad()
def _generate(base: Path) -> tuple[float, str]:
    """In its fastest dtype. Filling its cache and copying that for each draft aren't counted."""
    plain = AutoModelForCausalLM.from_pretrained(base, dtype=choose_dtype(_CPU))
    prompt = torch.arange(1, _SCENE + 2)[None]
    cache = plain(prompt[:, :-1], logits_to_keep=1).past_key_values
    cache.batch_repeat_interleave(_DRAFTS)
    sizes = {"min_new_tokens": _TOKENS, "max_new_tokens": _TOKENS}
    generate = partial(plain.generate, prompt.repeat(_DRAFTS, 1), do_sample=True, pad_token_id=0, **sizes)
    return once_ms(partial(generate, past_key_values=cache)), type_name(plain.dtype)
