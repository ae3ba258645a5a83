"""Says which code page a file was taken to be in, and reads it again in another."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.storage.banner import Banner, sentence
from playwright_ai.script.files import Guess, read_bytes, telling_word

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_OFFERED = {
    "cp1252": "Western, Windows",
    "mac-roman": "Western, Mac",
    "cp850": "Western, DOS",
    "cp1250": "Central European, Windows",
    "iso8859-2": "Central European, ISO",
    "mac-latin2": "Central European, Mac",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic, Windows",
    "koi8-r": "Cyrillic, KOI8",
    "mac-cyrillic": "Cyrillic, Mac",
    "cp866": "Cyrillic, DOS",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "gb18030": "Chinese, simplified",
    "big5hkscs": "Chinese, traditional",
    "cp932": "Japanese, Shift JIS",
    "euc-jp": "Japanese, EUC",
    "cp949": "Korean",
}


class EncodingBanner(Banner):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__("Encoding", lambda: window.editor.theme.warning, window.show_error)
        self._window, self._path = window, Path()
        window.session.opened.connect(self.hide)
        window.session.autosave.guessed.connect(self._show_guess)
        window.add_banner(self)

    def _show_guess(self, path: Path, guess: Guess) -> None:
        self._path = path
        name = f"{_OFFERED[guess.encoding]} ({guess.encoding})" if guess.encoding in _OFFERED else guess.encoding
        detail = f"{path.name} isn't Unicode, so it was read as {name}."
        self.say(f"Is “{guess.word}” right?", detail, {"Choose another encoding…": self.choose, "Yes": self.hide})

    def choose(self) -> QInputDialog:
        """Lists those that can read the file, each with the same word as it reads it."""
        data, choices = read_bytes(self._path), {}
        for encoding, name in _OFFERED.items():
            try:
                choices[f"{name} ({encoding}):   {telling_word(data.decode(encoding))}"] = encoding
            except UnicodeDecodeError:
                continue
        dialog = QInputDialog(self._window, windowTitle="Choose an encoding", labelText="Which reads right?")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QInputDialog.InputDialogOption.UseListViewForComboBoxItems)
        dialog.setComboBoxItems(list(choices))
        dialog.resize(520, 520)
        dialog.textValueSelected.connect(lambda choice: self._read_again(choices[choice]))
        dialog.open()
        return dialog

    def _read_again(self, encoding: str) -> None:
        try:
            self._window.session.open_file(self._path, encoding=encoding)
        except PlaywrightError as error:
            self._window.show_error(sentence(str(error)))
