import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from playwright_ai import Assistant, PlaywrightError, Script
from playwright_ai.script.reading import asides
from playwright_ai.suggest.requests import Written
from playwright_ai.suggest.reworks import can_rework
from playwright_ai.suggest.synopses import without_synopsis


class Answers:
    def __init__(self, *texts):
        self.texts, self.requests = list(texts), []

    def ask(self, request):
        self.requests.append(request)
        return Written(self.texts)


def reworked(text, line, answer, **how):
    model = Answers(answer)
    (version,) = Assistant(backend=model).rewrite(Script(text), line, **how)
    return Script(text).apply(version.edit).text, model.requests[0]


@pytest.mark.parametrize(
    ("text", "line", "answer", "expected"),
    [
        ("Oda slowly opens the door.", 1, "Oda opens the door.", "Oda opens the door."),
        ("ODA\n(low)\nI do not know.\n\nRain.", 1, "No idea.", "ODA\n(low)\nNo idea.\n\nRain."),
        ("ODA\nGo.\n(beat)\nPlease go now.", 4, "Please.", "ODA\nGo.\n(beat)\nPlease."),
        ("ODA\nYou *knew* all along.", 2, "You knew it.", "ODA\nYou *knew* it."),
        ("Oda waits [[why?]] by the door.", 1, "Oda stands at a gate.", "Oda stands at a gate.[[why?]]"),
        ("Rain falls.\nOda waits.", 2, "Oda waits in the rain.", "Oda waits in the rain."),
        ("Oda counts.", 1, "Oda counts 2*3*4.", "Oda counts 2\\*3\\*4."),
    ],
)
def test_a_version_takes_the_place_of_the_words_alone(text, line, answer, expected):
    assert reworked(text, line, answer)[0] == expected


def test_a_selection_grows_to_its_sentences_and_the_model_reads_those_before():
    text = "ODA\nSit down. I have never liked you. Eat."
    start = text.index("never")
    result, asked = reworked(text, 2, "I hate you.", how=" Shorter", selection=(start, start + 5))
    assert result == "ODA\nSit down. I hate you. Eat."
    assert (asked.original, asked.steering.about) == ("I have never liked you.", "shorter")
    assert "".join(asked.prompt.context) == "\n\nODA\nSit down.\nI have never liked you."


def test_a_beat_replaces_the_whole_speech_and_keeps_its_notes():
    result, asked = reworked("Rain.\n\nODA\n(low)\nI am afraid. [[too plain]]\n\nEnd.", 3, "Oda shakes.", how="shown")
    assert result == "Rain.\n\nOda shakes.\n\n[[too plain]]\n\nEnd."
    assert asked.kind == "direction"
    assert "plain" not in repr(asked)


@pytest.mark.parametrize(
    ("text", "how", "cause"),
    [
        ("INT. HALL", {}, "isn't part of a speech or a paragraph"),
        ("Oda waits.", {"how": "shorter"}, "too short"),
        ("Oda waits.", {"how": "shown"}, "only a speech"),
        ("ODA\nNo.\n\nBRAM ^\nYes.", {"how": "shown"}, "dual dialogue"),
        ("Rain falls. " * 61, {}, "122 words"),
        ("Oda waits.", {"how": "go " * 61}, "at most 60 words"),
        ("Oda waits.", {"how": 3}, "must be text"),
        ("Oda waits.", {"selection": (4, 99)}, "can't run from 4 to 99"),
        ("Oda waits.\n\nRain.", {"selection": (12, 15)}, "holds no words"),
    ],
)
def test_what_cannot_be_reworked_says_why(text, how, cause):
    with pytest.raises(PlaywrightError, match=cause):
        Assistant(backend=Answers("No.")).rewrite(Script(text), 1, **how)


def test_a_version_that_would_read_as_another_element_is_dropped():
    versions = Assistant(backend=Answers("(aside)", "Go.")).rewrite(Script("ODA\nLeave."), 2)
    assert [version.text for version in versions] == ["Go."]


LINES = ["", "", "ODA", "(low)", "Rain falls.", "Oda *takes the* key.", "the key [[a]] falls.", "Oda /* b */ takes"]
LINES += ["INT. HALL", "Oda [[c", "d]] takes.", "_Rain_ **falls** hard."]
ANSWERS = st.lists(st.sampled_from(["Oda", "takes", "the", "key.", "Rain", "falls.", "new"]), min_size=2, max_size=6)


def hidden(script):
    return [script.text[each.start : each.end] for each in asides(script, 0, len(script.text))]


@settings(max_examples=250)
@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=5), ANSWERS)
def test_a_version_changes_one_element_and_loses_no_note(lines, words):
    script = Script("\n".join(lines))
    for line in (line for line in range(1, script.line_count + 1) if can_rework(script, line)):
        model = Answers(" ".join(words))
        for version in Assistant(backend=model).rewrite(script, line):
            after = script.apply(version.edit)
            pairs = [
                (old.text.split(), new.text.split()) for old, new in zip(script.elements, after.elements, strict=True)
            ]
            assert [pair for pair in pairs if pair[0] != pair[1]] in ([], [(model.requests[0].original.split(), words)])
            assert any(new == words for _, new in pairs)
            assert hidden(after) == hidden(script)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", "= Oda waits.\n\n"),
        ("= Old.\n\n", "= Oda waits.\n\n"),
        ("= A [[b]]\n\n", "= A [[b]]\n= Oda waits.\n\n"),
        ("= A [[b\nc]]\n\n", "= A [[b\nc]]\n= Oda waits.\n\n"),
        ("= A /* b\n\nc */\n\n", "= A /* b\n\nc */\n= Oda waits.\n\n"),
    ],
)
def test_a_synopsis_goes_under_the_heading_and_is_of_the_whole_scene(old, new):
    model, rest = Answers("Oda waits."), "Rain.\n\nODA\nWell?\n\nEXT. PIER\n\nWind."
    script = Script(f"INT. HALL\n\n{old}{rest}")
    (synopsis,) = Assistant(backend=model).synopses(script, 1)
    assert script.apply(synopsis.edit).text == f"INT. HALL\n\n{new}{rest}"
    assert "".join(model.requests[0].prompt.context) == "INT. HALL\n\n Rain.\n\nODA\nWell?"


def test_only_scenes_with_something_in_them_lack_a_synopsis():
    script = Script("Fog.\n\nINT. A\n\nINT. B\n\nRain.\n\nINT. C\n\n= Done.\n\nWind.\n\nINT. D\n\nODA\nGo.\n\nINT. E")
    assert without_synopsis(script) == [5, 15]
    for line, cause in ((1, "isn't in a scene"), (3, "is empty")):
        with pytest.raises(PlaywrightError, match=cause):
            Assistant(backend=Answers()).synopses(script, line)


def test_what_should_happen_reaches_every_kind_of_request(assistant, models):
    script, about = Script("INT. HALL\n\nOda waits.\n\nODA\nWell?\n\nOda takes"), "he notices [the] ring"
    assistant.cues(script, 6, about=about)
    assistant.cues(script, 6, kind="direction", about=about)
    assistant.next_sentences(script, 6, about=about, drafter="script")
    assistant.next_sentences(script, 6, kind="dialogue", about=about)
    assistant.complete(script, 8, about=about)
    assert [each.is_instructed and "he notices the ring]" in each.prompt.ask for each in models.requests] == [True] * 5
