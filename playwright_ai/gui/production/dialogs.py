"""Starting a revision, and the words in the margins."""

from collections.abc import Callable

from PySide6.QtCore import QDate, Qt
from PySide6.QtWidgets import QComboBox, QDateEdit, QFormLayout, QLabel, QLineEdit, QWidget

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.desk.dialog import Dialog
from playwright_ai.production.state import LONGEST_MARGIN, PAPERS, Production


class _Form(Dialog):
    """It stays open, and says why, if `apply` refuses."""

    def __init__(self, parent: QWidget, title: str, verb: str, apply: Callable[[], object]) -> None:
        super().__init__(parent, title, verb)
        self._apply, self.form = apply, QFormLayout()
        self.message = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.body.addLayout(self.form)
        self.body.addWidget(self.message)
        self.resize(460, 0)

    def accept(self) -> None:
        try:
            self._apply()
        except PlaywrightError as error:
            self.message.setText(f"Not done: {error}.")
        else:
            super().accept()


class RevisionDialog(_Form):
    def __init__(self, parent: QWidget, production: Production, start: Callable[..., object]) -> None:
        super().__init__(
            parent, "Start a revision", "Start", lambda: start(self.name.currentText(), self.day.date().toPython())
        )
        self.name = QComboBox(editable=True)
        self.name.addItems([f"{colour} Rev." for colour in PAPERS])
        self.name.setCurrentText(production.next_name)
        self.day = QDateEdit(QDate.currentDate(), calendarPopup=True)
        self.form.addRow("&Name", self.name)
        self.form.addRow("&Date", self.day)
        self.message.setText("From now on your changes join this set. Locked pages are locked again as they stand.")
        self.start_at(self.name)


class MarginsDialog(_Form):
    def __init__(self, parent: QWidget, production: Production, save: Callable[[str, str], object]) -> None:
        super().__init__(parent, "Header and footer", "Save", lambda: save(self.header.text(), self.footer.text()))
        self.header, self.footer = (
            QLineEdit(text, maxLength=LONGEST_MARGIN) for text in (production.header, production.footer)
        )
        self.form.addRow("&Header", self.header)
        self.form.addRow("&Footer", self.footer)
        self.message.setText("They print on every page, beside its number and the name of its revision.")
        self.start_at(self.header)
