"""The front pages. Fountain's title page has named fields; Final Draft's is any number of sheets of free text."""

import re
import sys
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from playwright_ai.formats.fdx.markup import marked, plain, split_lines
from playwright_ai.formats.fdx.settings import paragraph_spec, with_paragraph_spec
from playwright_ai.formats.fdx.tabs import Cell, cells_of, spaced
from playwright_ai.formats.fdx.vocabulary import add_text, paragraphs_in, runs_of
from playwright_ai.pages.front import (
    FRONT_MARGINS,
    FURTHER_KEY,
    LABELLED_KEY,
    TITLE_SETTINGS,
    further_pages,
    title_page,
)
from playwright_ai.pages.layout import Align, Layout, Paper, Setting
from playwright_ai.pages.paragraphs import blank_rows_note
from playwright_ai.pages.wrap import wrap
from playwright_ai.script import Run, Script, Style

_FIELD = "FountainField"  # our own attribute, which spares our own files the guessing
_CREDIT = re.compile(r"(?:[\w&]+ ){0,4}by:?|(?:\w+ ){0,3}(?:de|par|von|di|por)", re.IGNORECASE)
_SOURCE = re.compile(r"(?:based|adapted|inspired|from the)\b", re.IGNORECASE)
_COPYRIGHT = re.compile(r"copyright\b|©|\(c\)", re.IGNORECASE)
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
_DRAFT = re.compile(
    rf"\b(?:draft|revis\w+)\b|\b(?:{_MONTHS})[a-z]*[\d ,.]{{1,8}}\d{{4}}$|^\d+[./-]\d\d?[./-]\d+$",
    re.IGNORECASE,
)
_FOOT = 44  # the row from which centred lines are no longer credits
_NARROWEST = 10  # columns


class _Line(NamedTuple):
    page: int
    row: int
    gap: int  # blank rows above it
    runs: list[Run]
    setting: Setting
    paragraph: Node


def title_paragraphs(root: Node) -> Iterator[Node]:
    return (paragraph for content in root.iterfind("TitlePage/Content") for paragraph in paragraphs_in(content))


def read_title(root: Node, layout: Layout) -> dict[str, list[str]]:
    """Each field's lines, as Fountain. On the first sheet, the field is guessed from a line's place and wording."""
    fields: dict[str, list[str]] = {}
    centred = ""  # the field of the last centred line
    for line in _lines(title_paragraphs(root), max(layout.rows, layout.paper.rows)):
        if own := _own_field(line):
            fields.setdefault(own[0], []).append(marked(own[1]).strip())
        elif line.page:
            fields.setdefault(f"{FURTHER_KEY} {line.page + 1}", []).extend(_further_lines(line))
        else:
            found = []
            for cell in cells_of(line.runs, line.setting, line.paragraph):
                text = plain(cell.runs).strip()
                unplaced = not fields and len(text) < 60 and "Alignment" not in line.paragraph.attrib
                if unplaced or (cell.align is Align.CENTER and (line.row < _FOOT or not centred)):
                    key = centred = _centred_field(text, centred, line.gap)
                else:
                    key = _foot_field(text, cell)
                found.append((key, marked(cell.runs).strip()))
            for key, cells in groupby(found, key=lambda pair: pair[0]):
                fields.setdefault(key, []).append(" ".join(text for _, text in cells))
    return fields


def _lines(paragraphs: Iterable[Node], rows: int) -> Iterator[_Line]:
    """Those with words, where Final Draft would print them."""
    page = row = filled = 0
    for paragraph in paragraphs:
        setting = with_paragraph_spec(replace(FRONT_MARGINS, before=0), paragraph)
        if row and paragraph.get("StartsNewPage") == "Yes":
            page, row, filled = page + 1, 0, 0
        row += min(max(setting.before, 0), rows) if row else 0
        columns = max(setting.columns, _NARROWEST)
        for runs in split_lines(runs_of(paragraph), trim=False):
            if row >= rows:
                page, row, filled = page + 1, 0, 0
            text = plain(runs).rstrip()
            height = len(wrap(text, columns, columns, sys.maxsize))
            if text:
                yield _Line(page, row, row - filled, runs, setting, paragraph)
                filled = row + height
            row += height


def _own_field(line: _Line) -> tuple[str, list[Run]] | None:
    """A credit such as Translator prints after its key."""
    key = line.paragraph.get(_FIELD, "")
    if key in TITLE_SETTINGS:
        return key, line.runs
    if not LABELLED_KEY.fullmatch(key):
        return None
    first = line.runs[0] if line.runs[0].text else Run("", Style.PLAIN)
    return key, [Run(first.text.removeprefix(f"{key.capitalize()}: "), first.style), *line.runs[1:]]


def _centred_field(text: str, previous: str, gap: int) -> str:
    if not previous:
        return "title"
    if previous == "source" or _SOURCE.match(text):
        return "source"
    if previous == "title" and _CREDIT.fullmatch(text):
        return "credit"
    return "title" if previous == "title" and gap < 2 and not text.lower().startswith(("by ", "written ")) else "author"


def _foot_field(text: str, cell: Cell) -> str:
    if _COPYRIGHT.match(text):
        return "copyright"
    if _DRAFT.search(text):
        return "draft date"
    return "notes" if cell.align is Align.RIGHT else "contact"


def _further_lines(line: _Line) -> Iterator[str]:
    """In the form that `pages.front` reads."""
    if line.gap:
        yield f"({blank_rows_note(line.gap)})"
    if line.setting.align is Align.LEFT:
        text = marked(spaced(cells_of(line.runs, line.setting, line.paragraph)))
        yield f"<{text}" if plain(line.runs)[0] in "<>(" or text[0] == " " else text
    else:
        text = marked(line.runs).strip().replace("\t", " ")
        yield f"> {text} <" if line.setting.align is Align.CENTER else f"> {text}"


def write_title(root: Node, script: Script, paper: Paper) -> None:
    pages = [title_page(script, paper), *further_pages(script)]
    if not any(pages):
        return
    content = SubElement(SubElement(root, "TitlePage"), "Content")
    for number, page in enumerate(pages):
        first, filled = len(content), 0
        for row, key, paragraph in page:
            spec = paragraph_spec(paragraph.setting) | {"SpaceBefore": "0"}
            for _ in range(row - filled):
                add_text(SubElement(content, "Paragraph", spec), ())
            for line in split_lines(paragraph.runs, trim=False):
                add_text(SubElement(content, "Paragraph", spec if number else spec | {_FIELD: key}), line)
            filled = row + len(paragraph.rows(sys.maxsize))
        if not page:
            add_text(SubElement(content, "Paragraph"), ())
        if number:
            content[first].set("StartsNewPage", "Yes")
