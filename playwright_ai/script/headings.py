"""The parts of a scene heading, as writers in many languages put them: inside or outside, the place, and the time."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple


def _plain(text: str) -> str:
    """In capitals and without accents, which writers often leave off capitals."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.upper()))
    return unicodedata.normalize("NFC", bare)


_SETTING_WORDS = """
    INT EXT EST I/E E/I INTERIOR EXTERIOR INTÉRIEUR EXTÉRIEUR INTERIEUR EXTERIEUR INTERNO ESTERNO INTERNA EXTERNA
    INNEN AUSSEN I/A BINNEN BUITEN WNĘTRZE PLENER İÇ IÇ DIŞ ИНТ НАТ ЭКСТ ЕКСТ ІНТ ИНТЕРЬЕР НАТУРА ΕΣΩΤ ΕΞΩΤ
    פנים חוץ داخلي خارجي داخلی خارجی 内景 內景 外景 内 內 外 屋内 屋外 실내 실외
"""
_TIME_WORDS = """
    DAY NIGHT MORNING AFTERNOON EVENING DAWN DUSK NOON MIDDAY MIDNIGHT SUNRISE SUNSET SUNUP SUNDOWN TWILIGHT DAYBREAK
    NIGHTFALL PREDAWN DAYTIME NIGHTTIME DAYLIGHT TIME HOUR CONTINUOUS CONTINUED CONT'D LATER EARLIER AFTER SAME
    SIMULTANEOUS MEANWHILE PRESENT PAST FLASHBACK FLASHFORWARD ESTABLISHING MOVING AM PM A.M P.M O'CLOCK
    CONTINUOUSLY SIMULTANEOUSLY SHOTS
    JOUR NUIT MATIN SOIR SOIRÉE MIDI AUBE CRÉPUSCULE TARD CONTINU  DÍA NOCHE MAÑANA TARDE AMANECER ATARDECER ANOCHECER
    MADRUGADA DESPUÉS CONTINUO  NOITE MANHÃ AMANHECER ENTARDECER DEPOIS  GIORNO NOTTE MATTINA MATTINO POMERIGGIO SERA
    ALBA TRAMONTO  TAG NACHT MORGEN MITTAG NACHMITTAG ABEND DÄMMERUNG SPÄTER  DAG OCHTEND MIDDAG AVOND  NAT NATT AFTEN
    KVELD KVÄLL MORGON  PÄIVÄ YÖ AAMU ILTA  DZIEŃ NOC RANO WIECZÓR ŚWIT  DEN VEČER  ZI NOAPTE  NAPPAL ÉJJEL ESTE  NIT
    GÜN GÜNDÜZ GECE SABAH AKŞAM  SIANG MALAM PAGI  NGÀY ĐÊM  ДЕНЬ НОЧЬ УТРО ВЕЧЕР РАССВЕТ ЗАКАТ СУМЕРКИ ПОЗЖЕ
    НІЧ РАНОК ВЕЧІР ДЕН НОЩ  ΜΕΡΑ ΗΜΕΡΑ ΝΥΧΤΑ ΠΡΩΙ ΒΡΑΔΥ  יום לילה בוקר ערב  نهار ليل صباح مساء روز شب  दिन रात सुबह शाम
    กลางวัน กลางคืน  日 夜 白天 夜晚 晚上 清晨 早晨 黄昏 傍晚 昼 朝 夕 夕方 深夜  낮 밤 아침 저녁 새벽
"""
_SETTINGS, _TIMES = (frozenset(_plain(words).split()) for words in (_SETTING_WORDS, _TIME_WORDS))
_ONE_SETTING = "(?:{})(?![\\w'’])\\.?".format("|".join(sorted(_SETTING_WORDS.split(), key=len, reverse=True)))
SETTING = re.compile(rf"{_ONE_SETTING}(?: ?[-/&]? ?{_ONE_SETTING})*[-–—:, ]*")
# In any other language it is an abbreviation, as in "SIS./ULK. LAUTTA". Those of English belong to the place.
_OTHER_SETTING = re.compile(r"(?!(?:MRS?|MS|DR|STE?|MT|FT|APT|NO|LT|SGT|CAPT|PROF)\.)(?:[^\W\d_]{2,4}\. ?(?:/ ?)?)+")
# What stands between the place and the time, from the most usual to the least.
_DIVIDERS = [re.compile(each) for each in (r" ?(?:[–—]|--)[-–—]* ?| - ?|- ", r"[,;，、]|[./](?= |\w{3})", "[-/]", " ")]
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLOCK_OR_YEAR = re.compile(r"\d\d?[:.H]\d\d|(?:1[89]|20)\d\d(?:'?S)?")
_WORD = re.compile(r"[^-/\s\d:#]+")
_MOST_WORDS_IN_TIME = 5  # as in "A FEW LONG HOURS LATER"
_LONGEST = 300  # characters of a heading that are looked at


class Heading(NamedTuple):
    """Each part is in capitals, and may be empty."""

    setting: str
    place: str
    time: str  # with whatever follows it


def split_heading(heading: str) -> Heading:
    """INT. FERRY - CAR DECK - PRE-DAWN (1973) is at FERRY - CAR DECK."""
    words = unicodedata.normalize("NFC", " ".join(heading.upper().split()))[:_LONGEST]
    known = SETTING.match(words)
    opening = known or _OTHER_SETTING.match(words)
    setting, rest = (opening[0].rstrip("-–—:, "), words[opening.end() :]) if opening else ("", words)
    for divider in _DIVIDERS:
        cuts, parts = list(divider.finditer(rest)), divider.split(rest)
        times = [index for index, part in enumerate(parts) if _is_time(part)]
        if times == [0] and cuts and divider is _DIVIDERS[0] and _plain(parts[0]) in _TIMES:  # INT. JOUR - FERRY
            return Heading(setting, rest[cuts[0].end() :], parts[0])
        if divider is _DIVIDERS[0] and cuts and opening and not known:  # an unknown language keeps the usual order
            times.append(len(cuts))
        elif divider is _DIVIDERS[-1]:  # with nothing but a space, only at the end and after INT. or the like
            times = [index for index in times if times[-1] == len(cuts) and len(cuts) - index < len(times) and known]
        if first := next(filter(None, times), 0):
            return Heading(
                setting, rest[: cuts[first - 1].start()].rstrip(" .,"), rest[cuts[first - 1].end() :].strip()
            )
    if aside := next((each for each in _ASIDE.finditer(rest, 1) if _is_time(each[0][1:-1])), None):
        return Heading(setting, rest[: aside.start()].rstrip(), rest[aside.start() :])
    return Heading(setting, rest.rstrip(" .,-–—"), "")


def _is_time(part: str) -> bool:
    """By its last word, so that LATE THAT NIGHT is a time and DAY ROOM isn't. A setting may stand there too."""
    bare = _plain(_ASIDE.sub("", part)).replace("’", "'").partition(" / ")[0].strip(" .")
    words = _WORD.findall(bare)
    if not words or _CLOCK_OR_YEAR.fullmatch(bare):
        return bool(_CLOCK_OR_YEAR.fullmatch(bare) or (not bare and _ASIDE.search(part)))
    return len(words) <= _MOST_WORDS_IN_TIME and (words[-1] in _TIMES or words[-1] in _SETTINGS)


def places_of(headings: Sequence[str]) -> list[str]:
    """Each heading's place. BIG-TOP, Big Top and BIGTOP are one, under the spelling that is used most."""
    split = {heading: split_heading(heading) for heading in set(headings)}
    written = [split[heading].place or " ".join(heading.upper().split()) for heading in headings]
    keys = {place: _spelling_aside(place) for place in set(written)}
    names = {keys[place]: place for place, _ in reversed(Counter(written).most_common())}
    return [names[keys[place]] for place in written]


def _spelling_aside(place: str) -> tuple[str, ...]:
    """The numbers count by themselves, or ROOM 1-2 would be ROOM 12."""
    letters = "".join(each for each in _plain(place) if unicodedata.category(each)[0] in "LMN")
    return (letters or place, *re.findall(r"\d+", place))
