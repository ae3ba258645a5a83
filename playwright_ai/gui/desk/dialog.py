"""The frame that the desk's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QVBoxLayout, QWidget


class Dialog(QDialog):
    """Subclasses fill `body`. With no `verb` there is nothing to confirm, only Close."""

    def __init__(self, parent: QWidget, title: str, verb: str | None) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.body = QVBoxLayout()
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Cancel if verb else kinds.Close, self)  # styled from the start: no icons
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.confirm = QPushButton(verb or "")
        if verb:
            buttons.addButton(self.confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        frame = QVBoxLayout(self, spacing=12)
        frame.setContentsMargins(16, 16, 16, 16)
        frame.addLayout(self.body, 1)
        frame.addWidget(buttons)

    def start_at(self, widget: QWidget) -> None:
        widget.setFocus()
        self.confirm.setDefault(True)
