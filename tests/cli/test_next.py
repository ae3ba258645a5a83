"""`next` and `story`."""

import json

import pytest

from playwright_ai import Condition
from playwright_ai.cli.main import main
from playwright_ai.cli.next import parse_character
from playwright_ai.english.grammar import Tense, tense


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.fountain"
    path.write_text("INT. HALL - NIGHT\n\nODA\nWho sent it?\n\nBRAM\nOpen it and see.\n")
    return str(path)


def test_any_part_of_a_character_may_be_empty():
    assert parse_character("Oda") == Condition("Oda")
    assert parse_character(":fear") == Condition("", "fear")
    assert parse_character("Oda::to leave at 9:30; hides") == Condition("Oda", None, ["to leave at 9:30", "hides"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--character", "Oda:glee"], "unknown emotion 'glee'"),
        (["--character", "A", "--character", "B", "--character", "C"], "at most"),
        (["--top-k", "0"], "top-k"),
    ],
)
def test_a_mistake_is_one_line(draft, capsys, options, message):
    assert main(["next", draft, "--line", "4", *options]) == 1
    error = capsys.readouterr().err
    assert message in error
    assert error.count("\n") == 1


@pytest.mark.models
def test_the_shipped_model_keeps_to_the_conditions(draft, capsys):
    character = "Ødegård-Nwosu:fear:to hide the letter"
    assert main(["next", draft, "--line", "7", "--character", character, "--seed", "1", "--json"]) == 0
    texts = [each["text"] for each in json.loads(capsys.readouterr().out)]
    assert len(set(texts)) == 3
    assert all("Ødegård-Nwosu" in text and tense(text) is Tense.PRESENT for text in texts)
    assert "letter" in texts[0]


@pytest.mark.models
def test_a_story_has_a_sentence_for_each_beat(tmp_path, capsys):
    plan = tmp_path / "plan.json"
    plan.write_text('[{"name": "Jessica", "actions": ["to see the museum"]}, {"emotion": "joy"}]', encoding="utf-16")
    assert main(["story", "Jessica had to go to the city.", "--plan", str(plan), "--seed", "1"]) == 0
    first, _ = capsys.readouterr().out.splitlines()
    assert "museum" in first
