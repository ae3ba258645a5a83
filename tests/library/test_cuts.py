import random

import pytest

from playwright_ai.library import Draft, Reason
from playwright_ai.library.cuts import lost_passages
from playwright_ai.library.history import DAY, INTERVAL
from playwright_ai.library.search import find_cuts

OPENING = "".join(f"INT. ROOM {number} - DAY\n\nODA\nWe have been in room {number} before.\n\n" for number in range(90))
ENDING = "INT. HOLD - NIGHT\n\nRats.\n"
SCENE = "INT. WHEELHOUSE - NIGHT\n\nZoë hides the *brass* key.\n\nODA\nYou didn’t see that.\nNobody did."
WHOLE = f"{OPENING}{SCENE}\n\n{ENDING}"


@pytest.fixture
def save(library, clock):
    library.create(Draft(OPENING + ENDING))

    def save(*texts, after=1):
        for text in texts:
            clock.now += after
            library.save(1, library.load(1).revision, Draft(text))

    return save


def found(library, query=""):
    return [each.text for each in find_cuts(library, 1, query)]


def write_on(save, text):
    """Until every kind of thinning has happened, and each text is longer than any before."""
    longer = [text + "Waves. " * 500 * count for count in range(1, 5)]
    save(*longer[:2], after=INTERVAL)
    save(*longer[2:], after=40 * DAY)


def in_a_version(library, words):
    return any(words in library.version(1, each.id).text for each in library.versions(1))


@pytest.mark.parametrize("stood", [1, 2 * INTERVAL])
@pytest.mark.parametrize("letters_a_save", [1000, 9])
def test_a_cut_scene_outlives_every_version_that_had_it(library, clock, save, stood, letters_a_save):
    clock.now -= clock.now % DAY
    save(WHOLE)
    clock.now += stood
    save(*(f"{OPENING}{SCENE[:left]}\n\n{ENDING}" for left in range(len(SCENE), 0, -letters_a_save)), OPENING + ENDING)
    assert found(library, "brass") == [SCENE]
    write_on(save, OPENING + ENDING)
    assert not in_a_version(library, "brass")
    assert found(library) == [SCENE]


def test_a_passage_that_wore_away_between_other_changes_is_kept_when_its_version_goes(library, clock, save):
    clock.now -= clock.now % DAY
    save(WHOLE, WHOLE + "x", after=INTERVAL)
    for left in [*range(len(SCENE), 0, -9), 0]:
        save(f"{OPENING}{SCENE[:left]}\n\n{ENDING}x", f"{OPENING}{SCENE[:left]}\n\n{ENDING}y")
        save(f"{OPENING}{SCENE[:left]}\n\n{ENDING}x")
    assert found(library, "brass") == [SCENE]
    write_on(save, OPENING + ENDING)
    assert not in_a_version(library, "brass")
    assert found(library, "brass") == [SCENE]


@pytest.mark.parametrize("query", ["the brass key", "KEY zoe", "“You didn't see that!”", "wheel"])
def test_words_are_found_however_they_are_remembered(library, save, query):
    save(WHOLE, OPENING + ENDING)
    assert (found(library, query), found(library, f"{query} lantern")) == ([SCENE], [])


def test_a_restore_and_a_text_turned_down_leave_their_passages(library, save):
    before = library.keep_version(1, Reason.NAMED, "before")
    save(WHOLE)
    library.restore(1, before)
    theirs = "灯台守は嵐の夜に真鍮の鍵を海へ投げ捨てた。誰もそれを見ていなかった。"
    library.keep_version(1, Reason.CONFLICT, draft=Draft(f"{OPENING}{theirs}\n\n{ENDING}"))
    assert (found(library, "brass"), found(library, "真鍮")) == ([SCENE], [theirs])


def test_moving_undoing_renaming_and_correcting_are_not_cuts(library, save):
    moved = f"{SCENE}\n\n{OPENING}{ENDING}"
    save(WHOLE, OPENING + ENDING, WHOLE, OPENING + ENDING, moved, moved.replace("ODA", "IDA").replace("hides", "has"))
    assert found(library) == []


@pytest.mark.parametrize("seed", range(40))
def test_whatever_takes_its_place_every_word_of_a_cut_is_kept(seed):
    chance = random.Random(seed)

    def lines(mark, count):
        words = (" ".join(f"{mark}{chance.random():.6f}"[:9].replace(".", "") for _ in range(5)) for _ in range(count))
        return "".join(chance.choice(["", "\n", "\nODA\n"]) + line + "\n" for line in words)

    before, cut, after = lines("a", 20), lines("b", chance.randint(2, 30)), lines("c", 20)
    kept = "\n".join(lost_passages(before + cut + after, before + lines("d", chance.randint(0, 30)) + after))
    assert set(cut.split()) - {"ODA"} <= set(kept.split())
    assert len(kept) < len(cut) + 100
