"""A report as tables, and a table as rows of typewritten text or as sheets."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.drawing import Document, Sheet, baseline_of, texts_of
from playwright_ai.pages.layout import COLUMN_INCHES, Align, Kind, Paper, Setting
from playwright_ai.pages.paragraphs import Paragraph, set_paragraph
from playwright_ai.pages.reports import Report
from playwright_ai.pages.sheets import page_number
from playwright_ai.pages.wrap import width
from playwright_ai.script import Style
from playwright_ai.script.outline import speaker_name

TABLES = ("scenes", "cast", "places", "speeches")
_LEFT = 0.6  # inches
_COLUMNS = 74  # which A4 holds too
_GAP = 2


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

    def is_numeric(self, column: int) -> bool:
        return bool(self.rows) and isinstance(self.rows[0][column], int)


def summary(report: Report) -> str:
    counts = {"page": report.pages, "scene": len(report.scenes), "character": len(report.cast)}
    return ", ".join(f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())


def table_of(report: Report, name: str, character: str = "") -> Table:
    """`name` is one of `TABLES`. A character narrows the speeches, or the scenes, to theirs."""
    who = speaker_name(character)
    if who and who not in (each.name for each in report.cast):
        raise PlaywrightError(f"nobody called {character} speaks in this script")
    headings: tuple[str, ...]
    rows: list[tuple[int, tuple[Cell, ...]]]
    match name:
        case "scenes":
            headings = ("Scene", "Heading", "Page", "Length", "Cast")
            scenes = (each for each in report.scenes if not who or who in each.cast)
            rows = [(s.line, (s.number, s.heading, s.page, Eighths(s.eighths), ", ".join(s.cast))) for s in scenes]
        case "cast":
            headings = ("Character", "Speeches", "Words", "Scenes", "First page")
            rows = [(c.line, (c.name, c.speeches, c.words, c.scenes, c.page)) for c in report.cast]
        case "places":
            headings = ("Place", "Scenes", "Length")
            rows = [(p.line, (p.name, p.scenes, Eighths(p.eighths))) for p in report.places]
        case _:
            headings = ("Character", "Scene", "Page", "Speech")
            said = (each for each in report.speeches if who in ("", each.character))
            rows = [(s.line, (s.character, s.scene, s.page, s.text)) for s in said]
    return Table(name.capitalize(), headings, [cells for _, cells in rows], [line for line, _ in rows])


def as_text(table: Table) -> Iterator[str]:
    settings = _column_settings(table)
    for cells in (table.headings, *table.rows):
        paragraphs = _cells(cells, settings)
        wrapped = [[cell.text[start:end] for start, end in cell.rows(sys.maxsize)] for cell in paragraphs]
        for row in range(max(map(len, wrapped))):
            texts = (rows[row] if row < len(rows) else "" for rows in wrapped)
            yield (" " * _GAP).join(map(_padded, texts, settings)).rstrip()


def as_document(report: Report, tables: list[Table], paper: Paper) -> Document:
    """Each table opens a sheet, and repeats its headings on the next."""
    sheets: list[Sheet] = []
    for table in tables:
        title = f"{report.title}: {table.title}" if report.title else table.title
        _add_sheets(sheets, title, table, paper.rows)
    return Document(sheets, paper, report.title)


def _add_sheets(sheets: list[Sheet], title: str, table: Table, rows: int) -> None:
    settings = _column_settings(table)
    banner = set_paragraph(Kind.GENERAL, Setting(_LEFT, _LEFT + _COLUMNS * COLUMN_INCHES, style=Style.BOLD), title)
    top = texts_of(banner, banner.rows(1), baseline_of(0))
    for cell in _cells(table.headings, _column_settings(table, Style.UNDERLINE)):
        top += texts_of(cell, cell.rows(1), baseline_of(2))

    def turn_page() -> int:
        sheets.append(Sheet([page_number(len(sheets) + 1), *top] if sheets else list(top)))
        return 4

    row = turn_page()
    for cells in table.rows:
        wrapped = [(cell, cell.rows(sys.maxsize)) for cell in _cells(cells, settings)]
        height = max(len(spans) for _, spans in wrapped)
        if row + height > rows >= 4 + height:
            row = turn_page()
        for index in range(height):
            row = turn_page() if row >= rows else row
            for cell, spans in wrapped:
                sheets[-1].texts += texts_of(cell, spans[index : index + 1], baseline_of(row))
            row += 1


def _cells(cells: tuple[Cell, ...], settings: list[Setting]) -> list[Paragraph]:
    return [set_paragraph(Kind.GENERAL, setting, str(cell)) for cell, setting in zip(cells, settings, strict=True)]


def _column_settings(table: Table, style: Style = Style.PLAIN) -> list[Setting]:
    """Columns get what they need. Where that is too much, the one with the least text for its width gives way."""
    needs = [[width(str(cell)) for cell in column] for column in zip(table.headings, *table.rows, strict=True)]
    widths = [min(max(need), _COLUMNS) for need in needs]
    weights = [sum(need) ** 0.5 for need in needs]
    numeric = [table.is_numeric(index) for index in range(len(needs))]
    while sum(widths) + _GAP * (len(widths) - 1) > _COLUMNS:
        flexible = [index for index, each in enumerate(widths) if each > 12 and not numeric[index]]
        widths[max(flexible, key=lambda index: widths[index] / weights[index])] -= 1
    starts = accumulate((each + _GAP for each in widths), initial=0)
    return [
        Setting(
            _LEFT + start * COLUMN_INCHES,
            _LEFT + (start + each + 0.01) * COLUMN_INCHES,
            align=Align.RIGHT if is_number else Align.LEFT,
            style=style,
        )
        for start, each, is_number in zip(starts, widths, numeric, strict=False)
    ]


def _padded(text: str, setting: Setting) -> str:
    padding = " " * (setting.columns - width(text))
    return padding + text if setting.align is Align.RIGHT else text + padding
