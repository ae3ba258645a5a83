"""What the panel and the wide view say when they have less to show than the writer expects."""

from PySide6.QtWidgets import QProgressBar, QPushButton, QWidget

from playwright_ai.emotions.readings import NOT_ENGLISH
from playwright_ai.english.language import looks_english
from playwright_ai.gui.emotions.live import LiveStudy
from playwright_ai.gui.emotions.tracker import Tracker
from playwright_ai.gui.emotions.widgets import plain_label, row

_FEW = 8  # unread moments; for so few, a progress bar would only flicker
_READING = "Reading…"


class Status(QWidget):
    """Hidden when all is well."""

    def __init__(self, live: LiveStudy, parent: QWidget) -> None:
        super().__init__(parent)
        self._live = live
        self.label, self.retry = plain_label(wraps=True), QPushButton("Try again")
        self.bar = QProgressBar(accessibleName="Moments read", textVisible=False, maximumHeight=8)
        self.setLayout(layout := row((self.label, 1), (self.bar, 1), (self.retry, 0)))
        layout.setContentsMargins(0, 0, 0, 0)
        self.retry.clicked.connect(live.tracker.retry)
        live.tracker.changed.connect(self._show)
        live.suggest.service.downloadNeeded.connect(self._show)
        self._show()

    def _show(self) -> None:
        tracker = self._live.tracker
        text = _status_of(tracker, self._live.window.editor.current_line())
        self.label.setText(text)
        self.bar.setRange(0, len(tracker.moments))
        self.bar.setValue(len(tracker.readings))
        self.bar.setVisible(text.startswith(_READING))
        self.retry.setVisible(bool(tracker.failure))
        self.setVisible(bool(text))


def _status_of(tracker: Tracker, line: int) -> str:
    script, done, total = tracker.script, len(tracker.readings), len(tracker.moments)
    if tracker.failure and (script is None or done < total):
        return f"Emotions can't be read: {tracker.failure}"
    if script is None:
        return ""
    if not script.text.strip():
        return "The script is empty. Each character appears here once they speak."
    if not total:
        return "Nobody speaks yet. Each character appears here once they do."
    if done < total and tracker.awaits_download:
        return "The script model isn't on this computer yet. The bar above the page can download it."
    if total - done > _FEW or not done:
        return f"{_READING} {done:,} of {total:,}"
    return "" if looks_english(script, min(line, script.line_count)) else NOT_ENGLISH
