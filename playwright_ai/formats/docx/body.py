"""Printed paragraphs as Word's. Word breaks the pages, guided by what each style keeps together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sys import maxsize

from docx.document import Document
from docx.oxml.table import CT_Tbl
from docx.oxml.text.paragraph import CT_P
from docx.text.parfmt import ParagraphFormat

from playwright_ai.formats.docx.blanks import SPEECH, Blanks
from playwright_ai.formats.docx.styles import LEFT_MARGIN, RIGHT_MARGIN, Styles
from playwright_ai.formats.fdx.vocabulary import for_xml
from playwright_ai.pages.drawing import reads_right_to_left
from playwright_ai.pages.layout import Align, Kind, Layout
from playwright_ai.pages.paragraphs import Paragraph
from playwright_ai.pages.passages import Column, Passage, Passages
from playwright_ai.pages.placed import Placed
from playwright_ai.script import Run, Script, Style

_NUMBER_LEFT = 0.75  # inches, of a scene's number
_FRONT_NAMES = {Kind.SECTION: "Cast Heading", Kind.CAST_LIST: "Cast Entry"}


class Body:
    def __init__(self, document: Document, layout: Layout) -> None:
        self._document, self._layout, self._styles = document, layout, Styles(document, layout)
        self._blanks, self._new_page = Blanks(document, layout, self._styles), False

    def add_front_pages(self, pages: Sequence[list[Placed]]) -> None:
        for number, page in enumerate(pages):
            self._new_page, filled = bool(number), 0
            for row, key, paragraph in page:
                name = "Script Title" if key == "title" else _FRONT_NAMES.get(paragraph.kind, "Front Page")
                before = min(row - filled, self._layout.paper.rows)
                self._add(paragraph._replace(setting=replace(paragraph.setting, before=before)), name)
                filled = row + len(paragraph.rows(maxsize))

    def add_script(self, script: Script, notes: bool, numbers: Mapping[int, str]) -> None:
        previous, self._new_page = None, False
        for passage in Passages(script, self._layout, notes).read(0, 0, ""):
            if passage.kind is Kind.PAGE_BREAK:
                self._new_page = previous is not None
                continue
            self._new_page |= self._layout.opens_page(passage.kind, previous)
            if len(passage.columns) > 1:
                self._add_pair(passage)
            else:
                first, *others = self._paragraphs(passage.columns[0])
                if first.kind is Kind.SCENE_HEADING and first.element:
                    first = _numbered(first, numbers.get(script.block_lines[passage.block] + first.element.line))
                if self._new_page or previous is None:
                    first = first._replace(setting=replace(first.setting, before=0))
                for paragraph in (first, *others):
                    self._add(paragraph, self._styles.name_of(paragraph.kind) if paragraph.element else SPEECH)
            previous = passage.kind

    def _paragraphs(self, column: Column) -> Sequence[Paragraph]:
        """A name that prints beside its speech shares a paragraph with it, which has no element of its own."""
        name, parts = column.name, column.parts
        if not name:
            return parts
        if not parts or not self._layout.name_beside(name.setting, parts[0].setting):
            return name, *parts
        spoken, first = self._layout[Kind.DIALOGUE], parts[0]
        setting = replace(spoken, hang=spoken.left - name.setting.left, before=name.setting.before)
        runs = (*name.runs, Run("\t", Style.PLAIN), *first.runs_in(0, len(first.text)))
        return Paragraph(Kind.DIALOGUE, setting, first.text, runs), *parts[1:]

    def _add_pair(self, passage: Passage) -> None:
        """Dual dialogue is a table without borders, whose cells start at its columns' left edges."""
        edges = (LEFT_MARGIN, *(column.name.setting.left for column in passage.columns if column.name), RIGHT_MARGIN)
        self._append(table := self._blanks.table(edges))
        margin, *cells = table.tr_lst[0].tc_lst
        self._start_page_at(margin.p_lst[0])
        for speech, cell, left, right in zip(passage.columns, cells, edges[1:], edges[2:], strict=False):
            cell.clear_content()
            for paragraph in filter(None, (speech.name, *speech.parts)):
                own = paragraph.setting
                moved = replace(own, left=own.left - left + LEFT_MARGIN, right=own.right - right + RIGHT_MARGIN)
                name = f"Dual {self._styles.name_of(paragraph.kind)}"
                cell.append(self._written(paragraph._replace(setting=moved), name))

    def _add(self, paragraph: Paragraph, name: str) -> None:
        self._append(node := self._written(paragraph, name))
        self._start_page_at(node)

    def _append(self, node: CT_P | CT_Tbl) -> None:
        """python-docx would search the whole document for its end each time."""
        self._document.element.body[-1].addprevious(node)

    def _start_page_at(self, node: CT_P) -> None:
        if self._new_page:
            ParagraphFormat(node).page_break_before, self._new_page = True, False

    def _written(self, paragraph: Paragraph, name: str) -> CT_P:
        backwards = reads_right_to_left(paragraph.text)
        node = self._blanks.paragraph(name, paragraph.kind, paragraph.setting, backwards)
        for text, emphasis in paragraph.runs:
            node.append(self._blanks.run(for_xml(text), emphasis, backwards))
        return node


def _numbered(heading: Paragraph, number: str | None) -> Paragraph:
    """The number hangs in the left margin, unless the heading is centred."""
    setting = heading.setting
    if not number:
        return heading
    if setting.align is not Align.LEFT:
        return heading.between(f"{number}. ", "")
    return heading.between(f"{number}\t", "")._replace(setting=replace(setting, hang=setting.left - _NUMBER_LEFT))
