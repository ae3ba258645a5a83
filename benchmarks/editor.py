"""The real window, each time in a process of its own: launch, keystrokes, pauses and memory."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.harness import CPU_TIME, Row

# Typed in the middle of the script. Each line ends in a pause, in which the outline, the panel and autosave catch up.
PASSAGE = (
    "\nint. boathouse\tnight\n",
    "Water slaps at the doors. A lantern swings over two upturned hulls.\t",
    "nadia\tnot looking up\nYou can stop pretendng that you came for the boat.\n",
    "He sets down the oar. [[slower?]]\tedward\nI came to say *sorry*, as it happens.\b\b\b\b\b\b\b\b\b\n",
)
_KEY_MS, _PAUSE_MS = 10, 750
_LAUNCHES = 3


def measure(shared: Path) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        short, feature, ten = three_sizes(shared, Path(folder))
        fdx = feature.with_suffix(".fdx")
        subprocess.run([sys.executable, "-m", "playwright_ai", "convert", feature, fdx], check=True)
        rows = [
            _launch("From launch to typing in a feature", Path(folder, "a"), feature),
            _launch("From launch to typing in ten times a feature", Path(folder, "b"), ten, 1),
            Row(
                "From launch to typing, importing a feature's FDX",
                _run(Path(folder, "c"), "launch", fdx)["launch"],
            ),
        ]
        for name, mode, path in (
            ("a short script", "type", short),
            ("a feature", "type", feature),
            ("ten times a feature", "type", ten),
            ("a feature during generation", "generate", feature),
        ):
            _run(Path(folder, name), "launch", path)
            seen = _run(Path(folder, name), mode)
            keys, note = seen["keys"], f"{seen['answers']} requests answered meanwhile" if mode == "generate" else ""
            memory = f"reopened, with both panels, just after typing; {seen['rested']:.0f} MB after a rest"
            rows += [
                Row(
                    f"Keystroke in {name}, 99th percentile",
                    statistics.quantiles(keys, n=100, method="inclusive")[98],
                    note=f"median {statistics.median(keys):.1f}; {len(keys)} keys, each until painted",
                ),
                Row(f"Longest pause in {name}", seen["pause"], note=note),
                Row(f"The window's memory with {name}", seen["memory"], unit="MB", note=memory),
            ]
    return rows


def three_sizes(shared: Path, folder: Path) -> tuple[Path, Path, Path]:
    """A short script, a feature, and ten times a feature. The last two are written into the folder."""
    from benchmarks.feature import feature_text
    from playwright_ai.paths import RESOURCES

    text, feature, ten = feature_text(shared), folder / "feature.fountain", folder / "ten.fountain"
    feature.write_text(text, encoding="utf-8")
    ten.write_text((text + "\n\n") * 10, encoding="utf-8")
    return min((RESOURCES / "samples").iterdir()), feature, ten


def across_sizes(short: dict[str, float], feature: dict[str, float], ten: dict[str, float]) -> list[Row]:
    """One row for each piece of work: a feature's time, with the other two in its note."""
    return [
        Row(
            f"{work}, a feature",
            feature[work],
            note=f"a short script {short[work]:.0f} ms; ten times {ten[work]:,.0f} ms",
        )
        for work in feature
    ]


def _launch(work: str, home: Path, path: Path, repeats: int = _LAUNCHES) -> Row:
    _run(home, "launch", path)
    times = [_run(home, "launch")["launch"] for _ in range(repeats)]
    return Row(work, statistics.median(times), note="the last script, from the process's start until a key is painted")


def _run(home: Path, mode: str, *path: Path) -> dict:
    return in_own_process(__name__, home, mode, time.time(), *path)


def in_own_process(module: str, home: Path, *arguments: object) -> dict:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    environment = {**os.environ, "PLAYWRIGHT_AI_HOME": str(home)}
    return json.loads(subprocess.run(command, env=environment, stdout=subprocess.PIPE, check=True).stdout)


class Writer:
    """Runs in the window's process."""

    clock = staticmethod(time.thread_time if os.environ.get(CPU_TIME) else time.perf_counter)

    def __init__(self, path: Path | None) -> None:
        from playwright_ai.gui.app import Application

        self.application = Application()
        self.window = self.application.start(path)
        self.editor = self.window.editor
        self.pause = 0.0

    def wait(self, milliseconds: int = 60_000, until=None) -> None:
        """In the event loop, noting the longest that it keeps a timer waiting."""
        from PySide6.QtCore import QEventLoop, Qt, QTimer

        loop, last = QEventLoop(), self.clock()

        def beat() -> None:
            nonlocal last
            self.pause, last = max(self.pause, (self.clock() - last) * 1000), self.clock()

        heart = QTimer(loop, interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=beat)
        heart.start()
        QTimer.singleShot(milliseconds, loop, loop.quit)
        if until:
            until.connect(loop.quit)
        loop.exec()
        heart.stop()  # a loop that ended early lives on until its time is up
        beat()

    def press(self, character: str) -> float:
        from PySide6.QtCore import QEvent, Qt
        from PySide6.QtGui import QKeyEvent

        key = {"\n": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab, "\b": Qt.Key.Key_Backspace}.get(character)
        event = QKeyEvent(
            QEvent.Type.KeyPress, key or ord(character.upper()), Qt.KeyboardModifier.NoModifier, character
        )
        start = self.clock()
        self.application.sendEvent(self.editor, event)
        self.application.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        return (self.clock() - start) * 1000

    def launch(self, started: float) -> dict:
        self.wait(until=self.editor.painted)
        length = len(self.editor.script.text)
        self.press("x")
        assert len(self.editor.script.text) > length
        return {"launch": (time.time() - started) * 1000}

    def type(self, generate: bool) -> dict:
        import psutil

        from playwright_ai.gui.app import REST_MS
        from playwright_ai.script.outline import speeches

        self.wait(until=self.window.ready)
        self.window.features.emotions.dock.show()
        while not self.window.features.emotions.panel:
            self.wait(100)
        script, answers = self.editor.script, []
        spoken = speeches(script, range(len(script.blocks) // 2, len(script.blocks))[:400])
        self.editor.select(script.end_of(spoken[0].end_line))
        service = self.window.features.suggest.service

        def ask(*answer: object) -> None:
            answers.extend(answer)
            line = spoken[7 * len(answers) % len(spoken)].line
            service.submit(
                lambda assistant: assistant.cues(script, line, emotion="fear"),
                ask,
                lambda error: print(error, file=sys.stderr),
            )

        if generate:
            ask()
        else:
            script = None  # or the benchmark's own copy would count as the window's memory
        for _ in range(30):
            self.wait(1000)
            if answers or not generate:
                break
        answers.clear()
        self.pause, keys = 0.0, []
        for line in PASSAGE:
            for character in line:
                keys.append(self.press(character))
                self.wait(_KEY_MS)
            self.wait(_PAUSE_MS)
        assert "torch" not in sys.modules and "NADIA\n(not looking up)" in self.editor.script.text
        memory = psutil.Process().memory_info().rss / 1e6
        seen = {"keys": keys, "pause": max(self.pause, *keys), "memory": memory, "answers": len(answers)}
        self.wait(REST_MS)
        return seen | {"rested": psutil.Process().memory_info().rss / 1e6}


if __name__ == "__main__":
    mode, started, *paths = sys.argv[1:]
    writer = Writer(Path(paths[0]) if paths else None)
    print(json.dumps(writer.launch(float(started)) if mode == "launch" else writer.type(mode == "generate")))
    writer.window.close()
