import pytest
import torch

from playwright_ai.engine.cue.network import Network
from tests.engine.weights import NEEDS_GPU
from tests.tiny_cue import tiny_llama


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A small Llama with random weights, as transformers runs it, and the folder that holds it."""
    model, folder = tiny_llama(40, 48, layers=4, heads=6, spread=0.15), tmp_path_factory.mktemp("llama")
    model.save_pretrained(folder)
    return model, folder


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=NEEDS_GPU)])
def device(request):
    return torch.device(request.param)


@pytest.fixture
def network(tiny, device):
    return Network(tiny[1], {}, device, torch.float32)
