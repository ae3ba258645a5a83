"""Another writer's changes, to take or leave one at a time."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLabel

from playwright_ai.formats.results import counted
from playwright_ai.gui.storage.incoming import Incoming, IncomingDialog
from playwright_ai.gui.storage.prompts import when
from playwright_ai.gui.storage.widgets import Table, caption, row_of
from playwright_ai.library import exchange
from playwright_ai.library.exchange import Origin
from playwright_ai.merging.changes import Replacement
from playwright_ai.merging.merge import CLASH, Choice, Merge, Side
from playwright_ai.merging.scenes import text_of
from playwright_ai.pages.options import Options
from playwright_ai.production.state import production_of
from playwright_ai.script.transaction import Transaction

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_ANSWERS = {Choice.MINE: "Mine", Choice.THEIRS: "Theirs", Choice.BOTH: "Both", None: "Your choice"}
_ANSWER_COLUMN = 2


class MergeDialog(IncomingDialog):
    def __init__(self, window: "MainWindow", incoming: Incoming, script_id: int) -> None:
        super().__init__(window, f"Merge {incoming.name}", incoming, Table("Scene", "Change", "Keep"))
        self._library, self._script_id = window.session.library, script_id
        self._merge: Merge | None = None
        self._origins: list[Origin] | None = None  # until they have been looked for
        self._choices: dict[int, Choice] = {}  # a clash has none until it is answered
        self.summary, self.origin = caption(), QComboBox(accessibleName="They started from")
        self.origin.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        started = QLabel("They &started from")
        started.setBuddy(self.origin)
        colour = production_of(window.editor.script).next_name
        self.as_revision = QCheckBox(f"Mark the changes as a &revision set, {colour}")
        self.answer_buttons = {
            Choice.MINE: self.button("Keep m&ine", lambda: self._answer(Choice.MINE)),
            Choice.THEIRS: self.button("Take &theirs", lambda: self._answer(Choice.THEIRS)),
            Choice.BOTH: self.button("Keep &both", lambda: self._answer(Choice.BOTH)),
        }
        self.none_button = self.button("Keep &all mine", self._refuse_all)
        self.merge_button = self.button("&Merge", self._finish)
        answers, ending = self.answer_buttons.values(), (self.button("Cancel", self.reject), self.merge_button)
        buttons = row_of(*answers, self.none_button, None, self.as_revision, *ending)
        self.lay_out(top := row_of(self.summary, started, self.origin), buttons)
        top.setStretch(0, 1)
        self.table.itemSelectionChanged.connect(self._show_change)
        self.origin.activated.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        ours, library, incoming = self._window.editor.script, self._library, self._incoming
        script_id, known, chosen = self._script_id, self._origins, max(self.origin.currentIndex(), 0)

        def compare() -> tuple[list[Origin], Merge]:
            theirs, origins = incoming.read(), known
            if origins is None:
                origins = exchange.origins(library, script_id, ours, theirs.script, incoming.linked)
            base = Side(origins[chosen].draft(library).beside(ours)) if chosen < len(origins) else None
            return origins, Merge(base, Side(ours), theirs)

        self._merge = None
        self.summary.clear()
        self.table.fill([])
        self.work(compare, lambda found: self._list(*found))

    def _list(self, origins: list[Origin], merge: Merge) -> None:
        if self._origins is None:
            labels = [f"{each.label}  ·  {when(each.created)}" if each.created else each.label for each in origins]
            self.origin.addItems([*labels, "Unknown: ask about every difference"])
        self._origins, self._merge, changes = origins, merge, merge.changes
        self._choices = {index: Choice.THEIRS for index, each in enumerate(changes) if not each.clash}
        rows = [
            (change, [change.heading, "clash" if change.clash else change.fate, _ANSWERS[self._choices.get(index)]])
            for index, change in enumerate(changes)
        ]
        self.table.fill(rows, next(iter(self._unanswered()), 0))
        self._show_answers(self._unanswered())

    def _unanswered(self) -> list[int]:
        return [index for index in range(len(self.table.values)) if index not in self._choices]

    def _show_change(self) -> None:
        change = self.table.value
        for choice, button in self.answer_buttons.items():
            button.setEnabled(bool(change and (change.clash or choice is not Choice.BOTH)))
        for button in (self.none_button, self.merge_button):
            button.setEnabled(bool(change))
        self.message.hide()
        if not (self._merge and change):
            self.view.explain(f"{self._incoming.name} has nothing new." if self._merge else "Comparing…")
            return
        before, after = self._merge.context(change)
        self.view.compare(*((before + text + after).rstrip() for text in (change.mine, change.theirs)))
        if isinstance(change.action, Replacement) and (base := " ".join(text_of(change.action.base).split())):
            room = self.width() - 60
            self.say(self.fontMetrics().elidedText(f"You both changed: {base}", Qt.TextElideMode.ElideRight, room))

    def _answer(self, choice: Choice) -> None:
        """Then on to the next clash if this was one, and otherwise to the next change."""
        row, was_open = self.table.row, self.table.row not in self._choices
        self._choices[row] = choice
        self._show_answers([row])
        waiting = self._unanswered() if was_open else []
        following = next((each for each in waiting if each > row), waiting[0] if waiting else row + 1)
        if item := self.table.topLevelItem(following):
            self.table.setCurrentItem(item)

    def _refuse_all(self) -> None:
        self._choices = dict.fromkeys(range(len(self.table.values)), Choice.MINE)
        self._show_answers(list(self._choices))

    def _show_answers(self, rows: list[int]) -> None:
        theme = self._window.editor.theme
        with QSignalBlocker(self.table.model()):  # or the columns would be measured again for each row
            for row in rows:
                item, choice = self.table.topLevelItem(row), self._choices.get(row)
                assert item
                item.setText(_ANSWER_COLUMN, _ANSWERS[choice])
                item.setForeground(_ANSWER_COLUMN, theme.faint if choice else theme.warning)
        self.table.viewport().update()
        taken, waiting = sum(each is not Choice.MINE for each in self._choices.values()), len(self._unanswered())
        summary = f"{taken:,} of {counted(len(self.table.values), 'change')} will go in."
        asking = f" {waiting:,} {'needs' if waiting == 1 else 'need'} your choice." * bool(waiting)
        self.summary.setText(summary + asking if self.table.values else "")

    def _finish(self) -> None:
        merge, choices, incoming, library = self._merge, dict(self._choices), self._incoming, self._library
        options, script_id = Options.from_settings(self._window.session.setting), self._script_id
        editor, present = self._window.editor, self._window.editor.script
        revision = "" if self.as_revision.isChecked() else None
        assert merge

        def make() -> Transaction:
            returned = incoming.read().script
            script = exchange.merged_script(merge, returned, choices, options, revision)
            exchange.prepare_for_merge(library, script_id, merge, returned, incoming.name)
            return editor.leading_to(present, script.text, script.anchors)

        self.merge_button.setEnabled(False)
        self.say("Merging…")
        self.work(make, self._apply)

    def _apply(self, transaction: Transaction) -> None:
        window, both = self._window, self._unanswered() or Choice.BOTH in self._choices.values()
        if window.editor.isReadOnly():
            self.fail("The script can't be changed just now.")
            return
        window.editor.edited.disconnect(self.refresh)
        window.editor.make(transaction)
        self._incoming.merged()
        kept = f" Where both texts are kept, notes say “{CLASH}”." if both else ""
        window.notify(f"Merged {self._incoming.name}.{kept} Undo takes it back.")
        self.accept()

    def fail(self, reason: str) -> None:
        self.merge_button.setEnabled(self._merge is not None)
        if self._merge:
            self.say(reason)
        else:
            super().fail(reason)
