import random

import pytest

from playwright_ai.script import Script
from playwright_ai.suggest.cues import scene_for_cue
from playwright_ai.suggest.prompt import Kind, build_prompt
from playwright_ai.training.cue.examples import from_modern
from playwright_ai.training.cue.normalise import modern_cue
from playwright_ai.training.cue.packing import collate, pack
from playwright_ai.training.cue.paper_tables import bi_sim, distinct_ngrams

TEXT = (
    "INT. HALL\n\nOda waits.\n\nBRAM\nWell?\n\nODA\n(to Bram | anger: slamming the door)\nYou knew.\n\nBRAM\nI did.\n"
)


class Letters:
    def encode(self, *pieces):
        return [ord(letter) for letter in "".join(pieces)]


@pytest.fixture
def cues(tmp_path):
    (tmp_path / "scene.fountain").write_text(TEXT)
    return [each for each in from_modern([tmp_path / "scene.fountain"]) if each.kind is Kind.PARENTHETICAL]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("(She turns to JIM. A pause.)", "turns to Jim"),
        ("(With a faint smile.)", "a faint smile"),
        ("(After a short pause)", "beat"),
        ("(Sits R. of table.)", None),
        ("(JIM gets up.)", None),
        ("(They all laugh.)", None),
    ],
)
def test_a_dated_cue_is_modernised_or_dropped(old, new):
    assert modern_cue(old, ["Jim"]) == new


def test_training_reads_the_same_prompt_as_a_request(cues):
    assert [(each.answer, each.emotion) for each in cues] == [("to Bram", None), ("slamming the door", "anger")]
    assert cues[0].prompt == build_prompt(Kind.PARENTHETICAL, scene_for_cue(Script(TEXT), 10))


def test_in_a_shared_tree_each_answer_sees_its_own_prompt_and_nothing_else(cues):
    batch = collate([pack(cues, Letters(), random.Random(0))])
    ends = batch["places"][batch["labels"] == ord(")")]
    seen = ["".join(map(chr, batch["input_ids"][0][batch["visible"][0, end]])) for end in ends]
    assert seen == [f"{''.join(each.prompt.sighted)} {each.answer}" for each in cues]
    assert batch["input_ids"].shape[1] < sum(map(len, seen)) * 0.7


def test_the_papers_measures():
    assert (bi_sim("smiles", "smiles"), bi_sim("abc", "xyz"), bi_sim("ab", "ac")) == (1, 0, 0.75)
    assert distinct_ngrams(["a b a", "a b"], 2) == 2 / 5
