"""Commands that change a script from end to end, such as a rename. A long script has them worked out on a thread."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.background import Background
from playwright_ai.production.taking import typed
from playwright_ai.script import Edit, Script
from playwright_ai.script.transaction import Transaction

if TYPE_CHECKING:
    from playwright_ai.gui.editor.widget import ScriptEditor

T = TypeVar("T")

LONG = 80_000  # characters, or about 70 pages. In a shorter script the work takes 60 ms at most
OVERTAKEN = "The script changed while that command was being worked out, so it did nothing. Try it again."


class Sweeps(QObject):
    """Each is one undo step. A key or a command that comes meanwhile calls `finish`, so that they keep their order.

    Any other change to the text, as from a linked file, overtakes the sweep. It is then dropped, with a message.
    """

    def __init__(self, editor: "ScriptEditor") -> None:
        super().__init__(editor)
        self._editor, self._background = editor, Background(self)

    def edit(self, plan: Callable[[Script], list[Edit]], done: Callable[[], object] = lambda: None) -> None:
        """Makes the edits that `plan` lists, as if they had been typed."""
        try:
            self.change(lambda script: typed(script, plan(script)), done)
        except PlaywrightError as error:
            self._editor.refused.emit(str(error))

    def change(self, change: Callable[[Script], Script], done: Callable[[], object] = lambda: None) -> None:
        def work(script: Script) -> Transaction:
            new = change(script)
            return self._editor.leading_to(script, new.text, new.anchors)

        def make(transaction: Transaction) -> None:
            self._editor.make(transaction)
            done()

        self.run(work, make)

    def run(self, work: Callable[[Script], T], done: Callable[[T], object], *, slow: bool = False) -> None:
        """`work` must touch no widget. Its `PlaywrightError` is raised here, or from a thread it is `refused`.

        Work that may be `slow` in a short script too always goes to the thread.
        """
        self.finish()
        script = self._editor.script
        if len(script.text) < LONG and not slow:
            done(work(script))
            return

        def attempt() -> Callable[[], object]:
            try:
                return partial(done, work(script))
            except PlaywrightError as error:
                return partial(self._editor.refused.emit, str(error))

        self._background.start(attempt, partial(self._conclude, script))

    def finish(self) -> None:
        self._background.finish()

    def _conclude(self, script: Script, outcome: Callable[[], object]) -> None:
        if self._editor.script.blocks is script.blocks and not self._editor.composing:
            outcome()
        else:
            self._editor.refused.emit(OVERTAKEN)
