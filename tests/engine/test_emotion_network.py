"""The network that reads, beside the one that is trained, on a tiny random BERT."""

import torch
from transformers import BertConfig, BertModel

from playwright_ai.engine.emotion_network import FixedNetwork, pad
from playwright_ai.training.emotion.network import EmotionNetwork
from tests.engine.weights import ON_EACH_PATH


@ON_EACH_PATH
def test_reading_gives_what_training_gave(tmp_path, device, dtype, tolerance):
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=30, initializer_range=0.2, **sizes)).save_pretrained(tmp_path)
    trained = EmotionNetwork(tmp_path).eval()
    tuned = {name: each.data for name, each in trained.named_parameters() if "layer.1" in name or "head" in name}
    for weight in tuned.values():
        weight += torch.randn_like(weight) / 10
    texts = pad([[3, 9, 4, 7], [3, 5]])
    with torch.no_grad():
        logits = FixedNetwork(tmp_path, tuned, torch.device(device), dtype)(texts.to(device))
        torch.testing.assert_close(logits.cpu(), trained(texts)["logits"], atol=tolerance, rtol=0)
