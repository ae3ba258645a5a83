import json
import platform
from types import SimpleNamespace

import psutil
import pytest

from playwright_ai import Assistant, PlaywrightError, Script
from playwright_ai.suggest.conditions import WriteSentences
from playwright_ai.suggest.requests import Write
from playwright_ai.weights import catalog
from playwright_ai.weights.manifest import ModelName
from playwright_ai.weights.sizes import SIZE_VARIABLE, Size, choose_size, size_in_use
from tests.worker.fake_models import FakeModels

SCRIPT = Script("INT. HALL\n\nODA\nYou knew.\n\nOda takes")


@pytest.fixture
def machine(monkeypatch):
    def machine(kind, gigabytes):
        monkeypatch.setattr(platform, "machine", lambda: kind)
        monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gigabytes * 2**30))

    monkeypatch.delenv(SIZE_VARIABLE)
    return machine


@pytest.mark.parametrize(
    ("kind", "gigabytes", "size"),
    [("x86_64", 8, "small"), ("AMD64", 12, "large"), ("arm64", 12, "small"), ("arm64", 16, "large")],
)
def test_the_large_model_is_chosen_where_there_is_memory_for_it(machine, kind, gigabytes, size):
    machine(kind, gigabytes)
    assert size_in_use() == size


def test_the_writers_choice_overrules_the_memory_and_the_environment_overrules_both(machine, monkeypatch):
    machine("x86_64", 64)
    choose_size(Size.SMALL)
    assert size_in_use() is Size.SMALL
    with monkeypatch.context() as patch:
        patch.setenv(SIZE_VARIABLE, " Large")
        assert size_in_use() is Size.LARGE
    choose_size(None)
    assert size_in_use() is Size.LARGE


def test_an_unknown_size_is_named():
    with pytest.raises(PlaywrightError, match="unknown model size 'huge'; choose from small, large"):
        Assistant(size="huge")


@pytest.mark.parametrize(("size", "name"), [(None, "cue-small"), ("small", "cue-small"), ("large", "cue")])
def test_every_request_goes_to_the_one_size(size, name):
    assistant = Assistant(size=size, backend=(models := FakeModels()))
    for method in assistant.read_ahead, assistant.cues, assistant.scene_cues, assistant.next_sentences:
        method(SCRIPT, 4)
    assistant.complete(SCRIPT, 6)
    assistant.story("Oda waits.", [[]])
    assert {each.model_name for each in models.requests} == {name, "chae"}


def folder_with(role, folder):
    (folder / "model.json").write_text(json.dumps({"bases": {role: "maker/tiny"}}))
    return str(folder.resolve())


@pytest.mark.parametrize("role", ["script", "bart"])
def test_a_folder_of_weights_goes_to_the_drafter_whose_weights_it_holds(tmp_path, role):
    folder, models = folder_with(role, tmp_path), FakeModels()
    Assistant(backend=models).next_sentences(SCRIPT, 4, model=folder)
    assert [type(each) for each in models.requests if each.folder] == [Write if role == "script" else WriteSentences]


@pytest.mark.parametrize(
    "use",
    [
        lambda folder: catalog.require(ModelName.CUE_SMALL, folder),
        lambda folder: Assistant(backend=FakeModels()).story("Oda waits.", [[]], model=folder),
    ],
)
def test_a_folder_tuned_by_0_2_0_gets_one_line_on_tuning_it_again(tmp_path, use):
    folder = folder_with("language", tmp_path)
    with pytest.raises(PlaywrightError, match=r"^[^\n]*0\.2\.0[^\n]*$") as raised:
        use(folder)
    assert f"train cue --scripts YOUR_SCRIPTS --out {folder}" in str(raised.value)
