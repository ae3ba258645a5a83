import threading

import pytest
from PySide6.QtGui import QColor

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.suggest import download
from playwright_ai.gui.suggest.service import ModelService
from playwright_ai.weights.catalog import NotDownloaded
from playwright_ai.weights.download import BaseFile
from playwright_ai.weights.manifest import Fingerprint


@pytest.fixture
def service(qapp, models):
    service = ModelService()
    service.worker = models
    yield service
    service.close()


@pytest.fixture
def banner(qtbot, window, service, models, tmp_path):
    models.error = NotDownloaded(
        [BaseFile("maker/tiny", "", "weights", Fingerprint(270_000_000, ""), tmp_path / "absent")]
    )
    banner = download.DownloadBanner(service, window.features.suggest.settings, QColor, pytest.fail)
    qtbot.addWidget(banner)
    return banner


def asking(name):
    return lambda assistant: assistant.backend.ask(name) and name


def test_work_runs_off_the_windows_thread_and_its_result_on_it(qtbot, service):
    threads = []
    service.submit(lambda _: threading.get_ident(), lambda worker: threads.extend([worker, threading.get_ident()]))
    qtbot.waitUntil(lambda: bool(threads))
    assert threads[0] != threads[1] == threading.get_ident()


def test_a_foreground_job_interrupts_a_background_one_which_then_starts_again(qtbot, service, models):
    models.held, results = True, []
    service.submit(asking("reading"), results.append, background=True)
    qtbot.waitUntil(lambda: models.requests == ["reading"])
    service.cancel(service.submit(asking("withdrawn"), results.append, background=True))
    service.submit(asking("cue"), results.append)
    qtbot.waitUntil(lambda: "cue" in models.requests)
    models.release()
    qtbot.waitUntil(lambda: len(results) == 2)
    assert (results, models.requests) == (["cue", "reading"], ["reading", "cue", "reading"])


def test_a_bug_in_a_job_is_reported_and_the_next_job_runs(qtbot, service):
    outcomes = []
    service.submit(lambda _: 1 / 0, failed=outcomes.append)
    service.submit(asking("next"), outcomes.append)
    qtbot.waitUntil(lambda: len(outcomes) == 2)
    assert "ZeroDivisionError" in str(outcomes[0])


def test_closing_does_not_wait_for_the_model(qtbot, service, models):
    models.held = True
    service.submit(asking("slow"), pytest.fail, pytest.fail)
    qtbot.waitUntil(lambda: bool(models.requests))
    service.close()
    assert models.held


def test_a_download_waits_for_consent_and_can_be_tried_again(qtbot, service, models, banner, monkeypatch):
    attempts, results = [], []

    def fetch(files, progress):
        attempts.append(files)
        progress(135_000_000)
        if len(attempts) == 1:
            raise PlaywrightError("no route to host")
        models.error = None

    monkeypatch.setattr(download, "fetch", fetch)
    service.submit(asking("cue"), results.append)
    qtbot.waitUntil(banner.isVisible)
    assert "270 MB" in banner.text and not attempts
    banner.buttons["Download"].click()
    qtbot.waitUntil(lambda: "No route to host" in banner.text)
    assert banner.bar.value() == 500
    banner.buttons["Try again"].click()
    qtbot.waitUntil(lambda: results == ["cue"])
    assert not banner.isVisible()


def test_declining_fails_the_job_and_warming_up_never_asks(qtbot, service, banner):
    errors = []
    service.submit(asking("warm-up"), failed=errors.append, may_download=False)
    qtbot.waitUntil(lambda: bool(errors))
    assert not banner.isVisible()
    service.submit(asking("cue"), failed=errors.append)
    qtbot.waitUntil(banner.isVisible)
    banner.buttons["Not now"].click()
    assert "isn't downloaded" in str(errors[1])
