"""The manual, read from the Markdown files that are installed with the program."""

import re
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markdown_it import MarkdownIt
from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QFontDatabase, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QListWidget, QTextBrowser, QWidget

from playwright_ai.gui.theme import Theme
from playwright_ai.paths import MANUAL

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_FIRST_PAGES = ("writing", "outline", "plays", "notes", "suggestions", "emotions", "pages", "production")
_LAST_PAGES = (
    *("fountain", "install", "api", "own-voice"),
    *("cue-model", "chae-model", "quality", "performance", "corpora", "architecture"),
)
_MARKUP = re.compile(r"\]\([^)\s]*\)|`|\*\*")  # a link's address, and the marks for code and bold
_PICTURE_WIDTH = 680
_STYLE = """
h1, h2, h3 {{ font-weight: 600; margin-top: 22px; margin-bottom: 6px; }}
p, li {{ line-height: 125%; }}
a {{ color: {accent}; }}
code, pre {{ font-family: "{fixed}"; }}
pre {{ background: {panel}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin-top: 8px; margin-bottom: 8px; }}
th, td {{ border-bottom: 1px solid {rule}; padding: 5px 10px 5px 2px; }}
th {{ color: {faint}; text-align: left; }}
"""


def pages() -> list[Path]:
    """Those for a new writer come first, and the technical ones last."""
    found = {page.stem: page for page in sorted(MANUAL.glob("*.md"))}
    names = dict.fromkeys([*_FIRST_PAGES, *(name for name in found if name not in _LAST_PAGES), *_LAST_PAGES])
    return [found[name] for name in names if name in found]


def as_html(markdown: str) -> str:
    """Each heading gets the anchor that links to it have on GitHub."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(markdown)
    for index, token in enumerate(tokens):
        if token.type == "heading_open":
            token.attrSet("id", re.sub(r"[^\w -]", "", tokens[index + 1].content.lower()).replace(" ", "-"))
        for child in token.children or ():
            if child.type == "image":
                child.attrSet("width", _PICTURE_WIDTH)
    return parser.renderer.render(tokens, parser.options, {})


class Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("Manual page")
        self.document().setDocumentMargin(24)

    def set_theme(self, theme: Theme) -> None:
        fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.document().setDefaultStyleSheet(_STYLE.format(fixed=fixed, **theme.colours()))
        self.reload()

    def show_page(self, url: QUrl) -> None:
        self.setSource(url, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, url: QUrl | str) -> Any:
        if kind == QTextDocument.ResourceType.ImageResource:
            return super().loadResource(kind, url)
        path = Path(QUrl(url).toLocalFile())
        text = path.read_text(encoding="utf-8")
        return as_html(text) if path.suffix == ".md" else f"<pre>{escape(text)}</pre>"


class Manual(QWidget):
    """A window of its own, so that it can stay open beside the script."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window, Qt.WindowType.Window, windowTitle="Playwright AI manual")
        self.setObjectName("manual")
        self._pages = pages()
        texts = [page.read_text(encoding="utf-8") for page in self._pages]
        self._searched = [" ".join(_MARKUP.sub("", text).casefold().split()) for text in texts]
        self.search = QLineEdit(placeholderText="Search the manual", accessibleName="Search", clearButtonEnabled=True)
        self.contents = QListWidget(accessibleName="Contents", wordWrap=True, objectName="contents")
        self.contents.addItems([text.partition("\n")[0].lstrip("# ") for text in texts])
        self.remark = QLabel(objectName="aside", textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.reader = Reader()
        grid = QGridLayout(self, spacing=10)
        for row, widget in enumerate((self.search, self.contents, self.remark)):
            widget.setFixedWidth(230)
            grid.addWidget(widget, row, 0)
        grid.addWidget(self.reader, 0, 1, 3, 1)
        self.resize(1040, 760)

        self.search.textChanged.connect(self._narrow)
        self.search.returnPressed.connect(self._find_next)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.reader.anchorClicked.connect(self.follow)
        self.reader.sourceChanged.connect(self._mark_page)
        keys = QKeySequence.StandardKey
        for key, command in ((keys.Find, self.search.setFocus), (keys.Cancel, self.close), (keys.Close, self.close)):
            QShortcut(key, self).activated.connect(command)
        window.editor.themeChanged.connect(lambda: self.reader.set_theme(window.editor.theme))
        self.reader.set_theme(window.editor.theme)
        self.contents.setCurrentRow(0)

    def follow(self, link: QUrl) -> None:
        url = self.reader.source().resolved(link)
        if not url.isLocalFile():
            QDesktopServices.openUrl(url)
        elif Path(url.toLocalFile()).is_file():
            self.reader.show_page(url)
        else:
            self.remark.setText(f"{url.fileName()} isn't installed with the program. It is in the project's source.")

    def _turn_to(self, row: int) -> None:
        if row >= 0:
            self.reader.show_page(QUrl.fromLocalFile(self._pages[row]))
            self.reader.find(self.search.text().strip())

    def _mark_page(self, url: QUrl) -> None:
        page = Path(url.toLocalFile())
        with QSignalBlocker(self.contents):
            self.contents.setCurrentRow(self._pages.index(page) if page in self._pages else -1)

    def _matches(self) -> list[int]:
        words = self.search.text().strip().casefold()
        return [row for row, text in enumerate(self._searched) if words in text]

    def _narrow(self) -> None:
        rows = self._matches()
        for row in range(len(self._pages)):
            self.contents.setRowHidden(row, row not in rows)
        self.remark.setText("Enter finds the next." * bool(self.search.text()) if rows else "No page has these words.")
        self.reader.moveCursor(QTextCursor.MoveOperation.Start)
        self._find_next()

    def _find_next(self) -> None:
        """On this page, or else on the next one that has the words."""
        words, rows, current = self.search.text().strip(), self._matches(), self.contents.currentRow()
        if words and rows and not self.reader.find(words):
            self.contents.setCurrentRow(next((row for row in rows if row > current), rows[0]))
            self.reader.moveCursor(QTextCursor.MoveOperation.Start)
            self.reader.find(words)
