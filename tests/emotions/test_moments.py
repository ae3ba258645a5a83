import pytest
from hypothesis import given
from hypothesis import strategies as st

from playwright_ai.emotions.moments import Kind, MomentFinder
from playwright_ai.script import Edit, Script

CAST = "".join(f"\n\n{name}\nHello." for name in ("ODA", "BRAM", "WILL", "YOUNG WILL", "DR. O'HARE", "NURSE", "ÉMILE"))


def find(text):
    return MomentFinder().find(Script(text))


def test_a_speech_is_read_with_its_parentheticals_and_without_its_notes():
    (moment,) = find("\nODA (V.O.)\n(furious)\n*Fine*. [[joyful?]]\n(beat)\nGo.\n")
    assert moment == ("ODA", Kind.SPEECH, "(furious) Fine. (beat) Go.", 4, 2, 6)


def test_each_half_of_dual_dialogue_is_its_own_moment():
    assert [(each.character, each.line) for each in find("\nODA\nYes.\n\nBRAM ^\nNo.\n")] == [("ODA", 3), ("BRAM", 6)]


@pytest.mark.parametrize(
    ("action", "about"),
    [
        ("Oda weeps.", {"ODA": "Oda weeps."}),
        ("Oda hits Bram.", {"ODA": "Oda hits Bram."}),
        ("Furious, BRAM leaves. Oda laughs.", {"BRAM": "Furious, BRAM leaves.", "ODA": "Oda laughs."}),
        ("Oda sits. She cries. Rain falls. She sleeps.", {"ODA": "Oda sits. She cries."}),
        ("Oda looks at Bram. He is furious.", {"ODA": "Oda looks at Bram."}),
        ("Oda’s hands shake.", {"ODA": "Oda’s hands shake."}),
        ("Oda's mother screams.", {}),
        ("The dog snarls at Oda.", {}),
        ("Soon, will it rain?", {}),
        ("Young Will grins.", {"YOUNG WILL": "Young Will grins."}),
        ("Dr. O'Hare frowns.", {"DR. O'HARE": "Dr. O'Hare frowns."}),
        ("A NURSE gasps.", {"NURSE": "A NURSE gasps."}),
        ("Émile smiles.", {"ÉMILE": "Émile smiles."}),
    ],
)
def test_action_is_about_its_subject(action, about):
    assert {each.character: each.text for each in find(action + CAST) if each.kind is Kind.ACTION} == about


PIECES = st.sampled_from(["\n", "\n\n", "ODA", "BRAM\n", "Oda runs. ", "Bram sits.", "(low)\n", "/*", "*/", ""])


@given(st.lists(st.tuples(st.integers(0, 80), st.integers(0, 6), PIECES), max_size=8))
def test_finding_after_edits_equals_finding_afresh(edits):
    finder, script = MomentFinder(), Script("Oda waits. Bram nods.\n\nODA\nHello.\n\nBram goes.\n")
    for start, length, text in edits:
        finder.find(script)
        start = min(start, len(script.text))
        script = script.apply(Edit(start, min(start + length, len(script.text)), text))
    assert finder.find(script) == find(script.text)
