import threading

import pytest

from playwright_ai.gui.background import Background


def test_results_come_back_on_the_windows_thread(qtbot):
    background, seen = Background(None), []
    for _ in range(2):
        background.start(threading.get_ident, lambda worker: seen.append((worker, threading.get_ident())))
    qtbot.waitUntil(lambda: len(seen) == 2)
    assert all(worker != home == threading.get_ident() for worker, home in seen)


def test_a_restart_drops_earlier_results_but_no_errand(qapp):
    background, seen, go = Background(None), [], threading.Event()
    background.start(go.wait, seen.append)
    background.start(lambda: seen.append("errand"))
    background.restart(lambda: "new", seen.append)
    go.set()
    background.finish()
    assert seen == ["errand", "new"]


def test_a_failure_is_not_swallowed(qapp):
    background = Background(None)
    background.start(lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        background.finish()
