"""Scene numbers. Those written in the text are fixed; the others are fitted between them."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.options import Options
from playwright_ai.script import Script
from playwright_ai.script.outline import scenes

_DIGITS = re.compile(r"[0-9]{1,9}")


def is_numbered(script: Script) -> bool:
    return any(element.number for block in script.blocks for element in block.elements)


def prints_numbers(script: Script, options: Options) -> bool:
    if options.scene_numbers is not None:
        return options.scene_numbers
    return layout_for(script, options).numbers and is_numbered(script)


def scene_numbers(script: Script) -> dict[int, str]:
    """For each heading's line. A scene after 12 is 13 if that is free, and otherwise 12A; one before 1 is A1."""
    headings = [scene.heading for scene in scenes(script)]
    taken = {heading.number.upper() for heading in headings if heading.number}
    ceilings = _next_fixed([heading.number for heading in headings])
    numbers: dict[int, str] = {}
    previous, letters = 0, _letters()
    for heading, ceiling in zip(headings, ceilings, strict=True):
        number = heading.number
        if not number and previous + 1 < ceiling and str(previous + 1) not in taken:
            number = str(previous + 1)
        if number:
            previous, letters = _value(number) or previous, _letters()
        else:
            lettered = (f"{previous}{each}" if previous else f"{each}1" for each in letters)
            number = next(each for each in lettered if each not in taken)
        taken.add(number)
        numbers[heading.line] = number
    return numbers


def _value(number: str | None) -> int:
    found = _DIGITS.search(number or "")
    return int(found.group()) if found else 0


def _next_fixed(numbers: list[str | None]) -> list[float]:
    """For each scene, the value of the nearest fixed number from it on."""
    ceilings, ceiling = [], float("inf")
    for number in reversed(numbers):
        ceiling = _value(number) or ceiling
        ceilings.append(ceiling)
    return ceilings[::-1]


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))
