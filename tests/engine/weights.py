import pytest
import torch

from playwright_ai.engine.hardware import has_int8_kernels

CPU = torch.device("cpu")
NEEDS_INT8 = pytest.mark.skipif(not has_int8_kernels(CPU), reason="needs an x86 CPU with AVX2")
NEEDS_GPU = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
ON_EACH_PATH = pytest.mark.parametrize(
    ("device", "dtype", "tolerance"),
    [
        ("cpu", torch.float32, 1e-4),
        pytest.param("cpu", torch.int8, 0.05, marks=NEEDS_INT8),
        pytest.param("cuda", torch.float32, 1e-3, marks=NEEDS_GPU),
    ],
)
