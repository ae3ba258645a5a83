import pytest

from playwright_ai.script.headings import places_of, split_heading


@pytest.mark.parametrize(
    ("heading", "place"),
    [
        ("INT./EXT.  ferry - car deck - LATE THAT NIGHT (1973)", "FERRY - CAR DECK"),
        ("INT. HOSPITAL - DAY ROOM - DAY", "HOSPITAL - DAY ROOM"),
        ("INT. HOSPITAL - DAY ROOM", "HOSPITAL - DAY ROOM"),
        ("INT. HOUSE - KITCHEN", "HOUSE - KITCHEN"),
        ("INT. HOTEL - 1408", "HOTEL - 1408"),
        ("INT. SUNSET - NIGHT", "SUNSET"),
        ("EXT. NIGHT MARKET", "NIGHT MARKET"),
        ("UNDER THE HULL", "UNDER THE HULL"),
        ("DR. VANE'S OFFICE - HALL", "DR. VANE'S OFFICE - HALL"),
        ("INT. ST. MARY'S - DAY", "ST. MARY'S"),
        ("INTERVIEW ROOM - DAY", "INTERVIEW ROOM"),
        ("EXT. BIG-TOP - PRE-DAWN", "BIG-TOP"),
        ("ИНТ./НАТ. ПАРОМ. ДЕНЬ.", "ПАРОМ"),
        ("SIS./ULK. LAUTTA - HÄMÄRÄ", "LAUTTA"),
        ("内景 渡船 - 日", "渡船"),
        ("外景 渡船 夜", "渡船"),
        ("内景：渡船－夜", "渡船"),
        ("EXT. PIPE DREAM", "PIPE DREAM"),
        ("渡船 日 内", "渡船"),
        ("1-2. ИНТ. ПАРОМ - НОЧЬ", "ПАРОМ"),
        ("221B BAKER STREET - DAY", "221B BAKER STREET"),
        ("חוץ. מעבורת - לילה", "מעבורת"),
    ],
)
def test_the_place_in_a_heading(heading, place):
    assert split_heading(heading).place == place


@pytest.mark.parametrize(
    "heading",
    [
        *(f"{setting} FERRY - DAY" for setting in ("INT. / EXT.", "I/E", "EXT -", "INT./EXT", "Interior:", "AUßEN.")),
        *(f"INT. FERRY{time}" for time in ("-DAY", " -DAWN", "—NIGHT", " -- DAY", ", DAY", ". DAY.", " DAY", " -")),
        *(f"INT. FERRY - {time}" for time in ("MAGIC HOUR", "3 A.M.", "10:30", "1973", "DAY 3", "(FLASHBACK)")),
        *(f"INT. FERRY - {time}" for time in ("[THE NEXT] MORNING", "DAY / DRIVING", "APRÈS-MIDI", "DIA", "TAG")),
        *(f"INT. FERRY - {time}" for time in ("FIRST LIGHT", "YEARS AGO", "DREAM SEQUENCE", "MONDAY", "D3")),
        "INT. JOUR - FERRY",
        "INT. FERRY (MOMENTS LATER)",
        "FERRY - INNEN/TAG",
        "FERRY - INT. - NUIT",
    ],
)
def test_settings_and_times_as_people_write_them(heading):
    assert split_heading(heading).place == "FERRY"


def test_spellings_of_one_place_take_the_commonest():
    headings = ["INT. BIG-TOP", "INT. Big Top", "EXT. BIG TOP", "INT. ZOË’S", "INT. ZOE'S", "ROOM 1-2", "ROOM 12"]
    places = places_of(headings)
    assert places == ["BIG TOP"] * 3 + ["ZOË’S"] * 2 + ["ROOM 1-2", "ROOM 12"]
