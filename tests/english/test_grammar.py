import pytest

from playwright_ai.english.grammar import Tense, tense
from playwright_ai.pages.sentences import split_sentences


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("Oda backs away from the door.", Tense.PRESENT),
        ("Oda glares, fists clenched.", Tense.PRESENT),
        ("Jaw clenched, Oda waits by the locked door.", Tense.PRESENT),
        ("Oda's hands are shaking.", Tense.PRESENT),
        ("The lights went out.", Tense.PAST),
        ("Jessica had to go to the city.", Tense.PAST),
        ("The kids played with blocks.", Tense.PAST),
        ("A polite thief was making robberies in the small town.", Tense.PAST),
        ("Oda waited, hands in pockets.", Tense.PAST),
        ("Oda smiles and then she left.", Tense.PAST),
        ("Night.", None),
    ],
)
def test_tense(sentence, expected):
    assert tense(sentence) is expected


def test_a_title_doesnt_end_a_sentence():
    assert split_sentences("Dr. Ames waits. Mrs. Ames doesn't!") == ["Dr. Ames waits.", "Mrs. Ames doesn't!"]
