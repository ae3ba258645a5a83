"""What the model does around its decoder, which is replaced here by one that follows a script."""

import pytest
import torch

from playwright_ai.engine.chae import model
from playwright_ai.engine.chae.decoding import Draft
from playwright_ai.engine.chae.network import ChaeNetwork
from playwright_ai.engine.chae.prompt import Prompter
from playwright_ai.english.stand_ins import Gender
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.conditions import Condition, Decoding, Strategy, Voice, WriteSentences
from tests.tiny_bart import write_tiny_bart


class Rig:
    def __init__(self, base, monkeypatch):
        self.base, self.voices, self.searches, self.rounds = base, [], [], []
        monkeypatch.setattr(model, "load_voice", self.load)
        monkeypatch.setattr(model, "decode", self.decode)

    def load(self, folder, voice, device):
        network = ChaeNetwork.from_base(self.base, torch.float32)
        self.prompter = Prompter.load(self.base, network.vocabulary_size)
        self.voices.append(voice)
        return network, self.prompter

    def decode(self, network, memory, search, *rest):
        self.searches.append(search)
        name = self.prompter.text(memory.ids[0][memory.copyable[0]].tolist()).split()[0]
        texts = self.rounds[min(len(self.searches), len(self.rounds)) - 1]
        return [[Draft(self.prompter.tokens(f"{name} {text}"), True, -1.0, torch.zeros(2, 9)) for text in texts]]

    def ask(self, person, *rounds, gender=Gender.UNKNOWN, **options):
        self.rounds = rounds
        request = WriteSentences("Rain falls.", (person,), people={person.name: gender}, **options)
        return model.ChaeModel(self.base, torch.device("cpu")).answer(request, lambda: None).texts


@pytest.fixture(scope="module")
def base(tmp_path_factory):
    return write_tiny_bart(tmp_path_factory.mktemp("bart"))


@pytest.fixture
def rig(base, monkeypatch):
    return Rig(base, monkeypatch)


@pytest.mark.parametrize("name", ["Dr. O'Neil-Ødegård", "李雷", "Cop #2", "Alex", r"A\1b", "van Helsing"])
def test_a_name_comes_back_letter_for_letter(rig, name):
    assert rig.ask(Condition(name), ["waits."]) == [f"{name} waits."]


@pytest.mark.parametrize(
    ("gender", "action", "banned"),
    [(Gender.UNKNOWN, "", {"his", "her"}), (Gender.FEMALE, "", {"his"}), (Gender.UNKNOWN, "takes his coat", {"her"})],
)
def test_a_pronoun_needs_evidence(rig, gender, action, banned):
    rig.ask(Condition("Oda", None, action), ["takes his coat."], gender=gender)
    assert {word for word in ("his", "her") if rig.prompter.tokens(word)[0] in rig.searches[0].banned} == banned


@pytest.mark.parametrize(("first", "voice"), [("Oda waited.", Voice.STORY), ("Oda waits.", Voice.SCRIPT)])
def test_a_storys_tense_chooses_the_voice(rig, first, voice):
    rig.ask(Condition("Oda"), ["nods."], first_sentence=first)
    assert rig.voices == [voice]


def test_conditions_that_would_overrun_the_model_are_refused(rig):
    with pytest.raises(PlaywrightError, match="too long"):
        rig.ask(Condition("Oda", None, "🎬" * 400))


def test_a_search_with_no_chance_in_it_is_not_repeated(rig):
    rig.ask(Condition("Oda", None, "to hide the letter"), ["nods."], decoding=Decoding(Strategy.BEAM))
    assert len(rig.searches) == 2


def test_when_no_draft_shows_the_action_the_next_round_opens_with_it(rig):
    texts = rig.ask(Condition("Oda", None, "to hide the letter"), ["nods."], ["hides the letter."])
    assert texts == ["Oda hides the letter."]
    assert [rig.prompter.text(search.opening) for search in rig.searches] == ["", "Alex hides the letter"]


def test_drafts_that_keep_to_the_conditions_come_first(rig):
    texts = rig.ask(Condition("Oda", None, "to hide the letter"), ["nods.", "hid both letters."], count=2)
    assert texts == ["Oda hid both letters.", "Oda nods."]
