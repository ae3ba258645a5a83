"""Final Draft's names for paragraph types and styles, and the text of its paragraphs."""

import re
from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from playwright_ai.pages.layout import Kind
from playwright_ai.pages.paragraphs import TYPE_NOTES
from playwright_ai.script import Run, Style
from playwright_ai.script.emphasis import merge_runs

TYPES = {
    "Scene Heading": Kind.SCENE_HEADING,
    "Action": Kind.ACTION,
    "Character": Kind.CHARACTER,
    "Parenthetical": Kind.PARENTHETICAL,
    "Dialogue": Kind.DIALOGUE,
    "Transition": Kind.TRANSITION,
    "Lyrics": Kind.LYRIC,
    **TYPE_NOTES,
}
TYPE_NAMES = {kind: name for name, kind in TYPES.items()}
# Other templates and other programs use these as well.
_KINDS = {name.lower(): kind for name, kind in TYPES.items()} | {
    "lyric": Kind.LYRIC,
    "singing": Kind.LYRIC,
    "cold opening": Kind.NEW_ACT,
    "teaser/act one": Kind.NEW_ACT,
    "stage direction": Kind.ACTION,
    "act": Kind.SECTION,
    "sequence": Kind.SECTION,
    "outline body": Kind.SYNOPSIS,
    "summary": Kind.SYNOPSIS,
    "note": Kind.NOTE,
}
STYLES = {"Bold": Style.BOLD, "Italic": Style.ITALIC, "Underline": Style.UNDERLINE}
ALL_CAPS = "AllCaps"
HIDDEN = "HiddenText"
_OUTLINE = re.compile(r"outline ([1-9])(?: ?\(.*\))?", re.IGNORECASE)  # writers rename them: "Outline 1 (Acts)"
_LINE_ENDS = str.maketrans(dict.fromkeys("\r\v\f\x85\u2028\u2029", "\n"))
_NOT_XML = re.compile("[\0-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def kind_named(name: str) -> Kind | None:
    return Kind.SECTION if _OUTLINE.fullmatch(name.strip()) else _KINDS.get(name.strip().lower())


def outline_depth(name: str) -> int:
    found = _OUTLINE.fullmatch(name.strip())
    return int(found[1]) if found else 1


def outline_type(kind: Kind, depth: int) -> str:
    return f"Outline {min(depth, 9)}" if kind is Kind.SECTION else "Summary"


def paragraphs_in(node: Node) -> Iterator[Node]:
    """Other programs wrap paragraphs in elements of their own, or leave out the paragraph around what it holds."""
    for child in node:
        if child.tag == "Paragraph":
            yield child
        elif child.tag in ("DualDialogue", "Text", "ScriptNote"):
            holder = Node("Paragraph")
            holder.append(child)
            yield holder
        else:
            yield from paragraphs_in(child)


def length_of(paragraph: Node) -> int:
    """What it counts for in Final Draft's offsets: its text, two for a pair or an omitted scene, and its end."""
    blocks = sum(child.tag in ("DualDialogue", "OmittedScene") for child in paragraph)
    return sum(len(text_of(text)) for text in paragraph.findall("Text")) + 2 * blocks + 1


def style_names(node: Node) -> list[str]:
    return [name for name in names.split("+") if name] if (names := node.get("Style")) else []


def is_hidden(node: Node) -> bool:
    return HIDDEN in style_names(node)


def read_style(node: Node) -> Style:
    names = style_names(node)
    return Style(sum({STYLES.get(name, Style.PLAIN) for name in names})) if names else Style.PLAIN


def write_style(style: Style, capitals: bool = False) -> str:
    return "+".join([name for name, each in STYLES.items() if style & each] + [ALL_CAPS] * capitals)


def text_of(node: Node) -> str:
    text = "".join(node.itertext())
    return text if text.isprintable() else text.replace("\r\n", "\n").translate(_LINE_ENDS)


def runs_of(paragraph: Node, capitals: bool = False, hidden: bool = False) -> tuple[Run, ...]:
    """What a paragraph shows, or with `hidden` all of it. Final Draft capitalises by style, not in the text."""
    runs = [Run(_loose_text(paragraph), Style.PLAIN)]
    for node in paragraph.findall("Text"):
        text, names = text_of(node), style_names(node)
        if hidden or HIDDEN not in names:
            runs.append(Run(text.upper() if capitals or ALL_CAPS in names else text, read_style(node)))
    return merge_runs(runs)


def words_in(node: Node) -> str:
    """All the text below a node, a line for each paragraph."""
    return "".join(run.text for run in runs_in(node)).strip()


def runs_in(node: Node) -> list[Run]:
    """The same with its styles, and perhaps with space at either end."""
    texts = [node] if node.tag == "Text" else node.findall("Text")
    own = [Run(text_of(each), read_style(each)) for each in texts]
    if node.tag == "Text":
        return own
    own = [run for run in (Run(_loose_text(node), Style.PLAIN), *own) if run.text]
    lines = [own] if own else []
    below = ((child, runs_in(child)) for child in node if child.tag != "Text")
    lines += [runs for child, runs in below if child.tag == "Paragraph" or any(run.text.strip() for run in runs)]
    return [run for line in lines for run in (Run("\n", Style.PLAIN), *line)][1:]


def _loose_text(node: Node) -> str:
    """Words outside any `Text`, which only other programs write."""
    return " ".join("".join(text or "" for text in (node.text, *(child.tail for child in node))).split())


def number(node: Node, attribute: str) -> float | None:
    """Final Draft writes a decimal comma where the system does."""
    if attribute not in node.attrib:
        return None
    try:
        value = float(node.attrib[attribute].replace(",", "."))
    except ValueError:
        return None
    return value if abs(value) < 1e9 else None


def whole_number(node: Node, attribute: str) -> int:
    """0 if it has none."""
    return max(int(number(node, attribute) or 0), 0)


def add_text(paragraph: Node, runs: Iterable[Run]) -> None:
    for text, style in [run for run in runs if run.text] or [Run("", Style.PLAIN)]:
        node = SubElement(paragraph, "Text", {"Style": write_style(style)} if style else {})
        node.text = for_xml(text)


def for_xml(text: str) -> str:
    return text if text.isprintable() else _NOT_XML.sub(" ", text.translate(_LINE_ENDS))
