import torch
from playwright_ai.engine.cue.ranking import choose

from playwright_ai.engine.cue.decoding import Candidate
from playwright_ai.suggest.prompt import Kind


def test_a_safe_cue_comes_first_and_particular_ones_overtake_other_stock_cues():
    scores = {"softly": (-3, -3), "flatly": (-3.5, -3.5), "nettled": (-6, -12), "stung": (-6.2, -12)}
    found = {text: Candidate((1,), torch.eye(4)[index], *scores[text]) for index, text in enumerate(scores)}
    assert choose(found, [0] * 4, Kind.PARENTHETICAL, 3) == ["softly", "nettled", "stung"]
    assert choose(found, [-2, 0, 0, 0], Kind.PARENTHETICAL, 1) == ["flatly"]
