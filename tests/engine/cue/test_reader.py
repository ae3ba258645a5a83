import json
import shutil

import pytest
import torch

from playwright_ai.engine.cue.grammars import Grammars
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.reader import Reader
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.prompt import Kind, Prompt
from tests.engine.weights import CPU


class Letters:
    def encode(self, *pieces):
        return [ord(letter) % 40 for letter in "".join(pieces)]


def scene_cache(reader, *context):
    sighted, _ = reader.starts(Prompt("head", context, "?", "?"))
    return reader.cache.store[:, :, :, : sighted.row.shape[1]].clone()


def test_only_the_new_turns_are_read_and_the_cache_is_as_if_nothing_came_before(network, monkeypatch):
    turns = ("one", "two", "three", "four", "five")
    fresh = scene_cache(Reader(network, Letters()), *turns)
    reader, embed, read = Reader(network, Letters()), network.embed, []
    monkeypatch.setattr(network, "embed", lambda tokens: read.extend(tokens) or embed(tokens))
    for earlier, new in [(turns[:4], "five"), ((*turns[:3], "4", "five"), "fourfive"), ((*turns, "six"), "")]:
        scene_cache(reader, *earlier)
        reader.cache.store[:, :, :, reader.cache.used :] = 7  # as candidates would
        read.clear()
        assert torch.equal(scene_cache(reader, *turns), fresh)
        assert read == Letters().encode(new)


def test_a_direction_may_open_with_a_name_but_not_with_a_lower_case_word():
    class Words:
        def texts(self):
            return [")", " Ødegård", " rain"]

        def encode(self, text):
            return [self.texts().index(text)]

    grammar = Grammars(Words(), CPU).of(Kind.DIRECTION, ["Ødegård", "rain"])
    assert (grammar.first.isfinite().tolist(), grammar.later.isfinite().all()) == ([False, True, False], True)


def test_a_base_with_scaled_positions_is_refused(tiny, tmp_path):
    shutil.copytree(tiny[1], tmp_path / "base")
    config = json.loads((tiny[1] / "config.json").read_text())
    config["rope_parameters"] |= {"rope_type": "linear", "factor": 2.0}
    (tmp_path / "base/config.json").write_text(json.dumps(config))
    with pytest.raises(PlaywrightError, match="another kind of model"):
        Network(tmp_path / "base", {}, CPU, torch.float32)


def test_an_adapter_for_another_base_is_refused(tiny):
    adapter = {f"model.layers.9.mlp.up_proj.lora_{part}": torch.zeros(1, 1) for part in ("up", "down")}
    with pytest.raises(PlaywrightError, match="another base"):
        Network(tiny[1], adapter, CPU, torch.float32)
