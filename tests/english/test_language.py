import pytest

from playwright_ai.english.language import looks_english
from playwright_ai.script import Script

ENGLISH = (
    "Rain. Oda locks the door, checks a window. Nothing moves outside.\n\n"
    "ODA\nYou’re late. Café closed? Sit. Eat. Talk later.\n\n"
)
FOREIGN = [
    "Oda schließt die Tür und sieht aus dem Fenster. Es war kalt.\n\n"
    "ODA\nWas will er hier? Also, ich bin in der Küche, so oder so.\n\n",
    "Oda doet de deur dicht en kijkt uit het raam. Het is koud.\n\n"
    "ODA\nWe waren in de keuken, of was hij al weg met de boot?\n\n",
    "Oda cierra la puerta y mira por la ventana. Hace frío.\n\n"
    "ODA\nNo me has dicho a qué hora he de volver a la casa.\n\n",
    "Oda ferme la porte et regarde par la fenêtre. Il fait froid.\n\n"
    "ODA\nOn a vu son but, mais tu ne me dis rien du tout, comme toujours depuis hier.\n\n",
    "Ода закрывает дверь.\n\n",
    "小田はドアを閉める。\n\n",
]


@pytest.mark.parametrize("text", ["", "Rain.", ENGLISH, ENGLISH + "ОДА\nДа."])
def test_english_and_too_little_text_pass(text):
    assert looks_english(Script(text), 1)


@pytest.mark.parametrize("text", FOREIGN)
def test_other_languages_are_noticed_under_an_english_heading(text):
    assert not looks_english(Script("INT. THE KITCHEN - NIGHT\n\n" + text), 3)


def test_only_the_text_near_the_line_counts():
    script = Script(ENGLISH * 30 + FOREIGN[0] * 30)
    assert looks_english(script, 1)
    assert not looks_english(script, script.line_count)
