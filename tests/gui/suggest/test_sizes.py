import threading

import pytest

from playwright_ai.gui.suggest import download
from playwright_ai.gui.suggest.shared_worker import shared_worker
from playwright_ai.suggest.requests import ScriptModelRequest, Write
from playwright_ai.weights.catalog import NotDownloaded, require
from playwright_ai.weights.sizes import Size, chosen_size, files_of
from playwright_ai.worker import pytorch
from playwright_ai.worker.device import may_use_gpu
from playwright_ai.worker.messages import Status
from tests.gui.gestures import trigger
from tests.weights import two_sizes


@pytest.fixture(autouse=True)
def both_sizes(tmp_path, monkeypatch):
    two_sizes.install(tmp_path, monkeypatch)


@pytest.fixture
def asked_to_download(qtbot, feature, models, monkeypatch):
    """A request that finds no base on the machine."""

    def ask(request, answer=models.ask):
        if isinstance(request, ScriptModelRequest) and not files_of(request.size)[0].path.is_file():
            raise NotDownloaded(files_of(request.size))
        return answer(request)

    monkeypatch.setattr(models, "ask", ask)
    feature.suggest_cue()
    qtbot.waitUntil(feature.banner.isVisible)
    return feature.banner


def arrive(files, progress=None):
    for file in files:
        file.path.parent.mkdir(parents=True)
        file.path.touch()


def test_the_window_says_which_size_is_in_use_and_changes_it(feature, models, shown):
    settings = feature.settings
    arrive(files_of(Size.SMALL))
    settings.size_menu.aboutToShow.emit()
    assert [(action.iconText(), action.isChecked()) for action in settings.size_menu.actions()] == [
        ("Automatic: large, for this computer's memory", True),
        ("Small: 700 MB downloaded", False),
        ("Large: 3,400 MB to download", False),
    ]
    assert settings.in_use.text() == "Large model"
    settings.sizes[Size.SMALL].trigger()
    feature.suggest_cue()
    shown("Text 1.")
    assert (settings.in_use.text(), chosen_size(), models.asked(Write)[0].size) == ("Small model", "small", "small")
    settings.sizes[None].trigger()
    assert (settings.in_use.text(), chosen_size()) == ("Large model", None)


def test_the_status_bar_names_the_device_and_a_fallback(window, feature):
    feature.service.statusChanged.emit(Status("CPU", "The GPU ran out of memory."))
    assert feature.settings.in_use.text() == "Large model on CPU"
    assert window.statusBar().currentMessage() == "The GPU ran out of memory."


def test_the_status_bar_names_no_model_without_pytorch(open_window, monkeypatch):
    monkeypatch.setattr(pytorch, "find_spec", lambda name: None)
    in_use = open_window().features.suggest.settings.in_use
    assert in_use.text() == "No model" and "PyTorch" in in_use.toolTip()


def test_turning_the_gpu_off_ends_the_worker_and_is_remembered(feature, open_window, monkeypatch):
    settings, ended = feature.settings, []
    feature.service.statusChanged.emit(Status("GPU", ""))
    with monkeypatch.context() as patch:
        patch.setattr(shared_worker().client, "close", lambda: ended.append(may_use_gpu()))
        settings.gpu.trigger()
        assert (ended, settings.in_use.text()) == ([False], "Large model")
        later = open_window().features.suggest.settings.gpu
        assert not later.isChecked()
        later.trigger()
        assert ended == [False, True]


def test_the_download_question_offers_the_small_model(asked_to_download, models, shown, monkeypatch):
    monkeypatch.setattr(download, "fetch", arrive)
    assert "3,400 MB" in asked_to_download.text
    asked_to_download.buttons["Download the small model (700 MB)"].click()
    shown("Text 1.")
    assert (chosen_size(), models.asked(Write)[0].size, asked_to_download.isVisible()) == ("small", "small", False)
    assert not files_of(Size.LARGE)[0].path.exists()


def test_a_first_sentence_asks_once_for_both_models(qtbot, window, feature, models, go_to, shown, monkeypatch):
    def ask(request, answer=models.ask):
        require(request.model_name, download=False)
        return answer(request)

    monkeypatch.setattr(models, "ask", ask)
    monkeypatch.setattr(download, "fetch", arrive)
    monkeypatch.setattr("playwright_ai.weights.catalog.is_sound", lambda path, *_, **__: path.is_file())
    go_to("Oda locks")
    trigger(window, "Suggest next sentence")
    settled = []
    feature.service.submit(id, settled.append)  # after the card's own jobs
    qtbot.waitUntil(lambda: bool(settled), timeout=60_000)
    assert "3,900 MB" in feature.banner.text
    feature.banner.buttons["Download the small model (1,200 MB)"].click()
    shown("follows.")
    assert not feature.banner.isVisible()


def test_changing_the_size_stops_the_other_ones_download(qtbot, feature, asked_to_download, monkeypatch):
    stopped = threading.Event()

    def endless(files, progress):
        try:
            while not stopped.wait(0.01):
                progress(0)
        finally:
            stopped.set()

    monkeypatch.setattr(download, "fetch", endless)
    asked_to_download.buttons["Download"].click()
    feature.settings.sizes[Size.SMALL].trigger()
    qtbot.waitUntil(lambda: stopped.is_set() and "Download 700 MB" in asked_to_download.text)
    assert list(asked_to_download.buttons) == ["Download", "Use a folder…", "Not now"]


def test_a_size_that_does_not_exist_is_named_by_the_request(qtbot, open_window, monkeypatch):
    monkeypatch.setenv("PLAYWRIGHT_AI_SIZE", "huge")
    feature = open_window().features.suggest
    feature.suggest_direction()
    qtbot.waitUntil(lambda: "'huge'" in feature.offer.popup.problem.text())
