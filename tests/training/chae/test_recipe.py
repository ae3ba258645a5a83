"""Training and evaluating from end to end, on a tiny random BART and a corpus of a few lines."""

import gzip
import json
import math
import random

import pytest
import torch

from playwright_ai.cli.main import main
from playwright_ai.engine.chae.network import ChaeNetwork
from playwright_ai.engine.chae.prompt import Prompter
from playwright_ai.engine.chae.weights import load_voice
from playwright_ai.english.grammar import Tense, tense
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.conditions import Condition, Voice
from playwright_ai.training.chae import paper_figures, recipe, scripts
from playwright_ai.training.chae.control import ACTIONS
from playwright_ai.training.chae.deeds import action_of
from playwright_ai.training.chae.objective import Objective, Pair, class_weights, collate, to_example
from playwright_ai.training.chae.sketches import Sketch, to_present
from playwright_ai.training.chae.written import read_actions, read_scenes
from tests.tiny_bart import DEVICES, write_tiny_bart

STORY = ["Oda walked home.", "She opened the red door.", "Oda hid the letter.", "She took a coat.", "Oda left."]
PLAY = "ODA\nWho is it?\n\nBRAM\n(opens the garden door)\nOnly me.\n"


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return write_tiny_bart(tmp_path_factory.mktemp("bart"))


@pytest.fixture
def data(tmp_path):
    oda = {"name": "Oda", "emotion": "fear", "actions": ["to hide the letter"]}
    pairs = [{"context": STORY[:index], "sentence": STORY[index], "characters": [oda]} for index in range(1, 5)]
    for name in ("story", "plays"):
        (tmp_path / name).mkdir()
    for name, rows in {"train": pairs, "test": pairs, "rocstories_plain": [{"sentences": STORY}]}.items():
        (tmp_path / f"story/{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(map(json.dumps, rows)).encode()))
    (tmp_path / "plays/index.tsv").write_text("file\tsplit\nplay.fountain\ttrain\n")
    (tmp_path / "plays/play.fountain").write_text(PLAY)
    return tmp_path


@pytest.mark.parametrize("device", DEVICES)
def test_train_writes_a_model_that_loads_and_has_learned(base, data, device, capsys, monkeypatch):
    monkeypatch.setattr(recipe, "script_pairs", lambda *given: scripts.script_pairs(*given)[::200])
    figures = []
    for steps, part in (("1", "story"), ("10", "all")):
        out, common = data / steps, ["chae", "--data", str(data), "--device", device]
        places = ["--base", str(base), "--out", str(out), "--runs", str(data / "runs")]
        assert main(["train", *common, *places, "--max-steps", steps, "--part", part]) == 0
        capsys.readouterr()
        assert main(["evaluate", *common, "--model", str(out), "--part", "paper"]) == 0
        figures.append(float(capsys.readouterr().out.split("perplexity")[1]))
    assert figures[1] < figures[0]
    story, script = (load_voice(out, voice, torch.device(device))[0].bart.decoder.layers[0].fc1 for voice in Voice)
    assert not torch.equal(story.weight, script.weight)
    (out / "script.safetensors").write_bytes(b"torn")
    with pytest.raises(PlaywrightError, match=r"script\.safetensors"):
        load_voice(out, Voice.SCRIPT, torch.device(device))


def test_the_loss_is_equation_11_and_masks_a_missing_character(base):
    network = ChaeNetwork.from_base(base, torch.float32)
    prompter = Prompter.load(base, network.vocabulary_size)
    pairs = [Pair("", (Condition("Oda"),), "Oda hides.", (emotion,)) for emotion in ("joy", "joy", "fear")]
    examples = [to_example(pair, prompter) for pair in pairs]
    weights = class_weights(examples)
    assert weights[[0, 2]].tolist() == pytest.approx([3 / (9 * 2), 3 / (9 * 1)])
    result = Objective(network, weights)(**collate(examples[2:]))
    tokens = len(examples[2]["sentence"]) + 1  # the end token is trained too
    assert result["likelihood"].count_nonzero() == tokens
    expected = -(result["likelihood"].sum() + weights[2] * result["emotions"][0, 0, 2]) / tokens
    assert result["loss"].item() == pytest.approx(expected.item())


def test_actions_come_from_the_sentence_as_deeds_and_motives():
    rng = random.Random(0)
    assert {action_of("hid the letter and ran.", rng) for _ in range(20)} == {"hides the letter", "to hide the letter"}
    assert action_of("was sad.", rng) is None


def test_stories_go_into_the_present():
    assert (
        to_present("X was late. She quickly took a cab and left.") == "X is late. She quickly takes a cab and leaves."
    )


def test_casting_keeps_a_hidden_emotion_as_the_heads_label():
    rng, sketch = random.Random(0), Sketch("Y: Go.", "X hides his face.", (Condition("X", "fear"),))
    pairs = [scripts.cast(sketch, rng) for _ in range(40)]
    assert {pair.conditions[0].emotion for pair in pairs} == {"fear", None}
    assert {pair.emotions for pair in pairs} == {("fear",)}
    assert {pair.sentence.split()[2] for pair in pairs} == {"his", "her"}


def test_the_written_examples_are_present_tense_and_hold_no_test_action():
    written = [sentence for scene in read_scenes() for sentence in scene.sentences.values()]
    assert sum(tense(sentence) is Tense.PRESENT for sentence in written) > 0.97 * len(written)
    assert not {*ACTIONS} & {text for pair in read_actions() for text in pair}


def test_bleu_and_distinct_are_averaged_over_stories():
    real, written = [list("abcd"), list("abcd")], [list("abcd"), list("abab")]
    assert paper_figures.bleu(real, written, 1) == pytest.approx(75)
    assert paper_figures.bleu(real, written, 2) == pytest.approx(50 + 50 * math.sqrt(1 / 2 * 1 / 3))
    assert paper_figures.distinct(written, 1) == pytest.approx(0.75)
