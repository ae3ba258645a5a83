"""Reports as CSV and PDF files."""

import csv
import io
import os
from pathlib import Path

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.layout import Paper
from playwright_ai.pages.tables import Cell, Table, as_document
from playwright_ai.script.files import write_atomically

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def to_csv(table: Table) -> str:
    """Lengths are whole eighths, because a spreadsheet takes 3/8 for a date."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow("Eighths" if heading == "Length" else heading for heading in table.headings)
    writer.writerows(map(_csv_cell, row) for row in table.rows)
    return text.getvalue()


def _csv_cell(cell: Cell) -> Cell:
    if isinstance(cell, int):
        return int(cell)
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell  # or a spreadsheet would run it


def save_tables(title: str, tables: list[Table], path: str | os.PathLike[str], paper: Paper) -> tuple[str, ...]:
    """Returns warnings. A CSV file holds only the first table."""
    suffix = Path(path).suffix.lower()
    if suffix == ".csv":
        write_atomically(path, to_csv(tables[0]).encode("utf-8-sig"))  # Excel needs the mark to read UTF-8
        return ()
    if suffix != ".pdf":
        raise PlaywrightError(f"can't write {path}: a report's name must end in .csv or .pdf")
    from playwright_ai.formats.pdf.writer import write_document

    written = write_document(as_document(title, tables, paper))
    write_atomically(path, written.data)
    return written.warnings
