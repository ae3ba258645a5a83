import pytest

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
def shown(qtbot, feature):
    """Waits for a choice, and gives them all."""

    def shown(awaited):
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
