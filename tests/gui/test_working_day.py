"""A writer's day, from a Final Draft file in the morning to the PDF at night: the real window and the real models."""

import re
import subprocess
import sys
from xml.etree.ElementTree import Element, SubElement, tostring

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

from playwright_ai import Script
from playwright_ai.gui.pages import export
from playwright_ai.pages.layout import STAGE
from playwright_ai.script.outline import cast
from playwright_ai.suggest import passages
from playwright_ai.weights import catalog
from playwright_ai.weights.manifest import ModelName
from playwright_ai.weights.sizes import size_in_use
from tests.gui.gestures import drop_current_scene, trigger, type_keys
from tests.pages.support import words_of

SCENES = 180
EXCHANGE = [
    ("Action", "Al bolts the door. ALSO on the table: a wet map, which Alma turns face down."),
    ("Character", "ALMA"),
    ("Dialogue", "You said that nobody had followed you here."),
    ("Character", "AL"),
    ("Dialogue", "I was wrong, and I am sorry."),
]
NOTE, CUT, REWRITE = "ask about the tide", "A scene nobody may see.", "The tide won't wait for us."
# Types into the last script, says so two seconds later, and then waits to be killed.
DOOMED = """
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from playwright_ai.gui.app import Application
from playwright_ai.gui.suggest import warmup

warmup.PAUSE_MS = 10**9
application = Application()
window = application.start(None)
window.editor.select(window.editor.script.text.index("won't wait"))
QTest.keyClicks(window.editor, "really ")
QTimer.singleShot(2000, lambda: print("typed", flush=True))
application.exec()
"""


def final_draft_file():
    root = Element("FinalDraft", DocumentType="Script", Version="5")
    content = SubElement(root, "Content")
    for scene in range(1, SCENES + 1):
        for kind, text in [("Scene Heading", f"INT. ROOM {scene} - NIGHT"), *EXCHANGE * 3]:
            SubElement(SubElement(content, "Paragraph", Type=kind), "Text").text = text
    content[1][0].set("RevisionID", "1")
    SubElement(SubElement(root, "Images"), "Image")
    return tostring(root, encoding="utf-8", xml_declaration=True)


def sheets_of(pdf):
    return [
        " ".join(word.text for word in sorted(sheet, key=lambda word: (round(word.top, 1), word.left)))
        for sheet in words_of(pdf)
    ]


class Day:
    def __init__(self, qtbot, open_window, folder):
        self.qtbot, self.open_window, self.folder = qtbot, open_window, folder

    def open(self, path=None):
        self.window = self.open_window(path)
        self.editor, self.features = self.window.editor, self.window.features

    @property
    def text(self):
        self.editor.sweeps.finish()
        return self.editor.script.text

    def keys(self, keys):
        type_keys(self.editor, keys)

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=300_000)

    def return_to_the_page(self):
        """As a window manager would, when a dialog closes."""
        self.window.activateWindow()
        self.wait(self.editor.hasFocus)

    def choices(self, other_than=()):
        offer = self.features.suggest.offer
        self.wait(
            lambda: [each.text for each in offer.suggestions] not in ([], other_than) or offer.popup.problem.text()
        )
        assert not offer.popup.problem.text()
        return [each.text for each in offer.suggestions]

    def import_the_draft(self):
        source = self.folder / "draft.fdx"
        source.write_bytes(final_draft_file())
        self.open(source)
        assert self.features.pages.count >= 112
        [revised] = self.window.session.ranges("revised")
        assert self.text[revised.start : revised.end] == EXCHANGE[0][1]
        banner = self.features.storage.alerts.script_banner
        assert banner.isVisible() and any(
            "not carried over: images" in label.text() for label in banner.findChildren(QLabel)
        )

    def rewrite_scene_42(self):
        self.keys("{Ctrl+Shift+L}")
        type_keys(QApplication.activeModalWidget().text, "42{Return}")
        assert self.editor.script.line_text(self.editor.current_line()) == "INT. ROOM 42 - NIGHT"
        self.return_to_the_page()
        QTimer.singleShot(
            0, lambda: type_keys(QApplication.activeModalWidget().findChild(QLineEdit), "before notes{Return}")
        )
        self.keys("{Ctrl+Shift+D}")
        self.return_to_the_page()
        self.keys(f"{{End}}{{Return}}{CUT}{{Ctrl+/}}{{End}}{{Return}}")
        self.keys(f"Water rises. {{Ctrl+8}}{NOTE}{{Return}}{{Tab}}alm{{Tab}}low{{Return}}{REWRITE}")
        assert f"42 - NIGHT\n\n/*{CUT}*/\n\nWater rises. [[{NOTE}]]\n\nALMA\n(low)\n{REWRITE}\n\n" in self.text

    def move_a_scene_and_rename(self):
        before, outline, model = self.text, self.features.desk.outline, self.features.desk.model
        self.wait(lambda: model.is_current and outline.currentIndex().row() == 41)
        drop_current_scene(outline, outline.visualRect(model.index(39)).topLeft() + QPoint(20, 2))
        assert self.text.index("ROOM 42 ") < self.text.index(NOTE) < self.text.index("ROOM 40 ")
        self.keys("{Ctrl+Z}")
        assert self.text == before
        self.keys("{F2}")
        dialog = QApplication.activeModalWidget()
        dialog.old.setCurrentText("AL")
        type_keys(dialog.new, "Tomas")
        dialog.background.finish()
        assert dialog.changes.index(0, 2).data().startswith("Tomas bolts")
        type_keys(dialog.new, "{Return}")
        assert self.text == before.replace("\nAL\n", "\nTOMAS\n").replace("Al bolts", "Tomas bolts")
        self.return_to_the_page()

    def right_click_for_a_cue(self, offset):
        self.editor.go_to_line(self.editor.script.line_at(offset))
        place = self.editor.rect_at(offset).center()
        QApplication.sendEvent(self.editor.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place))
        menu = QApplication.activePopupWidget()
        [action] = [each for each in menu.actions() if each.iconText() == "Suggest cue"]
        self.qtbot.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        return self.choices()

    def take_a_cue(self):
        before = self.text
        offset = before.index("I was wrong", before.index(REWRITE))
        self.right_click_for_a_cue(offset)
        self.keys("{Down}{Esc}")
        assert self.text == before and self.editor.ghost is None
        cues = self.right_click_for_a_cue(offset)
        self.keys("{Down}{Return}")
        assert len(set(cues)) == 5 and self.text == f"{before[:offset]}{cues[1]}\n{before[offset:]}"

    def take_a_sentence(self):
        self.editor.select(self.text.index(REWRITE))
        trigger(self.window, "Suggest next sentence")
        first = self.choices()
        speaker = self.features.suggest.offer.popup.controls.characters.rows[0]
        assert speaker.name.lineEdit().placeholderText() == "Alma, or anyone here"
        speaker.emotion.setCurrentText("Joy")
        speaker.emotion.activated.emit(speaker.emotion.currentIndex())
        joyful = self.choices(other_than=first)
        self.keys("{Return}")
        marks = self.window.session.ranges("authorship")
        assert len(marks) == 2 and self.text[marks[0].start : marks[0].end] == joyful[0]

    def read_an_arc(self):
        self.editor.select(self.text.index(REWRITE))
        self.features.emotions.dock.show()
        self.wait(lambda: self.features.emotions.panel)
        panel = self.features.emotions.panel
        self.wait(lambda: panel.reading and len(panel.readings) == len(panel.tracker.moments) and not panel._steps)
        assert panel.character == "ALMA"
        arc, line = panel.arc, self.editor.current_line()
        for y in range(arc.height()):
            place = QPoint(arc.width() * 3 // 4, y)
            if reading := arc.reading_at(arc.getViewBox().mapSceneToView(arc.mapToScene(place))):
                break
        self.qtbot.mouseClick(arc.viewport(), Qt.MouseButton.LeftButton, pos=place)
        assert self.editor.current_line() == reading.line != line
        self.wait(lambda: panel.reading.line == reading.line)
        for choice, value in ((panel.correction, "disgust"), (panel.second, "TOMAS")):
            before = arc.grab().toImage()
            choice.select(value)
            choice.activated.emit(choice.currentIndex())
        assert arc.grab().toImage() != before
        self.wait(lambda: panel.reading.corrected)
        assert [(each.line, each.emotion) for each in panel.readings if each.corrected] == [(reading.line, "disgust")]
        self.features.emotions.dock.hide()

    def survive_a_kill(self):
        before = self.text
        self.window.close()
        with subprocess.Popen([sys.executable, "-c", DOOMED], stdout=subprocess.PIPE, text=True) as process:
            said = process.stdout.readline()
            process.kill()
        assert said == "typed\n" and process.returncode != 0
        self.open()
        assert self.text == before.replace("won't wait", "really won't wait")
        assert "really won't wait" in self.editor.script.line_text(self.editor.current_line())

    def restore_one_scene(self):
        history = self.features.storage.commands.show_history()
        for table, wanted in ((history.versions, "before notes"), (history.scenes, "ROOM 7 ")):
            table.setCurrentItem(table.findItems(wanted, Qt.MatchFlag.MatchContains)[0])
            history.background.finish()
        history.scene_button.click()
        history.reject()
        assert cast(self.editor.script)["AL"] == 3 and "really won't wait" in self.text

    def send_the_pages(self):
        pages, script = self.features.pages, self.editor.script
        pages.export_pdf().export_button.click()
        pages.exports.finish()
        sheets = sheets_of(self.folder / "sent.pdf")
        assert len(sheets) == pages.count
        for page, sheet in enumerate(sheets[1:], 2):
            assert sheet.startswith(f"{page}. {script.line_text(pages.line_of_page(page))[:20]}")
        trigger(self.window, "Export Final Draft")
        pages.exports.finish()
        fdx = (self.folder / "sent.fdx").read_text(encoding="utf-8")
        for sent in (" ".join(sheets), fdx):
            assert "really" in sent and not any(private in sent for private in (NOTE, CUT, "authorship"))
        assert [each[:2] for each in Script.read(self.folder / "sent.fdx").elements] == [
            each[:2] for each in script.elements
        ]

    def issue_the_revised_pages(self):
        preview = self.features.pages.export_pdf()
        preview.issue.revised.click()
        preview.export_button.click()
        self.features.pages.exports.finish()
        return sheets_of(self.folder / "sent.pdf")

    def start_a_revision(self, name):
        trigger(self.window, "Start a revision")
        dialog = QApplication.activeModalWidget()
        dialog.name.setCurrentText(name)
        type_keys(dialog.name, "{Return}")
        self.return_to_the_page()

    def go_through_two_revisions(self):
        trigger(self.window, "Lock pages and scene numbers")
        pages = self.features.pages
        count, eleventh = pages.count, self.editor.script.line_text(pages.line_of_page(11))
        self.start_a_revision("Blue")
        self.editor.select(self.text.index("turns face down.", self.editor.script.offset_of(pages.line_of_page(10))))
        self.keys("{End}{Return}int. cellar{Tab}night{Return}" + "Water rises.{Return}" * 6 + "It stops.")
        self.wait(lambda: re.search(r"INT. CELLAR - NIGHT #\d+A#", self.text))
        blue = self.issue_the_revised_pages()
        assert [re.match(r"Blue Rev. \(.+?\) (\w+)\.", sheet)[1] for sheet in blue] == ["10", "10A"]
        assert "It stops. *" in " ".join(blue)
        assert (pages.count, self.editor.script.line_text(pages.line_of_page(11))) == (count + 1, eleventh)

        self.start_a_revision("Pink")
        self.editor.select(self.text.index("INT. ROOM 90 "), self.text.index("INT. ROOM 91 "))
        self.keys("{Delete}")
        self.window.close()
        self.open()
        pink = self.issue_the_revised_pages()
        assert len(pink) <= 2 and all(sheet.startswith("Pink Rev.") for sheet in pink)
        assert "90 OMITTED 90 *" in " ".join(pink)
        self.features.pages.export_pdf().export_button.click()
        self.features.pages.exports.finish()
        assert sheets_of(self.folder / "sent.pdf")[9:11] == blue
        trigger(self.window, "Unlock pages")

    def switch_to_a_play(self):
        trigger(self.window, "Stage play")
        self.window.close()
        self.open()
        assert self.editor.page_layout == STAGE


@pytest.fixture
def day(qtbot, open_window, tmp_path, monkeypatch):
    monkeypatch.setattr(export, "choose_file", lambda parent, suggested: tmp_path / f"sent{suggested.suffix}")
    return Day(qtbot, open_window, tmp_path)


def test_a_day_in_production(day):
    """The part of the day that needs no models."""
    day.import_the_draft()
    day.go_through_two_revisions()


@pytest.mark.models
def test_a_working_day(day, tmp_path, monkeypatch):
    # Without their numbers the scenes are alike, so the emotions of a few stand for all, where all would take minutes.
    monkeypatch.setattr(passages, "read_heading", lambda text: re.sub(r"\d", "", text))
    for name in (size_in_use().model_name, ModelName.CHAE, ModelName.EMOTION):
        catalog.require(name)
    day.import_the_draft()
    day.rewrite_scene_42()
    day.move_a_scene_and_rename()
    day.take_a_cue()
    day.take_a_sentence()
    day.read_an_arc()
    day.survive_a_kill()
    day.restore_one_scene()
    day.send_the_pages()
    day.go_through_two_revisions()
    day.switch_to_a_play()
    assert (tmp_path / "draft.fdx").read_bytes() == final_draft_file()
