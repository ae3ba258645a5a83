import pytest

from playwright_ai import PlaywrightError, Script
from playwright_ai.suggest.cues import scene_after
from playwright_ai.suggest.people import next_speaker, people_in
from playwright_ai.suggest.sentences import default_conditions

EARLIER = "INT. BANK\n\nPIM\nOne.\n\nPIM\nTwo.\n\nBRAM\nThree.\n\nIVO\nFour.\n\nINT. FERRY\n\n"


def at_end(*paragraphs):
    script = Script(EARLIER + "\n\n".join(paragraphs))
    return script, script.line_count


def speaker(*paragraphs):
    script, line = at_end(*paragraphs)
    scene = scene_after(script, line)
    return next_speaker(scene, people_in(script, scene))


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["Bram mends a net.", "ODA\nYou knew."], "Bram"),
        (["WREN, 30s, mends a net.", "ODA\nYou knew."], "Wren"),
        (["Oda finds Thaddeus on deck.", "ODA\nYou knew."], "Thaddeus"),
        (["BRAM\nWell?", "IVO\nWell?", "ODA\nNo."], "Ivo"),
        (["BRAM\nWell?", "IVO\nWell?", "ODA\nSit down, Bram."], "Bram"),
        (["BRAM\nWell?", "IVO\nWell?", "ODA\n(to Bram)\nSit."], "Bram"),
        (["BRAM\nWell?", "ODA\nNo.", "Ivo bursts in."], "Ivo"),
        (["BRAM\nWell?", "IVO\nGoodbye.", "Ivo leaves.", "ODA\nAt last."], "Bram"),
        (["IVO\nGoodbye.", "Ivo leaves.", "BRAM\nWell?", "Ivo comes back.", "ODA\nIvo?"], "Ivo"),
        (["BRAM (V.O.)\nPick up.", "ODA\nWhat?"], "Bram"),
        (["Oda looks at a photo of Bram. Ivo's coat hangs there.", "ODA\nAlone."], "Oda"),
        (["Rain."], "Pim"),
    ],
)
def test_the_next_speaker_is_someone_who_is_there(paragraphs, expected):
    assert speaker(*paragraphs) == expected


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (["Bram mends a net.", "ODA\nYou knew."], ["Oda", "Bram"]),
        (["ODA\nGo.", "BRAM\nGoodbye.", "Bram leaves."], ["Oda"]),
        (["ODA\nGo.", "Bram leaves the letter on the table."], ["Bram", "Oda"]),
        (["ODA\nWhat?", "BRAM (V.O.)\nPick up."], ["Oda"]),
        (["ODA\nWhat?", "BRAM (O.S.)\nComing.", "Bram enters."], ["Bram", "Oda"]),
        (["Rain."], []),
    ],
)
def test_only_those_who_can_be_seen_act(paragraphs, expected):
    assert [each.name for each in default_conditions(*at_end(*paragraphs))] == expected


def test_a_voice_stays_a_voice_in_its_next_speech(assistant):
    script, line = at_end("BRAM (V.O.) (CONT'D)\nPick up.", "ODA\nWhat?")
    (speech,) = assistant.next_sentences(script, line, kind="dialogue", count=1)
    assert script.apply(speech.edit).text.rstrip().endswith("What?\n\nBRAM (V.O.)\nText 1.")


def test_in_a_script_without_people_the_speaker_must_be_named(assistant):
    with pytest.raises(PlaywrightError, match="name the character"):
        assistant.next_sentences(Script("Rain."), 1, kind="dialogue")
