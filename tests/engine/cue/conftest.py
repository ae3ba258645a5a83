import pytest
import torch
from transformers import LlamaConfig, LlamaForCausalLM

from playwright_ai.engine.cue.network import Network
from tests.engine.weights import NEEDS_GPU


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    """A small Llama with random weights, as transformers runs it, and the folder that holds it."""
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=40,
        hidden_size=48,
        intermediate_size=64,
        num_hidden_layers=4,
        num_attention_heads=6,
        num_key_value_heads=2,
        tie_word_embeddings=True,
        initializer_range=0.15,
    )
    model, folder = LlamaForCausalLM(config).eval(), tmp_path_factory.mktemp("llama")
    model.save_pretrained(folder)
    return model, folder


@pytest.fixture(params=["cpu", pytest.param("cuda", marks=NEEDS_GPU)])
def device(request):
    return torch.device(request.param)


@pytest.fixture
def network(tiny, device):
    return Network(tiny[1], {}, device, torch.float32)
