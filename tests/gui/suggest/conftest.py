import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.worker.fake_models import FakeModels

SCENE = """INT. KITCHEN - NIGHT

Oda locks the door.

ODA
You knew. 🎬

BRAM
(quietly)
I guessed.

ODA
Then say it.

BRAM ^
Not here.
"""


@pytest.fixture(autouse=True)
def as_if_pytorch_were_installed(monkeypatch):
    monkeypatch.setattr("playwright_ai.worker.pytorch.find_spec", lambda name: name)


@pytest.fixture
def models():
    return FakeModels()


@pytest.fixture
def feature(window, models):
    """The real window on a short scene, with stand-ins for the models."""
    feature = window.features.suggest
    feature.service.worker = models
    window.session.new_script(SCENE)
    return feature


@pytest.fixture
def shown(qtbot, window, feature):
    """Waits for a choice, and gives them all."""

    def shown(awaited):
        window.editor.sweeps.finish()
        qtbot.waitUntil(lambda: any(awaited in each.text for each in feature.offer.suggestions))
        return [each.text for each in feature.offer.suggestions]

    return shown


@pytest.fixture
def go_to(window):
    return lambda text: window.editor.select(window.editor.script.text.index(text))


@pytest.fixture
def marked(window):
    """The passages that carry an authorship mark."""
    return lambda: [window.editor.script.text[mark.start : mark.end] for mark in window.session.ranges("authorship")]


@pytest.fixture
def press(qtbot):
    def press(*keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            qtbot.keyClick(QApplication.focusWidget(), key, modifier)

    return press


@pytest.fixture
def cues(feature, go_to, press, shown):
    go_to("You knew")
    press(Qt.Key.Key_K, modifier=Qt.KeyboardModifier.ControlModifier)
    shown("idea 1")
    return feature.offer.popup
