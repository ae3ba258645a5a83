import csv
import io
import json

import pytest
from PySide6.QtGui import QColor, QImage

from playwright_ai import Assistant
from playwright_ai.cli import emotions
from playwright_ai.cli.main import main
from tests.emotions.word_reader import WordReader


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(emotions, "open_assistant", lambda _: Assistant(backend=WordReader()))

    def run(*options, text="\nODA\n(in anger)\nFine.\n\nBRAM\nSuch joy.\n"):
        (tmp_path / "a.fountain").write_text(text, encoding="utf-8")
        return main(["emotions", str(tmp_path / "a.fountain"), *map(str, options)]), *capsys.readouterr()

    return run


def test_the_table_has_a_row_for_each_reading(run):
    assert run()[1].splitlines()[1].split() == ["4", "ODA", "anger", "90%", "(in", "anger)", "Fine."]


def test_json_of_one_character(run):
    (reading,) = json.loads(run("--json", "--character", "bram")[1])
    assert (reading["character"], reading["line"], reading["emotion"]) == ("BRAM", 7, "joy")
    assert len(reading["scores"]) == 9


@pytest.mark.parametrize("start", "=+-@")
def test_csv_keeps_formulas_as_text(run, start):
    (row,) = csv.DictReader(io.StringIO(run("--csv", text=f"\n@{start}SUM\n{start}1, joy\n")[1]))
    assert (row["character"], row["text"], row["joy"]) == (f"'{start}SUM", f"'{start}1, joy", "0.900")


def test_the_plot_shows_the_emotions_colours(run, tmp_path, qapp):
    assert run("--plot", tmp_path / "arcs.PNG")[0] == 0
    image = QImage(str(tmp_path / "arcs.PNG"))
    colours = {image.pixel(image.width() // 2, y) for y in range(image.height())}
    assert {QColor("#d55e00").rgb(), QColor("#f0e442").rgb()} <= colours


def test_an_empty_script_gives_empty_results_and_says_why(run, tmp_path, qapp):
    status, out, error = run("--json", text="")
    assert (status, json.loads(out)) == (0, [])
    assert "nobody speaks" in error
    assert run("--plot", tmp_path / "none.png", text="")[0] == 0


def test_another_language_is_read_with_a_warning(run):
    status, out, error = run("--json", text="\n@ИВАН\nЯ очень зол на тебя.\n")
    assert (status, len(json.loads(out))) == (0, 1)
    assert "English" in error


@pytest.mark.parametrize(("options", "cause"), [(("--plot", "a.gif"), ".png"), (("--character", "Zed"), "Zed")])
def test_a_mistake_gets_one_line(run, options, cause):
    status, out, error = run(*options)
    assert (status, out, error.count("\n")) == (1, "", 1)
    assert cause in error
