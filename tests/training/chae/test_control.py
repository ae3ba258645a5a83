from types import SimpleNamespace

from playwright_ai import Assistant, Script
from playwright_ai.suggest.requests import Write
from playwright_ai.training.chae.control import Rationed, control_figures
from tests.worker.fake_models import FakeModels


def test_control_is_measured_on_what_the_ranker_chooses_from_chaes_drafts():
    models, judge = FakeModels(), SimpleNamespace(emotions=lambda texts: ["fear"] * len(texts))
    script = Script("INT. HALL - DAY\n\nODA\nYou knew.\n")
    figures, trials = control_figures(Assistant(backend=Rationed(models, 2)), "chae", judge, [script], 1, 0)
    assert {(len(each.drafts), each.method.drafts) for each in models.asked(Write)} == {(2, 0)}
    assert [each.sentence for each in trials] == [each.drafts[0] for each in models.asked(Write)]
    assert (figures["emotion found by the judge"], figures["  fear"], figures["action shows"]) == (1 / 8, 1, 0)
