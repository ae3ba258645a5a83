import pytest

from playwright_ai import Assistant
from playwright_ai.emotions import score_store
from playwright_ai.emotions.readings import EmotionReader
from playwright_ai.script import Edit, Script
from playwright_ai.weights.manifest import Fingerprint, Manifest
from tests.emotions.word_reader import WordReader

SCRIPT = Script("Oda shakes with fear.\n\nODA (V.O.)\n(in anger)\nFine.\n\nODA (CONT'D)\nSecret joy, maybe.\n")


@pytest.fixture
def model():
    return WordReader()


def test_readings_name_the_character_the_line_and_the_emotion(model):
    readings = Assistant(backend=model).emotions(SCRIPT)
    assert [(each.character, each.line, each.label) for each in readings] == [
        ("ODA", 1, "fear"),
        ("ODA", 5, "anger"),
        ("ODA", 8, "joy (unsure)"),
    ]
    assert readings[1].scores["anger"] == 0.9


def test_only_a_changed_speech_is_read_again(model):
    assistant = Assistant(backend=model)
    assistant.emotions(SCRIPT)
    place = SCRIPT.text.index("Fine")
    readings = assistant.emotions(SCRIPT.apply(Edit(place, place, "No.\n")))
    assert model.texts[3:] == ["(in anger) No. Fine."]
    assert readings[-1].line == 9


@pytest.mark.parametrize("text", ["", "INT. ROOM - DAY\n\nRain.\n"])
def test_without_dialogue_no_model_is_asked(model, text):
    assert Assistant(backend=model).emotions(Script(text)) == []
    assert not model.requests


def test_a_later_run_reads_nothing_and_the_store_holds_no_words(model, home):
    assert EmotionReader(stored=True).read(model, SCRIPT) == EmotionReader(stored=True).read(model, SCRIPT)
    assert len(model.requests) == 1
    assert b"Secret" not in (home / "cache/emotions.sqlite").read_bytes()


def test_new_weights_read_everything_again(model, monkeypatch):
    EmotionReader(stored=True).read(model, SCRIPT)
    monkeypatch.setattr(score_store, "read_manifest", lambda: Manifest({"emotion": {"new": Fingerprint(1, "0")}}))
    EmotionReader(stored=True).read(model, SCRIPT)
    assert len(model.texts) == 6


def test_a_damaged_store_is_replaced(model, home):
    (home / "cache").mkdir(parents=True)
    (home / "cache/emotions.sqlite").write_bytes(b"rubbish" * 100)
    for _ in range(2):
        assert len(EmotionReader(stored=True).read(model, SCRIPT)) == 3
    assert len(model.requests) == 1


def test_a_home_that_cannot_be_written_only_loses_the_store(model, home):
    home.write_text("a file, where the folder should be")
    assert len(EmotionReader(stored=True).read(model, SCRIPT)) == 3


def test_the_store_drops_its_oldest_rows(monkeypatch):
    monkeypatch.setattr(score_store, "MOST_ROWS", 2)
    score_store.remember({text: [0.5] for text in "abc"})
    assert list(score_store.recall("abc")) == ["b", "c"]
