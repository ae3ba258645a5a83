"""The emotion classifier as it is trained. `engine/emotion_network.py` reads with the same weights."""

from pathlib import Path
from typing import Any

from torch import Tensor, nn
from transformers import BertModel

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.emotion_network import PAD, mean_state


class EmotionNetwork(nn.Module):
    def __init__(self, base: Path, **config: Any) -> None:
        super().__init__()
        self.encoder = BertModel.from_pretrained(base, **config)
        self.encoder.pooler = None
        self.encoder.embeddings.requires_grad_(False)  # left as the base has them, so they needn't be shipped
        self.head = nn.Linear(self.encoder.config.hidden_size, len(Emotion))
        nn.init.constant_(self.head.bias, -2.0)  # most labels are absent from most sentences

    def forward(
        self, input_ids: Tensor, labels: Tensor | None = None, label_weights: Tensor | None = None
    ) -> dict[str, Tensor]:
        real = input_ids != PAD  # [batch, tokens]
        states = self.encoder(input_ids, attention_mask=real).last_hidden_state  # [batch, tokens, hidden]
        logits = self.head(mean_state(states, real)).float()  # [batch, 9]
        if labels is None:
            return {"logits": logits}
        return {"loss": nn.functional.binary_cross_entropy_with_logits(logits, labels, pos_weight=label_weights)}
