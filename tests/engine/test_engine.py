import subprocess
import sys
from pathlib import Path

import pytest
import torch

from playwright_ai.engine import engine, hardware
from playwright_ai.engine.engine import Engine
from playwright_ai.errors import Cancelled, PlaywrightError
from playwright_ai.weights.manifest import ModelName
from tests.worker.fake_worker import Echo, Order


@pytest.fixture
def loads(monkeypatch):
    """The folder and device of each model built. On a GPU, a model raises the error that its request names."""
    loads = []
    errors = {"full": torch.OutOfMemoryError("CUDA out of memory"), "bug": RuntimeError("shapes differ")}

    class Model:
        def __init__(self, folder, device):
            self.device = device.type
            loads.append((folder.name, device.type))

        def answer(self, request, check):
            if self.device == "cuda":
                raise errors[request.action]
            return Echo(self.device)

    monkeypatch.setattr(engine, "FakeModel", Model, raising=False)
    monkeypatch.setitem(engine.MODEL_CLASSES, ModelName.CUE, f"{engine.__name__}:FakeModel")
    return loads


@pytest.fixture
def gpu(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "get_device_name", lambda device: "Small Card")


def test_a_model_is_loaded_once_and_a_writers_own_takes_its_place(loads):
    models = Engine("cpu")
    for folder in (None, None, "mine", "mine", None):
        models.ask(Order("echo", folder=folder))
    Engine("cpu", {ModelName.CUE: Path("trial")}).ask(Order("echo"))
    assert [name for name, _ in loads] == ["cue", "mine", "cue", "trial"]


def test_no_model_imports_transformers_which_takes_seconds():
    modules = ", ".join(name.partition(":")[0] for name in engine.MODEL_CLASSES.values())
    loaded = subprocess.check_output([sys.executable, "-c", f"import sys, {modules}; print(*sys.modules)"], text=True)
    assert {"torch", "transformers"} & {*loaded.split()} == {"torch"}


def test_a_request_cancelled_early_loads_nothing(loads):
    def check():
        raise Cancelled("cancelled")

    with pytest.raises(Cancelled):
        Engine("cpu").ask(Order("echo"), check)
    assert loads == []


def test_a_full_gpu_falls_back_to_the_cpu_and_says_so(loads, gpu):
    models = Engine("auto")
    assert models.status.device == "GPU (Small Card)"
    assert models.ask(Order("full")).text == "cpu"
    assert loads == [("cue", "cuda"), ("cue", "cpu")]
    assert models.status.device == "CPU"
    assert "ran out of memory" in models.status.notice


def test_other_gpu_errors_are_not_hidden(loads, gpu):
    with pytest.raises(RuntimeError, match="shapes differ"):
        Engine("cuda").ask(Order("bug"))


def test_cuda_without_a_gpu_is_refused(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert hardware.choose_device("auto").type == "cpu"
    with pytest.raises(PlaywrightError, match="no NVIDIA GPU"):
        Engine("cuda")
