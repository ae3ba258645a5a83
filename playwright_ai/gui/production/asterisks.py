"""Revision marks in the margin of the page being written."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QObject, QPointF, QTimer
from PySide6.QtGui import QColor, QFont, QPainter

from playwright_ai.gui.editor.positions import units
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.production.revisions import REVISED, starred
from playwright_ai.production.state import Revision, production_of
from playwright_ai.production.words import word_after, word_before

_LEFT = 7.55  # inches; nearer than in print, to keep clear of the page numbers

Row = tuple[int, int]  # a line, and which of its rows on screen


class Asterisks(QObject):
    """Each row shows the latest set that changed it, in that set's colour. The set being made is bold."""

    def __init__(self, editor: ScriptEditor) -> None:
        super().__init__(editor)
        self._editor = editor
        self._painted: dict[Row, int] = {}
        # A key paints only its own line, but can mark another. The check comes after, so as not to delay it.
        self._check = QTimer(self, singleShot=True, interval=0)
        self._check.timeout.connect(self._repaint_if_changed)
        editor.edited.connect(lambda: self._check.start())
        editor.anchorsChanged.connect(lambda: self._check.start())
        editor.overlays.append(self._paint)

    def rows(self, lines: Sequence[int]) -> dict[Row, int]:
        """The id of the set that each row of some consecutive lines shows."""
        script = self._editor.script
        if not (script.anchors.of(REVISED) and lines) or lines[0] > script.line_count:
            return {}
        first, last = script.offset_of(lines[0]), script.end_of(min(lines[-1], script.line_count))
        marks = sorted(
            (int(each.id), max(each.start, first), min(each.end, last)) for _, each in starred(script, first, last)
        )
        return {row: revision for revision, start, end in marks for row in self._rows_of(start, end)}

    def _rows_of(self, start: int, end: int) -> Iterator[Row]:
        script = self._editor.script
        for line in range(script.line_at(start), script.line_at(end) + 1):
            offset = script.offset_of(line)
            low, high = max(start, offset), min(end, script.end_of(line))
            first, last = word_after(script, low), word_before(script, high)
            if first and last and first.start < high and low < high:
                layout = self._editor.document().findBlockByNumber(line - 1).layout()
                ends = (units(script.text[offset:each]) for each in (max(first.start, low), min(last.end, high) - 1))
                top, bottom = (layout.lineForTextPosition(each) for each in ends)
                if top.isValid() and bottom.isValid():
                    yield from ((line, row) for row in range(top.lineNumber(), bottom.lineNumber() + 1))

    def _repaint_if_changed(self) -> None:
        if self.rows(self._editor.painted_lines) != self._painted:
            self._editor.viewport().update()

    def _paint(self, painter: QPainter) -> None:
        editor, clip = self._editor, painter.clipBoundingRect()
        marked = editor.script.anchors.of(REVISED)
        lines = [line for line, rect in editor.painted_rects.items() if rect.intersects(clip)] if marked else []
        rows = self.rows(lines)
        spared = set(editor.painted_lines).difference(lines) if marked else ()
        self._painted = {row: number for row, number in self._painted.items() if row[0] in spared} | rows
        if not rows:
            return
        production, tops, font = production_of(editor.script), editor.painted_rects, QFont(editor.font())
        for number in set(rows.values()):
            revision = production.revision(number) or Revision(number, "")
            font.setBold(number == production.active)
            painter.setFont(font)
            painter.setPen(ink_for(revision, editor.theme.dark))
            for line, index in (row for row, shown in rows.items() if shown == number):
                row = editor.document().findBlockByNumber(line - 1).layout().lineAt(index)
                painter.drawText(QPointF(editor.x_at(_LEFT), tops[line].top() + row.y() + row.ascent()), revision.mark)


def ink_for(revision: Revision, dark: bool) -> QColor:
    """The hue of its paper, strong enough to read."""
    paper = QColor(revision.paper)
    return QColor.fromHslF(max(paper.hslHueF(), 0), min(paper.hslSaturationF(), 0.85), 0.7 if dark else 0.36)
