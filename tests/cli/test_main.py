import subprocess
import sys

import pytest

from playwright_ai.cli.main import main


@pytest.mark.parametrize(("frozen", "cure"), [(False, "`train` extra"), (True, "copy of the source")])
def test_a_copy_that_cannot_train_names_a_cure_that_suits_it(monkeypatch, capsys, frozen, cure):
    monkeypatch.setattr(sys, "frozen", frozen, raising=False)
    monkeypatch.setitem(sys.modules, "playwright_ai.cli.train.cue", None)
    assert main(["train", "cue"]) == 1
    assert cure in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["convert", "draft.fountain", "a" * 300 + ".pdf"], "aaa.pdf"),
        (["convert", "draft.fountain", "draft.pdf", "--watermark", "caf\udce9"], "--watermark"),
        (["cue", "draft.fountain", "--line", "2", "--model", "~nobody-at-all/voice"], "trained model"),
    ],
    ids=["long name", "undecodable watermark", "unknown user's folder"],
)
def test_an_odd_argument_gets_one_line(tmp_path, monkeypatch, capsys, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "draft.fountain").write_text("ODA\nYou knew.\n")
    with pytest.raises(SystemExit, match=r"[12]"):
        sys.exit(main(words))
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(("command", "rarer"), [("convert", True), ("train", False), ("--help", False)])
def test_only_short_commands_collect_garbage_less(command, rarer):
    program = (
        "import atexit, gc; usual = gc.get_threshold(); atexit.register(lambda: print(gc.get_threshold() > usual))"
    )
    words = [sys.executable, "-c", f"{program}; import playwright_ai.__main__", command]
    assert subprocess.run(words, capture_output=True, text=True).stdout.split()[-1] == str(rarer)
