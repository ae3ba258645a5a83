"""FDX to a script, with a list of what could not be carried over or doesn't show."""

import os
from collections import deque
from dataclasses import replace
from xml.etree.ElementTree import Element as Node

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.building.markup import marked
from playwright_ai.formats.fdx.asides import loose_asides, paragraph_asides
from playwright_ai.formats.fdx.body import Body
from playwright_ai.formats.fdx.kept import kept_parts
from playwright_ai.formats.fdx.listed_notes import ListedNote, note_ranges, read_listed
from playwright_ai.formats.fdx.losses import document_losses
from playwright_ai.formats.fdx.medium import texts_of, usual_layout
from playwright_ai.formats.fdx.parsing import parse_xml
from playwright_ai.formats.fdx.production import read_production
from playwright_ai.formats.fdx.runs import read_title_marks
from playwright_ai.formats.fdx.settings import read_layout
from playwright_ai.formats.fdx.title import read_title, title_paragraphs
from playwright_ai.formats.fdx.types import Types
from playwright_ai.formats.fdx.vocabulary import length_of, paragraphs_in
from playwright_ai.formats.results import Loaded
from playwright_ai.pages import custom
from playwright_ai.pages.imported import Label
from playwright_ai.pages.layout import Kind
from playwright_ai.production.state import production_of
from playwright_ai.script import Run, Style


def read_fdx(source: str, path: str | os.PathLike[str]) -> Loaded:
    root = parse_xml(source, str(path))
    if root.tag != "FinalDraft" or root.find("Content") is None:
        raise PlaywrightError(f"{path} is XML, but not a Final Draft script: it has no <FinalDraft><Content>")
    types, notes = Types(root), read_listed(root)
    usual = usual_layout(root, types)
    body = _read_body(root, Body(types, usual), notes)

    lines = custom.describe_layout(read_layout(root, usual, types.settings))
    layout, refused = custom.read_layout("\n".join(lines))
    fields = read_title(root, replace(layout, medium=usual.medium), texts_of(root, types, Kind.CHARACTER))
    if usable := [marked([Run(line, Style.PLAIN)]) for line in lines if line not in refused]:
        fields[custom.TITLE_KEY] = usable

    places = body.finish(fields)
    script = read_production(root, places, note_ranges(notes, places))
    parts = kept_parts(root, revised=bool(production_of(script).revisions))
    script = script.marked([*script.anchors, *parts, *read_title_marks(root, script)])
    out_of_range = (f"settings out of range were not carried over: {line}" for line in refused)
    return Loaded(script, (*document_losses(root, types.unshown), *out_of_range))


def _read_body(root: Node, body: Body, notes: list[ListedNote]) -> Body:
    position = 0
    waiting = deque(note for note in notes if note.ends)
    for content in root.iterfind("Content"):
        for paragraph in paragraphs_in(content):
            body.add(paragraph)
            position += length_of(paragraph) if waiting else 0
            while waiting and waiting[0].ends[0] < position:
                body.add_aside(waiting.popleft().aside)
    loose = [note.aside for note in (*waiting, *(each for each in notes if not each.ends))]
    loose += [aside for paragraph in title_paragraphs(root) for aside in paragraph_asides(paragraph, shown=True)]
    for aside in (*(each._replace(label=Label.LOOSE_NOTE) for each in loose), *loose_asides(root)):
        body.add_aside(aside)
    return body
