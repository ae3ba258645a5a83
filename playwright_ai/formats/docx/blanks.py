"""Word's paragraphs, runs and tables. Each sort is formatted once, since copying one is far quicker than making it."""

from copy import copy
from functools import cache
from itertools import pairwise

from docx.document import Document
from docx.oxml.ns import qn
from docx.oxml.table import CT_Tbl
from docx.oxml.text.paragraph import CT_P
from docx.oxml.text.run import CT_R
from docx.shared import Inches
from docx.text.font import Font
from docx.text.parfmt import ParagraphFormat

from playwright_ai.formats.docx.styles import Styles, element, emphasise, paragraph_format
from playwright_ai.pages.layout import Kind, Layout, Setting
from playwright_ai.script import Style

SPEECH = "Speech"  # the style of a name and its first words in one paragraph
_AFTER_BIDI = ("w:spacing", "w:ind", "w:jc")  # Word insists on the order of a paragraph's properties


class Blanks:
    """What it returns isn't in the document yet. lxml copies an element with all that is in it."""

    def __init__(self, document: Document, layout: Layout, styles: Styles) -> None:
        self._document, self._layout, self._styles = document, layout, styles
        self._paragraph, self._run, self._table = cache(self._new_paragraph), cache(_new_run), cache(self._new_table)

    def paragraph(self, name: str, kind: Kind, setting: Setting, backwards: bool) -> CT_P:
        return copy(self._paragraph(name, kind, setting, backwards))

    def run(self, text: str, emphasis: Style, backwards: bool) -> CT_R:
        run = copy(self._run(emphasis, backwards))
        if not text.isprintable():  # a tab or a line break is an element of its own
            run.text = text
            return run
        # Setting a run's text makes an XPath search. Thousands of those keep the window's thread from its turn.
        run[-1].text = text
        if text != text.strip():
            run[-1].set(qn("xml:space"), "preserve")
        return run

    def table(self, edges: tuple[float, ...]) -> CT_Tbl:
        """One row without borders or padding, which isn't split between pages. `edges` are its cells', in inches."""
        return copy(self._table(edges))

    def _new_paragraph(self, name: str, kind: Kind, setting: Setting, backwards: bool) -> CT_P:
        """Whatever sets it apart from its style is stated on the paragraph itself."""
        is_element = name == self._styles.name_of(kind)
        style, usual = self._styles.get(name, self._layout[kind] if is_element else setting, kind)
        paragraph: CT_P = element("p")
        paragraph.style = style.style_id
        own, inherited = paragraph_format(setting), paragraph_format(usual)
        if backwards:
            paragraph.get_or_add_pPr().insert_element_before(element("bidi"), *_AFTER_BIDI)
        if backwards and name != SPEECH:  # Word mirrors its indents, which suits only a name beside its words
            own |= {"left_indent": own["right_indent"], "right_indent": own["left_indent"]}
        for attribute, value in own.items():
            if value != inherited[attribute]:
                setattr(ParagraphFormat(paragraph), attribute, value)
        return paragraph

    def _new_table(self, edges: tuple[float, ...]) -> CT_Tbl:
        table = self._document.add_table(1, len(edges) - 1)
        self._document.element.body.remove(table._tbl)
        table.autofit = False
        margins = element("tblCellMar")
        margins.extend(element(side, w=0, type="dxa") for side in ("left", "right"))
        table._tbl.tblPr.insert_element_before(margins, "w:tblLook")
        table.rows[0]._tr.get_or_add_trPr().append(element("cantSplit"))
        for column, cell, (left, right) in zip(table.columns, table.rows[0].cells, pairwise(edges), strict=True):
            column.width = cell.width = Inches(right - left)
        return table._tbl


def _new_run(emphasis: Style, backwards: bool) -> CT_R:
    run: CT_R = element("r")
    run.add_t("")
    emphasise(Font(run), emphasis)
    if backwards:
        Font(run).rtl = True
    return run
