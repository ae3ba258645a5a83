"""Words that Final Draft keeps but doesn't print, to labelled notes and back to where they came from."""

import re
from collections.abc import Iterator
from itertools import groupby
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from playwright_ai.formats.building.markup import marked, marked_for_note, plain, split_lines
from playwright_ai.formats.fdx.vocabulary import HIDDEN, add_text, for_xml, is_hidden, runs_in, style_names, text_of
from playwright_ai.pages.imported import OWN_NOTE, Imported, Label
from playwright_ai.script import Run, Style
from playwright_ai.script.emphasis import emphasis_runs, merge_runs
from playwright_ai.script.notes import Signed, bracketed

# The script itself, and parts that are read elsewhere or listed among the losses.
_NOT_ASIDES = ("Content", "TitlePage", "ScriptNotes", "HeaderAndFooter", "Watermarking", "TagData")
_SIGNED = {OWN_NOTE, "Author", "DateTime", "Resolved", "Id"}
_AFTER = "AfterWord"  # how many of its paragraph's words hidden ones follow, unless it is all of them


def as_note(aside: Imported) -> str:
    """A note of ours gets its signature back, unless it now has more than that can hold."""
    named = {name for name, value in aside.details.items() if value}
    is_ours = OWN_NOTE in named and named <= _SIGNED and not any(run.style for run in styled(aside.words))
    return bracketed(aside.signed.text if is_ours else aside.note)


def script_note(note: Signed) -> Imported:
    details = {"Author": note.author, "DateTime": note.date and f"{note.date.replace('-', '')}T000000"}
    details |= {"Resolved": "Yes" * note.resolved, OWN_NOTE: note.id or "-" * (note != Signed(note.words))}
    named = {name: value for name, value in details.items() if value}
    return Imported(Label.NOTE, named, marked_for_note([Run(note.words, Style.PLAIN)]))


def read_aside(label: Label, node: Node) -> list[Imported]:
    """None if it has neither words nor a name."""
    details = node.attrib
    if node.tag not in ("ScriptNote", "ListItem", "CharacterArcBeat"):
        details = {"Name": details.get("Name") or details.get("Title", "")}
    aside = Imported(label, details, marked_for_note(runs_in(node)))
    return [aside] if aside.words or (aside.printed and label is not Label.ARC) else []


def scene_synopses(paragraph: Node) -> Iterator[list[str]]:
    """A scene's title and summary, as paragraphs of synopses."""
    for properties in paragraph.findall("SceneProperties"):
        title = [Run(" ".join(properties.get("Title", "").split()), Style.PLAIN)]
        summaries = ((Label.SUMMARY, runs_in(node)) for node in properties.iterfind("Summary"))
        for label, runs in [(Label.TITLE, title), *summaries]:
            for filled, lines in groupby((marked(line).strip() for line in split_lines(runs)), key=bool):
                if filled:
                    yield [f"= {line} {as_note(Imported(label, {}))}" for line in lines]


def paragraph_asides(paragraph: Node, shown: bool) -> Iterator[Imported]:
    """Every other word below a paragraph. Unless it is `shown`, its own text is already taken for hidden."""
    if shown and any(map(is_hidden, paragraph.findall("Text"))):
        yield from _hidden_words(paragraph)
    for child in paragraph:
        if child.tag == "SceneProperties":
            for part in child:
                if part.tag == "SceneArcBeats":
                    yield from (arc for node in part for arc in read_aside(Label.ARC, node))
                elif part.tag != "Summary":
                    yield from read_aside(Label.NOTE, part)
        elif child.tag == "DualDialogue":
            yield from (aside for node in child if node.tag != "Paragraph" for aside in read_aside(Label.NOTE, node))
        elif child.tag not in ("Text", "OmittedScene"):
            yield from read_aside(Label.NOTE, child)


def _hidden_words(paragraph: Node) -> Iterator[Imported]:
    texts, before = paragraph.findall("Text"), 0
    everything = sum(len(text_of(each).split()) for each in texts if not is_hidden(each))
    for hidden, group in groupby(texts, key=is_hidden):
        runs = [run for each in group for run in runs_in(each)]
        if not hidden:
            before += sum(len(run.text.split()) for run in runs)
        elif words := marked_for_note(runs):
            yield Imported(Label.HIDDEN, {_AFTER: str(before)} if before < everything else {}, words)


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
        _add_hidden_words(paragraph, aside)
    elif aside.label is Label.TITLE:
        properties = scene_properties(scene)
        properties.set("Title", for_xml(f"{properties.get('Title', '')} {plain(styled(aside.words))}".strip()))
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
        add_text(SubElement(node, "Paragraph"), emphasis_runs(line))


def styled(words: str) -> list[Run]:
    """The runs of a labelled note's words."""
    return [run for line in words.split("\n") for run in (Run("\n", Style.PLAIN), *emphasis_runs(line))][1:]


def hide(paragraph: Node) -> None:
    for text in paragraph:
        text.set("Style", "+".join([*style_names(text), HIDDEN]))


def _add_hidden_words(paragraph: Node, aside: Imported) -> None:
    after, space, runs = aside.details.get(_AFTER, ""), Run(" ", Style.PLAIN), styled(aside.words)
    holder = Node("Paragraph")
    add_text(holder, merge_runs([*runs, space] if after == "0" else [space, *runs]))
    hide(holder)
    # A place is a child of the paragraph and an offset in its text: the start, and then each word's end.
    shown = [(at, text) for at, text in enumerate(paragraph) if text.tag == "Text" and not is_hidden(text)]
    ends = ((at, word.end()) for at, text in shown for word in re.finditer(r"\S+", text.text or ""))
    places = [(at, 0) for at, _ in shown[:1]] + list(ends)
    if not re.fullmatch("[0-9]{1,6}", after) or int(after) >= len(places):
        paragraph.extend(holder)
        return
    at, cut = places[int(after)]
    head, tail, text = paragraph[at], Node("Text", paragraph[at].attrib), paragraph[at].text or ""
    head.text, tail.text = text[:cut], text[cut:]
    paragraph[at : at + 1] = [each for each in (head, *holder, tail) if each.text]
