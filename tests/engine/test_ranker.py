import shutil

import torch
from msgspec.structs import replace
from safetensors.torch import save_file

from playwright_ai.engine.cue.drafts import Draft
from playwright_ai.engine.ranker.figures import Measurer
from playwright_ai.engine.ranker.ranker import RANKER, Ranker, pick
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.prompt import Kind, Steering
from playwright_ai.weights.catalog import model_folder
from tests.engine.weights import CPU
from tests.tiny_cue import request

ASKED = request(Kind.DIRECTION)


def draft(meaning=0):
    return Draft((5, 9), (-1.0, -2.0), -0.5, torch.eye(8)[[meaning, meaning]])


def picked(scores, meanings=range(8), **changes):
    """`scores` has each text's soundness and worth."""
    drafts = dict(zip(scores, map(draft, meanings), strict=False))
    return pick(replace(ASKED, **changes), drafts, torch.tensor([*scores.values()]))


def test_the_first_choice_is_the_safest_and_the_later_ones_dare():
    scores = {"Oda nods.": (0.8, 0.1), "Oda sings.": (0.4, 0.6), "Oda waits.": (0.95, 0.1)}
    assert picked(scores) == ["Oda waits.", "Oda sings.", "Oda nods."]
    assert picked(scores, count=1) == ["Oda waits."]
    assert picked({"Oda nods.": (0.1, 0.0)}, count=5) == ["Oda nods."]


def test_a_draft_like_one_already_chosen_gives_way_in_words_or_in_meaning():
    first, other = {"Oda drops the cup.": (0.9, 0.5)}, {"Oda sings.": (0.9, 0.4)}
    assert picked(first | {"Oda drops her cup.": (0.9, 0.45)} | other)[1] == "Oda sings."
    assert picked(first | {"Oda spills tea.": (0.9, 0.45)} | other, meanings=[0, 0, 1])[1] == "Oda sings."
    assert picked(first | {"Oda spills tea.": (0.9, 0.45)} | other)[1] == "Oda spills tea."


def test_no_score_outweighs_what_the_writer_demanded():
    scores = {"Oda nods.": (9.0, 9.0), "Zoë nods.": (1.0, 1.0), "Zoë coils the ropes.": (0.0, 0.0)}
    assert picked(scores, steering=Steering(words=("rope",), conditions=(Condition("Zoë"),))) == [*scores][::-1]


def test_action_with_a_garbled_word_comes_last():
    assert picked({"Oda grips theostering.": (9.0, 9.0), "Oda grips the wheel.": (0.0, 0.0)})[0].endswith("wheel.")


def test_figures_tell_what_is_in_the_scene_from_what_is_new_and_a_pasted_motive_from_a_shown_one():
    measurer = Measurer(replace(ASKED, steering=Steering(conditions=(Condition("Oda", None, "to hide her grief"),))))
    known, new, pasted = (
        measurer.figures(text, draft(), 0.0)
        for text in ("Oda leaves the ferry.", "Oda plays the piano.", "Oda turns to hide her grief.")
    )
    assert [(each["known things"], each["new things"]) for each in (known, new)] == [(1, 0), (0, 1)]
    assert pasted["recites the motive"] > known["recites the motive"] == 0
    assert list(known) == list(new) == list(pasted), "the ranker's weights go by position"


def test_a_folder_tuned_before_there_was_a_drafting_adapter_is_ranked_as_the_shipped_model_is(tmp_path):
    shipped = model_folder("cue-small")
    shutil.copy(shipped / "model.json", tmp_path)
    save_file({"direction": torch.zeros(3, 2)}, tmp_path / RANKER)
    states = torch.randn(6, 2, 2 * 960, generator=torch.Generator().manual_seed(0))
    drafts = {f"Oda counts {n}.": Draft((5, 9), (-1.0, -2.0), -0.5, each) for n, each in enumerate(states)}
    assert Ranker(tmp_path, CPU).choose(ASKED, drafts) == Ranker(shipped, CPU).choose(ASKED, drafts)
