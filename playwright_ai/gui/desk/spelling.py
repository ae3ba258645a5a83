"""Spelling as you type. The cast counts as words, and so does the script's own dictionary."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QTextCharFormat
from PySide6.QtWidgets import QFileDialog, QInputDialog, QMenu

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.editor.styles import Decoration
from playwright_ai.paths import RESOURCES
from playwright_ai.script import Edit, ElementType, Style
from playwright_ai.script.completion import Part, Vocabulary

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_WORD = re.compile(r"(?:[^\W_]+|[\u0300-\u036f])++(?:['’][^\W_]+)*")
_CONTRACTION = re.compile(r"'(?:s|d|ll|re|ve)$", re.IGNORECASE)
_LATIN = re.compile(r"[\0-\u036f\u1e00-\u1eff’]+")
_ENGLISH = RESOURCES / "spelling" / "en_US.dic"
_OF_THE_TRADE = "int ext est cont'd pov ecu intercut offscreen voiceover prelap crossfade sfx fx sotto voce exeunt"
_SPOKEN = "ok mmm mm hm uhh umm ahh ohh aww shh haha oughta outta c'mon c'mere lil dunno gimme lemme nope yep wifi"
_ALWAYS_WORDS = frozenset(f"{_OF_THE_TRADE} {_SPOKEN}".split())
_UNCHECKED = Style.BONEYARD | Style.NOTE | Style.MARK  # none of which prints
_LONGEST_LINE = 30_000  # characters, or ten pages of one paragraph; each key has its whole line checked
_MOST_CORRECTIONS = 5
_PAUSE_MS = 600
_NO_HUNSPELL = "Spelling is off: it needs the chunspell package, which has no build for Intel Macs or Windows on ARM."


class Dictionary:
    """American English, which has "cafe" and so takes "café" too, or any other Hunspell dictionary."""

    def __init__(self, file: str | None) -> None:
        try:
            from hunspell import Hunspell  # after the first paint
        except ImportError:
            raise PlaywrightError(_NO_HUNSPELL) from None
        self._english = not file
        if file and not all(Path(file).with_suffix(suffix).is_file() for suffix in (".dic", ".aff")):
            raise PlaywrightError(f"Spelling needs both {file} and the .aff file beside it.")
        path = Path(file or _ENGLISH)
        try:
            self._words: Any = Hunspell(path.stem, str(path.parent), path_encoding(path.absolute()))
        except OSError as error:
            raise PlaywrightError(f"Spelling can't read its dictionary: {error}") from None

    def knows(self, word: str) -> bool:
        if any(map(str.isdigit, word)) or (self._english and not _LATIN.fullmatch(word)):
            return True
        try:
            return bool(self._words.spell(word) or (self._english and self._words.spell(_unaccented(word))))
        except UnicodeError:  # a dictionary in an old code page can't be asked about other alphabets
            return True

    def corrections(self, word: str) -> list[str]:
        return list(self._words.suggest(word)[:_MOST_CORRECTIONS])


class Spelling(QObject):
    """Its settings: "spelling" (on or off), "dictionary" (the added words), "spelling_file" (not English)."""

    def __init__(self, window: "MainWindow", vocabulary: Callable[[], Vocabulary]) -> None:
        super().__init__(window)
        self._window, self._editor, self._session = window, window.editor, window.session
        self._vocabulary = vocabulary
        self._dictionary: Dictionary | None = None
        self._complaint = ""
        self._load = lru_cache(maxsize=2)(Dictionary)
        self._own_words: frozenset[str] = frozenset()
        self._is_word = lru_cache(maxsize=50_000)(self._look_up)
        self._typed_at: int | None = None  # a word that ends here may be half typed
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._learn_words)

        menu = window.menu("Edit").addMenu("Spelling")
        self._switch = window.add_action(menu, "Check as you type", self._turn, "F7", checked=True)
        window.add_action(menu, "This script's words…", self._edit_words)
        menu.addSeparator()
        window.add_action(menu, "Use American English", partial(self._session.set_setting, "spelling_file", None))
        window.add_action(menu, "Use another Hunspell dictionary…", self._choose_file)
        window.ready.connect(self._start)

    def _start(self) -> None:
        self._editor.decorators.append(self._underlines)
        self._editor.edited.connect(self._note_edit)
        self._editor.cursorPositionChanged.connect(self._note_move)
        self._editor.contextMenuAboutToShow.connect(self._offer_corrections)
        self._session.opened.connect(self._start_afresh)
        self._session.settingChanged.connect(self._configure)
        self._configure()

    def misspelt(self, line: int) -> Iterator[re.Match[str]]:
        text, spans = self._editor.script.line_text(line), self._editor.script.spans(line)
        if not self._dictionary or len(text) > _LONGEST_LINE or self._editor.kind_of(line) is ElementType.CHARACTER:
            return
        for found in _WORD.finditer(text):
            if self._is_word(word := found.group()):
                continue
            clipped = word.endswith(("in", "IN")) and found.string.startswith(("'", "’"), found.end())  # goin'
            before = bisect_right(spans, found.start(), key=lambda span: span.start)
            hidden = before and found.start() < spans[before - 1].end and spans[before - 1].style & _UNCHECKED
            if not (hidden or (clipped and self._is_word(f"{word.lower()}g"))):
                yield found

    def _look_up(self, word: str) -> bool:
        assert self._dictionary
        readings = (_plain(word), _CONTRACTION.sub("", _plain(word)))
        return any(each.casefold() in self._own_words or self._dictionary.knows(each) for each in readings)

    def _start_afresh(self) -> None:
        self._dictionary = None  # or the new cast would be underlined for a moment
        self._editor.after_paint_if_long(self._configure)

    def _configure(self) -> None:
        on = self._session.setting("spelling", True)
        try:
            self._dictionary = self._load(self._session.setting("spelling_file")) if on else None
        except PlaywrightError as error:
            self._dictionary = None
            if str(error) != self._complaint:  # once is enough, unless the writer asks again
                self._complaint = str(error)
                self._window.notify(self._complaint)
        self._switch.setChecked(self._dictionary is not None)
        self._learn_words()
        self._check_again()

    def _learn_words(self) -> None:
        known = " ".join([*self._vocabulary().counts[Part.NAME], *self._session.setting("dictionary", [])])
        words = _ALWAYS_WORDS | {_CONTRACTION.sub("", word) for word in _WORD.findall(_plain(known).casefold())}
        if words != self._own_words:
            self._own_words = words
            self._check_again()

    def _check_again(self) -> None:
        self._is_word.cache_clear()
        self._editor.restyle()

    def _note_edit(self, edit: Edit) -> None:
        self._typed_at = edit.start + len(edit.text)
        self._pause.start()

    def _note_move(self) -> None:
        if self._typed_at is not None and self._editor.in_step and self._editor.caret() != self._typed_at:
            script = self._editor.script
            self._editor.restyle(script.line_at(min(self._typed_at, len(script.text))))
            self._typed_at = None

    def _underlines(self, line: int) -> Iterator[Decoration]:
        for found in self.misspelt(line):
            if self._editor.script.offset_of(line) + found.end() != self._typed_at:
                look = QTextCharFormat()
                look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.SpellCheckUnderline)
                look.setUnderlineColor(self._editor.theme.warning)
                yield *found.span(), look

    def _offer_corrections(self, menu: QMenu) -> None:
        line = self._editor.current_line()
        offset = self._editor.script.offset_of(line)
        column = self._editor.caret() - offset
        found = next((each for each in self.misspelt(line) if each.start() <= column <= each.end()), None)
        if not found or not self._dictionary:
            return
        word, script = _plain(found.group()), self._editor.script

        def correct(text: str) -> None:
            if self._editor.script == script:
                self._editor.apply(Edit(offset + found.start(), offset + found.end(), text))

        for text in self._dictionary.corrections(word):
            menu.addAction(text.replace("&", "&&"), partial(correct, text))
        words = [*self._session.setting("dictionary", []), word]
        menu.addAction("Add to this script's dictionary", partial(self._session.set_setting, "dictionary", words))
        menu.addSeparator()

    def _turn(self, on: bool) -> None:
        self._complaint = ""
        self._session.set_setting("spelling", on)
        self._configure()  # the setting may have been on already, with no dictionary to be had

    def _edit_words(self) -> None:
        words = "\n".join(sorted(self._session.setting("dictionary", []), key=str.casefold))
        text, accepted = QInputDialog.getMultiLineText(self._window, "This script's words", "One word a line:", words)
        if accepted:
            self._session.set_setting("dictionary", text.split())

    def _choose_file(self) -> None:
        file, _ = QFileDialog.getOpenFileName(self._window, "Dictionary", filter="Hunspell dictionaries (*.dic)")
        if file:
            self._load(file)
            self._session.set_setting("spelling_file", file)


def path_encoding(path: PurePath) -> str | None:
    """In UTF-8, Hunspell reaches any folder on Windows, whatever the code page, but only on a drive with a letter."""
    return "utf-8" if path.drive.endswith(":") else None


def _unaccented(word: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", word) if not unicodedata.combining(each))


def _plain(word: str) -> str:
    return unicodedata.normalize("NFC", word).replace("’", "'")
