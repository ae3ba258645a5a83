"""Sets each line at its element's indent and width, without block formats, which only a slow QTextEdit obeys."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QTextBlock, QTextDocument, QTextOption
from PySide6.QtWidgets import QPlainTextDocumentLayout

from playwright_ai.gui.editor.sheet import Sheet
from playwright_ai.pages.layout import Align, Setting

_MARGIN = 28  # above the first line; Qt also starts its own rows here, left of any of ours
_LONGEST_WORD = 5000  # that is kept whole where it can be: for each row, Qt reads on to the end of the word
_SLACK_BEFORE = {Align.LEFT: 0, Align.CENTER: 0.5, Align.RIGHT: 1}

# For a line: each setting with the position from which it holds. Only a line with ghost text has more than one.
Settings = Callable[[int], Sequence[tuple[int, Setting]]]


class IndentingLayout(QPlainTextDocumentLayout):
    def __init__(self, document: QTextDocument, sheet: Sheet, settings: Settings) -> None:
        super().__init__(document)
        self.sheet = sheet
        self._settings = settings
        self._quiet = False
        self._block_count = 0  # at the last change
        self._resized = QTimer(self, singleShot=True, interval=0)
        self._resized.timeout.connect(self._announce_size)
        document.setDocumentMargin(_MARGIN)

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        if block.isValid():
            rows = block.layout()
            if not rows.lineCount() or rows.lineAt(0).x() <= _MARGIN:
                self._set(block)
        return super().blockBoundingRect(block)

    def documentChanged(self, position: int, removed: int, added: int) -> None:
        """Qt would lay a changed line out in its own way first, which for a very long one doubles a key's time."""
        if self._quiet:
            return
        before, self._block_count = self._block_count, self.document().blockCount()
        block = self.document().findBlock(position)
        if before != self._block_count or not block.contains(position + added):
            super().documentChanged(position, removed, added)
            return
        height = block.layout().boundingRect().height()
        self._set(block)
        if block.layout().boundingRect().height() == height:
            self.updateBlock.emit(block)
        else:
            self.requestUpdate()

    @contextmanager
    def reformatting(self, block: QTextBlock) -> Iterator[None]:
        """Qt adds a block whose formats were set to the range of the next edit, unless that is flushed here."""
        yield
        self._quiet = True
        self.document().markContentsDirty(block.position(), block.length())
        self._quiet = False
        block.clearLayout()

    def _set(self, block: QTextBlock) -> None:
        settings = dict(self._settings(block.blockNumber() + 1))
        setting, rows, y = settings[0], block.layout(), 0.0
        option = self.document().defaultTextOption()
        if block.length() > _LONGEST_WORD and max(map(len, block.text().split()), default=0) > _LONGEST_WORD:
            option.setWrapMode(QTextOption.WrapMode.WrapAnywhere)
        rows.setTextOption(option)
        rows.beginLayout()
        while (row := rows.createLine()).isValid():
            first = row.textStart() in settings
            setting = settings.get(row.textStart(), setting)
            width = ((setting.first_columns if first else setting.columns) + 0.5) * self.sheet.column
            row.setLineWidth(width)
            x = self.sheet.x_at(setting.left - (setting.hang if first else 0))
            if share := _SLACK_BEFORE[setting.align]:
                x += share * (width - row.naturalTextWidth())
                row.setLineWidth(row.naturalTextWidth() + self.sheet.column / 2)
            row.setPosition(QPointF(max(x, _MARGIN + 1), y))
            y += row.height()
        rows.endLayout()
        if block.lineCount() != rows.lineCount():  # the scroll bar counts rows
            block.setLineCount(rows.lineCount())
            self._resized.start()

    def _announce_size(self) -> None:
        self.documentSizeChanged.emit(self.documentSize())
