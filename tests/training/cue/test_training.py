"""`train cue`, part by part, on a tiny base and a few scenes, with no outside corpus."""

import shutil

import pytest

from playwright_ai import Assistant
from playwright_ai.cli.main import main
from playwright_ai.emotions.emotion import Emotion
from playwright_ai.engine.adapters import read_weights
from playwright_ai.engine.cue.attributes import Head
from playwright_ai.engine.cue.drafter import HEADS, INSTRUCTIONS, Drafter
from playwright_ai.engine.cue.reader import ADAPTER, Reader
from playwright_ai.engine.cue.tokens import Tokens
from playwright_ai.engine.engine import Engine
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.topics import corpus_topics, infer
from playwright_ai.training.cue import attributes, examples
from playwright_ai.training.cue.heads import _prefix_features
from playwright_ai.training.cue.instructions import read_instructed
from playwright_ai.training.cue.language import LanguageModel
from playwright_ai.training.cue.lda import ANCHORS
from playwright_ai.training.cue.packing import pack
from tests.engine.weights import CPU
from tests.tiny_cue import SCRIPT, request

pytestmark = pytest.mark.filterwarnings("ignore:there is no corpus")
SCENE = """INT. FERRY - NIGHT

Oda waits.

ZOË
({joy} softly | {anger} to Oda)
We leave on Tuesday.

Oda pours tea from the kettle.

ODA
Ask about it.

Oda locks the cellar door.

"""


@pytest.fixture
def train(tiny_cue, tmp_path, monkeypatch):
    """Trains some parts of a copy of the tiny model, again."""
    own, out = tmp_path / "own", tmp_path / "model"
    own.mkdir()
    (own / "beats-01.fountain").write_text(SCENE * 8, "utf-8")
    (own / "pages-01.fountain").write_text(SCENE * 4, "utf-8")
    (own / "requests-01.fountain").write_text("INT. FERRY\n\nOda waits.\n[[action: tired => Oda sits.]]\n\n" * 4)
    monkeypatch.setattr(examples, "own_examples", lambda name: own)
    monkeypatch.chdir(tmp_path)
    shutil.copytree(tiny_cue, out)

    def run(part, *words):
        places = ["--base", str(tiny_cue.parent / "base"), "--out", str(out), "--data", "absent"]
        assert main(["train", "cue", "--part", part, "--device", "cpu", *places, *words]) == 0
        return out

    return run


def perplexity(tiny_cue, lessons, adapter):
    base = tiny_cue.parent / "base"
    return LanguageModel(base, CPU, adapter).perplexity([pack(lessons, Tokens(base))])


def written_scene():
    return examples.read_passages(examples.written_paths("beats-*"))[0]


def test_the_adapter_learns_the_scenes_and_the_model_suggests(train, tiny_cue):
    out = train("adapter")
    tuned, plain = (perplexity(tiny_cue, written_scene(), each) for each in (read_weights(out / ADAPTER), {}))
    assert tuned < 0.98 * plain
    assert Assistant(backend=Engine("cpu")).cues(SCRIPT, 6, model=out, seed=0)


def test_the_instructions_adapter_learns_its_answers_and_leaves_the_first_alone(train, tiny_cue):
    out, lessons = (
        train("instructions", "--max-steps", "8"),
        next(read_instructed(*examples.written_paths("requests-*"))),
    )
    assert perplexity(tiny_cue, lessons, read_weights(out / INSTRUCTIONS)) < 0.98 * perplexity(tiny_cue, lessons, {})
    assert (out / ADAPTER).read_bytes() == (tiny_cue / ADAPTER).read_bytes()


def test_the_drafting_adapter_makes_the_written_answers_likelier_in_ordinary_requests(train, tiny_cue):
    asked = request(Kind.DIRECTION)
    before, after = (
        sum(Drafter(folder, CPU).appraise(asked, ["Oda locks the cellar door."]).popitem()[1].log_probs)
        for folder in (tiny_cue, train("drafting"))
    )
    assert after > before + 0.5


def test_the_heads_tell_cues_from_dialogue_and_one_emotion_from_another(train, monkeypatch):
    monkeypatch.setattr(attributes, "_labelled", lambda unlabelled, device: unlabelled)  # needs the real classifier
    out, scene = train("heads"), written_scene()
    weights, (features, rows) = read_weights(out / HEADS), _prefix_features(Reader.load(out, CPU), scene, len(scene))
    cue, emotion = (Head(weights[f"{name}.weight"], weights[f"{name}.bias"])(features) for name in ("cue", "emotion"))
    whole = {scene[row]: index for index, row in enumerate(rows.tolist())}  # an example's last prefix is all of it
    assert all((cue[index] > 0) == (example.kind is not Kind.DIALOGUE) for example, index in whole.items())
    read = {
        each.answer: list(Emotion)[emotion[index].argmax()] for each, index in whole.items() if each.steering.feeling
    }
    assert read == {"softly": Emotion.JOY, "to Oda": Emotion.ANGER}
    assert Assistant(backend=Engine("cpu")).cues(SCRIPT, 6, model=out, seed=0)


def test_topics_gather_words_round_their_anchors_and_the_missing_corpus_is_mentioned(train):
    things = ["bridge", "cellar", "mirror", "glove", "joke", "funeral", "radio", "stamp", "kettle", "clock"]
    lines = [
        f"Oda {' '.join(words.split()[:3])} {thing}." for words, thing in zip(ANCHORS.values(), things, strict=True)
    ]
    examples.written_paths("beats-*")[0].write_text("\n\n".join(["INT. HALL", "Rain.", *lines] * 8))
    with pytest.warns(UserWarning, match="no corpus in absent"):
        topics = corpus_topics(train("topics"))
    assert [infer(topics, line).name for line in lines] == list(ANCHORS)
    placed = [infer(topics, thing).name == name for thing, name in zip(things, ANCHORS, strict=True)]
    assert sum(placed) >= 4  # chance would place one, and so few sentences don't settle them all
