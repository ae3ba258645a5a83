"""Three next sentences from a warm model, beside transformers' own `generate` on the same base and prompts."""

import random
from functools import partial
from itertools import cycle
from pathlib import Path

from benchmarks.harness import Row, apart, median_ms, type_name
from playwright_ai import Assistant, Condition, Script
from playwright_ai.script.outline import speeches
from playwright_ai.suggest.scene import surroundings
from playwright_ai.suggest.sentences import scene_context

_TOKENS = 16  # a usual sentence; the untuned base wouldn't stop by itself
_WISHES = (("fear", ["to hide the letter"]), ("joy", []), ("anger", ["slams the drawer"]), ("sadness", []))
_REQUESTS = 7


def measure(shared: Path) -> list[Row]:
    script = Script.read(shared / "samples/final-draft/big-fish.fountain")
    chosen = random.Random(1).sample(speeches(script), _REQUESTS + 1)
    requests = [(each.end_line, Condition(each.speaker, *wish)) for each, wish in zip(chosen, cycle(_WISHES))]
    three, drafts, types = apart(_generate, [_prompt(script, *request) for request in requests])
    with Assistant(device="cpu") as assistant:
        asks = (partial(assistant.next_sentences, script, line, conditions=[who], seed=1) for line, who in requests)
        ours = median_ms(lambda: next(asks)(), _REQUESTS)
    work = "Three next sentences, guided and ranked"
    return [
        Row(work, ours, three, note=f"{types}: three drafts, unguided, with none to choose from"),
        Row(work, ours, drafts, note="the same, with as many drafts as ours"),
    ]


def _prompt(script: Script, line: int, who: Condition) -> str:
    scene = surroundings(script, line)
    context = scene_context(scene.heading, [(turn.speaker, turn.text) for turn in scene.before])
    return " ".join([context, who.name, *who.actions, who.emotion or ""])


def _generate(prompts: list[str]) -> tuple[float, float, str]:
    import torch
    from transformers import BartForConditionalGeneration, GenerationConfig

    from playwright_ai.engine.chae.model import ChaeModel
    from playwright_ai.engine.chae.prompt import BEGIN, CONTEXT_TOKENS, END, PAD, Prompter
    from playwright_ai.engine.chae.weights import Settings
    from playwright_ai.engine.hardware import choose_dtype, choose_weight_dtype
    from playwright_ai.weights.catalog import base_path, model_folder

    base, cpu = base_path(Settings.read(model_folder("chae")).bases["bart"]), torch.device("cpu")
    bart = BartForConditionalGeneration.from_pretrained(base, dtype=choose_dtype(cpu))
    bart.generation_config = GenerationConfig(
        do_sample=True, min_new_tokens=_TOKENS, max_new_tokens=_TOKENS, decoder_start_token_id=END, pad_token_id=PAD
    )
    tokens = Prompter.load(base, bart.config.vocab_size).tokens
    inputs = cycle([torch.tensor([[BEGIN, *tokens(prompt)[-CONTEXT_TOKENS:], END]]) for prompt in prompts])

    def generate(count: int, repeats: int) -> float:
        return median_ms(lambda: bart.generate(next(inputs), num_return_sequences=count), repeats)

    ours = type_name(choose_weight_dtype(cpu, memory_bound=True))
    types = f"ours in {ours}; `generate` in its fastest dtype, {type_name(bart.dtype)}"
    return generate(3, _REQUESTS), generate(ChaeModel.drafts, 3), types
