"""A whole script model, small enough to make in seconds. It has learned a few answers at one place by heart."""

import msgspec
import torch
from safetensors.torch import save_file
from tokenizers import ByteLevelBPETokenizer
from transformers import LlamaConfig, LlamaForCausalLM

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.cue.drafter import DRAFTING, HEADS, Drafter
from playwright_ai.engine.cue.guide import GUIDE
from playwright_ai.engine.cue.reader import ADAPTER
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.ranker.figures import Measurer
from playwright_ai.engine.ranker.ranker import RANKER, Features
from playwright_ai.script import Script
from playwright_ai.suggest import topics
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.scene import surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.weights.catalog import SCRIPT_ROLE
from playwright_ai.weights.manifest import Needs
from tests.engine.weights import CPU

SCRIPT = Script("INT. FERRY - NIGHT\n\nOda and Zoë wait.\n\nZOË\nYou knew.\n")
ANSWERS = {
    Kind.PARENTHETICAL: ["softly", "to Oda", "barely audible"],
    Kind.DIRECTION: ["Oda picks up the coffee.", "Oda sits, then stands.", "Zoë opens the curtain."],
    Kind.DIALOGUE: ["We leave on Tuesday.", "Ask Zoë about it."],
}
WIDTH = 32


def request(kind, **wishes):
    speaker = {Kind.PARENTHETICAL: "Zoë", Kind.DIALOGUE: "Oda"}.get(kind, "")
    return request_for(SCRIPT, surroundings(SCRIPT, 6), kind, Wishes(**{"count": 3, "seed": 0} | wishes), speaker)


def tiny_llama(vocabulary, width, layers, heads, spread):
    torch.manual_seed(0)
    config = LlamaConfig(
        vocab_size=vocabulary,
        hidden_size=width,
        intermediate_size=64,
        num_hidden_layers=layers,
        num_attention_heads=heads,
        num_key_value_heads=2,
        tie_word_embeddings=True,
        initializer_range=spread,
    )
    return LlamaForCausalLM(config).eval()


def write_tiny_cue(folder):
    """Its ranker and its guide prefer whatever the model finds likeliest."""
    base, model = _write_base(folder / "base"), folder / "model"
    model.mkdir()
    (model / "model.json").write_bytes(msgspec.json.encode(Needs({SCRIPT_ROLE: str(base)}, [])))
    (model / topics.FILE).write_bytes(msgspec.json.encode([topics.Topic("kitchen", ("coffee", "tea"))]))
    for adapter in (ADAPTER, DRAFTING):
        save_file({}, model / adapter)
    heads = {}
    for name, labels in ("cue", 1), ("emotion", len(Emotion)):
        heads |= {f"{name}.weight": torch.randn(labels, 2 * WIDTH) / 10, f"{name}.bias": torch.zeros(labels)}
    save_file(heads, model / HEADS)
    asked = request(Kind.PARENTHETICAL)
    drafts = Drafter(model, CPU).appraise(asked, ["softly"])
    weights = torch.zeros(Features(CPU).of(asked, drafts).shape[1], 2)
    weights[list(Measurer(asked).figures("softly", drafts["softly"], 0)).index("log-probability")] = 1
    save_file({kind.value: weights.clone() for kind in Kind}, model / RANKER)
    save_file({kind.value: torch.eye(1 + 2 * WIDTH)[0].clone() for kind in Kind}, model / GUIDE)
    return model


def _write_base(folder):
    folder.mkdir()
    texts = [SCRIPT.text, *(kind.written(text) for kind, answers in ANSWERS.items() for text in answers)]
    tokenizer = ByteLevelBPETokenizer()
    # Without its last letter, so that "Zoë" ends in two tokens that are each half a letter.
    tokenizer.train_from_iterator([text.replace("ë", "") for text in texts], min_frequency=1, show_progress=False)
    tokenizer.save(str(folder / "tokenizer.json"))
    tokens, lessons = Tokens(folder), []
    for kind, answers in ANSWERS.items():
        prompt, end = request(kind).prompt, ")" if kind is Kind.PARENTHETICAL else "\n"
        lessons += [
            torch.tensor(tokens.encode(*prompt.context, prompt.ask, kind.written(each), end)) for each in answers
        ]
    labels = torch.nn.utils.rnn.pad_sequence(lessons, batch_first=True, padding_value=-100)
    model = tiny_llama(tokenizer.get_vocab_size(), WIDTH, layers=2, heads=4, spread=0.05)
    optimiser = torch.optim.Adam(model.parameters(), lr=1e-2)
    for _ in range(120):
        optimiser.zero_grad()
        model(labels.clamp_min(0), labels=labels).loss.backward()
        optimiser.step()
    model.save_pretrained(folder)
    return folder
