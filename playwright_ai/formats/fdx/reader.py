"""FDX to a script, with a list of what could not be carried over."""

import os
import re
from math import inf
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.fdx.asides import loose_asides, paragraph_asides, read_aside
from playwright_ai.formats.fdx.body import Body
from playwright_ai.formats.fdx.losses import document_losses
from playwright_ai.formats.fdx.markup import marked
from playwright_ai.formats.fdx.settings import read_layout
from playwright_ai.formats.fdx.title import read_title, title_paragraphs
from playwright_ai.formats.fdx.vocabulary import length_of, paragraphs_in
from playwright_ai.formats.results import Loaded
from playwright_ai.pages import custom
from playwright_ai.pages.imported import Label
from playwright_ai.script import Run, Script, Style

MAX_DEPTH = 40  # Final Draft's own files go 9 deep
MAX_NODES = 1_000_000  # a feature has about 6,000


def read_fdx(source: str, path: str | os.PathLike[str]) -> Loaded:
    root = _parse(source, path)
    body = Body(root)
    notes, position = _listed_notes(root), 0
    for content in root.iterfind("Content"):
        for paragraph in paragraphs_in(content):
            body.add(paragraph)
            position += length_of(paragraph)
            while notes and notes[-1][0] < position:
                for aside in read_aside(Label.NOTE, notes.pop()[1]):
                    body.add_aside(aside)
    loose = [aside for _, node in reversed(notes) for aside in read_aside(Label.LOOSE_NOTE, node)]
    loose += [aside for paragraph in title_paragraphs(root) for aside in paragraph_asides(paragraph, shown=True)]
    for aside in (*(each._replace(label=Label.LOOSE_NOTE) for each in loose), *loose_asides(root)):
        body.add_aside(aside)

    lines = custom.describe_layout(read_layout(root, body.settings))
    layout, refused = custom.read_layout("\n".join(lines))
    fields = read_title(root, layout)
    if kept := [marked([Run(line, Style.PLAIN)]) for line in lines if line not in refused]:
        fields[custom.TITLE_KEY] = kept
    losses = [
        *body.losses,
        *document_losses(root),
        *(f"settings out of range were not carried over: {line}" for line in refused),
    ]
    blocks = ["\n".join(lines) + "\n" for lines in body.blocks]
    # An empty title keeps a first paragraph such as "Date: June" out of the title page, and marks a real one as such.
    if "title" not in fields and (fields or Script("".join(blocks[:1])).title):
        fields = {"title": [""], **fields}
    title = ["\n".join(_title_lines(fields)) + "\n"] if fields else []
    return Loaded(Script("\n".join(title + blocks)), tuple(losses))


class _LimitedTree(TreeBuilder):
    def __init__(self, path: str | os.PathLike[str]) -> None:
        super().__init__()
        self._path, self._depth, self._nodes = path, 0, 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Node:
        self._depth, self._nodes = self._depth + 1, self._nodes + 1
        if self._depth > MAX_DEPTH or self._nodes > MAX_NODES:
            raise PlaywrightError(
                f"{self._path} is past the limit of {MAX_NODES:,} XML elements, nested {MAX_DEPTH} deep"
            )
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Node:
        self._depth -= 1
        return super().end(tag)


def _parse(text: str, path: str | os.PathLike[str]) -> Node:
    # Blank lines before the declaration aren't XML, but cost nothing to allow.
    document = text.lstrip()
    parser = XMLParser(target=_LimitedTree(path))
    try:
        parser.feed(document)  # in one piece: expat reads a long tag again with each piece of it
        root: Node = parser.close()
    except ParseError as error:
        line, column = error.position
        line += text.count("\n", 0, len(text) - len(document))
        raise PlaywrightError(
            f"{path} is damaged at line {line}, column {column + 1}: {ErrorString(error.code)}"
        ) from error
    except DefusedXmlException as error:
        raise PlaywrightError(f"{path} defines XML entities, which Final Draft files don't: it was not read") from error
    if root.tag != "FinalDraft" or root.find("Content") is None:
        raise PlaywrightError(f"{path} is XML, but not a Final Draft script: it has no <FinalDraft><Content>")
    return root


def _listed_notes(root: Node) -> list[tuple[float, Node]]:
    """Newer files keep notes apart, each with a range of the script's characters. Last first."""
    notes = []
    for node in root.iterfind("ScriptNotes/*"):
        ends = re.findall("[0-9]{1,9}", node.get("Range", ""))  # in either order
        notes.append((min(map(float, ends), default=inf), node))
    return sorted(notes, key=lambda pair: pair[0])[::-1]


def _title_lines(fields: dict[str, list[str]]) -> list[str]:
    lines = []
    for key, values in fields.items():
        label = f"{key.capitalize()}:"
        lines += [f"{label} {values[0]}".strip()] if len(values) == 1 else [label, *(f"    {each}" for each in values)]
    return lines
