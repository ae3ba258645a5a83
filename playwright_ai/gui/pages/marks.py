"""Page breaks on the page being written, kept in step with it."""

from time import perf_counter

from PySide6.QtCore import QLineF, QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFont, QPainter, QPen

from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.pages.locks import PAGE
from playwright_ai.pages.options import Options
from playwright_ai.pages.pagination import Pagination
from playwright_ai.script import Edit

_SLICE = 0.001  # seconds of paginating between two events, for which a key may have to wait
_NUMBER_EDGE = 7.98  # inches


class PageMarks(QObject):
    """A key is painted before any page is filled. Until the breaks have caught up, the marks move with their words."""

    settled = Signal()  # the breaks hold for the whole text again

    def __init__(self, editor: ScriptEditor, options: Options) -> None:
        super().__init__(editor)
        self._editor = editor
        self._marks: dict[int, int] = {}  # as last painted
        self._labels: dict[int, str] = {}
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self._catch_up)
        self.pagination = Pagination(editor.script, options)
        self._timer.start()
        editor.edited.connect(self._follow)
        editor.loaded.connect(self.restart)
        editor.anchorsChanged.connect(self._follow_locks)
        editor.overlays.append(self._paint)

    def restart(self, options: Options | None = None) -> None:
        self.pagination = Pagination(self._editor.script, options or self.pagination.options)
        self._marks = {}
        self._editor.viewport().update()
        self._timer.start()

    def _follow_locks(self, kinds: frozenset[str]) -> None:
        if PAGE in kinds:
            self.restart()

    def _follow(self, edit: Edit) -> None:
        old, new = self.pagination.script, self._editor.script
        if new is old or len(new.text) - len(old.text) != edit.growth:  # a listener before us has edited again
            self.restart()
            return
        self.pagination.update(new)
        self._marks = {page: edit.map(offset) for page, offset in self._marks.items()}
        if new.line_at(edit.start) in map(new.line_at, self._marks.values()):  # a mark reaches beyond its line
            self._editor.viewport().update()
        self._timer.start()

    def _catch_up(self) -> None:
        deadline = perf_counter() + _SLICE
        while not self.pagination.done and perf_counter() < deadline:
            self.pagination.step()
        if self.visible_breaks() != self._marks:
            self._editor.viewport().update()
        if self.pagination.done:
            self.settled.emit()
        else:
            self._timer.start()

    def visible_breaks(self) -> dict[int, int]:
        """For each page that starts on the painted lines, its offset. Page 1 has a mark only below a title page."""
        pagination, script, lines = self.pagination, self._editor.script, self._editor.painted_lines
        if pagination.script != script or not lines or lines[0] > script.line_count:
            return {}
        first, last = script.offset_of(lines[0]), script.end_of(min(lines[-1], script.line_count))
        offsets = self._marks
        if pagination.done or pagination.page_at(last) < pagination.count:
            pages = range(pagination.page_at(first), min(pagination.page_at(last), pagination.count) + 1)
            offsets = {page: pagination.offset_of(page) for page in pages if page > 1 or script.title_fields}
            self._labels = {page: pagination.label(page) for page in offsets}
        return {page: offset for page, offset in offsets.items() if first <= offset <= last}

    def _paint(self, painter: QPainter) -> None:
        editor = self._editor
        font = QFont(editor.font())
        font.setPixelSize(round(font.pixelSize() * 0.8))
        painter.setFont(font)
        self._marks = self.visible_breaks()
        for page, offset in self._marks.items():
            start, line = editor.rect_at(offset), editor.script.line_at(offset)
            above = editor.rect_at(offset - 1) if offset > editor.script.offset_of(line) else None
            y, right = start.top() + 0.5, editor.viewport().width()
            rules = [QLineF(0, y, right, y)]
            if above and above.top() == start.top():  # a page can start at a sentence in the middle of a row
                x, low = start.left() - 0.5, y + start.height()
                rules = [QLineF(0, low, x, low), QLineF(x, low, x, y), QLineF(x, y, right, y)]
            elif line > 1 and not above and not editor.script.line_text(line - 1).strip():
                rules[0].translate(0, -(start.height() // 2))
            painter.setPen(QPen(editor.theme.faint, 1, Qt.PenStyle.DotLine))
            painter.drawLines(rules)
            edge = editor.x_at(_NUMBER_EDGE)
            painter.drawText(
                QRectF(0, rules[-1].y1() + 2, edge, start.height()),
                Qt.AlignmentFlag.AlignRight,
                f"{self._labels.get(page, page)}.",
            )
