"""What passes between the assistant and the models, and what comes back to the caller.

A model defines its own messages at the top level of a module that imports no torch:

    class Readings(Reply, frozen=True):
        scores: list[list[float]]

    class ReadEmotions(Request[Readings], frozen=True):
        model_name = ModelName.EMOTION
        texts: list[str]
"""

import pkgutil
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, Generic, Protocol, TypeVar

import msgspec

from playwright_ai.errors import PlaywrightError
from playwright_ai.weights.manifest import ModelName

if TYPE_CHECKING:
    from playwright_ai.script import Edit


class Message(msgspec.Struct, frozen=True):
    """Anything that crosses the pipe to or from the worker."""


class Reply(Message, frozen=True):
    """A model's answer. The bare class is the answer to a request that has nothing to report."""


ReplyT = TypeVar("ReplyT", bound=Reply)


class Request(Message, Generic[ReplyT], frozen=True, kw_only=True):
    """A question for one model."""

    model_name: ClassVar[ModelName]
    folder: str | None = None  # weights to use in place of the shipped ones


class Cancel(Message, frozen=True):
    """Withdraws the latest request, if the worker hasn't finished it."""


class Failure(Message, frozen=True):
    """Sent in place of a reply."""

    reason: str


class Status(Message, frozen=True):
    """Sent ahead of a reply whenever the device has changed."""

    device: str
    notice: str = ""  # why it isn't the device that was asked for


class Backend(Protocol):
    """The worker's client, or an `Engine` in this process."""

    def ask(self, request: Request[ReplyT]) -> ReplyT: ...


@dataclass(frozen=True, slots=True)
class Suggestion:
    """`text` is what to show; `edit` puts it into the script that it was made for."""

    text: str
    edit: "Edit"


class _Envelope(msgspec.Struct):
    tag: str  # "module:Class", so that neither end imports the messages of a model that it never uses
    body: msgspec.Raw


def encode(message: Message) -> bytes:
    """One line of JSON."""
    kind = type(message)
    try:
        body = msgspec.json.encode(message)
    except UnicodeEncodeError:
        raise PlaywrightError("the text holds half of a surrogate pair, which is not a character") from None
    return msgspec.json.encode(_Envelope(f"{kind.__module__}:{kind.__qualname__}", msgspec.Raw(body))) + b"\n"


def decode(line: bytes) -> Message:
    envelope = msgspec.json.decode(line, type=_Envelope)
    return msgspec.json.decode(envelope.body, type=pkgutil.resolve_name(envelope.tag))
