"""A table as rows of typewritten text or as sheets."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate

from playwright_ai.pages.drawing import Document, Sheet, baseline_of, texts_of
from playwright_ai.pages.layout import COLUMN_INCHES, Align, Kind, Paper, Setting
from playwright_ai.pages.paragraphs import Paragraph, set_paragraph
from playwright_ai.pages.sheets import page_number
from playwright_ai.pages.wrap import width
from playwright_ai.script import Style

_LEFT = 0.6  # inches
_COLUMNS = 74  # which A4 holds too
_GAP = 2
_NARROW = 12  # no column is squeezed below this


class Eighths(int):
    """A length, written as a production writes it: 1 3/8."""

    def __str__(self) -> str:
        pages, eighths = divmod(self, 8)
        return " ".join([str(pages)] * (pages > 0) + [f"{eighths}/8"] * (eighths > 0))


Cell = str | int


@dataclass(frozen=True, slots=True)
class Table:
    title: str
    headings: tuple[str, ...]
    rows: list[tuple[Cell, ...]]
    lines: list[int]  # of the script, for each row
    key: str = ""  # what the marks in a grid mean

    def is_numeric(self, column: int) -> bool:
        return bool(self.rows) and isinstance(self.rows[0][column], int)


def as_text(table: Table) -> Iterator[str]:
    if table.key:
        yield table.key
    for band in _bands(table):
        if table.key:
            yield ""
        yield from _text_rows(band)


def _bands(table: Table) -> Iterator[Table]:
    """A grid is cut into parts that fit the width. Each repeats the first column, and drops its empty rows."""
    if not table.key:
        yield table
        return
    names = max(width(str(row[0])) for row in (table.headings, *table.rows))
    start = 1
    while start < len(table.headings):
        end, room = start, _COLUMNS - min(names, _COLUMNS // 3)
        while end < len(table.headings) and (room := room - _GAP - min(width(table.headings[end]), _NARROW)) >= 0:
            end += 1
        rows = [(row[0], *row[start:end]) for row in table.rows if any(row[start:end])]
        yield replace(table, headings=(table.headings[0], *table.headings[start:end]), rows=rows)
        start = end


def _text_rows(table: Table) -> Iterator[str]:
    settings = _column_settings(table)
    for cells in (table.headings, *table.rows):
        paragraphs = _cells(cells, settings)
        wrapped = [[cell.text[start:end] for start, end in cell.rows(sys.maxsize)] for cell in paragraphs]
        for row in range(max(map(len, wrapped))):
            texts = (rows[row] if row < len(rows) else "" for rows in wrapped)
            yield (" " * _GAP).join(map(_padded, texts, settings)).rstrip()


def as_document(title: str, tables: list[Table], paper: Paper) -> Document:
    """Each table opens a sheet, and repeats its headings on the next."""
    sheets: list[Sheet] = []
    for table in tables:
        banner = ": ".join(filter(None, (title, table.title))) + f" ({table.key})" * bool(table.key)
        _add_sheets(sheets, banner, table, paper.rows)
    return Document(sheets, paper, title)


def _add_sheets(sheets: list[Sheet], title: str, table: Table, rows: int) -> None:
    banner = set_paragraph(Kind.GENERAL, Setting(_LEFT, _LEFT + _COLUMNS * COLUMN_INCHES, style=Style.BOLD), title)
    spans = banner.rows(2)

    def turn_page() -> int:
        sheets.append(Sheet([page_number(len(sheets) + 1)] * bool(sheets) + texts_of(banner, spans, baseline_of(0))))
        return len(spans) + 1

    def draw_headings(headings: list[Paragraph], row: int) -> int:
        cells = [(cell, cell.rows(3)) for cell in headings]
        sheets[-1].texts += [text for cell, spans in cells for text in texts_of(cell, spans, baseline_of(row))]
        return row + max(len(spans) for _, spans in cells) + 1

    row = top = turn_page()
    for band in _bands(table):
        settings = _column_settings(band)
        headings = _cells(band.headings, [replace(each, style=Style.UNDERLINE) for each in settings])
        row = draw_headings(headings, turn_page() if row > top and row + len(band.rows) + 2 > rows else row)
        for cells in band.rows:
            wrapped = [(cell, cell.rows(sys.maxsize)) for cell in _cells(cells, settings)]
            height = max(len(spans) for _, spans in wrapped)
            if row + height > rows >= top + 2 + height:
                row = draw_headings(headings, turn_page())
            for index in range(height):
                row = draw_headings(headings, turn_page()) if row >= rows else row
                for cell, lines in wrapped:
                    sheets[-1].texts += texts_of(cell, lines[index : index + 1], baseline_of(row))
                row += 1
        row += 1


def _cells(cells: tuple[Cell, ...], settings: list[Setting]) -> list[Paragraph]:
    return [set_paragraph(Kind.GENERAL, setting, str(cell)) for cell, setting in zip(cells, settings, strict=True)]


def _column_settings(table: Table) -> list[Setting]:
    """Columns get what they need. Where that is too much, the one with the least text for its width gives way."""
    needs = [[width(str(cell)) for cell in column] for column in zip(table.headings, *table.rows, strict=True)]
    widths = [min(max(need), _COLUMNS) for need in needs]
    weights = [sum(need) ** 0.5 for need in needs]
    numeric = [table.is_numeric(index) for index in range(len(needs))]
    while sum(widths) + _GAP * (len(widths) - 1) > _COLUMNS:
        flexible = [index for index, each in enumerate(widths) if each > _NARROW and not numeric[index]]
        widths[max(flexible, key=lambda index: widths[index] / weights[index])] -= 1
    starts = accumulate((each + _GAP for each in widths), initial=0)
    return [
        Setting(
            _LEFT + start * COLUMN_INCHES,
            _LEFT + (start + each + 0.01) * COLUMN_INCHES,
            align=Align.RIGHT if is_number else Align.LEFT,
        )
        for start, each, is_number in zip(starts, widths, numeric, strict=False)
    ]


def _padded(text: str, setting: Setting) -> str:
    padding = " " * (setting.columns - width(text))
    return padding + text if setting.align is Align.RIGHT else text + padding
