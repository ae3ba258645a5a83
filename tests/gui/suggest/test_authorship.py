from PySide6.QtGui import QGuiApplication

from playwright_ai.gui.suggest.authorship import accept
from playwright_ai.script import Edit
from playwright_ai.worker.messages import Suggestion


def test_marks_follow_edits_survive_reopening_and_give_the_share(window, open_window, marked):
    window.session.new_script("🎬 12345678")
    accept(window, Suggestion("Rain falls.", Edit(10, 10, "\n\nRain falls.\n")))
    window.editor.apply(Edit(0, 0, "X\n\n"))
    assert marked() == ["Rain falls."]
    window.close()

    again = open_window()
    panel = again.features.suggest.authorship
    panel.parentWidget().show()
    panel.copy_button.click()
    assert QGuiApplication.clipboard().text().splitlines() == [
        "Accepted suggestions make up 50.0% of this script (10 of 20 characters).",
        "",
        "Line 5: Rain falls.",
    ]
    panel.passages.itemActivated.emit(panel.passages.topLevelItem(0), 0)
    assert again.editor.current_line() == 5


def test_the_tint_can_be_hidden(window):
    def tinted():
        image = window.editor.viewport().grab().toImage()
        middle = window.editor.rect_at(4).center()  # the space
        return image.pixelColor(middle.x() + 4, middle.y()) == window.editor.theme.mark

    window.session.new_script("")
    accept(window, Suggestion("Rain falls.", Edit(0, 0, "Rain falls.")))
    assert tinted()
    window.features.suggest.authorship.show_marks.click()
    assert not tinted()
