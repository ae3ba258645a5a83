"""What the tests of production share."""

from datetime import date

from playwright_ai.pages.options import Options
from playwright_ai.production.locking import lock_pages, start_revision
from playwright_ai.production.numbering import lock_numbers
from playwright_ai.production.sheets import script_document
from playwright_ai.production.tracking import Tracker
from playwright_ai.script import Edit, Script
from playwright_ai.script.transaction import written

FERRY = "INT. FERRY - DAY\n\nFog hides the rail. [[too wet?]]\n\nODA\nWait here.\n\nBRAM\nNo.\n\n"
PIER = "EXT. PIER - NIGHT\n\nRain falls on the empty pier.\n\n"
HULL = "INT. HULL - DAY\n\nPIM\nWho goes there?\n"


def rows(name, count):
    return "\n".join(f"{name} row {number}." for number in range(1, count + 1))


def full_pages(*names):
    """Each scene fills one page."""
    return "".join(
        f"INT. {name.upper()} - DAY\n\n{rows(name, 25)}\n\n{rows(name + ' again', 26)}\n\n" for name in names
    )


def revising(script, name=""):
    return start_revision(Script(script) if isinstance(script, str) else script, Options(), name, date(2027, 3, 2))


def locked(text):
    return lock_pages(lock_numbers(Script(text)), Options())


def swapped(script, old, new, tracker=None):
    """As one edit in the window."""
    start = script.text.index(old)
    return written(script, Edit(start, start + len(old), new), [tracker or Tracker()])[0]


def printed(script, **options):
    """For each sheet its rows, with what shares a row joined by two spaces."""
    sheets = []
    for sheet in script_document(script, Options(**options)).sheets:
        lines = {}
        for text in sorted(sheet.texts, key=lambda text: (text.baseline, text.extent)):
            lines.setdefault(text.baseline, []).append("".join(run.text for run in text.runs))
        sheets.append(["  ".join(texts) for texts in lines.values()])
    return sheets


def starred(script, **options):
    return [row.removesuffix("  *") for sheet in printed(script, **options) for row in sheet if row.endswith("  *")]


def headers(script, **options):
    return [sheet[0] for sheet in printed(script, **options)]
