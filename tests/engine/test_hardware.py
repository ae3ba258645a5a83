import pytest
import torch

from playwright_ai.engine.hardware import WEIGHTS_VARIABLE, choose_dtype, choose_weight_dtype
from playwright_ai.errors import PlaywrightError
from tests.engine.weights import CPU


@pytest.fixture
def cpu_with(monkeypatch):
    def pretend(*features):
        monkeypatch.delenv(WEIGHTS_VARIABLE, raising=False)
        monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: dict.fromkeys(features, True))
        monkeypatch.setattr(torch.backends.mkldnn, "is_available", lambda: True)
        monkeypatch.setattr(torch.ops.mkldnn, "_is_mkldnn_bf16_supported", lambda: True, raising=False)

    return pretend


@pytest.mark.parametrize(
    ("features", "training", "usual", "memory_bound"),
    [
        ("sse4_1 avx2 avx512_bf16", torch.bfloat16, torch.bfloat16, torch.int8),
        ("sse4_1 avx2", torch.float32, torch.int8, torch.int8),
        ("sse4_1", torch.float32, torch.float32, torch.float32),
        ("neon bf16", torch.float32, torch.float32, torch.float32),
    ],
)
def test_the_weights_follow_the_cpu_and_training_is_never_quantised(cpu_with, features, training, usual, memory_bound):
    cpu_with(*features.split())
    assert choose_dtype(CPU) is training
    assert (choose_weight_dtype(CPU), choose_weight_dtype(CPU, memory_bound=True)) == (usual, memory_bound)


def test_the_environment_may_name_any_type_that_the_cpu_can_use(cpu_with, monkeypatch):
    cpu_with("sse4_1", "avx2")
    monkeypatch.setenv(WEIGHTS_VARIABLE, "float32")
    assert choose_weight_dtype(CPU, memory_bound=True) is torch.float32
    monkeypatch.setenv(WEIGHTS_VARIABLE, "bfloat16")
    with pytest.raises(PlaywrightError, match="can use int8, float32"):
        choose_weight_dtype(CPU)
