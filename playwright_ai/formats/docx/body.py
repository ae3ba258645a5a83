"""Printed paragraphs as Word's. Word breaks the pages, guided by what each style keeps together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sys import maxsize

from docx.document import Document
from docx.shared import Inches
from docx.text.paragraph import Paragraph as WordParagraph

from playwright_ai.formats.docx.styles import LEFT_MARGIN, RIGHT_MARGIN, Styles, element, emphasise, paragraph_format
from playwright_ai.formats.fdx.vocabulary import for_xml
from playwright_ai.pages.drawing import reads_right_to_left
from playwright_ai.pages.layout import Align, Kind, Layout
from playwright_ai.pages.paragraphs import Paragraph
from playwright_ai.pages.passages import Column, Passage, Passages
from playwright_ai.pages.placed import Placed
from playwright_ai.script import Run, Script, Style

_NUMBER_LEFT = 0.75  # inches, of a scene's number
_FRONT_NAMES = {Kind.SECTION: "Cast Heading", Kind.CAST_LIST: "Cast Entry"}
_SPEECH = "Speech"  # the style of a name and its first words in one paragraph
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc")  # Word insists on the order of a paragraph's properties


class Body:
    def __init__(self, document: Document, layout: Layout) -> None:
        self._document, self._layout, self._styles = document, layout, Styles(document, layout)
        self._new_page = False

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
                    self._add(paragraph, self._styles.name_of(paragraph.kind) if paragraph.element else _SPEECH)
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
        names = [column.name.setting for column in passage.columns if column.name]
        edges = [LEFT_MARGIN, *(each.left for each in names), RIGHT_MARGIN]
        table = self._document.add_table(1, len(edges) - 1)
        table.autofit = False
        margins = element("tblCellMar")
        margins.extend(element(side, w=0, type="dxa") for side in ("left", "right"))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        table.rows[0]._tr.get_or_add_trPr().append(element("cantSplit"))
        cells = table.rows[0].cells
        for column, cell, left, right in zip(table.columns, cells, edges, edges[1:], strict=False):
            column.width = cell.width = Inches(right - left)
        cells[0].paragraphs[0].paragraph_format.page_break_before = self._new_page or None
        self._new_page = False
        for speech, cell, left, right in zip(passage.columns, cells[1:], edges[1:], edges[2:], strict=False):
            empty = cell.paragraphs[0]
            for paragraph in filter(None, (speech.name, *speech.parts)):
                own = paragraph.setting
                moved = replace(own, left=own.left - left + LEFT_MARGIN, right=own.right - right + RIGHT_MARGIN)
                name = f"Dual {self._styles.name_of(paragraph.kind)}"
                self._fill(empty.insert_paragraph_before(), paragraph._replace(setting=moved), name)
            cell._tc.remove(empty._p)

    def _add(self, paragraph: Paragraph, name: str) -> None:
        # `add_paragraph` would search the whole document for its end each time.
        self._document.element.body[-1].addprevious(node := element("p"))
        added = WordParagraph(node, self._document)
        self._fill(added, paragraph, name)
        if self._new_page:
            added.paragraph_format.page_break_before, self._new_page = True, False

    def _fill(self, added: WordParagraph, paragraph: Paragraph, name: str) -> None:
        """`added` is empty. Whatever sets it apart from its style is stated on the paragraph itself."""
        setting, backwards = paragraph.setting, reads_right_to_left(paragraph.text)
        is_element = name == self._styles.name_of(paragraph.kind)
        style, usual = self._styles.get(name, self._layout[paragraph.kind] if is_element else setting, paragraph.kind)
        # Setting `style` would search the empty paragraph for every property that may come after it.
        added._p.append(properties := element("pPr"))
        properties.append(element("pStyle", val=style.style_id))
        if setting != usual or backwards:
            own, inherited = paragraph_format(setting), paragraph_format(usual)
            if backwards:
                properties.insert_element_before(element("bidi"), *_AFTER_BIDI)
            if backwards and name != _SPEECH:  # Word mirrors its indents, which suits only a name beside its words
                own |= {"left_indent": own["right_indent"], "right_indent": own["left_indent"]}
            for attribute, value in own.items():
                if value != inherited[attribute]:
                    setattr(added.paragraph_format, attribute, value)
        for text, emphasis in paragraph.runs:
            if (text := for_xml(text)).isprintable():
                # Setting a run's text makes an XPath search. Thousands of those keep the window's thread from its turn.
                (run := added.add_run()).add_text(text)
            else:  # a tab or a line break is an element of its own
                run = added.add_run(text)
            if emphasis:
                emphasise(run.font, emphasis)
            if backwards:
                run.font.rtl = True


def _numbered(heading: Paragraph, number: str | None) -> Paragraph:
    """The number hangs in the left margin, unless the heading is centred."""
    setting = heading.setting
    if not number:
        return heading
    if setting.align is not Align.LEFT:
        return heading.between(f"{number}. ", "")
    return heading.between(f"{number}\t", "")._replace(setting=replace(setting, hang=setting.left - _NUMBER_LEFT))
