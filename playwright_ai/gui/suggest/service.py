"""The window's way to the models: jobs run in a QThread, and their results come back on the window's own."""

import atexit
import threading
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QThread, Signal, Slot

from playwright_ai.errors import Cancelled, PlaywrightError
from playwright_ai.gui.suggest.stages import Stage, StagedBackend, Worker
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.weights.catalog import NotDownloaded
from playwright_ai.worker.client import WorkerClient


@dataclass(eq=False)
class Job:
    work: Callable[[Assistant], Any]
    done: Callable[[Any], object] | None
    failed: Callable[[PlaywrightError], object] | None
    background: bool
    may_download: bool
    cancelled: bool = False


class ModelService(QObject):
    """One job runs at a time. A foreground job interrupts a background one, which starts again afterwards."""

    statusChanged = Signal(object)  # a `Status`
    downloadNeeded = Signal(object)  # a list of `BaseFile`; answer with `resume_waiting` or `fail_waiting`
    stageChanged = Signal(object)  # a `Stage`, which every pending job is waiting for
    _finished = Signal(object, object, object)  # the job, its result, its error

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.worker: Worker = WorkerClient(download=False, on_status=self.statusChanged.emit)
        self._backend = StagedBackend(lambda: self.worker, self.stageChanged.emit)
        self.assistant = Assistant(backend=self._backend)
        self._queue: list[Job] = []
        self._waiting: list[Job] = []  # for a download
        self._running: Job | None = None
        self._closed = False
        self._changed = threading.Condition()  # guards the queue, the running job and `_closed`
        self._thread = _JobThread(self._run_jobs)
        self._finished.connect(self._deliver)
        atexit.register(self.close)

    @property
    def stage(self) -> Stage:
        return self._backend.stage if self.worker.pid else Stage.LOADING

    def submit(
        self,
        work: Callable[[Assistant], Any],
        done: Callable[[Any], object] | None = None,
        failed: Callable[[PlaywrightError], object] | None = None,
        *,
        background: bool = False,
        may_download: bool = True,
    ) -> Job:
        """`work` runs off the window's thread, so it must touch no widget; `done` or `failed` then runs on it.

        When a base model is missing the user is asked, and the job waits; without `may_download` it fails with
        `NotDownloaded` instead.
        """
        job = Job(work, done, failed, background, may_download)
        self._enqueue(job)
        return job

    def cancel(self, job: Job | None) -> None:
        """Neither of its callbacks will run."""
        if job is not None:
            with self._changed:
                job.cancelled = True
                if job is self._running:
                    self.worker.cancel()

    def is_pending(self, job: Job | None) -> bool:
        """Whether it is running, or in line to."""
        with self._changed:
            return job is not None and not job.cancelled and (job is self._running or job in self._queue)

    def is_waiting(self, job: Job | None) -> bool:
        return job in self._waiting

    def resume_waiting(self) -> None:
        waiting, self._waiting = self._waiting, []
        for job in waiting:
            self._enqueue(job)
        self.stageChanged.emit(self.stage)

    def fail_waiting(self, error: PlaywrightError) -> None:
        waiting, self._waiting = self._waiting, []
        for job in waiting:
            self._deliver(job, None, error)

    def close(self) -> None:
        """Qt aborts the process when a running QThread is destroyed, so this also runs at exit."""
        atexit.unregister(self.close)
        with self._changed:
            self._closed = True
            self.worker.cancel()
            self._changed.notify()
        self.worker.close()
        self._thread.wait()

    def _enqueue(self, job: Job) -> None:
        with self._changed:
            if self._closed or job.cancelled:
                return
            self._queue.append(job)
            if not job.background and self._running and self._running.background:
                self.worker.cancel()
            self._changed.notify()
        self._thread.start()  # does nothing when it is running

    def _take_job(self) -> Job | None:
        with self._changed:
            self._running = None
            self._changed.wait_for(lambda: self._closed or any(not job.cancelled for job in self._queue))
            if not self._closed:
                self._queue = sorted((job for job in self._queue if not job.cancelled), key=lambda job: job.background)
                self._running = self._queue.pop(0)
                self.worker.resume()
            return self._running

    def _run_jobs(self) -> None:
        while job := self._take_job():
            try:
                self._finished.emit(job, job.work(self.assistant), None)
            except Cancelled:
                with self._changed:
                    self._queue.insert(0, job)  # unless it was withdrawn, it only made way
            except PlaywrightError as error:
                self._finished.emit(job, None, error)
            except Exception as error:
                traceback.print_exc()
                self._finished.emit(job, None, PlaywrightError(f"something went wrong ({error!r})"))
            del job  # and the script in it, while this thread waits

    @Slot(object, object, object)
    def _deliver(self, job: Job, result: object, error: PlaywrightError | None) -> None:
        if job.cancelled or self._closed:
            return
        if isinstance(error, NotDownloaded) and job.may_download:
            self._waiting.append(job)
            self.downloadNeeded.emit(error.files)
        elif error is None and job.done:
            job.done(result)
        elif error is not None and job.failed:
            job.failed(error)


class _JobThread(QThread):
    def __init__(self, loop: Callable[[], None]) -> None:
        super().__init__()
        self._loop = loop

    def run(self) -> None:
        self._loop()
