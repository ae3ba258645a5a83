import pytest

from playwright_ai.english.grammar import Tense, first_clause, tense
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


@pytest.mark.parametrize(
    ("sentence", "clause"),
    [
        ("Oda asks for the key and sees that Bram has it.", "Oda asks for the key."),
        ("Oda lets Bram go, and he thanks her.", "Oda lets Bram go."),
        ("Oda waits while Bram reads the letter, but he stops.", "Oda waits while Bram reads the letter."),
        ("Oda hides the key, and Bram, who saw her, says nothing.", "Oda hides the key."),
        ("Oda and Bram argue over a key and a map.", "Oda and Bram argue over a key and a map."),
    ],
)
def test_a_first_clause_is_a_sentence_of_at_least_four_words(sentence, clause):
    assert first_clause(sentence) == clause
