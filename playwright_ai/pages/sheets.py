"""A script as sheets: its front pages, then each page with what stands in its margins."""

from dataclasses import replace

from playwright_ai.pages.breaks import Page, PageFiller, Piece
from playwright_ai.pages.drawing import Bookmark, Document, Sheet, Text, baseline_of, label, texts_of
from playwright_ai.pages.front import front_sheets
from playwright_ai.pages.layout import COLUMN_INCHES, ROW_POINTS, Align, Kind, Setting
from playwright_ai.pages.numbers import prints_numbers, scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.pages.source import lines_of_rows
from playwright_ai.pages.wrap import width
from playwright_ai.script import Script

_PAGE_NUMBER = Setting(1.5, 7.25, align=Align.RIGHT)
_LEFT_NUMBER = Setting(0.75, 1.5)
_RIGHT_NUMBER = Setting(7.38, 8.25)
_ASTERISK = Setting(8.0, 8.25)
_BOOKMARKED = (Kind.SCENE_HEADING, Kind.NEW_ACT, Kind.SECTION)


def page_number(number: int) -> Text:
    return label(f"{number}.", _PAGE_NUMBER, baseline_of(0, top=0.5))


def script_document(script: Script, options: Options) -> Document:
    filler = PageFiller(script, options)
    numbers = scene_numbers(script) if prints_numbers(script, options) else {}
    sheets = front_sheets(script, filler.layout.paper, filler.layout.stage)
    for number, page in enumerate(filler.pages(), 1):
        sheet = Sheet([page_number(number)] if number > 1 else [])
        _draw_page(sheet, script, page, filler.layout.top, numbers)
        if options.changed_lines:
            rows = _changed_rows(script, page, options.changed_lines)
            sheet.texts += [label("*", _ASTERISK, baseline_of(row, filler.layout.top)) for row in sorted(rows)]
        sheets.append(sheet)
    title = {key: " ".join(value.split()) for key, value in script.title.items()}
    author = title.get("author") or title.get("authors", "")
    return Document(sheets or [Sheet()], filler.layout.paper, title.get("title", ""), author, options.watermark)


def _draw_page(sheet: Sheet, script: Script, page: Page, top: float, numbers: dict[int, str]) -> None:
    for piece in page.pieces:
        row, block, paragraph, spans = piece
        baseline = baseline_of(row, top)
        sheet.texts += texts_of(paragraph, spans, baseline, mirror=paragraph.kind is not Kind.CHARACTER)
        if paragraph.kind in _BOOKMARKED and paragraph.element and not spans[0][0]:
            number = numbers.get(script.block_lines[block] + paragraph.element.line, "")
            if number:
                sheet.texts += _scene_number(number, piece, baseline)
            title = " ".join(f"{number} {paragraph.text}".split())
            sheet.bookmarks.append(Bookmark(title, baseline - 2 * ROW_POINTS, paragraph.kind is not Kind.SCENE_HEADING))


def _scene_number(number: str, heading: Piece, baseline: float) -> list[Text]:
    """In both margins, stepping outwards where it would touch the heading."""
    setting, (start, end) = heading.paragraph.setting, heading.spans[0]
    left = min(_LEFT_NUMBER.left, setting.left - (width(number) + 1) * COLUMN_INCHES)
    right = max(_RIGHT_NUMBER.left, setting.left + (width(heading.paragraph.text[start:end]) + 1) * COLUMN_INCHES)
    places = (replace(_LEFT_NUMBER, left=max(left, 0)), replace(_RIGHT_NUMBER, left=right))
    return [label(number, place, baseline) for place in places]


def _changed_rows(script: Script, page: Page, changed: frozenset[int]) -> set[int]:
    return {
        row
        for piece in page.pieces
        for row, lines in enumerate(lines_of_rows(script, piece), piece.row)
        if not changed.isdisjoint(lines)
    }
