import pytest

from playwright_ai import Assistant
from playwright_ai.emotions import score_store
from playwright_ai.script import Edit, Script
from playwright_ai.suggest.emotion_reader import EmotionReader
from playwright_ai.weights.manifest import Fingerprint, Manifest
from playwright_ai.weights.sizes import Size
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


def talk(count, start=0):
    return "".join(
        f"ODA\nThis is line {number} of a long and steady talk.\n\n" for number in range(start, start + count)
    )


def typed(script, before, text):
    return script.apply(Edit(script.text.index(before), script.text.index(before), text))


def test_an_edit_has_only_its_own_scene_read_again_and_a_note_nothing(model):
    assistant, script = Assistant(backend=model), Script("".join(f"INT. {n}\n\n{talk(2, 2 * n)}" for n in range(3)))
    assistant.emotions(script)
    assistant.emotions(script := typed(script, "line 2", "joy "))
    assistant.emotions(typed(script, "line 4", "[[a secret]]"))
    assert [request.passage.pieces[0] for request in model.requests] == ["INT. 0", "INT. 1", "INT. 2", "INT. 1"]


def test_an_edit_in_a_scene_as_long_as_an_act_has_little_of_it_read_again(model):
    assistant, script = Assistant(backend=model), Script(talk(600))
    assert len(assistant.emotions(script)) == 600
    assert max(len("".join(request.passage.pieces)) for request in model.requests) < 3000
    model.requests.clear()
    assistant.emotions(typed(script, "line 100", "with far more words than it had before, "))
    assert 1 <= len(model.requests) <= 3


def test_the_passage_on_screen_is_read_first_and_a_moment_below_an_edit_keeps_its_reading(model):
    reader, script = EmotionReader(), Script(f"INT. A\n\n{talk(2)}INT. B\n\n{talk(2, 2)}")
    reader.survey(script, Size.LARGE)
    first, _ = reader.unread(near=script.line_count)
    reader.learn(first, model.ask(first))
    assert [each.line for each in reader.readings()] == [12, 15]
    reader.survey(typed(script, "line 2", "joy "), Size.LARGE)
    assert ([each.line for each in reader.readings()], len(reader.unread())) == ([15], 2)


def test_a_long_scene_on_screen_is_finished_before_a_nearer_passage_of_another():
    reader = EmotionReader()
    reader.survey(Script(f"INT. A\n\n{talk(2)}INT. B\n\n{talk(150, 2)}"), Size.LARGE)
    *own, last = [request.passage.pieces[0] for request in reader.unread(near=12)]
    assert (len(own) > 2, set(own), last) == (True, {"INT. B"}, "INT. A")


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
    monkeypatch.setattr(score_store, "read_manifest", lambda: Manifest({"cue": {"new": Fingerprint(1, "0")}}))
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
    score_store.remember("cue", None, {key: [0.5] for key in (b"a", b"b", b"c")})
    assert list(score_store.recall("cue", None, [b"a", b"b", b"c"])) == [b"b", b"c"]
