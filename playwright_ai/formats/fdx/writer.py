"""A script to FDX."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement, indent, tostring

from playwright_ai.formats.fdx.settings import write_settings, yes_no
from playwright_ai.formats.fdx.title import write_title
from playwright_ai.formats.fdx.vocabulary import TYPE_NAMES, add_text
from playwright_ai.formats.results import Written
from playwright_ai.pages.custom import TITLE_KEY, layout_for
from playwright_ai.pages.front import title_page
from playwright_ai.pages.layout import Kind, Layout
from playwright_ai.pages.numbers import scene_numbers
from playwright_ai.pages.options import Options
from playwright_ai.pages.paragraphs import Paragraph, paragraphs
from playwright_ai.pages.passages import grouped
from playwright_ai.script import Element, Run, Script, Style

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="no" ?>\n'
_OTHER_NAMES = {Kind.CENTERED: "Action", Kind.SYNOPSIS: "Summary"}
_STAGE_HEADINGS = (Kind.SECTION, Kind.SCENE_HEADING, Kind.NEW_ACT)


def write_fdx(script: Script, options: Options) -> Written:
    layout = layout_for(script, options)
    root = Node("FinalDraft", DocumentType="Script", Template="No", Version="4")
    content = _Content(SubElement(root, "Content"), layout, scene_numbers(script) if options.scene_numbers else {})
    for line, group in _groups(script, layout, options.notes):
        content.add(line, group)
    write_title(root, script, options.paper)
    write_settings(root, layout, options.paper, content.names)
    if root.find("Content/Paragraph[@Number]") is not None:
        SubElement(
            root,
            "SceneNumberOptions",
            LeftLocation="0.75",
            RightLocation="7.38",
            ShowNumbersOnLeft="Yes",
            ShowNumbersOnRight="Yes",
        )
    indent(root)
    kept = {TITLE_KEY, *(each.key for each in title_page(script, options.paper))}
    unprinted = [key for key, value in script.title.items() if value and key not in kept]
    warnings = (f"left out title fields that don't print: {', '.join(unprinted)}",) if unprinted else ()
    return Written(f"{_DECLARATION}{tostring(root, encoding='unicode')}\n".encode(), warnings)


def _groups(script: Script, layout: Layout, notes: bool) -> Iterator[tuple[int, tuple[Paragraph, ...]]]:
    for block, line in zip(script.blocks, script.block_lines, strict=True):
        for group in grouped(paragraphs(block, layout, notes)):
            yield line, group


class _Content:
    def __init__(self, node: Node, layout: Layout, numbers: dict[int, str]) -> None:
        self._node, self._layout, self._numbers = node, layout, numbers
        self._new_page = False
        self._previous: Kind | None = None
        self._lone_speech = 0  # how many of the last paragraphs are a speech that a caret could pair with
        self.names: set[str] = set()

    def add(self, line: int, group: tuple[Paragraph, ...]) -> None:
        first = group[0]
        assert first.element
        if first.kind is Kind.PAGE_BREAK:
            self._new_page, self._lone_speech = True, 0
            return
        if first.kind is Kind.NOTE:
            self._add_note(first.element)
            return
        if self._layout.stage and first.kind in _STAGE_HEADINGS and self._previous not in (None, *_STAGE_HEADINGS):
            self._new_page = True
        start = len(self._node)
        for paragraph in group:
            self._add_paragraph(line, paragraph)
        self._previous = first.kind
        if first.kind is not Kind.CHARACTER:
            self._lone_speech = 0
            return
        self.names.add(first.element.text)
        if first.element.dual and self._lone_speech:
            self._pair(start - self._lone_speech)
        else:
            self._lone_speech = len(self._node) - start

    def _add_paragraph(self, line: int, paragraph: Paragraph) -> None:
        kind, element = paragraph.kind, paragraph.element
        assert element
        if kind is Kind.NOTE:
            self._add_note(element)
            return
        if kind is Kind.SECTION:
            name = "New Act" if self._layout.stage else f"Outline {min(element.depth, 9)}"
        else:
            name = _OTHER_NAMES.get(kind) or TYPE_NAMES[kind]
        node = SubElement(self._node, "Paragraph", Type=name)
        if kind is Kind.CENTERED:
            node.set("Alignment", "Center")
        if kind is Kind.SCENE_HEADING and (number := element.number or self._numbers.get(line + element.line)):
            node.set("Number", number)
        if self._new_page or name == "New Act":
            node.set("StartsNewPage", yes_no(self._new_page))
        self._new_page = False
        # Final Draft capitalises by style, so text keeps its case. Headings don't, for programs that ignore styles.
        as_printed = kind is Kind.SCENE_HEADING or (kind is Kind.ACTION and self._layout.stage)
        add_text(node, paragraph.runs if as_printed else element.runs)

    def _add_note(self, note: Element) -> None:
        holder = self._node[-1] if len(self._node) else SubElement(self._node, "Paragraph", Type="General")
        node = SubElement(holder, "ScriptNote")
        for text in note.text.split("\n"):
            add_text(SubElement(node, "Paragraph"), [Run(text, Style.PLAIN)])

    def _pair(self, start: int) -> None:
        speeches = self._node[start:]
        del self._node[start:]
        holder = SubElement(self._node, "Paragraph", Type="General")
        if speeches[0].attrib.pop("StartsNewPage", None):
            holder.set("StartsNewPage", "Yes")
        SubElement(holder, "DualDialogue").extend(speeches)
        self._lone_speech = 0
