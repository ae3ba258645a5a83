"""Stands in for the worker. Its texts are numbered, so that a test can tell which request each came from."""

import itertools
import threading

from playwright_ai.errors import Cancelled
from playwright_ai.suggest.conditions import Sentences, WriteSentences
from playwright_ai.suggest.requests import Odds, WeighLines, Write, Written
from playwright_ai.worker.messages import Reply


class FakeModels:
    pid = 1

    def __init__(self):
        self.requests = []
        self.error = None  # raised by every request
        self.held = False  # requests wait until `release` or `cancel`
        self._cancelled = False
        self._changed = threading.Condition()
        self._numbers = itertools.count(1)

    def asked(self, kind):
        return [request for request in self.requests if isinstance(request, kind)]

    def ask(self, request):
        with self._changed:
            self.requests.append(request)
            self._changed.wait_for(lambda: self._cancelled or not self.held)
            if self._cancelled:
                raise Cancelled("cancelled")
        if self.error:
            raise self.error
        match request:
            case Write():  # drafts from elsewhere rank first
                own = (
                    self._texts(_pattern(request), request.count - len(request.drafts)) if request.method.drafts else []
                )
                return Written([*request.drafts, *own][: request.count])
            case WriteSentences():
                return Sentences(self._texts("Sentence {} follows.", request.count))
            case WeighLines():
                return Odds([0.0] * len(request.contexts))
        return Reply()

    def release(self):
        with self._changed:
            self.held = False
            self._changed.notify_all()

    def cancel(self):
        with self._changed:
            self._cancelled = True
            self._changed.notify_all()

    def resume(self):
        self._cancelled = False

    def close(self):
        self.cancel()

    def _texts(self, pattern, count):
        return [pattern.format(next(self._numbers)) for _ in range(count)]


def _pattern(request):
    if request.begun:
        return "ending {}." if request.begun.endswith(" ") else " ending {}."
    return "idea {}" if request.kind == "parenthetical" else "Text {}."
