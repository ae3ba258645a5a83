"""Changing a stretch of text so that everything else in it reads as it did.

In Fountain a new mark can reach far: a star after a slash opens the boneyard, and a heading in bold is action. So a
command says how it wants each character to read, and `Rework` adds whatever marks, escapes and forcing that takes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import ElementType, Style
from playwright_ai.script.reading import EMPHASIS_MARK, HIDDEN, UNPRINTED, Role, hidden_in, read_characters
from playwright_ai.script.retype import FORCING_MARKS
from playwright_ai.script.scanner import first_unclosed_boneyard, open_note
from playwright_ai.script.styling import SPACER, marks_around

_OPENER = re.compile(r"/(?=\*)|\[(?=\[)")
_IDLE_SPACER = re.compile(rf"(?<=/){re.escape(SPACER)}(?!\*)")
_NEW = -1


class Splice(NamedTuple):
    """An edit, and how its text should read. With no style it may read as it will, and its own asides stay hidden."""

    start: int
    end: int
    text: str = ""
    style: Style | None = Style.MARK
    role: Role = None


class Rework:
    """Offsets count from `base`, in the text as it stands now. `None` in `styles` or `roles` leaves that open."""

    def __init__(self, script: Script, start: int, end: int) -> None:
        # A stray opening mark above is part of the work, since a new closing mark would pair with it.
        strays = (first_unclosed_boneyard(script.text, start), open_note(script.text, start))
        start = min([start, *(each for each in strays if each >= 0)])
        first, last = (script.block_at(script.line_at(each)) for each in (start, end))
        self.base = script.block_offsets[first]
        self._script = script
        self.text = self._old = script.text[self.base : script.block_offsets[last] + len(script.blocks[last].text)]
        self.styles, self.roles = read_characters(script, self.base, self.base + len(self.text))
        self._origins = list(range(len(self.text)))
        self._read: tuple[list[Style | None], list[Role]] | None = None

    def prints(self, place: int) -> bool:
        return self.styles[place] not in UNPRINTED

    def restyle(self, start: int, end: int, style: Style, on: bool) -> None:
        for place in filter(self.prints, range(start, end)):
            old = self.styles[place] or Style.PLAIN
            self.styles[place] = old | style if on else old & ~style

    def splice(self, splices: Iterable[Splice]) -> None:
        """All at once: they are in the order of the text, and count from it as it is before any of them."""
        parts, styles, roles, origins, position = [], [], [], [], 0
        for start, end, text, style, role in (*splices, Splice(len(self.text), len(self.text))):
            parts += [self.text[position:start], text]
            styles += self.styles[position:start] + (hidden_in(text) if style is None else [style] * len(text))
            roles += self.roles[position:start] + [role] * len(text)
            origins += self._origins[position:start] + [_NEW] * len(text)
            position = end
        self.styles, self.roles, self._origins = styles, roles, origins
        if (text := "".join(parts)) != self.text:
            change = Edit.between(self.text, text)
            self._script = self._script.apply(Edit(self.base + change.start, self.base + change.end, change.text))
            self.text, self._read = text, None

    def settle(self) -> None:
        """Makes the text read as wanted, as far as marks can."""
        self._part_openers()
        self.splice([splice for line in self._lines_at(self._wrong_styles()) for splice in self._remarked(line)])
        self.splice(
            Splice(*found.span()) for found in _IDLE_SPACER.finditer(self.text) if self._opens_aside(found.start())
        )
        self._part_openers()
        self.splice([splice for line in self._lines_at(self._wrong_roles()) for splice in self._forced(line)])

    def edits(self) -> list[Edit]:
        """From the last to the first, touching only what has changed. Fails if anything still reads wrong."""
        for place in chain(self._wrong_styles(), self._wrong_roles()):
            line = self._script.line_at(self.base + place)
            raise PlaywrightError(f"That would change how line {line} reads, so nothing was changed.")
        edits, old, new = [], 0, 0
        for place, origin in enumerate([*self._origins, len(self._old)]):
            if origin != _NEW:
                if (origin != old or place != new) and self._old[old:origin] != self.text[new:place]:
                    edits.append(Edit(self.base + old, self.base + origin, self.text[new:place]))
                old, new = origin + 1, place + 1
        return edits[::-1]

    def place_of_new(self, text: str) -> int:
        """Where a character that a splice added stands now."""
        return next(at for at, each in enumerate(self.text) if each == text and self._origins[at] == _NEW)

    def _actual(self) -> tuple[list[Style | None], list[Role]]:
        self._read = self._read or read_characters(self._script, self.base, self.base + len(self.text))
        return self._read

    def _is_hidden(self, place: int) -> bool:
        return self.styles[place] in HIDDEN

    def _opens_aside(self, place: int) -> bool:
        return self._is_hidden(place) and not self._is_hidden(place - 1)

    def _differences(self, wanted: Sequence[object], actual: Sequence[object]) -> Iterator[int]:
        """A row at a time, so that most of the comparing happens in C."""
        for start in range(0, len(wanted), 64):
            if wanted[start : start + 64] != actual[start : start + 64]:
                places = range(start, min(start + 64, len(wanted)))
                yield from (at for at in places if wanted[at] != actual[at] and not self.text[at].isspace())

    def _wrongly_hidden(self, place: int) -> bool:
        return self._is_hidden(place) != (self._actual()[0][place] in HIDDEN)

    def _wrong_styles(self) -> Iterator[int]:
        for place in self._differences(self.styles, self._actual()[0]):
            if self._wrongly_hidden(place) or not (self.styles[place] is None or self._is_hidden(place)):
                yield place

    def _wrong_roles(self) -> Iterator[int]:
        return (at for at in self._differences(self.roles, self._actual()[1]) if self.roles[at] and self.prints(at))

    def _lines_at(self, places: Iterable[int]) -> Iterator[range]:
        """A line runs on past the line ends that are hidden."""
        text, end = self.text + "\n", -1
        for place in places:
            if place > end:
                start, end = text.rfind("\n", 0, place), text.index("\n", place)
                while start >= 0 and self._is_hidden(start):
                    start = text.rfind("\n", 0, start)
                while end < len(self.text) and self._is_hidden(end):
                    end = text.index("\n", end + 1)
                yield range(start + 1, end)

    def _part_openers(self) -> None:
        """Splits each `/*` and `[[` that is meant to print, if one is new or something is hidden that shouldn't be."""
        places = [found.start() for found in _OPENER.finditer(self.text) if not self._is_hidden(found.start())]
        new = any(_NEW in self._origins[at : at + 2] or self._origins[at] + 1 != self._origins[at + 1] for at in places)
        if places and (new or any(map(self._wrongly_hidden, self._differences(self.styles, self._actual()[0])))):
            self.splice(Splice(place + 1, place + 1, SPACER, Style.BONEYARD) for place in places)

    def _remarked(self, line: range) -> list[Splice]:
        """Takes out a line's emphasis marks and writes them afresh."""
        actual = self._actual()[0]
        styles = {at: actual[at] if self.styles[at] is None else self.styles[at] for at in line}
        visible = [at for at in line if not self._is_hidden(at) and styles[at] != EMPHASIS_MARK]
        letters: list[tuple[int, int]] = []  # from its backslash, if it has one, to itself
        for before, at in zip([None, *visible], visible, strict=False):
            if styles[at] != Style.MARK:
                escaped = before is not None and styles[before] == Style.MARK and self.text[before] == "\\"
                letters.append((before if before is not None and escaped else at, at))
        written = ["\\" * (first != last) + self.text[last] for first, last in letters]
        around = marks_around(written, [styles[last] or Style.PLAIN for _, last in letters])
        if around is None:
            return []
        splices = [Splice(at, at + 1) for at in line if styles[at] == EMPHASIS_MARK]
        for (first, last), (opening, closing) in zip(letters, around, strict=True):
            for place, marks in ((first, opening), (last + 1, closing)):
                for escape, group in groupby(marks, key="\\".__eq__):
                    splices.append(Splice(place, place, "".join(group), Style.MARK if escape else EMPHASIS_MARK))
        return sorted(splices, key=lambda splice: splice[:2])

    def _forced(self, line: range) -> list[Splice]:
        first = next((at for at in line if self.prints(at) and not self.text[at].isspace()), None)
        if first is None:
            return []
        wanted, actual = self.roles[first], self._actual()[1][first]
        if wanted is ElementType.DIALOGUE and actual is not ElementType.ACTION and self.text[first] in "(~=":
            return [Splice(first, first, "\\")]
        # A line that has become dialogue is put right by forcing the one above it.
        if wanted in FORCING_MARKS and actual not in (ElementType.DIALOGUE, ElementType.PARENTHETICAL):
            start = next(at for at in line if not self.text[at].isspace())
            mark = FORCING_MARKS[ElementType(wanted)]
            if self.text[start] != mark[0] or self.styles[start] != Style.MARK:
                return [Splice(start, start, mark)]
        return []
