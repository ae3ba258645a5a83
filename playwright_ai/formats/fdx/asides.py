"""Words that Final Draft keeps but doesn't print, to labelled notes and back to where they came from."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from playwright_ai.formats.fdx.markup import marked, note
from playwright_ai.formats.fdx.vocabulary import HIDDEN, add_text, for_xml, is_hidden, text_of, words_in
from playwright_ai.pages.imported import Imported, Label
from playwright_ai.script import Run, Style

# The script itself, and parts that are read elsewhere or listed among the losses.
_NOT_ASIDES = ("Content", "TitlePage", "ScriptNotes", "HeaderAndFooter", "Watermarking", "TagData")


def as_note(aside: Imported) -> str:
    return note(aside.note)


def read_aside(label: Label, node: Node) -> list[Imported]:
    """None if it has neither words nor a name."""
    details = node.attrib
    if node.tag not in ("ScriptNote", "ListItem", "CharacterArcBeat"):
        details = {"Name": details.get("Name") or details.get("Title", "")}
    aside = Imported(label, details, words_in(node))
    return [aside] if aside.words or (aside.printed and label is not Label.ARC) else []


def scene_synopses(paragraph: Node) -> Iterator[list[str]]:
    """A scene's title and summary, as paragraphs of synopses."""
    for properties in paragraph.iterfind("SceneProperties"):
        texts = [
            (Label.SUMMARY, each) for node in properties.iterfind("Summary") for each in words_in(node).split("\n\n")
        ]
        for label, text in [(Label.TITLE, " ".join(properties.get("Title", "").split())), *texts]:
            lines = [marked([Run(line.strip(), Style.PLAIN)]) for line in text.split("\n") if line.strip()]
            if lines:
                yield [f"= {line} {as_note(Imported(label, {}))}" for line in lines]


def paragraph_asides(paragraph: Node, shown: bool) -> Iterator[Imported]:
    """Every other word below a paragraph. Unless it is `shown`, its own text is already taken for hidden."""
    for child in paragraph:
        if child.tag == "Text":
            if shown and is_hidden(child) and (words := text_of(child).strip()):
                yield Imported(Label.HIDDEN, {}, words)
        elif child.tag == "SceneProperties":
            for part in child:
                if part.tag == "SceneArcBeats":
                    yield from (arc for node in part for arc in read_aside(Label.ARC, node))
                elif part.tag != "Summary":
                    yield from read_aside(Label.NOTE, part)
        elif child.tag == "DualDialogue":
            yield from (aside for node in child if node.tag != "Paragraph" for aside in read_aside(Label.NOTE, node))
        elif child.tag != "OmittedScene":
            yield from read_aside(Label.NOTE, child)


def loose_asides(root: Node) -> Iterator[Imported]:
    """Those that belong to no paragraph. Parts with no `Text` hold settings, and lists for completion."""
    for part in root:
        if part.tag == "ListItems":
            yield from (aside for item in part for aside in read_aside(Label.BEAT, item))
        elif part.tag not in _NOT_ASIDES:
            items = (item for item in part if item.tag == "ScriptNote" or item.find(".//Text") is not None)
            yield from (aside for item in items for aside in read_aside(Label.LOOSE_NOTE, item))


def write_aside(aside: Imported, root: Node, paragraph: Node | None, heading: Node | None) -> None:
    """`paragraph` is the last one written, and `heading` the last one that opens a scene."""
    scene = paragraph if heading is None else heading
    details = {name: for_xml(value) for name, value in aside.details.items()}
    if aside.label is Label.BEAT:
        _add_words(SubElement(SubElement(part_of(root, "ListItems"), "ListItem", details), "Content"), aside.words)
    elif aside.label is Label.LOOSE_NOTE or paragraph is None or scene is None:
        _add_words(SubElement(part_of(root, "UnanchoredScriptNotes"), "ScriptNote", details), aside.words)
    elif aside.label is Label.HIDDEN:
        SubElement(paragraph, "Text", Style=HIDDEN).text = for_xml(f" {aside.words}")
    elif aside.label is Label.TITLE:
        properties = scene_properties(scene)
        properties.set("Title", for_xml(f"{properties.get('Title', '')} {aside.words}".strip()))
    elif aside.label is Label.SUMMARY:
        _add_words(part_of(scene_properties(scene), "Summary"), aside.words)
    elif aside.label is Label.ARC:
        _add_words(
            SubElement(part_of(scene_properties(scene), "SceneArcBeats"), "CharacterArcBeat", details), aside.words
        )
    else:
        node = Node("ScriptNote", details)
        _add_words(node, aside.words)
        before_text = len(paragraph)  # where Final Draft puts it
        while before_text and paragraph[before_text - 1].tag == "Text":
            before_text -= 1
        paragraph.insert(before_text, node)


def part_of(parent: Node, tag: str) -> Node:
    found = parent.find(tag)
    return SubElement(parent, tag) if found is None else found


def scene_properties(paragraph: Node) -> Node:
    if not len(paragraph) or paragraph[0].tag != "SceneProperties":
        paragraph.insert(0, Node("SceneProperties"))
    return paragraph[0]


def _add_words(node: Node, words: str) -> None:
    for line in words.split("\n"):
        add_text(SubElement(node, "Paragraph"), [Run(line, Style.PLAIN)])
