"""What each revision changed, scene by scene."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass, field

from playwright_ai.pages.options import Options
from playwright_ai.production.revised_pages import pages_with_revisions
from playwright_ai.production.revisions import starred
from playwright_ai.production.state import production_of
from playwright_ai.script import Script


@dataclass(slots=True)
class ChangeEntry:
    revision: str
    scene: str  # its number; empty before the first scene
    line: int
    kinds: list[str]  # "written", "cut", "omitted", or "moved" where only the breaks of locked pages changed
    pages: list[str] = field(default_factory=list)
    rows: list[str] = field(default_factory=list)  # those that have the set's asterisk


def changes_of(script: Script, options: Options, scenes: list[tuple[int, str, bool]]) -> list[ChangeEntry]:
    """`scenes` has the line and number of each, and whether it is omitted."""
    names = {revision.id: revision.label for revision in production_of(script).revisions}
    if not names:
        return []
    scenes = [(0, "", False), *scenes]
    starts = [line for line, *_ in scenes]
    kinds: dict[tuple[int, int], set[str]] = defaultdict(set)
    for mark, shown in starred(script, 0, len(script.text)):
        first, last = (bisect_right(starts, script.line_at(each)) - 1 for each in (shown.start, shown.end - 1))
        for scene in range(first, last + 1):
            kinds[int(mark.id), scene].add("omitted" if scenes[scene][2] else "cut" if mark.is_point else "written")

    entries: dict[tuple[int, int], ChangeEntry] = {}
    for page, changed in pages_with_revisions(script, options):
        printed = [
            (row, script.block_lines[block] + paragraph.element.line, paragraph.text[start:end].strip())
            for top, block, paragraph, spans in page.pieces
            if paragraph.element
            for row, (start, end) in enumerate(spans, top)
        ]
        for revision in changed.keys() & names:
            rows = [(line, text) for row, line, text in printed if row in changed[revision]]
            for line, text in rows or [(line, "") for _, line, _ in printed[:1]]:
                key = (revision, bisect_right(starts, line) - 1)
                what = sorted(kinds[key], reverse=True) or ["moved"]
                entry = entries.setdefault(key, ChangeEntry(names[revision], scenes[key[1]][1], line, what))
                entry.pages += [page.label] * (page.label not in entry.pages[-1:])
                entry.rows += [text] * bool(text)
    return [entries[key] for key in sorted(entries)]
