"""What the writer has said about emotions, stored with the script: corrections, aliases and what comes next."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence

from playwright_ai.emotions.emotion import Emotion, parse_emotion
from playwright_ai.emotions.moments import Kind
from playwright_ai.emotions.readings import Reading
from playwright_ai.gui.storage.session import Session

CORRECTION = "emotion"  # a range over a speech or paragraph; its payload is {`_slot`: emotion or None}
ALIASES = "aliases"  # {alias: name}
NEXT = "next_emotions"  # {name or alias: emotion}

Payload = dict[str, str | None]


def _slot(reading: Reading) -> str:
    """A paragraph of action can be about several characters; a speech stays corrected when its speaker is renamed."""
    return reading.character if reading.kind is Kind.ACTION else ""


def _between(readings: Sequence[Reading], first_line: int, last_line: int) -> range:
    first = bisect_left(readings, first_line, key=lambda reading: reading.last_line)
    return range(first, bisect_right(readings, last_line, key=lambda reading: reading.first_line))


def _renamed(payload: Payload, slots: Sequence[str], cast: Container[str]) -> Payload:
    """Names that have left the script pass their corrections to as many that are new to the paragraph."""
    gone = [slot for slot in payload if slot and slot not in cast]
    new = [slot for slot in slots if slot and slot not in payload]
    names = dict(zip(gone, new, strict=True)) if len(gone) == len(new) else {}
    return {names.get(slot, slot): value for slot, value in payload.items()}


class Marks:
    def __init__(self, session: Session) -> None:
        self._session = session

    def corrected(self, readings: Sequence[Reading]) -> list[Reading]:
        """`readings` are of the editor's script, in its order."""
        script, result = self._session.editor.script, list(readings)
        cast = {reading.character for reading in readings}
        for anchor in self._session.ranges(CORRECTION):
            covered = _between(readings, script.line_at(anchor.start), script.line_at(anchor.end - 1))
            slots = [_slot(readings[index]) for index in covered]
            payload = _renamed(anchor.payload, slots, cast)
            for index, slot in zip(covered, slots, strict=True):
                if emotion := payload.get(slot):
                    result[index] = readings[index].corrected_to(Emotion(emotion))
        return result

    def correct(self, reading: Reading, emotion: Emotion | None, readings: Sequence[Reading]) -> None:
        """`None` hands the reading back to the model. `readings` are as for `corrected`."""
        script, cast = self._session.editor.script, {each.character for each in readings}
        start, end = script.offset_of(reading.first_line), script.end_of(reading.last_line)
        slots = [_slot(readings[index]) for index in _between(readings, reading.first_line, reading.last_line)]
        payload: Payload = dict.fromkeys(slots)  # the uncorrected too, so that a new name can be told from theirs
        for anchor in self._session.ranges(CORRECTION):
            if anchor.start < end and anchor.end > start:
                payload |= _renamed(anchor.payload, slots, cast)
        payload[_slot(reading)] = emotion.value if emotion else None
        if any(payload.values()):
            self._session.add_range(CORRECTION, start, end, payload)
        else:
            self._session.remove_ranges(CORRECTION, start, end)

    @property
    def aliases(self) -> dict[str, str]:
        return self._session.setting(ALIASES, {})

    def person(self, name: str) -> str:
        return self.aliases.get(name, name)

    def aliases_of(self, name: str) -> list[str]:
        return [alias for alias, person in self.aliases.items() if person == name]

    def merge(self, name: str, others: Iterable[str]) -> None:
        merged = [each for other in others for each in (other, *self.aliases_of(other))]
        self._session.set_setting(ALIASES, self.aliases | dict.fromkeys(merged, name))
        self.set_next(name, self.next_emotion(name))

    def separate(self, name: str) -> None:
        self._session.set_setting(ALIASES, {alias: person for alias, person in self.aliases.items() if person != name})

    def next_emotion(self, name: str) -> Emotion | None:
        return parse_emotion(self._session.setting(NEXT, {}).get(name))

    def set_next(self, name: str, emotion: Emotion | None) -> None:
        """Under each of the character's names, so that whoever reads the setting needn't know of aliases."""
        names = [name, *self.aliases_of(name)]
        others = {each: value for each, value in self._session.setting(NEXT, {}).items() if each not in names}
        self._session.set_setting(NEXT, others | (dict.fromkeys(names, emotion.value) if emotion else {}))
