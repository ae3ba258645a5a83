"""Finishing a half-typed sentence of action or dialogue."""

import re
from dataclasses import replace

from msgspec import structs

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import Edit, Script
from playwright_ai.script.placement import escape
from playwright_ai.suggest.prompt import Kind, plain
from playwright_ai.suggest.scene import Surroundings, Turn, surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.worker.messages import Backend, Suggestion

_FINISHED = re.compile(r"""(?:[.!?…—]|--)["”’')]*$""")
_NOT_PRINTED = re.compile(r"(?:\[\[(?:(?!\[\[).)*?\]\]|/\*(?:(?!/\*).)*?\*/|\s)*$")
_MOST_BEGUN = 400  # characters; what comes before them in the paragraph is read as part of the scene


def is_half_typed(script: Script, line: int) -> bool:
    """Whether the line ends in the middle of a sentence of action or dialogue."""
    return _begun(script, surroundings(script, line), line) is not None


def scene_to_read(script: Script, line: int) -> Surroundings | None:
    """What `complete` would have the model read, which stays the same while the sentence is typed."""
    scene = surroundings(script, line)
    turn = _begun(script, scene, line)
    return _set_apart(scene, turn)[0] if turn else None


def complete(backend: Backend, script: Script, line: int, wishes: Wishes) -> list[Suggestion]:
    """A suggestion's text is the rest of the sentence. Its edit also writes any space that is needed before it."""
    scene = surroundings(script, line)
    if (turn := _begun(script, scene, line)) is None:
        raise PlaywrightError(f"line {line} doesn't end in an unfinished sentence of action or dialogue")
    source = script.line_text(line)
    tail = _NOT_PRINTED.search(source)
    end = tail.start() if tail else len(source)
    space = " " if source[end:] and source[end:].isspace() else ""
    scene, begun = _set_apart(scene, turn)
    request = request_for(script, scene, Kind.DIALOGUE if turn.speaker else Kind.DIRECTION, wishes, turn.speaker or "")
    offset = script.offset_of(line) + (len(source) if space else end)
    texts = backend.ask(structs.replace(request, begun=plain(begun) + space)).texts
    return [Suggestion(text.strip(), Edit(offset, offset, escape(text))) for text in texts]


def _set_apart(scene: Surroundings, turn: Turn) -> tuple[Surroundings, str]:
    """The scene without the words that are to be finished, and those words."""
    begun = turn.text if len(turn.text) <= _MOST_BEGUN else split_sentences(turn.text)[-1][-_MOST_BEGUN:]
    earlier = [replace(turn, text=text)] if (text := turn.text.removesuffix(begun).strip()) else []
    return replace(scene, before=(*scene.before[:-1], *earlier)), begun


def _begun(script: Script, scene: Surroundings, line: int) -> Turn | None:
    """The turn that holds the line, up to that line's end."""
    turn = scene.before[-1] if scene.before else None
    if turn is None or line > turn.end_line:
        return None
    if line < turn.end_line:
        (element,) = (each for each in script.block_elements(turn.block) if each.line == turn.line)
        rows = element.text.split("\n")
        if len(rows) != turn.end_line - turn.line + 1:  # a note or boneyard spans some of its lines
            return None
        turn = replace(turn, text=" ".join(" ".join(rows[: line - turn.line + 1]).split()))
    # "Dr." ends no sentence, which shows when a word is put after it.
    finished = _FINISHED.search(turn.text) and (
        not turn.text.endswith(".") or split_sentences(f"{turn.text} A")[-1] == "A"
    )
    is_shout = turn.text.isupper() and not turn.speaker
    return None if finished or is_shout or not turn.text else turn
