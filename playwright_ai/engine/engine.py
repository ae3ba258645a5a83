"""The models in this process, each loaded on first use."""

import gc
import pkgutil
from collections.abc import Callable
from pathlib import Path
from typing import Any, Protocol

import torch

from playwright_ai.engine.hardware import choose_device, describe, is_out_of_gpu_memory
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.manifest import ModelName
from playwright_ai.worker.messages import ReplyT, Request, Status

MODEL_CLASSES = {
    ModelName.CUE: "playwright_ai.engine.script_model:ScriptModel",
    ModelName.CUE_SMALL: "playwright_ai.engine.script_model:ScriptModel",
    ModelName.CHAE: "playwright_ai.engine.chae.model:ChaeModel",
    ModelName.EMOTION: "playwright_ai.engine.emotion:shared_classifier",
}


class Model(Protocol):
    """Built as `Model(folder, device)`. It calls `check` between steps, which raises once the caller has cancelled."""

    def answer(self, request: Any, check: Callable[[], None]) -> Any: ...


class Engine:
    """`folders` replaces shipped weights, for a request that names none of its own."""

    def __init__(self, device: str = "auto", folders: dict[ModelName, Path] | None = None) -> None:
        self.device = choose_device(device)
        self.status = Status(describe(self.device))
        self._folders = folders or {}
        self._models: dict[str, tuple[Path, Model]] = {}

    def ask(self, request: Request[ReplyT], check: Callable[[], None] = lambda: None) -> ReplyT:
        try:
            return self._answer(request, check)
        except RuntimeError as error:
            if self.device.type != "cuda" or not is_out_of_gpu_memory(error):
                raise
        # Outside the handler, because its traceback keeps the GPU's tensors alive.
        self._fall_back_to_cpu()
        return self._answer(request, check)

    def model(self, name: ModelName, folder: str | None = None) -> Model:
        """Only one set of weights is kept for each class of model, which bounds the memory."""
        path, kind = model_folder(name, folder or self._folders.get(name)), MODEL_CLASSES[name]
        if kind in self._models and self._models[kind][0] != path:
            del self._models[kind]
            gc.collect()
        if kind not in self._models:
            self._models[kind] = path, pkgutil.resolve_name(kind)(path, self.device)
        return self._models[kind][1]

    def _answer(self, request: Request[ReplyT], check: Callable[[], None]) -> ReplyT:
        check()
        model = self.model(request.model_name, request.folder)
        check()
        return model.answer(request, check)

    def _fall_back_to_cpu(self) -> None:
        self._models.clear()
        gc.collect()
        torch.cuda.empty_cache()
        self.device = torch.device("cpu")
        self.status = Status(describe(self.device), "The GPU ran out of memory, so the models now run on the CPU.")
