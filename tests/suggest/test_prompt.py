import pytest

from playwright_ai import Condition, Script

SCRIPT = Script("""INT. BANK - DAY

ODA, 40, has piloted a ferry all her life. She trusts nobody. The queue is long.

INT. STREET - DAY

Rain.

INT. FERRY - NIGHT

= Oda learns about the letter.

Oda coils a rope. [[private note]] /* cut words */

/*
BRAM
A cut speech.
*/

BRAM (O.S.)
(flat)
It’s late.

ODA
(hurt)
You knew.

BRAM
I guessed.
""")
READ = (
    "INT. STREET - DAY\n\n Rain.\n\nINT. FERRY - NIGHT\n\n[Scene: Oda learns about the letter.]"
    "\n\n[Earlier: ODA, 40, has piloted a ferry all her life. She trusts nobody.]"
    "\n\n Oda coils a rope.\n\nBRAM (O.S.)\nIt's late. ( flat)\n\nODA\nYou knew."
)
YOU_KNEW = 26
SPEECH = "I have been thinking about what you said on the boat, and I am not at all sure that you were right about it"


def long_scene(turns):
    speeches = (f"{('ODA', 'BRAM')[index % 2]}\n(cue {index})\n{SPEECH}, {index}.\n" for index in range(turns))
    return Script("\n".join(["INT. FERRY - NIGHT\n\n= They quarrel.\n", *speeches]))


@pytest.fixture
def read(assistant, models):
    """The pieces that the model reads for action at the script's end."""

    def read(script):
        assistant.cues(script, script.line_count - 1, kind="direction")
        return models.requests[-1].prompt.context

    return read


@pytest.mark.parametrize(
    ("method", "options", "rest"),
    [
        ("cues", {}, " [then Bram] ("),
        ("cues", {"emotion": "fear", "words": ["rope"]}, " [then Bram; afraid; with rope] ("),
        ("cues", {"kind": "direction"}, " ( hurt)\n\n[then Bram: I guessed.]\n"),
        ("next_sentences", {"kind": "dialogue"}, " ( hurt)\n\n[then Bram: I guessed.]\nBRAM (O.S.)\n"),
        (
            "next_sentences",
            {"conditions": [Condition("Oda", "anger", "to hide"), Condition("Bram")]},
            " ( hurt)\n\n[then Bram: I guessed.; Oda: angry; to hide / Bram]\n",
        ),
    ],
)
def test_the_prompt_has_the_synopsis_introductions_cues_and_what_follows_but_no_notes_or_boneyard(
    assistant, models, method, options, rest
):
    getattr(assistant, method)(SCRIPT, YOU_KNEW, **options)
    prompt = models.requests[-1].prompt
    assert "".join(prompt.context) + prompt.ask == READ + rest


@pytest.mark.parametrize(
    "text",
    [
        "INT. HALL [[secret]]\n\nODA [[secret]]\n(low [[secret]])\nGo /* secret */ now.\n\nRain. [[secret]]\n",
        "INT. HALL\n\n= Plot. [[secret]]\n\nODA\nGo.\n[[secret\nsecret]]\n\n/*\nINT. SECRET\n\n= secret\n*/\n\nRain.\n",
        "ODA, [[secret]] 40, waits. /* secret */\n\nINT. YARD\n\nRain.\n\nINT. HALL\n\nODA\nGo.\n",
    ],
)
def test_no_request_of_any_kind_carries_a_note_or_boneyard(assistant, models, text):
    script = Script(text)
    line = script.line_at(text.index("Go"))
    for kind in "parenthetical", "direction":
        assistant.cues(script, line, kind=kind)
    for kind in "action", "dialogue":
        assistant.next_sentences(script, line, kind=kind)
    assistant.read_ahead(script, line)
    assert "Go" in repr(models.requests) and "secret" not in repr(models.requests).lower()


def test_the_writers_brackets_cannot_pose_as_steering(read):
    assert read(Script("ODA\nFine. [angry] (shouting\n")) == ("\n\nODA\nFine. angry shouting",)


def test_an_introduction_in_the_scene_itself_is_not_repeated(read):
    assert "".join(read(Script("INT. HALL\n\nODA, 40, waits.\n\nODA\nGo.\n"))).count("40") == 1


@pytest.mark.parametrize("turns", [45, 59, 500])
def test_a_long_scene_is_read_in_whole_turns_under_its_heading_and_synopsis(read, turns):
    heading, synopsis, *pieces = read(long_scene(turns))
    first = turns - len(pieces) // 2
    assert (heading, synopsis) == ("INT. FERRY - NIGHT", "\n\n[Scene: They quarrel.]")
    assert [each.split("\n")[-1] for each in pieces[::2]] == [f"{SPEECH}, {index}." for index in range(first, turns)]
    assert pieces[1::2] == [f" ( cue {index})" for index in range(first, turns)]
    assert 1000 < len(" ".join(pieces).split()) < 1700  # each word is at least one token


def test_typing_only_extends_what_was_read_even_when_someone_new_comes_in(read):
    text = f"KIT, 9, hides.\n\nKIT\nHush.\n\nINT. YARD\n\nRain.\n\n{SCRIPT.text}"
    for more in "\nKit looks in.\n", "\nKIT\n(shy)\nHello.\n", "\nODA\nGo home.\n":
        before, after = read(Script(text)), read(Script(text := text + more))
        assert after[: len(before)] == before != after
    assert "\n\n[Earlier: KIT, 9, hides.]" in after


def test_in_a_long_scene_the_start_of_what_is_read_seldom_moves(read):
    assert len({read(long_scene(turns))[2] for turns in range(100, 132)}) <= 3
