"""Locking pages, and starting a revision."""

from dataclasses import replace
from datetime import date

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.custom import layout_for
from playwright_ai.pages.locks import PageLock, pages_are_locked, with_page_locks
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import first_row
from playwright_ai.production.numbering import settled
from playwright_ai.production.revised_pages import pages_with_revisions
from playwright_ai.production.state import production_of, with_production
from playwright_ai.script import Script


def lock_pages(script: Script, options: Options) -> Script:
    """Pins every page as it now prints, with its label. Locking again pins the pages that have run over since."""
    script, options = settled(script), replace(options, notes=False)
    locks, speaker = [], ""
    for each in pages_with_revisions(script, options):
        if start := first_row(script, each.page):
            locks.append(PageLock(start[1], each.page.label, speaker, each.revision or 0))
        speaker = each.page.following.speaker if each.page.following else ""
    if not locks:
        raise PlaywrightError("there are no pages to lock: the script is empty")
    layout = layout_for(script, options)
    return with_page_locks(script, locks, layout.choices | {"continueds": layout.continueds})


def start_revision(script: Script, options: Options, name: str = "", day: date | None = None) -> Script:
    """The pages so far have been issued, so locked ones are locked again as they stand."""
    script = lock_pages(script, options) if pages_are_locked(script) else settled(script)
    return with_production(script, production_of(script).revised(name, day))
