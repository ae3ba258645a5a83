import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script
from playwright_ai.script.outline import speeches
from playwright_ai.suggest.cues import annotate_scene, suggest_cues, suggest_lines
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Odds, WeighLines, Written
from playwright_ai.suggest.wishes import Wishes, topics

SCENE = """INT. FERRY - NIGHT

= Secret plan.

ODA coils a rope. [[private note]]

ODA
You knew.
All along.

BRAM
(flat)
I guessed.

PIM ^
He knew!

The horn sounds.
"""


class Model:
    """Gives fixed answers, and keeps what it was asked."""

    def __init__(self, *texts):
        self.texts, self.requests = list(texts), []

    def ask(self, request):
        self.requests.append(request)
        if isinstance(request, WeighLines):
            return Odds([float("!" in context[-1]) for context in request.contexts])
        return Written(self.texts)

    @property
    def prompt(self):
        return "".join(self.requests[-1].prompt.context) + self.requests[-1].prompt.ask


def accept(text, line, kind=Kind.PARENTHETICAL, answer="low"):
    script, model = Script(text), Model(answer)
    (suggestion,) = suggest_cues(model, script, line, kind, Wishes())
    return script.apply(suggestion.edit).text, model


@pytest.mark.parametrize(
    ("line", "old", "new", "read_last"),
    [
        (7, "You knew.", "(low)\nYou knew.", "\nODA\nYou knew. All along."),
        (8, "You knew.", "(low)\nYou knew.", "\nODA\nYou knew. All along."),
        (9, "All along.", "(low)\nAll along.", "All along."),
        (12, "(flat)", "(low)", "\nBRAM\nI guessed."),
        (13, "(flat)", "(low)", "\nBRAM\nI guessed."),
        (15, "He knew!", "(low)\nHe knew!", "\nPIM\nHe knew!"),
    ],
)
def test_a_cue_goes_above_its_line_or_replaces_the_one_there(line, old, new, read_last):
    text, model = accept(SCENE, line)
    assert text == SCENE.replace(old, new)
    assert model.requests[0].prompt.context[-1] == f"\n{read_last}"


def test_the_cue_that_is_there_is_neither_shown_to_the_model_nor_offered_again():
    _, model = accept(SCENE, 13)
    assert "flat" not in model.prompt
    assert model.requests[0].exclude == ("(flat)",)


def test_a_note_beside_a_replaced_cue_is_kept():
    assert accept("ODA\n(flat) [[ask Bram]]\nNo.\n", 3)[0] == "ODA\n(low) [[ask Bram]]\nNo.\n"


@pytest.mark.parametrize(
    ("line", "cause"), [(1, "1 .scene heading"), (2, "2 .blank"), (5, "5 .action"), (99, "no line 99")]
)
def test_a_cue_needs_a_speech(line, cause):
    with pytest.raises(PlaywrightError, match=cause):
        accept(SCENE, line)


def test_a_direction_follows_a_whole_dual_pair_and_sees_what_comes_next():
    text, model = accept(SCENE, 11, Kind.DIRECTION, "Oda stares.")
    assert text == SCENE.replace("The horn", "Oda stares.\n\nThe horn")
    assert model.prompt.endswith("PIM\nHe knew!\n\n[then The horn sounds.]\n")


@pytest.mark.parametrize(("character", "heading"), [(None, "BRAM"), ("Dr. Vane", "DR. VANE"), ("船长", "@船长")])
def test_a_next_line_is_a_correct_speech(character, heading):
    script = Script("BRAM\nWell?\n\nODA\nYou knew.\n")
    (suggestion,) = suggest_lines(Model("No."), script, 5, character, Wishes())
    assert script.apply(suggestion.edit).text == f"{script.text}\n{heading}\nNo.\n"


def test_a_scene_gets_cues_only_on_the_bare_speeches_that_earn_them():
    script = Script(f"{SCENE}\nINT. BANK - DAY\n\nKIT\nHands up!\n")
    (suggestion,) = annotate_scene(Model("low"), script, 5, Wishes())
    assert script.line_at(suggestion.edit.start) == 16


def test_topics_are_the_corpus_ten_and_the_scripts_own():
    script = Script("Oda hauls on the winch.\n\nRust flakes off the winch.\n\nODA\nWho drinks tea from a glass?\n")
    found = {topic.name: topic.keywords for topic in topics(script, Wishes())}
    assert len(found) == 11 and "rust" in found["winch"]
    model = Model("low")
    suggest_cues(model, script, 6, Kind.PARENTHETICAL, Wishes(topic="auto"))
    assert model.requests[0].steering.keywords == found["meals"]
    with pytest.raises(PlaywrightError, match=r"unknown topic 'sport'; choose from auto, movement.*winch"):
        suggest_cues(model, script, 6, Kind.PARENTHETICAL, Wishes(topic="sport"))


PIECES = [
    "ODA\nGo.",
    "BRAM ^\n(low)\nNo.",
    "Rain.",
    "INT. HALL",
    "# Act",
    "/*",
    "*/",
    "[[",
    "]]",
    "  ",
    "\n",
    "\n\n",
    "\n\n",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), st.data())
def test_a_suggestion_anywhere_becomes_its_element_and_changes_no_spoken_word(text, data):
    script = Script(text)
    line = data.draw(st.integers(1, script.line_count))
    directed = Script(accept(text, line, Kind.DIRECTION, "Pim waves.")[0])
    assert [each[:2] for each in directed.elements if each.text != "Pim waves."] == [
        each[:2] for each in script.elements
    ]
    assert ("action", "Pim waves.") in [each[:2] for each in directed.elements]
    for speech in filter(lambda speech: speech.spoken, speeches(script)):
        cued = Script(accept(text, speech.line, answer="hushed")[0])
        assert ("parenthetical", "(hushed)") in [each[:2] for each in cued.elements]
        assert [each.spoken for each in speeches(cued)] == [each.spoken for each in speeches(script)]
