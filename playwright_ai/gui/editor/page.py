"""The buffer drawn as a centred page, with each element at its indent."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QWidget

from playwright_ai.gui.editor.buffer import ScriptBuffer
from playwright_ai.gui.editor.highlighter import Highlighter
from playwright_ai.gui.editor.layout import IndentingLayout
from playwright_ai.gui.editor.sheet import Sheet
from playwright_ai.gui.editor.styles import Decoration, Styles
from playwright_ai.gui.theme import LIGHT, Theme
from playwright_ai.pages.layout import SCREENPLAY, Kind, Layout, Setting, in_dual_column
from playwright_ai.script import Anchor, Edit, ElementType, Script

_WHEEL_STEP = 120


class PageView(ScriptBuffer):
    themeChanged = Signal()
    zoomRequested = Signal(float)  # steps, from the wheel
    painted = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.decorators: list[Callable[[int], Iterable[Decoration]]] = []  # asked only about lines on screen
        self.overlays: list[Callable[[QPainter], None]] = []  # painted over the text
        self.page_layout = SCREENPLAY
        self.painted_lines = range(0)  # those on screen at the last paint
        self.painted_rects: dict[int, QRectF] = {}  # of each of those
        self._zoom = 1.0
        self._assumed: Mapping[int, ElementType] = {}

        document = QTextDocument(self)
        self._layout = IndentingLayout(document, Sheet.fitting(self.maximumWidth(), 1), self._settings)
        self._highlighter = Highlighter(self._layout, self._decorations)
        document.setDocumentLayout(self._layout)
        self._adopt(document)

        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCenterOnScroll(True)  # which also lets the last line rise from the window's foot
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(400)
        self.set_theme(LIGHT)

    def load(self, text: str, anchors: Iterable[Anchor] = ()) -> None:
        self._assumed = {}
        self._highlighter.forget_all()
        super().load(text, anchors)

    def set_theme(self, theme: Theme) -> None:
        self.theme, self._styles = theme, Styles(theme)
        self.setPalette(theme.palette())
        self.themeChanged.emit()
        self.restyle()

    def set_zoom(self, zoom: float) -> bool:
        """Whether the window is wide enough for it. If not, the page is as large as fits."""
        self._zoom = zoom
        self._fit()
        return not self._layout.sheet.shrunk

    def set_page_layout(self, layout: Layout) -> None:
        if layout != self.page_layout:
            self.page_layout = layout
            self._reflow(1, self.script.line_count)

    def kind_of(self, line: int) -> ElementType | None:
        """A line's type as it is shown."""
        return self._assumed.get(line) or self.script.line_type(line)

    def assume(self, kinds: Mapping[int, ElementType]) -> None:
        """Shows unfinished lines as what they are about to be: a name is only a name once a line follows it."""
        changed = {line for line, _ in kinds.items() ^ self._assumed.items() if line <= self.script.line_count}
        self._assumed = kinds
        for line in changed:
            self._reflow(line, line)

    def restyle(self, line: int | None = None) -> None:
        """Asks the decorators again, about one line or all."""
        if line is None:
            self._highlighter.forget_all()
            self.viewport().update()
        else:
            self._highlighter.forget(line, line)
            self._layout.updateBlock.emit(self.document().findBlockByNumber(line - 1))

    def x_at(self, inches: float) -> float:
        """From the paper's left edge to a place in the viewport."""
        return self._layout.sheet.x_at(inches)

    def rect_at(self, offset: int) -> QRect:
        return self.cursorRect(self.cursor_for(offset))

    def visible_lines(self) -> list[tuple[int, QRectF]]:
        return [(block.blockNumber() + 1, rect) for block, rect in self._visible_blocks()]

    def _advance(self, edit: Edit, script: Script) -> None:
        before = self.script
        super()._advance(edit, script)
        first, _, added = script.change
        if _keeps_to_its_line(edit, before, script):  # as most keys do; the layout has only that line painted
            self._highlighter.forget(line := script.line_at(edit.start), line)
            return
        last = script.block_lines[first + added] - 1 if first + added < len(script.blocks) else script.line_count
        self._reflow(script.block_lines[max(first - 1, 0)], last)  # the speech before may be half of a dual pair

    def _reflow(self, first: int, last: int) -> None:
        document = self.document()
        self._highlighter.forget(first, last)
        start, end = document.findBlockByNumber(first - 1).position(), document.findBlockByNumber(last - 1)
        document.markContentsDirty(start, end.position() + end.length() - start)
        self.viewport().update()

    def _row_kinds(self, line: int) -> Sequence[tuple[int, ElementType | None]]:
        """The types that a line is set in, each with the position from which it holds."""
        return [(0, self.kind_of(line))]

    def _settings(self, line: int) -> list[tuple[int, Setting]]:
        if line > self.script.line_count:  # the old text, while another loads
            return [(0, self.page_layout[Kind.ACTION])]
        side = _dual_side(self.script, line)
        settings = [(start, Kind(kind or Kind.ACTION)) for start, kind in self._row_kinds(line)]
        return [
            (start, self.page_layout[kind] if side is None else in_dual_column(kind, self.page_layout[kind], side))
            for start, kind in settings
        ]

    def _decorations(self, line: int) -> Iterator[Decoration]:
        kind = self.kind_of(line)
        yield from self._styles.of_line(self.script, line, kind, self.page_layout[kind or Kind.ACTION].style)
        for decorator in self.decorators:
            yield from decorator(line)

    def _visible_blocks(self) -> Iterator[tuple[QTextBlock, QRectF]]:
        block, bottom = self.firstVisibleBlock(), self.viewport().height()
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        while block.isValid() and top < bottom:
            rect = self._layout.blockBoundingRect(block).translated(0, top)
            yield block, rect
            block, top = block.next(), rect.bottom()

    def _fit(self) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        sheet = Sheet.fitting(room, self._zoom)
        if sheet != self._layout.sheet or sheet.font != self.document().defaultFont():
            self._layout.sheet = sheet
            self.setFont(sheet.font)
            self.document().setDefaultFont(sheet.font)
            self.setTabStopDistance(4 * sheet.column)
        spare = max(room - sheet.width, 0)
        self.setViewportMargins(spare // 2, 0, spare - spare // 2, 0)

    def event(self, event: QEvent) -> bool:
        """These come here only from the desk on either side of the paper."""
        if isinstance(event, QWheelEvent):
            self.wheelEvent(event)
            return True
        if isinstance(event, QPaintEvent):
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), self.theme.desk)
                painter.fillRect(self.viewport().geometry().adjusted(-1, 0, 1, 0), self.theme.rule)
            return True
        if isinstance(event, QResizeEvent):
            self._fit()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        first, rects = self.firstVisibleBlock().blockNumber() + 1, []
        for block, rect in self._visible_blocks():
            rects.append(rect)
            if self._highlighter.refresh(block) and self._layout.blockBoundingRect(block).height() != rect.height():
                self.viewport().update()  # bold letters from another font took another row
        self.painted_lines, self.painted_rects = range(first, first + len(rects)), dict(enumerate(rects, first))
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setClipRegion(event.region())  # as it is anyway, but this way an overlay can see it
            for paint in self.overlays:
                painter.save()
                paint(painter)
                painter.restore()
        self.painted.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoomRequested.emit(event.angleDelta().y() / _WHEEL_STEP)
        else:
            super().wheelEvent(event)


def _keeps_to_its_line(edit: Edit, before: Script, after: Script) -> bool:
    """Whether every line has the type that it had, and every other line its styles."""
    first, removed, added = after.change
    if "\n" in edit.text or removed != 1 or added != 1 or before.line_count != after.line_count:
        return False
    row = after.line_at(edit.start) - after.block_lines[first]
    old, new = (
        ([(each.type, each.line, each.end_line, each.dual) for each in block.elements], {**block.spans, row: None})
        for block in (before.blocks[first], after.blocks[first])
    )
    return old == new


def _dual_side(script: Script, line: int) -> int | None:
    """The halves of a dual pair follow each other on screen, each in its own column."""
    index = script.block_at(line)
    openers = [block.elements[0] if block.elements else None for block in script.blocks[index : index + 2]]
    if not openers[0] or openers[0].type is not ElementType.CHARACTER:
        return None
    return 1 if openers[0].dual else 0 if openers[-1] and openers[-1].dual else None
