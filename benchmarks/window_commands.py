"""The longest that each of the window's commands holds its event loop, from its first use until all is still."""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.editor import Writer, across_sizes, in_own_process, three_sizes
from benchmarks.harness import Row
from benchmarks.merging import revised
from playwright_ai.gui.background import Background
from playwright_ai.script import Edit
from playwright_ai.script.outline import speeches
from playwright_ai.script.tags import Tags

Command = tuple[str, Callable[[], object]]

_LOOK_MS = 120
_STILL = 0.1  # of a core; the benchmark's own heartbeat takes a little
_LONG_LINE = 100_000  # characters


def measure(shared: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        scripts = three_sizes(shared, Path(folder))
        return across_sizes(*(in_own_process(__name__, Path(folder, each.stem), each, folder) for each in scripts))


class _Tour(Writer):
    """Whatever a generator of commands does between two of them isn't timed."""

    def pauses(self, script: Path, folder: Path) -> dict[str, float]:
        self.wait(until=self.window.ready)
        self.window.session.set_preference("warm_up", False)
        longest: dict[str, float] = {}
        for name, command in self.commands(script, folder):
            self.settle()
            longest[name] = max(longest.get(name, 0), self.pause_of(command))
        return longest

    def pause_of(self, command: Callable[[], object]) -> float:
        start = self.clock()
        command()
        self.application.sendPostedEvents()
        self.pause = (self.clock() - start) * 1000
        self.settle()
        return self.pause

    def settle(self) -> None:
        used = float("-inf")
        while time.process_time() - used > _STILL * _LOOK_MS / 1000 or self._is_working():
            used = time.process_time()
            self.wait(_LOOK_MS)

    def _is_working(self) -> bool:
        """On a busy machine a thread can look still before its work is done."""
        return any(each.busy for each in self.window.findChildren(Background))

    def menu(self, text: str) -> Callable[[], None]:
        return next(each for each in self.window.actions() if each.text().replace("&", "").rstrip("…") == text).trigger

    @property
    def dialog(self) -> Any:
        return self.application.activeModalWidget()

    def commands(self, script: Path, folder: Path) -> Iterator[Command]:
        yield "Open a file", partial(self.window.fileDropped.emit, script)
        yield from self._reopening()
        self.editor.go_to_line(self.editor.script.line_count // 2)
        yield from self._editing()
        yield from self._looking()
        yield from self._outlining()
        yield from self._noting()
        yield from self._history("Restore a version")
        yield from self._merging(folder / "returned.fountain")
        with patch("playwright_ai.gui.pages.export.choose_file", lambda _, suggested: folder / suggested.name):
            yield from self._sending(folder)
        yield from self._long_line()
        yield from self._producing()
        yield "Open the emotion panel", self.window.features.emotions.dock.show
        yield from self._arcs()
        for item in ("Suggest cue", "Suggest next sentence"):
            yield "Ask for a suggestion", self.menu(item)
            self.window.features.suggest.offer.close()
        spoken = speeches(self.editor.script)
        self.editor.go_to_line(spoken[len(spoken) // 2].end_line)
        for item in ("Another way", "Suggest missing synopses"):
            yield "Ask for a suggestion", self.menu(item)
        self.window.features.suggest.synopses.stop()

    def _reopening(self) -> Iterator[Command]:
        name, session = "Leave a script, and open it from the library", self.window.session
        script_id = session.script_id
        yield name, session.new_script
        yield name, self.menu("Scripts")
        table = self.dialog.table
        table.setCurrentItem(table.topLevelItem([each.id for each in table.values].index(script_id)))
        yield name, self.dialog.open_button.click
        assert session.script_id == script_id

    def _arcs(self) -> Iterator[Command]:
        name = "Open the wide view of the arcs, and zoom"
        yield name, self.menu("Emotional arcs")
        emotions = self.window.features.emotions
        while not (emotions.view and emotions.live.current):
            self.wait(_LOOK_MS)
        yield name, partial(emotions.view.zoom.go, emotions.live.study.timeline.divisions[0])
        yield name, self.window.show_page

    def _long_line(self) -> Iterator[Command]:
        at = self.editor.script.block_offsets[self.editor.script.block_at(self.editor.current_line())]
        words = " ".join(self.editor.script.text.split()) + " "
        edit = Edit(at, at, (words * (_LONG_LINE // len(words) + 1))[:_LONG_LINE] + "\n\n")
        yield f"Paste a line of {_LONG_LINE:,} characters", partial(self.editor.apply, edit)
        self.editor.select(at + _LONG_LINE // 2)
        for key in "ab ":
            yield f"A key in a line of {_LONG_LINE:,} characters", partial(self.press, key)
        self.editor.undo()
        self.editor.undo()

    def _editing(self) -> Iterator[Command]:
        desk, editor = self.window.features.desk, self.editor
        yield "Find", self.menu("Find and replace")
        yield "Find", partial(desk.find.text.setText, "the")
        yield "Find", desk.find.find_previous
        desk.find.new_text.setText("thy")
        yield 'Replace every "the", and undo', desk.find.replace_all
        yield 'Replace every "the", and undo', editor.undo
        desk.find.dismiss()
        editor.go_to_line(editor.script.line_count // 2)
        yield "List a rename of the lead", self.menu("Rename character")
        yield "List a rename of the lead", partial(self.dialog.old.setCurrentIndex, 0)
        yield "List a rename of the lead", partial(self.dialog.new.setText, "Tomas")
        yield "Rename the lead", self.dialog.accept
        yield "Move a scene, and undo", partial(desk.model.move, 1, len(desk.model.entries))
        yield "Move a scene, and undo", editor.undo
        yield "Number the scenes", self.menu("Add scene numbers")
        self.application.clipboard().setText(editor.script.text[-15_000:])
        yield "Paste ten pages, and undo", editor.paste
        yield "Paste ten pages, and undo", editor.undo

    def _looking(self) -> Iterator[Command]:
        yield "Go to a page", self.menu("Go to scene or page")
        yield "Go to a page", partial(self.dialog.text.setText, "page 2")
        yield "Go to a page", self.dialog.accept
        for name, *items in (
            ("Index cards", "Index cards", "Index cards"),
            ("Change the theme", "Dark", "Light"),
            ("Zoom", "Zoom out", "Actual size"),
            ("Change the layout", "Stage play", "Screenplay"),
        ):
            yield from ((name, self.menu(item)) for item in items)

    def _outlining(self) -> Iterator[Command]:
        desk = self.window.features.desk
        yield "Colour a scene", partial(desk.model.set_tags, len(desk.model.entries) // 2, Tags("red", ("The fish",)))
        for menu in desk.filter_menu.facets.values():
            yield "Filter the outline", menu.aboutToShow.emit
            yield "Filter the outline", menu.actions()[2].trigger  # the first choice after "Any"
            yield "Filter the outline", desk.filter_menu.show_all.trigger
        yield "Open the manual", self.menu("Manual")
        desk.manual.close()

    def _history(self, restoring: str) -> Iterator[Command]:
        yield "Compare with a version", self.menu("History")
        versions = self.dialog.versions
        yield (
            "Compare with a version",
            partial(versions.setCurrentItem, versions.topLevelItem(len(versions.values) - 1)),
        )
        yield restoring, self.dialog.restore_button.click

    def _noting(self) -> Iterator[Command]:
        name, notes = "Open the notes, and add one", self.window.features.notes
        yield name, notes.dock.show
        yield name, self.menu("New note")
        self.dialog.words.setPlainText("Slower?")
        yield name, self.dialog.accept
        yield name, self.menu("Next note")
        notes.dock.hide()

    def _producing(self) -> Iterator[Command]:
        yield "Lock the pages, and start a revision", self.menu("Lock pages and scene numbers")
        yield "Lock the pages, and start a revision", self.menu("Start a revision")
        yield "Lock the pages, and start a revision", self.dialog.accept
        self.editor.go_to_line(self.editor.script.line_count // 2)
        yield "Omit a scene", self.menu("Omit this scene")
        assert "/* OMITTED" in self.editor.script.text and self.editor.script.anchors.of("revised")
        yield from self._history("Restore a version in production")
        assert "Slower?" not in self.editor.script.text

    def _merging(self, returned: Path) -> Iterator[Command]:
        returned.write_text(revised(self.editor.script, "Bo").text + "\n\nDawn.", encoding="utf-8")
        with patch("playwright_ai.gui.storage.prompts.file_to_open", lambda *_: returned):
            yield "List a returned draft's changes", self.menu("Merge a returned draft")
        yield "Merge changes all through the script", self.dialog.merge_button.click

    def _sending(self, folder: Path) -> Iterator[Command]:
        yield "Reports", self.menu("Reports")
        yield "Reports", partial(self.dialog.tabs.setCurrentIndex, self.dialog.tabs.count() - 1)
        self.dialog.reject()
        yield "Preview and export a PDF", self.menu("Export PDF")
        yield "Preview and export a PDF", self.dialog.export_button.click
        yield "Export FDX", self.menu("Export Final Draft")
        yield "Export Word", self.menu("Export Word")
        assert all(any(folder.glob(pattern)) for pattern in ("*.pdf", "*.fdx", "*.docx"))


if __name__ == "__main__":
    tour = _Tour(None)
    print(json.dumps(tour.pauses(*map(Path, sys.argv[1:]))))
    tour.window.close()
