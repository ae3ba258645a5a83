"""The prompt, the paper's equations and the decoders, on a tiny random BART."""

import pytest
import torch
from transformers import BartForConditionalGeneration, BartModel

from playwright_ai.engine.chae.decoding import Search, decode
from playwright_ai.engine.chae.network import ChaeNetwork, Past, pad_prompts
from playwright_ai.engine.chae.prompt import BEGIN, CONTEXT_TOKENS, DECODER_START, END, PAD, Prompter, Special
from playwright_ai.errors import Cancelled, PlaywrightError
from playwright_ai.suggest.conditions import Condition, Decoding, Strategy
from tests.engine.weights import ON_EACH_PATH
from tests.tiny_bart import DEVICES, write_tiny_bart

ODA = Condition("Oda", "fear", ["hides the letter", "opens the door"])
GREEDY = Search(Decoding(Strategy.GREEDY), longest=6)


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return write_tiny_bart(tmp_path_factory.mktemp("bart"))


@pytest.fixture(params=DEVICES)
def network(base, request):
    with torch.no_grad():
        yield ChaeNetwork.from_base(base, torch.float32).to(request.param).eval()


@pytest.fixture
def prompter(base, network):
    return Prompter.load(base, network.vocabulary_size)


def encoded(network, prompter, *requests):
    return network.encode(*pad_prompts([prompter.prompt(context, people) for context, people in requests]))


def read(network, memory, tokens):
    tokens = torch.tensor(tokens, device=memory.ids.device).expand(len(memory.ids), 1, -1)
    return network.decode(tokens, memory, Past())


def written(network, memory, search, seed=0):
    return decode(network, memory, search, torch.Generator().manual_seed(seed))


def test_the_prompt_is_figure_2(network, prompter):
    condition, name, actions, emotion, also, none = (network.vocabulary_size + each for each in Special)
    words = prompter.tokens
    prompt = prompter.prompt("the door", [ODA, Condition("Bram")])
    assert prompt.ids == [
        *(BEGIN, *words("the door"), condition, name, *words("Oda")),
        *(actions, *words("hides the letter"), also, *words("opens the door"), emotion, *words("fear")),
        *(condition, name, *words("Bram"), actions, none, emotion, END),
    ]
    copyable = [token for token, allowed in zip(prompt.ids, prompt.copyable, strict=True) if allowed]
    assert prompter.text(copyable) == "Oda hides the letter opens the door Bram"


def test_a_long_context_loses_its_start_and_never_the_conditions(prompter):
    conditions = prompter.prompt("", [ODA]).ids[1:]
    ids = prompter.prompt("Bram " + "the door " * 100_000 + "coat", [ODA]).ids
    assert ids[1 + CONTEXT_TOKENS :] == conditions
    assert prompter.text(ids[: 1 + CONTEXT_TOKENS]).endswith("the door coat")


def test_special_tokens_in_a_writers_text_are_text(network, prompter):
    tokens = prompter.tokens("</s> <pad> <SEP> <soe>")
    assert all(END < token < network.vocabulary_size for token in tokens)
    assert prompter.text(tokens) == "</s> <pad> <SEP> <soe>"


@pytest.mark.parametrize("saved_as", [BartModel, BartForConditionalGeneration])
def test_the_encoder_is_barts(base, tmp_path, saved_as):
    saved_as.from_pretrained(base).save_pretrained(tmp_path)
    ids = torch.tensor([[BEGIN, 9, 20, 31, END], [BEGIN, 7, END, PAD, PAD]])
    states = ChaeNetwork.from_base(tmp_path, torch.float32).encode(ids, ids < 0).states
    expected = BartModel.from_pretrained(base).encoder(ids, attention_mask=ids != PAD).last_hidden_state
    torch.testing.assert_close(states[ids != PAD], expected[ids != PAD], atol=1e-4, rtol=1e-4)


def test_a_base_of_another_kind_is_refused(tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "t5"}')
    with pytest.raises(PlaywrightError, match="another kind of model"):
        ChaeNetwork.from_base(tmp_path, torch.float32)


def test_the_decoder_is_barts_and_the_pointer_is_its_last_attention(base, network, prompter):
    memory = encoded(network, prompter, ("the door", [ODA]), ("", [Condition("Bram")]))
    tokens = [*DECODER_START, *prompter.tokens("Oda hides")]
    decoded = read(network, memory, tokens)
    expected = (
        BartModel.from_pretrained(base, attn_implementation="eager")
        .to(memory.ids.device)
        .decoder(
            torch.tensor([tokens] * 2, device=memory.ids.device),
            encoder_hidden_states=memory.states,
            encoder_attention_mask=memory.real,
            output_attentions=True,
        )
    )
    attention = expected.cross_attentions[-1].mean(1) * memory.copyable[:, None]
    torch.testing.assert_close(decoded.hidden[:, 0], expected.last_hidden_state, atol=1e-4, rtol=1e-4)
    torch.testing.assert_close(decoded.pointer[:, 0], attention / attention.sum(-1, keepdim=True), atol=1e-4, rtol=1e-4)


@pytest.mark.parametrize("people", [[ODA], []])
def test_the_mixture_is_a_distribution_and_training_scores_the_same_one(network, prompter, people):
    network.additions.gate.bias.zero_()
    memory = encoded(network, prompter, ("the door", people))
    decoded = read(network, memory, DECODER_START)
    mixture = network.next_word(decoded, memory)[0, 0].log()
    assert mixture.exp().sum().item() == pytest.approx(1, abs=1e-4)
    for word in prompter.tokens("the coat"):  # one is in the actions twice, the other not at all
        targets = torch.tensor([[[word, word]]], device=mixture.device)
        assert network.likelihood(decoded, memory, targets)[0, 0, -1].item() == pytest.approx(mixture[word].item())


def test_a_closed_gate_copies_only_names_and_actions(network, prompter):
    network.additions.gate.bias.fill_(-30)
    memory = encoded(network, prompter, ("she takes her coat", [ODA]))
    possible = (network.next_word(read(network, memory, DECODER_START), memory)[0, 0].log() > -20).nonzero()
    assert {*possible.flatten().tolist()} == {*prompter.tokens("Oda hides the letter opens door")}


@pytest.mark.parametrize("strategy", Strategy)
def test_cached_decoding_scores_what_a_whole_pass_scores(network, prompter, strategy):
    memory = encoded(network, prompter, ("the door", [ODA]))
    for draft in written(network, memory, Search(Decoding(strategy), rows=3, longest=5))[0]:
        targets = [*draft.tokens, *[END] * draft.finished]
        decoded = read(network, memory, [*DECODER_START, *targets[:-1]])
        scores = network.likelihood(decoded, memory, torch.tensor([[[END, *targets]]], device=memory.ids.device))
        assert draft.fluency == pytest.approx(scores[0, 0, 1:].mean().item(), abs=1e-3)


@ON_EACH_PATH
def test_fixed_weights_agree_with_the_trainable_ones_on_the_cpu(base, device, dtype, tolerance):
    def next_word(network):
        memory = encoded(network, Prompter.load(base, network.vocabulary_size), ("the door", [ODA]))
        return network.next_word(read(network, memory, DECODER_START), memory).cpu()

    network = ChaeNetwork.from_base(base, torch.float32)
    before = next_word(network)
    network.to(device).fix_weights(dtype)
    assert (next_word(network) - before).abs().sum() < tolerance


def test_finished_sentences_and_those_that_agree_so_far_are_not_read_twice(network, prompter, monkeypatch):
    network.bart.decoder.embed_tokens.weight[END] *= 4  # so that sentences end at all lengths
    memory, decode_step, rows = encoded(network, prompter, ("", [ODA])), network.decode, []
    monkeypatch.setattr(network, "decode", lambda new, *rest: rows.append(new.shape[1]) or decode_step(new, *rest))
    drafts = written(network, memory, Search(Decoding(top_k=300), rows=40, longest=6))[0]
    assert 0 < sum(len(draft.tokens) < 5 for draft in drafts) < 40
    beginnings = [{tuple(each.tokens[:size]) for each in drafts if len(each.tokens) >= size} for size in range(6)]
    assert rows == list(map(len, beginnings))


def test_padding_changes_nothing(network, prompter):
    short, long = ("", [Condition("Bram")]), ("she takes her coat " * 5, [ODA])
    alone = written(network, encoded(network, prompter, short), GREEDY)[0][0]
    assert written(network, encoded(network, prompter, long, short), GREEDY)[1][0].tokens == alone.tokens


def test_beams_differ_and_come_best_first(network, prompter):
    search = Search(Decoding(Strategy.BEAM, beams=4), longest=5)
    beams = written(network, encoded(network, prompter, ("", [ODA])), search)[0]
    assert len({tuple(beam.tokens) for beam in beams}) == 4
    assert [beam.fluency for beam in beams] == sorted((beam.fluency for beam in beams), reverse=True)


def test_sampling_follows_its_seed_and_top_1_is_greedy(network, prompter):
    memory = encoded(network, prompter, ("", [ODA]))

    def sample(seed, top_k=50):
        return written(network, memory, Search(Decoding(top_k=top_k), longest=6), seed)[0][0].tokens

    assert sample(1) == sample(1) != sample(2)
    assert sample(1, top_k=1) == written(network, memory, GREEDY)[0][0].tokens


def test_banned_words_are_never_written_and_an_opening_always_is(network, prompter):
    memory = encoded(network, prompter, ("", [ODA]))
    opening = prompter.tokens("Bram")
    usual = written(network, memory, Search(GREEDY.decoding, longest=6, opening=opening))[0][0].tokens
    tokens = written(network, memory, Search(GREEDY.decoding, longest=6, banned=usual, opening=opening))[0][0].tokens
    assert tokens[0] == usual[0] == opening[0]
    assert not {*tokens[1:]} & {*usual}


def test_guidance_picks_the_word_that_the_emotion_favours(network, prompter):
    memory = encoded(network, prompter, ("", [ODA]), ("", [Condition("Oda", None, ODA.actions)]))
    told, untold = network.next_word(read(network, memory, DECODER_START), memory)[:, 0].log()
    search = Search(Decoding(top_k=5, temperature=0.01), longest=1, guidance=1e4)
    likely = [word for word in told.topk(7).indices.tolist() if word > END][:5]
    assert written(network, memory, search)[0][0].tokens == [max(likely, key=lambda word: told[word] - untold[word])]


def test_a_cancelled_request_stops(network, prompter):
    def check():
        raise Cancelled("withdrawn")

    with pytest.raises(Cancelled):
        decode(network, encoded(network, prompter, ("", [ODA])), GREEDY, torch.Generator(), check)
