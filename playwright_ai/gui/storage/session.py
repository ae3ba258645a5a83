"""Which script is open, with its settings and anchored ranges. This is all that other features need of the library."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.storage.autosave import Autosave
from playwright_ai.gui.storage.live import LiveDraft
from playwright_ai.gui.storage.values import Values, as_stored
from playwright_ai.library import Anchor, Draft, Entry, Library, Stored, links
from playwright_ai.library.errors import Unavailable
from playwright_ai.library.records import UNTITLED
from playwright_ai.library.rescue import take_in_rescued
from playwright_ai.library.starting import LAST_SCRIPT, starting_script
from playwright_ai.library.store import despite_damage
from playwright_ai.script import Script
from playwright_ai.script.anchors import AnchorChange

if TYPE_CHECKING:
    from playwright_ai.formats import Loaded
    from playwright_ai.gui.editor.widget import ScriptEditor

T = TypeVar("T")
Write = Callable[[Path], tuple[str, ...]]  # writes a file, and returns warnings
Rest = Callable[[], None]  # of a piece of work: the part for the window's thread
Run = Callable[[Callable[[], Rest]], None]  # does the first part on any thread, and then the rest

_LOCK_WAIT = 0.75  # seconds; a key that just misses one round still reaches a rescue file within two


def at_once(work: Callable[[], Rest]) -> None:
    work()()


class Session(QObject):
    opened = Signal()
    aboutToFlush = Signal()  # the last moment to finish a change to the script
    settingChanged = Signal(str)  # in any window that shows this script
    preferenceChosen = Signal(str)  # in any window, even if it is the same as before
    rangesChanged = Signal(str)  # a kind of which ranges were added or removed, other than by an edit
    noticed = Signal(str)  # something that the writer should read
    imported = Signal(Path, tuple)  # with what the file held that Fountain can't
    returned = Signal(Path, object)  # with what was `Loaded`: the file is a draft of the script that has opened instead

    def __init__(
        self, editor: "ScriptEditor", parent: QObject | None = None, others: Callable[[], Iterable["Session"]] = tuple
    ) -> None:
        """`others` gives the sessions of the other open windows."""
        super().__init__(parent or editor)
        self.editor, self._others = editor, others
        self.library = Library(lock_wait=_LOCK_WAIT)
        self.live = LiveDraft(editor, self)
        self._waiting_to_start = False
        self._early_notices: list[str] = []  # from before anybody could listen
        preferences = {}
        with suppress(Unavailable):  # `start` meets it again, and says so
            preferences = despite_damage(self.library.preferences, self._early_notices.append)
        for other in others():
            preferences |= other.autosave.preferences.changed
        self.autosave: Autosave = Autosave(self.library, self.live, preferences, self)
        self.live.rangesChanged.connect(self.rangesChanged)
        self.autosave.noticed.connect(self.noticed)
        self.autosave.stateChanged.connect(self._start_when_possible)

    @property
    def script_id(self) -> int | None:
        """`None` while the library couldn't take the script yet."""
        return self.autosave.entry.id if self.autosave.entry else None

    @property
    def title(self) -> str:
        return self.autosave.entry.title if self.autosave.entry else UNTITLED

    def call(self, operation: Callable[[], T]) -> T:
        """Uses the library, repairing it if need be."""
        return despite_damage(operation, self.noticed.emit)

    def remembering(self, script: Script, write: Write) -> Write:
        """`write`, followed by noting what was sent, so that it can be merged when it comes back. For any thread."""
        from playwright_ai.library.exchange import remember_sent

        script_id, library = self.script_id, self.library

        def write_and_remember(path: Path) -> tuple[str, ...]:
            warnings = write(path)
            # If the library is failing, a banner says so already.
            if script_id:
                remember_sent(library, script_id, Draft.of(script), path.name)
            return warnings

        return write_and_remember

    # Opening and closing

    def start(self, path: Path | None = None) -> None:
        """Opens the file, or else the last script. Without a library the page is blank, and still takes words."""
        while self._early_notices:
            self.noticed.emit(self._early_notices.pop(0))
        if path:
            self.open_file(path)
            return
        try:
            self._open(self._starting_script)
        except Unavailable as error:
            self._show(None, failure=str(error))
            self._waiting_to_start = True

    def start_blank(self) -> None:
        """A page that joins the library only if it is written on."""
        self._show(None)

    def _starting_script(self) -> Stored:
        return starting_script(self.library, self.preference(LAST_SCRIPT))

    def _start_when_possible(self) -> None:
        if self._waiting_to_start and not (self.autosave.failure or self.autosave.entry or self.autosave.dirty):
            try:
                self._open(self._starting_script)
            except PlaywrightError as error:
                self.autosave.failure = str(error)

    def open(self, script_id: int) -> None:
        if script_id != self.script_id:
            self._open(lambda: self.library.load(script_id))

    def new_script(self, text: str = "", title: str = "") -> None:
        self._open_draft(Draft(text), lambda: self.library.create(Draft(text), title))

    def open_copy(self, draft: Draft, title: str, settings: dict[str, Any]) -> None:
        copy = self.call(lambda: self.library.create(draft, title, settings))
        self.call(lambda: self.library.rename(copy.entry.id, title))  # or it would follow its title page
        self.open(copy.entry.id)

    def open_file(
        self, path: Path, *, link: bool = False, encoding: str | None = None, apart: bool = False, run: Run = at_once
    ) -> None:
        """A draft of a script in the library opens that script, unless it is to be linked or kept `apart`.

        `run` is given the slow stages: reading the file, which changes nothing, and then storing it.
        """

        def read() -> Rest:
            loaded = self._read_file(path, link, encoding)
            if not (link or apart) and (entry := self._script_drafted_in(path, loaded.script.text)):
                return partial(self._open_returned, entry, path, loaded)
            return partial(self._import, path, loaded, link, encoding, run)

        run(read)

    def _read_file(self, path: Path, link: bool, encoding: str | None) -> "Loaded":
        from playwright_ai import formats  # most launches open no file

        # A linked file stays as it is typed, even if it is laid out with indents.
        suffix = ".fountain" if link and path.suffix.lower() in links.LINKABLE else None
        loaded = formats.load(path, encoding, suffix)
        with suppress(Unavailable):
            if loaded.guess and (chosen := self.call(lambda: links.chosen_encoding(self.library, path))):
                return formats.load(path, chosen, suffix)
        return loaded

    def _open_returned(self, entry: Entry, path: Path, loaded: "Loaded") -> None:
        self.open(entry.id)
        self.returned.emit(path, loaded)

    def _import(self, path: Path, loaded: "Loaded", link: bool, encoding: str | None, run: Run) -> None:
        def add() -> tuple[int, links.FileNews]:
            stored, news = links.import_script(self.library, path, loaded.script, encoding, linking=link)
            if link:
                links.link(self.library, stored.entry.id, path)
            return stored.entry.id, news

        def store() -> Rest:
            try:
                script_id, news = self.call(add)
            except Unavailable as error:
                return partial(self._show_imported, path, loaded, None, links.NO_NEWS, str(error))
            return partial(self._show_imported, path, loaded, script_id, news)

        self._prepare_to_leave()
        with suppress(Unavailable):  # `store` meets it again
            if self.script_id and self.call(lambda: links.script_of(self.library, path)) == self.script_id:
                run = at_once  # or a key could come between the save and the comparison with the file
        run(store)

    def _show_imported(
        self, path: Path, loaded: "Loaded", script_id: int | None, news: links.FileNews, failure: str = ""
    ) -> None:
        self.editor.parsed_ahead = loaded.script
        if script_id is None:
            self._prepare_to_leave()
            self._show(None, Draft.of(loaded.script), failure)
        else:
            self._open_draft(Draft.of(loaded.script), lambda: self.library.load(script_id))
        if news.state is links.FileState.CONFLICT:
            self.autosave.file_news = news
            self.autosave.stateChanged.emit()
        self.imported.emit(path, loaded.losses[1:] if loaded.guess else loaded.losses)
        if loaded.guess:
            self.autosave.guessed.emit(path, loaded.guess)

    def _script_drafted_in(self, path: Path, text: str) -> Entry | None:
        with suppress(Unavailable):
            if self.call(self.library.entries) and self.call(lambda: links.script_of(self.library, path)) is None:
                from playwright_ai.library.exchange import recognised

                return self.call(lambda: recognised(self.library, text))
        return None

    def _open_draft(self, draft: Draft, fetch: Callable[[], Stored]) -> None:
        try:
            self._open(fetch)
        except Unavailable as error:
            self._show(None, draft, str(error))

    def _open(self, fetch: Callable[[], Stored]) -> None:
        self._prepare_to_leave()
        self._show(self.call(fetch))

    def _prepare_to_leave(self) -> None:
        if not self.flush() and not self.autosave.rescued:
            raise PlaywrightError(f"“{self.title}” isn't saved, so it stays open: {self.autosave.failure}")
        with suppress(Unavailable):  # a library that can't be written can still be read
            for stored in self.call(lambda: take_in_rescued(self.library)):
                self.noticed.emit(f"words that couldn't be saved earlier are now in “{stored.entry.title}”")
                self.set_preference(LAST_SCRIPT, stored.entry.id)

    def _show(self, stored: Stored | None, new: Draft | None = None, failure: str = "") -> None:
        self._waiting_to_start = False
        self.autosave.begin(stored, new, failure)
        for other in self._on_this_script():  # whose latest choices the library may not have yet
            for key, value in other.autosave.settings.changed.items():
                self.autosave.settings.set(key, value)
        self.opened.emit()
        self.autosave.stateChanged.emit()

    def flush(self) -> bool:
        """Saves now, takes note of changes made to the script in the library, and says whether that holds the text."""
        self.aboutToFlush.emit()
        if self.autosave.entry or self.autosave.dirty:
            self.autosave.rounds.run_now()
        return not self.autosave.dirty

    def close(self) -> None:
        self._waiting_to_start = False
        if self.script_id is not None:  # another window may have named its own script since
            self.autosave.preferences.changed[LAST_SCRIPT] = self.script_id
        self.autosave.rounds.stop()

    # Settings belong to the script, and preferences to the application. Neither ever waits for the disk.
    # A choice reaches every window at once, and each stores it, so that a slower save can't put the old one back.

    def setting(self, key: str, default: Any = None) -> Any:
        return self.autosave.settings.get(key, default)

    def set_setting(self, key: str, value: Any) -> None:
        for session in (self, *self._on_this_script()):
            if session._set(session.autosave.settings, key, value):
                session.settingChanged.emit(key)

    def preference(self, key: str, default: Any = None) -> Any:
        return self.autosave.preferences.get(key, default)

    def set_preference(self, key: str, value: Any) -> None:
        for session in (self, *self._others()):
            session._set(session.autosave.preferences, key, value)
            session.preferenceChosen.emit(key)

    def on_preference(self, key: str, follow: Callable[[], object]) -> None:
        self.preferenceChosen.connect(lambda chosen: follow() if chosen == key else None)

    def _on_this_script(self) -> list["Session"]:
        return [other for other in self._others() if self.script_id is not None and other.script_id == self.script_id]

    def _set(self, values: Values, key: str, value: Any) -> bool:
        if changed := values.set(key, value):
            self.autosave.rounds.hurry()
        return changed

    # Anchored ranges

    def ranges(self, kind: str) -> list[Anchor]:
        """In order. Typing inside a range splits it into parts with the same payload."""
        return list(self.editor.script.anchors.of(kind))

    def add_range(self, kind: str, start: int, end: int, payload: Any = None) -> None:
        """It takes the place of ranges of its kind that it overlaps."""
        if start < end:
            self.editor.mark(AnchorChange(added=(Anchor(start, end, kind, as_stored(payload)),)))

    def remove_ranges(self, kind: str, start: int, end: int) -> None:
        self.editor.mark(AnchorChange(removed=(Anchor(start, end, kind),)))
