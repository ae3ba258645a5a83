"""FDX to a script, with a list of what could not be carried over."""

import os
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import ParseError, TreeBuilder
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.fdx.body import Body
from playwright_ai.formats.fdx.losses import counted, document_losses
from playwright_ai.formats.fdx.settings import read_layout
from playwright_ai.formats.fdx.title import read_title
from playwright_ai.formats.fdx.vocabulary import text_of, words_in
from playwright_ai.formats.results import Loaded
from playwright_ai.pages import custom
from playwright_ai.script import Script
from playwright_ai.script.files import read_text

MAX_DEPTH = 40  # Final Draft's own files go 9 deep
MAX_NODES = 1_000_000  # a feature has about 6,000
# The words of every other part of a file become notes. These are the script itself, or listed among the losses.
_READ_ELSEWHERE = ("Content", "TitlePage", "ScriptNotes", "HeaderAndFooter", "Watermarking", "TagData")


def read_fdx(path: str | os.PathLike[str]) -> Loaded:
    root = _parse(read_text(path), path)
    body = Body(root)
    notes, position = _anchored_notes(root), 0
    for content in root.iterfind("Content"):
        for paragraph in _paragraphs(content):
            body.add(paragraph)
            position += sum(len(text_of(text)) for text in paragraph.iterfind("Text")) + 1
            while notes and notes[-1][0] < position:
                body.add_note(notes.pop()[2])
    loose = [text for *_, text in reversed(notes)] + list(_loose_words(root))
    for text in loose:
        body.add_note(text)

    fields = read_title(root)
    lines = custom.describe_layout(read_layout(root, body.settings))
    refused = custom.read_layout("\n".join(lines))[1]
    if kept := [line for line in lines if line not in refused]:
        fields[custom.TITLE_KEY] = kept
    losses = [
        *body.losses,
        *document_losses(root),
        *(f"margins out of range were not carried over: {line}" for line in refused),
    ]
    if loose:
        losses.append(f"beats, alternative lines and loose notes became {counted(len(loose), 'note')} at the end")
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


def _paragraphs(node: Node) -> Iterator[Node]:
    """Other programs wrap paragraphs in elements of their own, or leave out the paragraph around a pair."""
    for child in node:
        if child.tag == "Paragraph":
            yield child
        elif child.tag in ("DualDialogue", "Text"):
            holder = Node("Paragraph")
            holder.append(child)
            yield holder
        else:
            yield from _paragraphs(child)


def _anchored_notes(root: Node) -> list[tuple[int, int, str]]:
    """Newer files keep notes apart, each with a range of the script's characters. Last first."""
    notes = []
    for index, node in enumerate(root.iterfind("ScriptNotes/*")):
        start = node.get("Range", "").partition(",")[0]
        notes.append((int(start) if start.isdecimal() and len(start) < 10 else 0, index, _titled(node, "Name")))
    return sorted(notes, reverse=True)


def _loose_words(root: Node) -> Iterator[str]:
    for part in root:
        if part.tag == "ListItems":
            yield from filter(None, (_titled(item, "Title") for item in part))
        elif part.tag not in _READ_ELSEWHERE:  # parts with no `Text` hold settings, and lists for completion
            yield from filter(None, (words_in(item) for item in part if item.find(".//Text") is not None))


def _titled(node: Node, attribute: str) -> str:
    return f"{node.get(attribute, '')}\n{words_in(node)}".strip()


def _title_lines(fields: dict[str, list[str]]) -> list[str]:
    lines = []
    for key, values in fields.items():
        label = f"{key.capitalize()}:"
        lines += [f"{label} {values[0]}".strip()] if len(values) == 1 else [label, *(f"    {each}" for each in values)]
    return lines
