from unittest.mock import patch

import pytest

from playwright_ai import Assistant, Condition, PlaywrightError
from playwright_ai.suggest.requests import Write
from playwright_ai.training.corpus import own_examples
from playwright_ai.training.ranker.drawing import Bench, practice_places
from playwright_ai.training.ranker.places import Place, Scripts, Task, ask, unpicked_places, with_emotions
from playwright_ai.training.ranker.sheets import Graded, collect_grades, read_graded, write_graded, write_sheets
from tests import tiny_cue as tiny
from tests.engine.weights import CPU
from tests.worker.fake_models import FakeModels

TEXT = """INT. FERRY - NIGHT

Oda coils a rope.

ODA
You knew.

BRAM
(flat)
I guessed.

ODA
Since when?

BRAM
Tuesday.

The horn sounds.
"""
CUE, LINE = Place("ferry.fountain", 10, Task.PARENTHETICAL, revising=True), Place("ferry.fountain", 13, Task.DIALOGUE)
OWN = sorted(own_examples("ranker/scripts").iterdir())


@pytest.fixture
def scripts(tmp_path):
    (tmp_path / "ferry.fountain").write_text(TEXT)
    return Scripts([tmp_path / "ferry.fountain"])


def test_a_place_hides_the_authors_cue_and_what_is_not_yet_written(scripts):
    script, line = scripts.at(CUE)
    assert (script.text, script.line_text(line)) == (TEXT.replace("(flat)\n", ""), "I guessed.")
    assert scripts.at(LINE)[0].text.endswith("Since when?\n")
    with pytest.raises(PlaywrightError, match=r"quay\.fountain"):
        scripts.at(Place("quay.fountain", 1, Task.DIALOGUE))


def test_unpicked_places_are_lines_with_a_cue_and_speeches_some_way_into_a_scene(scripts):
    places = unpicked_places(scripts, 9, seed=0)
    later = (Task.DIRECTION, Task.SENTENCE, Task.DIALOGUE)
    assert places == [CUE, *(Place(CUE.script, line, task) for line in (13, 16) for task in later)]
    cue, _, sentence, *_ = with_emotions(scripts, places)
    assert (cue.emotion, sentence.emotion, sentence.conditions) == ("joy", None, (Condition("Oda", "fear"),))


def test_no_script_takes_more_than_a_third_of_the_places():
    places = [each for each in unpicked_places(Scripts(OWN[:3]), 6, seed=1) if each.task is Task.DIALOGUE]
    assert [each.script for each in places] == [path.name for path in OWN[:3] for _ in range(2)]


@pytest.mark.parametrize("path", OWN, ids=lambda path: path.stem)
def test_every_practice_place_can_be_asked_and_put_on_a_sheet(path, tmp_path):
    scripts, models = Scripts([path]), FakeModels()
    places = list(practice_places(scripts, path.name, seed=0))
    rows = [Graded(place, {"fake": ask(Assistant(backend=models), scripts, place, 0)}) for place in places]
    assert len(models.asked(Write)) == len(places) > 5
    sheets = "".join(sheet.read_text("utf-8") for sheet in write_sheets(rows, scripts, tmp_path))
    assert sheets.count("ASKED FOR: ") == len(places)


def test_a_sheet_is_blind_and_its_grades_find_their_texts(scripts, tmp_path):
    rows = [Graded(CUE, {"newer": ["(low)", "(dry)"], "older": ["(dry)", "(gaily)"]}), Graded(LINE, {"newer": ["Go."]})]
    (sheet,) = write_sheets(rows, scripts, tmp_path)
    text = sheet.read_text("utf-8")
    assert "BRAM\n<<<HERE>>>\nI guessed." in text and "Since when?\n\nBRAM\n<<<HERE>>>" in text
    assert "newer" not in text and text.count("(dry)") == 1
    wanted = {"(low)": 1, "(dry)": 2, "(gaily)": 0}
    answers = [f"{text[text.index(f'. {cue}') - 1]}={grade}" for cue, grade in wanted.items()]
    sheet.with_suffix(".grades").write_text(f"P1 {' '.join(answers)}\n")
    collect_grades(rows, tmp_path)
    assert [row.grades for row in rows] == [wanted, {}]
    assert "= P1\n" not in write_sheets(rows, scripts, tmp_path)[0].read_text("utf-8")
    write_graded(tmp_path / "rows.jsonl", rows)
    assert read_graded(tmp_path / "rows.jsonl") == rows


@pytest.mark.parametrize("answer", ["P1 1=2", "P1 1=2 2=3", "P1 1=0 2=0 3=0", "P2 1=0", "P0 1=0 2=0"])
def test_an_answer_that_does_not_match_its_place_is_refused(tmp_path, answer):
    (tmp_path / "1.grades").write_text(answer)
    with pytest.raises(PlaywrightError, match="needs one grade for each"):
        collect_grades([Graded(LINE, {"newer": ["Go.", "Stay."]})], tmp_path)


@pytest.mark.parametrize("task", [Task.PARENTHETICAL, Task.DIRECTION, Task.DIALOGUE])
def test_drawn_drafts_are_read_back_from_the_cache_without_the_model(tiny_cue, tmp_path, task):
    (tmp_path / "ferry.fountain").write_text(tiny.SCRIPT.text, "utf-8")
    drawing, reading = (Bench(Scripts([tmp_path / "ferry.fountain"]), tiny_cue, CPU, tmp_path) for _ in range(2))
    row = drawing.draw(Place("ferry.fountain", 6, task), seed=0)
    row.grades = dict.fromkeys(row.texts, 1)
    with patch.object(Bench, "drafter", None):
        asked, drafts = reading.read(row)
    assert [*map(asked.kind.shown, drafts)] == row.texts != []
