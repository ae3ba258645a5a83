import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.library import Draft, Reason, Version
from playwright_ai.library.history import DAY, HOUR, INTERVAL, thinned_out

SCENE = "INT. FERRY - DAY\n\nFog.\n\n"


def save_each(library, stored, texts):
    for text in texts:
        stored = library.save(stored.entry.id, stored.revision, Draft(text))
    return stored


def kept_texts(library):
    return [library.version(1, version.id).text for version in library.versions(1)]


def test_starc_313_sixty_scenes_outlive_a_cut_and_a_hundred_autosaves(library, clock):
    stored = save_each(library, library.create(Draft(SCENE)), [SCENE * 60, SCENE * 4])
    for count in range(1, 101):
        clock.now += 10 * DAY * (count % 10 == 0)  # long enough for every kind of thinning
        stored = save_each(library, stored, [SCENE * 4 + "x" * count])
    [version] = [each for each in library.versions(1) if each.length == len(SCENE) * 60]
    library.restore(1, version.id)
    assert library.load(1).draft.text == SCENE * 60


def test_a_cut_made_little_by_little_is_kept_too(library):
    save_each(library, library.create(Draft(SCENE)), [SCENE * 2, *(SCENE * count for count in range(60, 3, -4))])
    assert SCENE * 60 in kept_texts(library)


def test_a_text_pasted_over_by_one_as_long_is_kept(library):
    save_each(library, library.create(Draft("a")), ["Fog. " * 100, "Sun! " * 100])
    assert library.versions(1)[0].reason is Reason.CUT
    assert kept_texts(library)[0] == "Fog. " * 100


def test_a_rename_is_not_called_a_cut(library):
    text = "".join(f"Oda looks at wave number {number}.\n\n" for number in range(50))
    save_each(library, library.create(Draft(text)), [text.replace("Oda", "Ida")])
    assert [version.reason for version in library.versions(1)] == [Reason.AUTOMATIC]


def test_words_typed_into_the_plain_copy_are_kept(library, home, clock):
    clock.now -= 60
    stored = library.create(Draft("Fog."), "Ferry")
    library.rename(1, "Ferry")
    assert library.notices == []
    (home / "copies" / "1 Ferry.fountain").write_text("Fog. Typed there.")
    save_each(library, stored, ["Rain."])
    assert "Fog. Typed there." in kept_texts(library) and "plain copy" in library.notices[0]


def test_typing_and_moving_make_a_version_only_every_ten_minutes(library, clock):
    first, second = "Fog. " * 100 + "\n", "Sun! " * 100 + "\n"
    stored = save_each(library, library.create(Draft(first + second)), [first + second + "a", second + first + "a"])
    assert kept_texts(library) == [first + second]
    clock.now += INTERVAL + 1
    save_each(library, stored, [second + first + "ab"])
    assert kept_texts(library) == [second + first + "a", first + second]


def test_a_restore_can_be_undone(library):
    stored = library.create(Draft("Morning."))
    morning = library.keep_version(1, Reason.NAMED, "before notes")
    save_each(library, stored, ["Evening."])
    evening = library.restore(1, morning)
    assert library.load(1).draft.text == "Morning."
    library.restore(1, evening)
    assert library.load(1).draft.text == "Evening."


def test_one_script_cannot_be_restored_to_anothers_version(library):
    library.create(Draft("One."))
    library.create(Draft("Two."))
    with pytest.raises(PlaywrightError, match="script 2 has no version 1"):
        library.restore(2, library.keep_version(1, Reason.NAMED, "one"))


def test_a_years_work_thins_to_few_versions_but_keeps_names_and_peaks():
    history, times = [], [day * DAY + step * INTERVAL for day in range(365) for step in range(0, 24, 4)]
    for number, now in enumerate(times):
        reason, length = Reason.NAMED if number == 7 else Reason.AUTOMATIC, 10**6 if number == 100 else number
        expired = thinned_out(history, now)
        history = [each for each in history if each not in expired] + [Version(number, now, reason, "", length, "")]
    assert len(history) < 100
    assert {7, 100} <= {version.id for version in history}
    assert {each.created for each in history} >= {each for each in times if times[-1] - each <= 2 * HOUR}
    assert {each.created // (7 * DAY) for each in history} == set(range(53))
