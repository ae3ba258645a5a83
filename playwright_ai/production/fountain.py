"""Production state in a Fountain file: one boneyard of JSON at its end, which other programs don't print."""

import json
import re
from collections.abc import Iterable

from playwright_ai.pages.locks import PAGE, PAGE_SETTINGS
from playwright_ai.production.fingerprint import fingerprint, reconstructed
from playwright_ai.production.numbering import SCENES
from playwright_ai.production.omitted import unclosed_marks
from playwright_ai.production.revisions import REVISED
from playwright_ai.production.state import PRODUCTION
from playwright_ai.production.tracking import tracked
from playwright_ai.script import Anchor, Script
from playwright_ai.script.carrying import rewritten
from playwright_ai.script.files import clean_text

_OPENING = "/* Playwright AI keeps revisions, locks and tags here. It doesn't print.\n"
_RECORD = re.compile(rf"{re.escape(_OPENING)}(.*?)\*/", re.DOTALL)
_OWN_KINDS = (PRODUCTION, REVISED, PAGE, PAGE_SETTINGS, SCENES)
DAMAGED = "its record of revisions and locks is damaged or from a newer release, and was kept as ordinary boneyard"


def is_own(anchor: Anchor) -> bool:
    return anchor.kind in _OWN_KINDS


def is_shared(anchor: Anchor) -> bool:
    """The others, such as which words were suggested, are the writer's own business."""
    return is_own(anchor) or anchor.kind.startswith("fdx-")


def to_fountain(text: str, anchors: Iterable[Anchor]) -> str:
    """Without anchors to share, it is the text alone."""
    if not (record := record_of(text, anchors)):
        return text
    # Another program would take a stray `/*` and the record's `*/` for one boneyard, so the record goes before that.
    if stray := unclosed_marks(text, len(text)):
        place = text.rfind("\n\n", 0, stray[0]) + 2
        place = 0 if place == 1 else place
        if place > text.rfind("*/"):
            return f"{text[:place]}{record}\n\n{text[place:]}"
    return f"{text}\n\n{record}\n"


def from_fountain(source: str) -> tuple[Script, tuple[str, ...]]:
    """The script in a file's text, and warnings. In revision mode, what another program has changed is marked."""
    text, record = split_record(source := clean_text(source))
    if not record:
        return Script(text), ()
    from playwright_ai.production.record import read_record  # its library is slow to import, and few files need it

    try:
        stored = read_record(record.removeprefix(_OPENING).removesuffix("*/"))
        old = Script(reconstructed(stored.text, text), stored.anchors)
    except ValueError:
        return Script(source), (DAMAGED,)
    if any(each.end > len(old.text) or not is_shared(each) for each in old.anchors):
        return Script(source), (DAMAGED,)
    return old if old.text == text else tracked(old, rewritten(old, text)), ()


def canonical(source: str) -> str:
    """A file's text as it would be written here: with its record, if it has one, brought up to date."""
    if _OPENING not in source:
        return source
    script = from_fountain(source)[0]
    return to_fountain(script.text, script.anchors)


def record_of(text: str, anchors: Iterable[Anchor]) -> str:
    shared = sorted(filter(is_shared, anchors), key=lambda each: (each.kind, each.start, each.end, each.id))
    if not shared:
        return ""
    rows = ",\n".join(json.dumps(each, separators=(",", ":")) for each in shared)
    body = f'{{"format":1,"anchors":[\n{rows}\n],"text":{json.dumps(fingerprint(text, shared), indent=0)}}}'
    return _OPENING + re.sub(r"/(?=\*)|(?<=\*)/", r"\\u002f", body) + "\n*/"


def split_record(source: str) -> tuple[str, str]:
    """The text and the record. Somebody may have written on below it."""
    start = source.rfind(_OPENING)
    if start < 0 or not (found := _RECORD.match(source, start)):
        return source, ""
    before, after = source[:start], source[found.end() :]
    text = before + after.removeprefix("\n").removeprefix("\n") if after.strip() else before.removesuffix("\n\n")
    return text, found.group()
