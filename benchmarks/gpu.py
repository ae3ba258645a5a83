"""The script model on an NVIDIA GPU, beside `transformers` sampling from the same base and a ready cache."""

import copy
import random
import statistics
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM

from benchmarks.feature import feature_text
from benchmarks.harness import Row, durations_ms, median_ms, type_name
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.decoding import decode
from playwright_ai.engine.cue.drafter import Drafter
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.reader import Start
from playwright_ai.engine.hardware import choose_device, describe
from playwright_ai.suggest.methods import method_for
from playwright_ai.suggest.prompt import Kind, Prompt, Steering
from playwright_ai.suggest.requests import Write
from playwright_ai.weights.catalog import SCRIPT_ROLE, base_path, model_folder
from playwright_ai.weights.manifest import read_needs
from playwright_ai.weights.sizes import size_in_use

_SCENE = 960  # tokens
_REPEATS = 9
_WORK = {
    "Cues": (Kind.PARENTHETICAL, Steering()),
    "Cues steered by emotion": (Kind.PARENTHETICAL, Steering(Emotion.FEAR)),
    "Directions": (Kind.DIRECTION, Steering()),
    "Directions steered to two words": (Kind.DIRECTION, Steering(words=("rain", "door"))),
}


def measure(shared: Path) -> list[Row]:
    """No draft may end early, so the work is the same whatever the weights. There are no rows without a GPU."""
    if not torch.cuda.is_available():
        return []
    folder, device = model_folder(size_in_use().model_name), choose_device("cuda")
    drafter = Drafter(folder, device)
    reader, prompt = drafter.reader, drafter.reader.tokens.encode(feature_text(shared)[20_000:30_000])[: _SCENE + 1]
    endless = drafter.grammars.of(Kind.DIALOGUE)
    endless.later[endless.ends] = -torch.inf
    generate = _Generate(base_path(read_needs(folder).bases[SCRIPT_ROLE]), torch.tensor([prompt], device=device))

    def read() -> None:
        reader.read([])
        reader.read(prompt[:-1])

    def sample(request: Write, network: Network) -> None:
        start = Start(network, reader.read(prompt[:-1]), prompt[-1:])
        list(decode(reader.cache, start, endless, drafter.attributes(request), request.method, random.Random(0)))

    rows = [Row(f"Reading a scene of {_SCENE} tokens", _gpu_ms(read), note=describe(device))]
    for work, (kind, steering) in _WORK.items():
        method = method_for(kind, 5, steering)
        request = Write(kind, Prompt((), ""), 5, method, steering)
        ours = _gpu_ms(partial(sample, request, drafter.begin(request)[0].network))
        theirs, how = generate.fastest(method.drafts, method.longest + 1)
        rows.append(Row(f"{work}: {method.drafts} drafts of {method.longest + 1} tokens", ours, theirs, note=how))
    return rows


def _gpu_ms(work: Callable[[], object]) -> float:
    """The first call records the graphs, and doesn't count."""
    return median_ms(lambda: (work(), torch.cuda.synchronize()), _REPEATS)


class _Generate:
    def __init__(self, base: Path, prompt: torch.Tensor) -> None:
        dtypes = [torch.float16, *[torch.bfloat16] * torch.cuda.is_bf16_supported(including_emulation=False)]
        self._models = [AutoModelForCausalLM.from_pretrained(base, dtype=each).to(prompt.device) for each in dtypes]
        self._prompt = prompt

    def fastest(self, drafts: int, tokens: int) -> tuple[float, str]:
        """Of each half-size type, with and without cuDNN's attention."""
        chosen, times = torch.backends.cuda.cudnn_sdp_enabled(), {}
        for model, cudnn in product(self._models, (False, True)):
            torch.backends.cuda.enable_cudnn_sdp(cudnn)
            how = f"`generate` in {type_name(model.dtype)}, unsteered" + ", cuDNN" * cudnn
            times[how] = self._time(model, drafts, tokens)
        torch.backends.cuda.enable_cudnn_sdp(chosen)
        return min((time, how) for how, time in times.items())

    @torch.no_grad()
    def _time(self, model: torch.nn.Module, drafts: int, tokens: int) -> float:
        """Filling the cache and copying it for each draft aren't counted."""
        ready, durations = model(self._prompt[:, :-1]).past_key_values, []
        sizes = {"min_new_tokens": tokens, "max_new_tokens": tokens}
        generate = partial(model.generate, self._prompt.repeat(drafts, 1), do_sample=True, pad_token_id=0, **sizes)
        for _ in range(4):
            cache = copy.deepcopy(ready)
            cache.batch_repeat_interleave(drafts)
            torch.cuda.synchronize()
            durations += durations_ms(lambda cache=cache: generate(past_key_values=cache).cpu(), 1, 0)
        return statistics.median(durations[1:])
