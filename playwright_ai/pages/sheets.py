"""A page as a sheet, with its scene numbers and bookmarks."""

from dataclasses import replace

from playwright_ai.pages.breaks import Page
from playwright_ai.pages.drawing import Bookmark, Sheet, Text, baseline_of, label, texts_of
from playwright_ai.pages.layout import COLUMN_INCHES, POINTS_PER_INCH, ROW_POINTS, Align, Kind, Setting
from playwright_ai.pages.wrap import width
from playwright_ai.script import Script

_PAGE_NUMBER = Setting(1.5, 7.25, align=Align.RIGHT)
_LEFT_NUMBER = Setting(0.75, 1.5)
_RIGHT_NUMBER = Setting(7.38, 8.25)
_BOOKMARKED = (Kind.SCENE_HEADING, Kind.NEW_ACT, Kind.SECTION)


def page_number(number: int | str) -> Text:
    return label(f"{number}.", _PAGE_NUMBER, baseline_of(0, top=0.5))


def page_sheet(script: Script, page: Page, top: float, numbers: dict[int, str]) -> Sheet:
    sheet = Sheet()
    for row, block, paragraph, spans in page.pieces:
        baseline = baseline_of(row, top)
        rows = texts_of(paragraph, spans, baseline, mirror=paragraph.kind is not Kind.CHARACTER)
        sheet.texts += rows
        if paragraph.kind in _BOOKMARKED and paragraph.element and not spans[0][0]:
            number = numbers.get(script.block_lines[block] + paragraph.element.line, "")
            if number and rows:
                sheet.texts += _scene_number(number, rows[0])
            title = " ".join(f"{number} {paragraph.text}".split())
            sheet.bookmarks.append(Bookmark(title, baseline - 2 * ROW_POINTS, paragraph.kind is not Kind.SCENE_HEADING))
    return sheet


def _scene_number(number: str, heading: Text) -> list[Text]:
    """In both margins, stepping outwards where it would touch the heading, as one written right to left always does."""
    left = min(_LEFT_NUMBER.left, heading.left / POINTS_PER_INCH - (width(number) + 1) * COLUMN_INCHES)
    right = max(_RIGHT_NUMBER.left, heading.extent[1] / POINTS_PER_INCH + COLUMN_INCHES)
    places = (replace(_LEFT_NUMBER, left=max(left, 0)), replace(_RIGHT_NUMBER, left=right))
    return [label(number, place, heading.baseline) for place in places]
