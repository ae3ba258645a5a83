import random

import pytest
import torch
from msgspec.structs import replace

from playwright_ai.engine.cue.attributes import Bag, Head, Label, Outlook, line_features
from playwright_ai.engine.cue.decoding import _draw, decode
from playwright_ai.engine.cue.grammars import Grammar
from playwright_ai.engine.cue.guide import Guide, guide_features
from playwright_ai.engine.cue.network import Network
from playwright_ai.engine.cue.pplm import steer, top_layers
from playwright_ai.engine.cue.reader import Reader, Start
from playwright_ai.engine.cue.tree import ROOT
from playwright_ai.suggest.requests import PAPER_PPLM, Method, Pplm
from playwright_ai.training.cue.language import LanguageModel, Shape
from playwright_ai.training.cue.packing import collate
from playwright_ai.training.loop import Run, Stage, train
from tests.engine.weights import CPU, NEEDS_GPU, NEEDS_INT8

SCENE, ASK, ENDS = [5, 9, 2, 7, 11, 3], [8, 4], [0, 1]
PLAIN = Method(drafts=12, longest=5, pplm=Pplm(step_size=0))


class Spelling:
    """Words are written as their token ids."""

    def encode(self, word):
        return [int(token) for token in word.split()]


def read(network, texts):
    """Side by side, sharing nothing."""
    cache, parents = network.new_cache(), []
    for text in texts:
        parents += [ROOT, *range(len(parents), len(parents) + len(text) - 1)]
    return cache, cache.branch(cache.chain(0), parents), network.embed([token for text in texts for token in text])


def drafts(network, method, attributes=(), slots_used=None, one_sentence=False, guide=None):
    reader = Reader(network, None)
    start, ends = Start(reader.network, reader.read(SCENE), ASK), torch.tensor(ENDS, device=network.device)
    scene_before = reader.cache.store[:, :, :, : len(SCENE)].clone()
    anything = torch.zeros(40, device=network.device)
    ends_often = anything.index_fill(0, torch.arange(12, 40, device=network.device), -torch.inf)
    grammar = Grammar(anything.index_fill(0, ends, -torch.inf), ends_often, ends, one_sentence)
    steps = decode(reader.cache, start, grammar, attributes, method, random.Random(0), guide)
    found = [draft for finished, _ in steps for draft in finished]
    assert torch.equal(reader.cache.store[:, :, :, : len(SCENE)], scene_before), "the scene must stay reusable"
    if slots_used is not None:
        slots_used.append(reader.cache.used)
    return found


def test_drafts_in_one_cache_score_as_transformers_scores_each_alone(tiny, network):
    found = drafts(network, replace(PLAIN, drafts=60))
    assert len({each.line for each in found}) == len(found) > 5
    for each in found:
        logits = tiny[0](torch.tensor([[*SCENE, *ASK, *each.line]])).logits[0, len(SCENE + ASK) - 1 :]
        log_probs = logits.log_softmax(-1)
        assert each.log_probs == pytest.approx(log_probs[range(len(each.line)), each.line].tolist(), abs=1e-3)
        assert each.ending == pytest.approx(log_probs[-1, ENDS].logsumexp(0).item(), abs=1e-3)


def test_a_guide_leads_to_drafts_that_it_scores_higher(network):
    weights = torch.randn(1 + 2 * network.width, generator=torch.Generator().manual_seed(0)).to(network.device)

    def mean_score(guide):
        found = [each for each in drafts(network, replace(PLAIN, drafts=60), guide=guide) if len(each.line) > 2]
        means = torch.stack([each.states[0] for each in found])
        return (guide_features([each.log_probs for each in found], means) @ weights).mean()

    assert mean_score(Guide(-weights, 0.3)) < mean_score(None) < mean_score(Guide(weights, 0.3))


def test_a_guide_hands_on_every_draft_and_spares_a_different_opening():
    lines = [(1, 2, 3, 4), (1, 2, 3, 5), (6, 7, 8, 9), (6, 6, 6, 6)]
    scores = torch.tensor([[0.50], [0.49], [0.48], [0.10]])
    guide = Guide(torch.tensor([0.0, 1.0]), kept=0.4)
    assert guide.share_out([1, 1, 1, 2], lines, [(-1.0,)] * 4, scores) == [3, 0, 2, 0]
    assert guide.share_out([1, 1, 1, 2], [line[:1] for line in lines], [(-1.0,)] * 4, scores) == [1, 1, 1, 2]


def test_a_draft_is_the_same_whether_the_model_wrote_it_or_only_read_it(network):
    written, reader = drafts(network, replace(PLAIN, drafts=60)), Reader(network, None)
    ends = torch.tensor(ENDS, device=network.device)
    appraised = reader.appraise(Start(reader.network, reader.read(SCENE), ASK), [each.line for each in written], ends)
    assert len({len(each.line) for each in written}) > 2
    for own, other in zip(written, appraised, strict=True):
        assert (*own.log_probs, own.ending) == pytest.approx((*other.log_probs, other.ending), abs=1e-3)
        torch.testing.assert_close(own.states, other.states, atol=1e-3, rtol=0)


def test_drafts_keep_to_the_grammar_and_one_sentence_is_never_continued(network):
    def continued(lines):
        return any(line[:size] in lines for line in lines for size in range(len(line)))

    free, single = (
        [each.line for each in drafts(network, replace(PLAIN, drafts=99), one_sentence=one)] for one in (0, 1)
    )
    assert all(len(line) <= PLAIN.longest and {*line[1:]} <= {*range(2, 12)} and line[0] > 1 for line in free)
    assert single and continued(free) and not continued(single)


@pytest.mark.parametrize("repeat", [1, 0.1, 1e-9])
def test_rows_drawn_together_get_what_each_would_draw_by_turns(device, repeat):
    scores = torch.randn(4, 300, generator=torch.Generator().manual_seed(0)) * 3
    scores[:, ::2] = scores[3, 2:] = -torch.inf  # the last row has one choice
    quotas, rng = [24, 1, 5, 9], random.Random(0)
    drawn = _draw(scores.to(device), quotas, repeat, random.Random(0)).tolist()
    for row, quota, weights in zip(drawn, quotas, scores.double().softmax(1).tolist(), strict=True):
        for column in row[:quota]:
            assert [column] == rng.choices(range(300), weights)
            weights[column] *= repeat


def test_strength_zero_is_the_plain_model_and_so_is_a_vanishing_step(network):
    bag, method = [Bag(["7"], Spelling(), every=True)], replace(PLAIN, drafts=60)
    plain = [each.line for each in drafts(network, method)]
    for step_size in (0, 1e-9):
        steered = replace(method, pplm=Pplm(step_size=step_size, tokens=None))
        assert [each.line for each in drafts(network, steered, bag)] == plain


def test_the_papers_setting_copies_the_past_once_for_each_draft_and_not_for_each_token(network):
    method, used = Method(drafts=6, longest=12, pplm=PAPER_PPLM), []
    drafts(network, method, [Label(random_head(network.device))], slots_used=used)
    assert used[0] <= (1 + 2 * method.drafts) * len(SCENE + ASK) + 2 * method.drafts * method.longest


def test_a_word_of_several_tokens_is_steered_to_its_end(network):
    def lines(step_size):
        method = Method(drafts=400, longest=8, repeat=1, pplm=Pplm(step_size, tokens=2, window=None, updates=6))
        return [each.line[:2] for each in drafts(network, method, [Bag(["30 7"], Spelling(), every=True)])]

    assert (30, 7) not in lines(0)
    assert (30, 7) in lines(2.0)


def test_a_bag_wants_the_rest_of_a_begun_word_and_then_what_is_missing():
    every, any_one = (Bag(["30 7", "20"], Spelling(), every=every) for every in (True, False))
    assert [every.wanted(line) for line in [(), (3, 30), (30, 7), (20, 30, 7)]] == [{30, 20}, {7}, {20}, set()]
    assert any_one.wanted((30, 7)) == set()


def one_step(network, settings, texts, attribute):
    """The attribute's log-likelihood before and after steering, and the divergence from the plain model."""
    cache, place, x = read(network, texts)
    top, newest = top_layers(network, settings), torch.tensor([len(text) for text in texts]).cumsum(0) - 1
    states = network.run(x, place, cache)
    x, hidden = states[top.start], network.hidden(states[-1])[newest]
    plain, choices = network.logits(hidden).log_softmax(-1), network.embeddings.float()

    def likelihood(hidden, log_probs):
        features = line_features(hidden, log_probs.exp() @ choices)
        return attribute.log_likelihood(
            Outlook([()] * len(texts), torch.arange(40, device=x.device), log_probs, features)
        )

    steered = steer(network, cache, x[newest], place[newest], choices, plain, likelihood, settings)
    divergence = (steered.log_probs.exp() * (steered.log_probs - plain)).sum(-1)
    return likelihood(hidden, plain), likelihood(steered.hidden, steered.log_probs), divergence


def random_head(device):
    return Head(
        torch.randn(3, 96, generator=torch.Generator().manual_seed(1)).to(device) / 10, torch.zeros(3, device=device)
    )


@pytest.mark.parametrize("settings", [Pplm(step_size=0.3, layers=2), PAPER_PPLM], ids=["ours", "paper"])
@pytest.mark.parametrize("toward", ["cue", "dialogue", "emotion", "words", "topic"])
def test_a_step_raises_the_attributes_probability(network, settings, toward):
    head = random_head(network.device)
    attribute = {
        "cue": Label(head),
        "dialogue": Label(head, sign=-1),
        "emotion": Label(head, 2),
        "words": Bag(["20", "21 3"], Spelling(), every=True),
        "topic": Bag(["20", "21 3"], Spelling(), every=False),
    }
    before, after, _ = one_step(network, settings, [SCENE, SCENE + ASK], attribute[toward])
    assert (after > before + 1e-4).all()


@pytest.mark.parametrize(
    ("device", "dtype", "tolerance"),
    [
        pytest.param("cpu", torch.int8, 0.15, marks=NEEDS_INT8),
        pytest.param("cuda", torch.float32, 1e-3, marks=NEEDS_GPU),
    ],
)
def test_a_step_on_another_path_agrees_with_float32_on_the_cpu(tiny, device, dtype, tolerance):
    settings, bag = Pplm(step_size=1.0), Bag(["20"], Spelling(), every=True)
    (before, after, _), expected = (
        one_step(Network(tiny[1], {}, *path), settings, [SCENE, SCENE + ASK], bag)
        for path in ((torch.device(device), dtype), (CPU, torch.float32))
    )
    assert (after > before + 2 * tolerance).all()
    torch.testing.assert_close((before.cpu(), after.cpu()), expected[:2], atol=tolerance, rtol=0)


def test_a_draft_is_steered_the_same_whatever_shares_its_batch(network):
    settings, attribute = Pplm(step_size=0.5), Label(random_head(network.device))
    alone, together = (one_step(network, settings, texts, attribute)[1] for texts in ([SCENE], [SCENE, ASK]))
    assert alone[0].item() == pytest.approx(together[0].item(), abs=1e-4)


def test_the_kl_term_and_the_fusion_each_hold_the_model_near_the_plain_one(network):
    def divergence(**changes):
        settings = replace(Pplm(step_size=0.3, updates=4, kl_scale=0, fusion=1), **changes)
        return one_step(network, settings, [SCENE], Bag(["20"], Spelling(), every=True))[2].item()

    assert divergence(kl_scale=20) < divergence() / 2
    assert divergence(fusion=0.5) < divergence() / 2


def test_what_training_learns_is_what_decoding_runs(tiny, device, tmp_path):
    tree = {"input_ids": [5, 9, 2, 7], "parents": [-1, 0, 1, 1], "read": 0, "targets": [(2, 30, 1.0), (3, 31, 1.0)]}
    model = LanguageModel(tiny[1], device)
    before = model.perplexity([tree])
    train(model, [tree] * 30, collate, Stage("test", 1e-2, 1), Run(tmp_path, tmp_path, tmp_path, device))
    assert model.perplexity([tree]) < before / 4

    further = LanguageModel(tiny[1], device, model.adapter())
    network = Network(tiny[1], further.adapter(), device, torch.float32)
    cache, place, x = read(network, [[5, 9, 2], [5, 9, 7]])
    logits = network.logits(network.hidden(network.run(x, place, cache)[-1]))
    assert logits[[2, 5]].argmax(-1).tolist() == [30, 31]


def test_a_second_adapter_takes_over_from_a_scene_that_was_read_without_it(tiny, tmp_path):
    tree = {"input_ids": [5, 9, 2, 7], "parents": [-1, 0, 1, 2], "read": 2, "targets": [(3, 30, 1.0)]}
    model = LanguageModel(tiny[1], CPU, shape=Shape(4, 0.0))
    before = model.perplexity([tree])
    train(model, [tree] * 10, collate, Stage("test", 1e-2, 1), Run(tmp_path, tmp_path, tmp_path, CPU))
    assert model.perplexity([tree]) < before / 2

    plain, cache = model.untuned, model.untuned.new_cache()
    plain.run(plain.embed([5, 9]), cache.branch(cache.chain(0), [-1, 0]), cache)
    x = plain.with_adapter(model.new_adapter()).run(plain.embed([2, 7]), cache.branch(cache.chain(2), [-1, 0]), cache)
    chance = plain.logits(plain.hidden(x[-1])).softmax(-1)[1, 30]
    assert 1 / float(chance) == pytest.approx(model.perplexity([tree]), rel=0.1)
