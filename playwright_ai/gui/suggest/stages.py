"""Asks for a suggestion in steps, so that the window can say which of them the writer is waiting for."""

from collections.abc import Callable
from enum import StrEnum
from typing import Any, Protocol, cast

from playwright_ai.suggest.conditions import Sentences, WriteSentences
from playwright_ai.suggest.requests import ReadAhead, ScriptModelRequest, WeighLines, Write
from playwright_ai.worker.messages import Backend, Reply, ReplyT, Request


class Stage(StrEnum):
    LOADING = "Loading the model…"
    READING = "Reading the scene…"
    WRITING = "Writing…"


class Worker(Backend, Protocol):
    """What the window needs of a `WorkerClient`."""

    @property
    def pid(self) -> int | None: ...
    def cancel(self) -> None: ...
    def resume(self) -> None: ...
    def close(self) -> None: ...


class StagedBackend:
    """It remembers what the worker has loaded and read, and leaves out a step that would change nothing."""

    def __init__(self, worker: Callable[[], Worker], announce: Callable[[Stage], object]) -> None:
        self.stage = Stage.WRITING  # which is all that a new request waits for, unless a step is under way
        self._worker, self._announce = worker, announce
        self._holds: dict[str, Request[Any]] = {}  # the step that last filled each of the worker's places
        self._pid: int | None = None  # of the worker that holds them

    def ask(self, request: Request[ReplyT]) -> ReplyT:
        if self._pid != self._worker().pid:
            self._holds.clear()
        if isinstance(request, WriteSentences):
            self._fill("chae", Stage.LOADING, WriteSentences("", (), count=0, folder=request.folder))
            return cast(ReplyT, self._step(Stage.WRITING, request) if request.count else Sentences([]))
        if isinstance(request, ScriptModelRequest):
            return cast(ReplyT, self._ask_script_model(request))
        return self._worker().ask(request)

    def _ask_script_model(self, request: ScriptModelRequest[Any]) -> Reply:
        def reading(context: tuple[str, ...]) -> ReadAhead:
            return ReadAhead(context, folder=request.folder, size=request.size)

        if self._holds.get("script") != reading(()) or isinstance(request, WeighLines):
            self._holds.pop("scene", None)
        self._fill("script", Stage.LOADING, reading(()))
        if isinstance(request, ReadAhead):
            self._fill("scene", Stage.READING, request)
            return Reply()
        if isinstance(request, Write):
            self._fill("scene", Stage.READING, reading(request.prompt.context))
            return self._step(Stage.WRITING, request)
        return self._step(Stage.READING, request)

    def _fill(self, place: str, stage: Stage, request: Request[Any]) -> None:
        if self._holds.get(place) != request:
            self._holds.pop(place, None)  # a step that is cancelled leaves it half filled
            self._step(stage, request)
            self._holds[place], self._pid = request, self._worker().pid

    def _step(self, stage: Stage, request: Request[Any]) -> Reply:
        self.stage = stage
        self._announce(stage)
        try:
            return self._worker().ask(request)
        finally:
            self.stage = Stage.WRITING
