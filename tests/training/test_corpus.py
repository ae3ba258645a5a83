import pytest

from playwright_ai.cli.main import main
from playwright_ai.errors import PlaywrightError
from playwright_ai.training.corpus import play_paths, read_rows


def test_plays_come_by_split(tmp_path):
    (tmp_path / "plays").mkdir()
    (tmp_path / "plays/index.tsv").write_text('file\ttitle\tsplit\na.fountain\t"A\ttrain\nb.fountain\tB\ttest\n')
    assert play_paths(tmp_path, "test") == [tmp_path / "plays/b.fountain"]


def test_a_missing_or_damaged_file_is_named(tmp_path):
    with pytest.raises(PlaywrightError, match="--data"):
        read_rows(tmp_path, "rows")
    (tmp_path / "rows.jsonl.gz").write_text("not compressed")
    with pytest.raises(PlaywrightError, match=r"cannot read .*rows"):
        read_rows(tmp_path, "rows")


@pytest.mark.parametrize(("model", "file"), [("chae", "rocstories_plain.jsonl.gz"), ("emotion", "train.jsonl.gz")])
def test_a_trainer_that_needs_a_corpus_says_so_in_one_line_before_it_does_anything(
    model, file, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    base = ["--base", "no-such/base"] if model == "chae" else []
    monkeypatch.setattr("playwright_ai.weights.catalog.fetch_unpinned", lambda *_: pytest.fail("fetched the base"))
    assert main(["train", model, "--data", "absent", "--device", "cpu", *base]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert f"{file} is missing" in line and "docs/corpora.md" in line and not any(tmp_path.iterdir())
