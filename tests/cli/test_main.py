import sys

import pytest

from playwright_ai.cli.main import main


@pytest.mark.parametrize(("frozen", "cure"), [(False, "`train` extra"), (True, "copy of the source")])
def test_a_copy_that_cannot_train_names_a_cure_that_suits_it(monkeypatch, capsys, frozen, cure):
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setitem(sys.modules, "playwright_ai.cli.train.cue", None)
    assert main(["train", "cue"]) == 1
    assert cure in capsys.readouterr().err
