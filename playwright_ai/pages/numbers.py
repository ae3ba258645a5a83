"""Scene numbers. Those written in the text are fixed; the others are fitted between them."""

from collections.abc import Sequence
from itertools import accumulate

from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.lettering import between
from playwright_ai.pages.options import Options
from playwright_ai.script import Script
from playwright_ai.script.outline import scenes


def is_numbered(script: Script) -> bool:
    return any(element.number for block in script.blocks for element in block.elements)


def prints_numbers(script: Script, options: Options) -> bool:
    if options.scene_numbers is not None:
        return options.scene_numbers
    return layout_for(script, options).numbers and is_numbered(script)


def scene_numbers(script: Script) -> dict[int, str]:
    """For each heading's line."""
    headings = [scene.heading for scene in scenes(script)]
    return dict(zip((each.line for each in headings), fitted([each.number for each in headings]), strict=True))


def fitted(fixed: Sequence[str | None]) -> list[str]:
    """These numbers, with one wherever there is none."""
    taken = {number.upper() for number in fixed if number}
    ahead = list(accumulate(reversed(fixed), lambda later, number: number or later, initial=""))[:0:-1]
    numbers: list[str] = []
    for number, following in zip(fixed, ahead, strict=True):
        numbers.append(number or between(numbers[-1] if numbers else "", following or "", taken))
        taken.add(numbers[-1].upper())
    return numbers
