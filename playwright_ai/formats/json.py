"""The parsed script as JSON, for other programs."""

import json

from playwright_ai.script import Element, Script, Style

_FLAGS = {Style.BOLD: "b", Style.ITALIC: "i", Style.UNDERLINE: "u"}


def to_json(script: Script, notes: bool = False) -> str:
    document: dict[str, object] = {
        "title": script.title,
        "elements": [_describe(element) for element in script.elements],
    }
    if notes:
        document["notes"] = [note._asdict() for note in script.notes]
    return json.dumps(document, ensure_ascii=False) + "\n"


def _describe(element: Element) -> dict[str, object]:
    styles = [
        ["".join(letter for style, letter in _FLAGS.items() if style & run.style), run.text]
        for run in element.styled
        if run.style
    ]
    extras = {"number": element.number, "depth": element.depth, "dual": element.dual, "styles": styles}
    return {"type": element.type, "text": element.text, "line": element.line} | {
        key: value for key, value in extras.items() if value
    }
