import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai import Assistant, Condition, Decoding, PlaywrightError, Script
from playwright_ai.english.grammar import Tense
from playwright_ai.english.stand_ins import Gender, gender_of
from playwright_ai.script import ElementType
from playwright_ai.suggest import sentences, story
from playwright_ai.suggest.conditions import Sentences, WriteSentences
from playwright_ai.suggest.requests import Write, Written
from playwright_ai.suggest.scene import surroundings

SCENE = Script("""INT. KITCHEN - NIGHT

ODA holds a letter. She waits. [[private]]

McALLISTER stays out. McAllister listens.

ODA
Who sent it?

@BRAM
(low)
Nobody.

EXT. YARD - DAY

Rain.
""")


class Echo:
    """CHAE has the first character nod, and its drafts win."""

    def __init__(self):
        self.requests = []

    def ask(self, request):
        if isinstance(request, Write):
            return Written(list(request.drafts))
        self.requests.append(request)
        return Sentences([f"{request.conditions[0].name} nods."])


def suggest(line, *people, script=SCENE):
    """The suggestion, and what CHAE was asked."""
    backend = Echo()
    found = Assistant(backend=backend).next_sentences(script, line, conditions=people, drafter="chae")
    return found[0], backend.requests[0]


@pytest.mark.parametrize(
    ("drafter", "from_chae", "writes"), [("both", 4, True), ("chae", 16, False), ("script", 0, True)]
)
@pytest.mark.parametrize("in_story", [False, True])
def test_the_drafts_of_each_drafter_meet_in_one_ranking(assistant, models, drafter, from_chae, writes, in_story):
    people = Condition("Oda", "fear", "to hide the letter"), Condition("Bram", "anger")
    options = {"drafter": drafter, "seed": 7, "decoding": Decoding("beam")}
    if in_story:
        assistant.story("Oda waited.", [people], **options)
    else:
        assistant.next_sentences(SCENE, 12, conditions=people, **options)
    (ranked,) = models.asked(Write)
    assert (len(ranked.drafts), ranked.method.drafts > 0, ranked.steering.conditions) == (from_chae, writes, people)
    asked = [(each.conditions, each.seed, each.decoding.strategy) for each in models.asked(WriteSentences)]
    assert asked == [(people, 7, "beam")] * bool(from_chae)


def test_without_conditions_anyone_may_act_and_with_nobody_there_the_script_model_drafts_alone(assistant, models):
    assistant.next_sentences(SCENE, 12)
    assert [each.text for each in assistant.next_sentences(SCENE, 16, count=1)] == ["Text 5."]
    assert [each.steering.conditions for each in models.asked(Write)] == [(), ()]
    assert [each.conditions for each in models.asked(WriteSentences)] == [(Condition("Bram"),)]


def test_words_and_strength_steer_the_script_models_sentences(assistant, models):
    for strength in 1, 2:
        assistant.next_sentences(SCENE, 12, words=["rain"], strength=strength)
    usual, strong = models.asked(Write)
    assert usual.steering.words == ("rain",) and "with rain" in usual.prompt.ask
    assert strong.method.pplm.step_size == 2 * usual.method.pplm.step_size > 0


def test_the_context_is_the_scene_so_far_with_its_dialogue_and_without_its_notes():
    _, request = suggest(8)
    assert request.context.startswith("Int. kitchen - night. Oda holds a letter. She waits.")
    assert request.context.endswith("Oda: Who sent it?")
    assert "private" not in request.context


def test_a_long_scene_keeps_its_heading_and_its_end():
    script = Script("INT. HALL - DAY\n\n" + "".join(f"ODA\nLine {number}.\n\n" for number in range(35)))
    context = suggest(script.line_count - 2, script=script)[1].context
    assert context.startswith("Int. hall - day. ")
    assert context.endswith("Line 34.")
    assert "Line 0." not in context


def test_the_scene_fills_in_who_acts():
    assert sentences.default_conditions(SCENE, 12, {"ODA": "fear"}) == [Condition("Bram"), Condition("Oda", "fear")]
    assert suggest(12, Condition(emotion="joy"))[0].text == "Bram nods."
    assert suggest(1, script=Script("A door. WREN, 30s, runs in."))[0].text == "Wren nods."
    with pytest.raises(PlaywrightError, match="nobody is in this scene"):
        suggest(16)


def test_a_name_in_capitals_is_spelled_as_the_script_spells_it():
    assert suggest(8, Condition("MCALLISTER"))[0].text == "McAllister nods."


def test_a_gender_needs_evidence():
    assert suggest(12, Condition("Oda"))[1].people == {"Oda": Gender.FEMALE, "Bram": Gender.UNKNOWN}
    assert gender_of("Mrs. Ames", "") is Gender.FEMALE
    assert gender_of("Bram", "Bram takes her hand.\nBram sees Oda. She waves.") is Gender.UNKNOWN


@pytest.mark.parametrize(
    ("text", "line", "expected"),
    [
        ("Rain falls.\nA door bangs.\n", 1, "Rain falls.\nA door bangs. Oda nods.\n"),
        ("ODA\n(low)\nNo.\n\nRain.", 1, "ODA\n(low)\nNo.\n\nOda nods.\n\nRain."),
        ("INT. HALL - DAY\n", 1, "INT. HALL - DAY\n\nOda nods.\n"),
        ("BANG!\n", 1, "BANG!\n\nOda nods.\n"),
        ("Rain falls.\n\n", 2, "Rain falls.\n\nOda nods.\n\n"),
        ("", 1, "Oda nods.\n"),
    ],
)
def test_a_sentence_continues_action_or_starts_a_paragraph(text, line, expected):
    script = Script(text)
    assert script.apply(suggest(line, Condition("Oda"), script=script)[0].edit).text == expected


LINES = ["", "", "ODA", "BRAM ^", "(low)", "Rain falls.", "INT. HALL", "CUT TO:", "# Act", "!BANG.", "Rain. [[a.]]"]


@given(st.lists(st.sampled_from(LINES), min_size=1, max_size=8), st.data())
def test_an_accepted_sentence_is_action_and_changes_nothing_else(lines, data):
    script = Script("\n".join(lines))
    line = data.draw(st.integers(1, script.line_count))
    after = script.apply(suggest(line, Condition("Zed"), script=script)[0].edit)
    assert [each.type for each in after.elements if "Zed nods." in each.text] == [ElementType.ACTION]
    rest = [(each.type, each.text.replace("Zed nods.", "").strip()) for each in after.elements]
    assert [each for each in rest if each[1]] == [(each.type, each.text.strip()) for each in script.elements]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Condition("Oda", "glee"), "unknown emotion 'glee'"),
        (lambda: Condition("Oda", None, [3]), "must be text"),
        (lambda: Condition("Oda", None, "run " * 200), "at most 400"),
        (lambda: Decoding(temperature=float("nan")), "temperature"),
        (lambda: suggest(8, *map(Condition, "ABC")), "at most two"),
        (lambda: suggest(8, Condition("Oda"), Condition("ODA")), "both characters are Oda"),
        (lambda: story.parse_plan("[{"), "malformed"),
        (lambda: story.parse_plan('{"name": "Oda"}'), "Expected `array`"),
        (lambda: story.parse_plan('[{"name": "Oda", "mood": "joy"}]'), "mood"),
        (lambda: story.parse_plan('[[], {"emotion": "glee"}]'), "beat 2 of the plan: unknown emotion"),
        (lambda: story.parse_plan("[[{}, {}, {}]]"), "beat 1 .* at most two"),
        (lambda: story.parse_plan('[{"characters":' * 5000), "malformed"),
        (lambda: Assistant(backend=Echo()).story("Oda waits.", []), "between 1 and"),
        (lambda: Assistant(backend=Echo()).story(" ", [[]]), "needs a first sentence"),
    ],
)
def test_mistakes_are_named(make, message):
    with pytest.raises(PlaywrightError, match=message):
        make()


def test_a_beat_is_a_character_a_list_or_a_row_of_the_corpus():
    oda = '{"name": "Oda", "emotion": "Fear", "actions": ["to hide"]}'
    plan = story.parse_plan(f'[{oda}, [{oda}], {{"characters": [{oda}]}}]')
    assert plan == [[Condition("Oda", "fear", ["to hide"])]] * 3


def test_a_story_reads_what_it_has_written():
    backend = Echo()
    written = Assistant(backend=backend).story("Oda waits.", [[], [Condition("Bram")], [Condition(emotion="joy")]])
    assert written == ["Oda nods.", "Bram nods.", "Bram nods."]
    assert {request.first_sentence for request in backend.requests} == {"Oda waits."}
    assert backend.requests[-1].context.count("nods.") == 2


@pytest.mark.parametrize(("first", "tense"), [("Oda waited.", "past"), ("Oda waits.", "present"), ("Oda!", "present")])
def test_a_story_keeps_its_tense_and_repeats_no_sentence(assistant, models, first, tense):
    one, _ = assistant.story(first, [[], []], drafter="script")
    last = models.requests[-1]
    assert (last.story, last.exclude, last.prompt.context) == (
        Tense[tense.upper()],
        (first, one),
        (f"\n\n {first}", f"\n\n {one}"),
    )


def test_a_beat_without_a_fit_draft_is_named():
    with pytest.raises(PlaywrightError, match="nothing fit for beat 1"):
        Assistant(backend=Echo()).story("Oda waits.", [[]], drafter="script")


@pytest.mark.parametrize(("synopsis", "kind"), [(False, ElementType.ACTION), (True, ElementType.SYNOPSIS)])
def test_a_passage_goes_in_as_one_element(synopsis, kind):
    edit = story.passage_edit(SCENE, 16, ["INT. is a word.", "Oda\nnods."], synopsis=synopsis)
    last = SCENE.apply(edit).elements[-1]
    assert (last.type, last.text) == (kind, "INT. is a word. Oda nods.")


@pytest.mark.parametrize(
    ("name", "gender"),
    [("King's Daughter", "female"), ("Son of the Queen", "male"), ("Queen's Guard", "unknown"), ("Ada King", "female")],
)
def test_only_a_person_s_own_title_tells_their_gender(name, gender):
    assert gender_of(name, "Ada King waits. She sits.") == gender


@pytest.mark.parametrize(
    ("action", "name"),
    [("ÉLODIE, 30, waits.", "Élodie"), ("A GUN lies there. MCCOY III, 30, waits.", "McCoy III")],
)
def test_before_anyone_speaks_the_person_introduced_in_capitals_acts(action, name):
    assert sentences.default_conditions(Script(f"INT. HALL\n\n{action}\n"), 3)[0].name == name


def test_a_long_scene_keeps_its_heading():
    script = Script("INT. HALL\n\n" + "2ND COP\nWait.\n\n" * 60)
    scene = surroundings(script, script.line_count - 2)
    assert (scene.heading, scene.speakers) == ("INT. HALL", ["2nd Cop"])
