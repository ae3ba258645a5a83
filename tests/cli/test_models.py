"""What `models` knows of sizes. Downloading itself is tested with the catalog."""

import pytest

from playwright_ai.cli import models
from playwright_ai.cli.main import main
from playwright_ai.worker import pytorch
from tests.weights import two_sizes


@pytest.fixture
def fetched(tmp_path, monkeypatch):
    two_sizes.install(tmp_path, monkeypatch)
    fetched = []
    monkeypatch.setattr(models, "fetch_with_bar", lambda files: fetched.extend(file.hub_id for file in files))
    return fetched


@pytest.mark.parametrize(
    ("chosen", "options", "bases"),
    [
        ("auto", [], ["big", "bart"]),
        ("small", [], ["wee", "bart"]),
        ("small", ["--size", "large"], ["big", "bart"]),
        ("large", ["--size", "all"], ["big", "wee", "bart"]),
    ],
)
def test_a_download_is_for_the_size_in_use_unless_told(fetched, chosen, options, bases):
    assert main(["models", "size", chosen]) == main(["models", "download", *options]) == 0
    assert fetched == [f"maker/{name}" for name in bases]


def test_a_chosen_size_lasts_and_the_status_says_why_it_is_in_use(fetched, capsys, monkeypatch):
    def status():
        capsys.readouterr()
        assert main(["models", "status"]) == 0
        return " ".join(capsys.readouterr().out.split())

    monkeypatch.setattr(pytorch, "find_spec", lambda name: object())
    assert "maker/big (large) 3,400 MB not downloaded maker/wee (small) 700 MB" in status()
    main(["models", "size", "Small"])
    assert "small script model is in use, as you chose" in status()
    main(["models", "size", "auto"])
    assert "large script model is in use, to suit" in status()
    monkeypatch.setenv("PLAYWRIGHT_AI_SIZE", "small")
    assert "small script model is in use, because PLAYWRIGHT_AI_SIZE" in status()


def test_no_model_is_said_to_be_in_use_without_pytorch(fetched, capsys, monkeypatch):
    monkeypatch.setattr(pytorch, "find_spec", lambda name: None)
    assert main(["models", "status"]) == 0
    said = capsys.readouterr().out
    assert "large script model is selected" in said and "PyTorch, which isn't installed" in said
    assert "in use" not in said
