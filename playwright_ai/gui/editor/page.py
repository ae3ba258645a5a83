"""The buffer drawn as a centred page, with each element as it prints."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextBlock, QTextDocument, QWheelEvent
from PySide6.QtWidgets import QFrame, QWidget

from playwright_ai.gui.editor.buffer import ScriptBuffer
from playwright_ai.gui.editor.highlighter import Highlighter
from playwright_ai.gui.editor.layout import IndentingLayout
from playwright_ai.gui.editor.looks import Looks
from playwright_ai.gui.editor.painting import Placed, lines_on_screen, paint_caret, paint_line
from playwright_ai.gui.editor.pairs import lines_of
from playwright_ai.gui.editor.reach import keeps_to_its_line, lines_moved, lines_reached
from playwright_ai.gui.editor.sheet import Sheet
from playwright_ai.gui.editor.styles import Decoration, Styles
from playwright_ai.gui.theme import LIGHT, Theme
from playwright_ai.pages.layout import Layout
from playwright_ai.script import Edit, ElementType, Script
from playwright_ai.script.transaction import Rewrite, Transaction

_WHEEL_STEP = 120


class PageView(ScriptBuffer):
    themeChanged = Signal()
    zoomRequested = Signal(float)  # steps, from the wheel
    painted = Signal()

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.decorators: list[Callable[[int], Iterable[Decoration]]] = []  # asked only about lines on screen
        self.overlays: list[Callable[[QPainter], None]] = []  # painted over the text
        self.looks = Looks()
        self.painted_lines = range(0)  # those on screen at the last paint
        self.painted_rects: dict[int, QRectF] = {}  # of each of those that takes any room
        self._zoom = 1.0
        self._screen: tuple[object, list[Placed]] = (None, [])  # with what it was worked out for

        document = QTextDocument(self)
        self._layout = IndentingLayout(document, Sheet.fitting(self.maximumWidth(), 1), self.looks)
        self._highlighter = Highlighter(self._layout, self._decorations)
        document.setDocumentLayout(self._layout)
        self._adopt(document)

        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setCenterOnScroll(True)  # which also lets the last line rise from the window's foot
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(400)
        self.updateRequest.connect(self._repaint_if_scrolled)
        self.set_theme(LIGHT)

    @property
    def page_layout(self) -> Layout:
        return self.looks.layout

    @property
    def row_height(self) -> int:
        return self._layout.sheet.row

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
            self.looks.set_layout(layout)
            self._reflow_all()

    def set_marks_shown(self, shown: bool) -> None:
        """Otherwise only the paragraph that is being edited shows Fountain's marks."""
        if shown != self.looks.marks_shown:
            self.looks.marks_shown = shown
            self._reflow_all()

    def set_page_starts(self, offsets: Collection[int]) -> None:
        """A page that starts inside a paragraph parts it there, and a speech gets (MORE) and its name again."""
        lines = set(map(self.script.line_at, set(offsets).symmetric_difference(self.looks.page_starts)))
        self.looks.page_starts = sorted(offsets)
        for line in lines:
            self._layout.forget(line, line)
        if any(line in self.painted_lines for line in lines):
            self.viewport().update()
            if self.current_line() in self.painted_lines:
                self.ensureCursorVisible()

    def kind_of(self, line: int) -> ElementType | None:
        """A line's type as it is shown."""
        return self.looks.assumed.get(line) or self.script.line_type(line)

    def assume(self, kinds: Mapping[int, ElementType]) -> None:
        """Shows unfinished lines as what they are about to be: a name is only a name once a line follows it."""
        changed = {line for line, _ in kinds.items() ^ self.looks.assumed.items() if line <= self.script.line_count}
        self.looks.assumed = kinds
        for line in changed:
            self._reflow(range(line, line + 1))

    def restyle(self, line: int | None = None) -> None:
        """Asks the decorators again, about one line or all."""
        if line is None:
            self._highlighter.forget_all()
            self.viewport().update()
        else:
            self._highlighter.forget(line, line)
            self._layout.repaint(self.document().findBlockByNumber(line - 1))

    def x_at(self, inches: float) -> float:
        """From the paper's left edge to a place in the viewport."""
        return self._layout.sheet.x_at(inches)

    def rect_at(self, offset: int) -> QRect:
        cursor = self.cursor_for(offset)
        return self.cursorRect(cursor).translated(0, round(self._float_of(cursor.block())))

    def _top_of(self, block: QTextBlock) -> float:
        return self.blockBoundingGeometry(block).top() + self.contentOffset().y() + self._float_of(block)

    def _float_of(self, block: QTextBlock) -> float:
        """How far a line stands from where Qt has it."""
        band, line = self._layout.band_of(block), block.blockNumber() + 1
        return band.tops[line] - band.told_top(line) if band else 0

    def visible_lines(self) -> list[tuple[int, QRectF]]:
        return [(line, rect) for line, _, rect in self._on_screen()]

    def _on_screen(self) -> list[Placed]:
        view = (
            self._layout.moves,
            self.firstVisibleBlock().blockNumber(),
            self.contentOffset(),
            self.viewport().size(),
        )
        if view != self._screen[0]:
            self._screen = view, list(lines_on_screen(self, self._layout))
        return self._screen[1]

    def _begin(self, script: Script) -> None:
        super()._begin(script)
        self.looks.load(script)
        self._highlighter.forget_all()
        self._layout.paired.clear()
        self._layout.forget_places()
        self.painted_lines, self.painted_rects = range(0), {}

    def _follow(self, position: int, removed: int, added: int) -> None:
        if not self._layout.quiet:
            super()._follow(position, removed, added)

    def _advance(self, edit: Edit, script: Script) -> None:
        before = self.script
        super()._advance(edit, script)
        self.looks.follow(edit, script)
        if keeps_to_its_line(self.looks, edit, before):  # as most keys do; the layout has only that line painted
            self._highlighter.forget(line := script.line_at(edit.start), line)
        else:
            lines, (first, last) = lines_reached(self.looks, before), map(script.line_at, edit.inserted)
            self._highlighter.forget(lines[0], lines[-1])
            self._layout.forget(lines[0], first)  # Qt itself drops the rows of the lines inside the edit
            self._layout.forget(last, lines[-1])
            self.viewport().update()
            for line in lines_moved(self.looks, before):
                self._layout.forget(line, line)

    def _rewrite(self, step: Rewrite) -> Transaction:
        self._unfold_all()  # nothing else would look at the lines between its edits again
        return super()._rewrite(step)

    def _reflow(self, lines: range) -> None:
        self._highlighter.forget(lines[0], lines[-1])
        self._layout.forget(lines[0], lines[-1])
        self.viewport().update()

    def _reflow_all(self) -> None:
        self._layout.forget_all()
        self._unfold_all()
        self.restyle()

    def _unfold_all(self) -> None:
        for index in self.looks.folding_blocks():
            lines = lines_of(self.script, index)
            self._layout.forget(lines[0], lines[-1])

    def _repaint_if_scrolled(self, _rect: QRect, pixels: int) -> None:
        """Qt moves what is painted by the heights that it knows, which a pair or a line yet to be folded belies."""
        if pixels:
            self.viewport().update()

    def _decorations(self, line: int) -> Iterator[Decoration]:
        look = self.looks.of(line, additions=False)
        yield from self._styles.of_line(self.looks, line, look)
        for decorator in self.decorators:
            yield from decorator(line)
        if look.hidden:
            yield from self._styles.hiding(self.script.line_text(line), look)

    def _fit(self) -> None:
        room = self.width() - self.verticalScrollBar().sizeHint().width()
        sheet = Sheet.fitting(room, self._zoom)
        if sheet != self._layout.sheet or sheet.font != self.document().defaultFont():
            self._layout.sheet = sheet
            self.setFont(sheet.font)
            self.document().setDefaultFont(sheet.font)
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
        top, bottom = event.rect().top(), event.rect().bottom()
        exposed = [each for each in self._on_screen() if each[2].bottom() >= top and each[2].top() <= bottom]
        for _, block, _ in exposed:  # if that moves any, as bold letters from another font may, all are painted again
            self._highlighter.refresh(block)
        lines = self._screen[1]
        self.painted_rects = {line: rect for line, _, rect in lines}
        self.painted_lines = range(lines[0][0], lines[-1][0] + 1) if lines else range(0)
        layers: list[Callable[[QPainter], None]] = [partial(self._paint_text, exposed), *self.overlays]
        with QPainter(self.viewport()) as painter:
            painter.setClipRegion(event.region())  # as it is anyway, but this way an overlay can see it
            for paint in layers:
                painter.save()
                paint(painter)
                painter.restore()
        self.painted.emit()

    def _paint_text(self, lines: list[Placed], painter: QPainter) -> None:
        clip = painter.clipBoundingRect()
        painter.setFont(self._layout.sheet.font)
        cursor, caret = self.textCursor(), self.getPaintContext().cursorPosition
        extra = self.extraSelections()  # their cursors and formats last only as long as this list
        marked = [*((each.cursor, each.format) for each in extra), (cursor, self._styles.selected)]
        selections = [
            (each.selectionStart(), each.selectionEnd(), look) for each, look in marked if each.hasSelection()
        ]
        for _, block, rect in lines:
            painter.setPen(self.theme.ghost)
            for words, x, baseline in self._layout.additions.get(block.fragmentIndex(), ()):
                painter.drawText(QPointF(x, rect.top() + baseline), words)
            painter.setPen(self.theme.ink)
            paint_line(painter, block, rect.top(), selections, clip)
            if caret != -1 and not self.isReadOnly() and block.contains(caret if caret >= 0 else cursor.position()):
                paint_caret(painter, block, rect.top(), caret, self.cursorWidth())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoomRequested.emit(event.angleDelta().y() / _WHEEL_STEP)
        else:
            super().wheelEvent(event)
