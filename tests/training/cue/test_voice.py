"""`train cue --scripts`, from a tiny model that stands in for the shipped one."""

import re
import shutil

import pytest

from playwright_ai import Assistant, Script, paths
from playwright_ai.cli.main import main
from playwright_ai.engine.engine import Engine
from playwright_ai.suggest.prompt import Steering
from playwright_ai.training.cue.voice import own_passages
from tests.tiny_cue import SCRIPT

SCENE = "INT. FERRY - NIGHT\n\nOda waits.\n\nZOË\n(barely)\nWe knew.\n\nOda stands.\n\n"


@pytest.fixture
def tune(tiny_cue, tmp_path, monkeypatch):
    monkeypatch.setattr(paths, "MODELS", tmp_path / "models")
    monkeypatch.chdir(tmp_path)
    shutil.copytree(tiny_cue, "models/cue-small")
    (tmp_path / "models/manifest.json").write_text("{}")
    (tmp_path / "scripts").mkdir()
    return lambda out, *words: main(["train", "cue", "--scripts", "scripts", "--out", out, "--device", "cpu", *words])


def test_a_tuned_model_has_learned_keeps_the_other_parts_and_suggests(tune, tiny_cue, tmp_path, capsys):
    (tmp_path / "scripts/long.fountain").write_text(SCENE * 12, "utf-8")
    (tmp_path / "scripts/short.fountain").write_text(SCENE, "utf-8")
    assert tune("mine") == 0
    gain = re.search(r"short\.fountain, held out: (\S+) before, (\S+) after", capsys.readouterr().out)
    assert float(gain[2]) < float(gain[1])
    changed = [
        path.name for path in tiny_cue.iterdir() if path.read_bytes() != (tmp_path / "mine" / path.name).read_bytes()
    ]
    assert changed == ["adapter.safetensors"]
    assert Assistant(backend=Engine("cpu")).cues(SCRIPT, 6, model="mine", seed=0)

    shutil.move("mine", "models/cue")  # which has an adapter to build on, as the shipped ones do
    assert tune("again", "--size", "large") == 0
    assert float(re.search(r"(\S+) before", capsys.readouterr().out)[1]) == pytest.approx(float(gain[2]), rel=0.05)


def test_pdfs_are_read_unless_they_are_printouts_or_no_scripts(tune, tmp_path, capsys):
    def print_out(name, text):
        (tmp_path / "source.fountain").write_text(text, "utf-8")
        assert main(["convert", "source.fountain", f"scripts/{name}"]) == 0

    (tmp_path / "scripts/long.fountain").write_text(SCENE * 4, "utf-8")
    print_out("Long.pdf", SCENE)
    print_out("letter.pdf", "Dear Oda, here it is.")
    print_out("short.pdf", SCENE * 2)  # the shortest script, though the largest file
    (tmp_path / "scripts/torn.pdf").write_bytes(b"%PDF-1.7")
    with pytest.warns(UserWarning, match="left out") as warned:
        assert tune("mine", "--max-steps", "1") == 0
    assert re.findall(r"\w+\.pdf", " ".join(str(each.message) for each in warned)) == ["letter.pdf", "torn.pdf"]
    assert "short.pdf, held out" in capsys.readouterr().out


def test_a_runs_own_checkpoints_go_once_the_model_is_written(tune, tmp_path):
    (tmp_path / "scripts/one.fountain").write_text(SCENE, "utf-8")
    (another := tmp_path / "runs/cue/voice-another").mkdir(parents=True)
    (tmp_path / "taken").touch()
    assert tune("taken") == 1
    assert list(another.parent.glob("*/checkpoint-*"))
    assert tune("mine") == 0
    assert list(another.parent.iterdir()) == [another]


@pytest.mark.parametrize(
    ("text", "out", "cause"),
    [
        (None, "mine", "holds no scripts"),
        ("INT. HALL", "mine", "no dialogue or action"),
        (SCENE, "models/cue", "shipped"),
    ],
)
def test_a_mistake_is_named(tune, tmp_path, capsys, text, out, cause):
    if text:
        (tmp_path / "scripts/one.fountain").write_text(text, "utf-8")
    assert tune(out) == 1
    assert cause in capsys.readouterr().err


def test_a_writers_bars_and_braces_ask_for_nothing_and_a_long_scene_is_learned_in_parts(tmp_path):
    path = tmp_path / "one.fountain"
    path.write_text(
        "Rain.\n\nODA\n({anger} low)\n{fear} Yes | no.\n\n" + f"{'Rain falls. ' * 40}\n\nBRAM\nGo.\n\n" * 12
    )
    first, *others = passages = own_passages([Script.read(path)])
    assert [(each.answer, each.steering) for each in first[:2]] == [
        ("fear Yes no.", Steering()),
        ("anger low", Steering()),
    ]
    assert others and all(len("".join(passage[-1].prompt.context)) < 2200 for passage in passages)
