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


_INSIDE_WORDS = """
    INT INTERIOR INTÉRIEUR INTERIEUR INTERNO INTERNA INNEN BINNEN WNĘTRZE İÇ IÇ ИНТ ІНТ ИНТЕРЬЕР ΕΣΩΤ פנים داخلي داخلی
    内景 內景 内 內 屋内 실내
"""
_OUTSIDE_WORDS = """
    EXT EST EXTERIOR EXTÉRIEUR EXTERIEUR ESTERNO EXTERNA AUSSEN BUITEN PLENER DIŞ НАТ ЭКСТ ЕКСТ НАТУРА ΕΞΩΤ חוץ خارجي
    خارجی 外景 外 屋外 실외
"""
_BOTH_SIDES = ("I/E", "E/I", "I/A")
_DAY_WORDS = """
    DAY MORNING AFTERNOON DAWN NOON MIDDAY SUNRISE SUNUP DAYBREAK DAYTIME DAYLIGHT LUNCHTIME
    JOUR JOURNÉE MATIN MIDI AUBE
    DÍA MAÑANA TARDE AMANECER  MANHÃ AMANHECER  GIORNO MATTINA MATTINO POMERIGGIO ALBA  TAG MORGEN MITTAG NACHMITTAG
    DAG OCHTEND MIDDAG MORGON  PÄIVÄ AAMU  DZIEŃ RANO ŚWIT  DEN  ZI  NAPPAL  GÜN GÜNDÜZ SABAH  SIANG PAGI  NGÀY
    ДЕНЬ УТРО РАССВЕТ РАНОК ДЕН  ΜΕΡΑ ΗΜΕΡΑ ΠΡΩΙ  יום בוקר  نهار صباح روز  दिन सुबह  กลางวัน  日 白天 清晨 早晨 昼 朝
    낮 아침 새벽
"""
_NIGHT_WORDS = """
    NIGHT EVENING DUSK MIDNIGHT SUNSET SUNDOWN TWILIGHT NIGHTFALL PREDAWN NIGHTTIME  NUIT SOIR SOIRÉE CRÉPUSCULE
    NOCHE ATARDECER ANOCHECER MADRUGADA  NOITE ENTARDECER  NOTTE SERA TRAMONTO  NACHT ABEND DÄMMERUNG  AVOND
    NAT NATT AFTEN KVELD KVÄLL  YÖ ILTA  NOC WIECZÓR  VEČER  NOAPTE  ÉJJEL ESTE  NIT  GECE AKŞAM  MALAM  ĐÊM
    НОЧЬ ВЕЧЕР ЗАКАТ СУМЕРКИ НІЧ ВЕЧІР НОЩ  ΝΥΧΤΑ ΒΡΑΔΥ  לילה ערב  ليل مساء شب  रात शाम  กลางคืน
    夜 夜晚 晚上 黄昏 傍晚 夕 夕方 深夜  밤 저녁
"""
_AS_BEFORE_WORDS = """
    CONTINUOUS CONTINUOUSLY CONTINUED CONT'D LATER AFTER SAME SIMULTANEOUS SIMULTANEOUSLY MEANWHILE
    TARD CONTINU  DESPUÉS CONTINUO  DEPOIS  SPÄTER  ПОЗЖЕ
"""
_OTHER_TIME_WORDS = (
    "TIME HOUR EARLIER PRESENT PAST FLASHBACK FLASHFORWARD ESTABLISHING MOVING AM PM A.M P.M O'CLOCK SHOTS"
)
# These could also end a place's name, as in PIPE DREAM or GATE D3, so they are times only after a dash.
_TIME_AFTER_DASH = re.compile(
    r"(?:FIRST|LAST) LIGHT|BACK TO SCENE|[DN]\d\d?|.* (?:AGO|SEQUENCE|MONTAGE)|MONTAGE|INTERCUT|DREAM|RESUM(?:E|ING)"
    r"|NOW|FUTURE|TOMORROW|(?:TO|YESTER|MON|TUES|WEDNES|THURS|FRI|SATUR|SUN)DAY|SUMMER|AUTUMN|WINTER"
)
_INSIDE, _OUTSIDE, _DAY, _NIGHT, _AS_BEFORE, _OTHER_TIMES = (
    frozenset(_plain(words).split())
    for words in (_INSIDE_WORDS, _OUTSIDE_WORDS, _DAY_WORDS, _NIGHT_WORDS, _AS_BEFORE_WORDS, _OTHER_TIME_WORDS)
)
_SETTINGS, _TIMES = _INSIDE | _OUTSIDE | set(_BOTH_SIDES), _DAY | _NIGHT | _AS_BEFORE | _OTHER_TIMES
_SETTING_WORDS = (*_INSIDE_WORDS.split(), *_OUTSIDE_WORDS.split(), *_BOTH_SIDES)
_TYPED_NUMBER = re.compile(r"\d[\d.-]*[A-ZА-Я]?[.)]? ")  # before the setting, as in "1-2. ИНТ. ПАРОМ"
_WIDE_MARKS = str.maketrans("：－（）／．", ":-()/.")
_ONE_SETTING = "(?:{})(?![\\w'’])\\.?".format("|".join(sorted(_SETTING_WORDS, key=len, reverse=True)))
SETTING = re.compile(rf"{_ONE_SETTING}(?: ?[-/&]? ?{_ONE_SETTING})*[-–—:, ]*")
# In any other language it is an abbreviation, as in "SIS./ULK. LAUTTA". Those of English belong to the place.
_OTHER_SETTING = re.compile(r"(?!(?:MRS?|MS|DR|STE?|MT|FT|APT|NO|LT|SGT|CAPT|PROF)\.)(?:[^\W\d_]{2,4}\. ?(?:/ ?)?)+")
# What stands between the place and the time, from the most usual to the least.
_DIVIDERS = [re.compile(each) for each in (r" ?(?:[–—]|--)[-–—]* ?| - ?|- ", r"[,;，、]|[./](?= |\w{3})", "[-/]", " ")]
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_CLOCK_OR_YEAR = re.compile(r"\d\d?[:.H]\d\d|(?:1[89]|20)\d\d(?:'?S)?")
_CLOCK = re.compile(r"\b(\d\d?)(?:[:.H]\d\d)? ?([AP])\.?M\b|\b(\d\d?)[:.H]\d\d\b")
_DAYLIGHT = range(6, 19)  # hours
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
    words = unicodedata.normalize("NFC", " ".join(heading.upper().split()))[:_LONGEST].translate(_WIDE_MARKS)
    opening = _opening(words)
    known = opening and opening.re is SETTING
    setting, rest = (opening[0].rstrip("-–—:, "), words[opening.end() :]) if opening else ("", words)
    for divider in _DIVIDERS:
        cuts, parts = list(divider.finditer(rest)), divider.split(rest)
        dash = divider is _DIVIDERS[0]
        times = [at for at, part in enumerate(parts) if _is_time(part) or (dash and _TIME_AFTER_DASH.fullmatch(part))]
        if times == [0] and cuts and dash and _plain(parts[0]) in _TIMES:  # INT. JOUR - FERRY
            return Heading(setting, rest[cuts[0].end() :], parts[0])
        if dash and cuts and opening and not known:  # an unknown language keeps the usual order
            times.append(len(cuts))
        elif divider is _DIVIDERS[-1]:  # with nothing but a space, only at the end and with INT. or the like
            sided = known or (len(times) > 1 and not _SETTINGS.isdisjoint(parts[-2:]))
            times = [index for index in times if times[-1] == len(cuts) and len(cuts) - index < len(times) and sided]
        if first := next(filter(None, times), 0):
            return Heading(
                setting, rest[: cuts[first - 1].start()].rstrip(" .,"), rest[cuts[first - 1].end() :].strip()
            )
    if aside := next((each for each in _ASIDE.finditer(rest, 1) if _is_time(each[0][1:-1])), None):
        return Heading(setting, rest[: aside.start()].rstrip(), rest[aside.start() :])
    return Heading(setting, rest.rstrip(" .,-–—"), "")


def split_unfinished(words: str) -> tuple[str, str | None]:
    """The place of a heading that is being typed, and what follows its last dash if it has one. Both are as typed."""
    opening = _opening(words[: words.rfind(" ") + 1])  # the EST of "INT. EST" may become ESTATE
    rest = words[opening.end() :] if opening else words
    cuts = [cut for cut in _DIVIDERS[0].finditer(rest) if cut[0].endswith(" ")]
    return (rest[: cuts[-1].start()], rest[cuts[-1].end() :]) if cuts else (rest, None)


def _opening(words: str) -> re.Match[str] | None:
    number = _TYPED_NUMBER.match(words)
    return SETTING.match(words, number.end() if number else 0) or _OTHER_SETTING.match(words)


def _is_time(part: str) -> bool:
    """By its last word, so that LATE THAT NIGHT is a time and DAY ROOM isn't. A setting may stand there too."""
    bare = _plain(_ASIDE.sub("", part)).replace("’", "'").partition(" / ")[0].strip(" .")
    words = _WORD.findall(bare)
    if not words or _CLOCK_OR_YEAR.fullmatch(bare):
        return bool(_CLOCK_OR_YEAR.fullmatch(bare) or (not bare and _ASIDE.search(part)))
    return len(words) <= _MOST_WORDS_IN_TIME and (words[-1] in _TIMES or words[-1] in _SETTINGS)


def inside_or_outside(heading: Heading) -> str:
    """INT, EXT, INT/EXT, or a setting of an unknown language as it is written."""
    words = set(_WORD.findall(_plain(heading.setting).replace(".", " ")))
    sides = [side for side, known in (("INT", _INSIDE), ("EXT", _OUTSIDE)) if words & known]
    return "INT/EXT" if heading.setting.rstrip(".") in _BOTH_SIDES else "/".join(sides) or heading.setting


def day_or_night(heading: Heading, before: str) -> str:
    """DAY, NIGHT or nothing. CONTINUOUS or LATER takes that of the scene `before`."""
    time = _plain(heading.time).replace("’", "'").replace("PRE-DAWN", "PREDAWN")
    words = re.findall(r"[^-/\s\d:#.,()\[\]]+", time)
    if light := next((word for word in words if word in _DAY or word in _NIGHT), None):
        return "DAY" if light in _DAY else "NIGHT"
    if clock := _CLOCK.search(time):
        hour = int(clock[3]) if clock[3] else int(clock[1]) % 12 + 12 * (clock[2] == "P")
        return "DAY" if hour in _DAYLIGHT else "NIGHT"
    return before if _AS_BEFORE.intersection(words) else ""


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
