"""What a Final Draft file holds that nothing here edits or shows. It is kept in anchors, to go back out in an FDX."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement, tostring

from playwright_ai.errors import PlaywrightError
from playwright_ai.formats.fdx.asides import part_of
from playwright_ai.formats.fdx.parsing import parse_xml
from playwright_ai.formats.fdx.production import margin_words, shown_margin
from playwright_ai.formats.fdx.settings import paper_of
from playwright_ai.formats.fdx.vocabulary import ALL_CAPS, HIDDEN, STYLES, TYPES, for_xml, is_hidden, style_names
from playwright_ai.pages.imported import XML_NAME
from playwright_ai.production.state import production_of
from playwright_ai.script import Anchor, Script

TEXT = "fdx-text"  # on a run: its attributes, such as a breakdown tag or a colour
PARAGRAPH = "fdx-paragraph"  # on a paragraph's words: its attributes, its scene's, and the type that they go with
PARTS = "fdx-parts"  # a point at 0: XML to be merged into the file

# For each attribute of a run, the values that need no keeping.
_USUAL_TEXT = {
    "TagNumber": re.compile("0?"),
    "Color": re.compile("#?0*"),
    "Background": re.compile("#?[Ff]*"),
    "Font": re.compile("|.*Courier.*"),
    "Size": re.compile("|12"),
}
# Parts of the file that are kept whole, if the file has the element after them.
_WHOLE_PARTS = {
    "TagData": "TagData/TagDefinitions/*",
    "DisplayBoards": "ListItems/*",
    "Characters": "Characters/CharacterTraitData/Holders/*",
    "Watermarking": "Watermarking/DynamicContent/Paragraph/Text[.!='']",
}
# Settings that are kept if they differ from these.
_USUAL_SETTINGS = {
    "PageLayout": {"DocumentLeading": "Normal", "BreakDialogueAndActionAtSentences": "Yes"},
    "HeaderAndFooter": {"StartingPage": "1", "HeaderFirstPage": "No"},
    "MoresAndContinueds/DialogueBreaks": {"TopOfNext": "Yes"},
    "MoresAndContinueds/SceneBreaks": {"SceneBottomOfPage": "No", "SceneTopOfNext": "No"},
    "SceneNumberOptions": {"LeftLocation": "0.75", "RightLocation": "7.38", "NumberScheme": "1A"},
}
_USUAL_LABELS = ("Page #", "Last Revised", "Collated Revisions")


def text_extras(text: Node) -> dict[str, str]:
    if not text.attrib:
        return {}
    extras = {name: value for name, usual in _USUAL_TEXT.items() if not usual.fullmatch(value := text.get(name, ""))}
    styles = [name for name in style_names(text) if name not in (*STYLES, ALL_CAPS, HIDDEN)]
    return extras | ({"Style": "+".join(styles)} if styles else {})


def attributes_in(payload: object, key: str = "") -> dict[str, str]:
    """A payload may come from a Fountain file that was changed elsewhere, so only what XML can hold is taken."""
    if not isinstance(payload, dict):
        return {}
    if key:
        return attributes_in(payload.get(key))
    return {name: for_xml(each) for name, each in payload.items() if isinstance(each, str) and XML_NAME.fullmatch(name)}


def kept_parts(root: Node, revised: bool) -> Iterator[Anchor]:
    """The list of revision sets is kept once any is in use, for the names and colours of those to come."""
    kept = Node(root.tag)
    for tag, sign in (_WHOLE_PARTS | ({"Revisions": "Revisions"} if revised else {})).items():
        if root.find(sign) is not None:
            kept.extend(root.iterfind(tag))
    used = {each.get("Type") for each in root.iterfind("Content//Paragraph")}
    ours = {name.lower() for name in TYPES}
    for node in root.iterfind("ElementSettings"):
        if (name := node.get("Type", "")) in used and name.lower() not in ours and not any(map(is_hidden, node)):
            kept.append(node)  # a template's own type; the writer makes the settings of hidden ones
    for path, usual in _USUAL_SETTINGS.items():
        for node in root.iterfind(path):
            if unusual := {name: value for name, each in usual.items() if (value := node.get(name, each)) != each}:
                holder = kept
                for tag in path.split("/"):
                    holder = SubElement(holder, tag)
                holder.attrib = dict(node.attrib) if node.tag == "SceneBreaks" else unusual
    if side := bare_margin(root):
        part_of(kept, "SceneNumberOptions").set(side, "No")
    # These give way at export to what the writer has chosen since.
    if any(paper_of(size) is None for size in root.iterfind("PageLayout/PageSize")):
        part_of(kept, "PageLayout").extend(root.iterfind("PageLayout/PageSize"))
    for margins in root.iterfind("HeaderAndFooter"):
        for node in margins:
            if any(unshown_in_margin(root, node)):
                part_of(kept, margins.tag).append(node)
                part_of(kept, margins.tag).set(key := f"{node.tag}Visible", margins.get(key, "Yes"))
    if any(map(margin_words, root.iterfind("TitlePage/HeaderAndFooter/*"))):
        part_of(kept, "TitlePage").extend(root.iterfind("TitlePage/HeaderAndFooter"))
    if len(kept):
        yield Anchor(0, 0, PARTS, re.sub(r">\s*\n\s*<(?!/Text)", "><", tostring(kept, encoding="unicode")))


def bare_margin(root: Node) -> str:
    """The setting that keeps scene numbers out of one margin. Where both are bare, the layout says so."""
    sides = ("ShowNumbersOnLeft", "ShowNumbersOnRight")
    bare = [side for side in sides if root.find(f"SceneNumberOptions[@{side}='No']") is not None]
    return bare[0] if len(bare) == 1 else ""


def unshown_in_margin(root: Node, node: Node) -> Iterator[str]:
    """What a header or footer has beside the words and fields that print here."""
    if margin_words(node) and not shown_margin(root, node.tag):
        yield f"the hidden {node.tag.lower()} ({margin_words(node)})"
    labels = (each.get("Type") for each in node.iter("DynamicLabel"))
    yield from (f"the {node.tag.lower()}'s field {label}" for label in labels if label not in _USUAL_LABELS)


def merge_kept_parts(root: Node, script: Script, paper_chosen: bool) -> list[str]:
    """Returns warnings."""
    for anchor in script.anchors.of(PARTS):
        try:
            kept = parse_xml(str(anchor.payload), "the record of its tags and settings")
        except PlaywrightError as error:
            return [f"it lacks what was kept from an earlier FDX, because {error}"]
        for page in kept.iterfind("PageLayout") if paper_chosen else ():
            page[:] = []
        production = production_of(script)
        for tag, words in (("Header", production.header), ("Footer", production.footer)):
            if kept.find(f"HeaderAndFooter/{tag}") is not None:  # it replaces ours, unless the words have changed
                loser = part_of(root if shown_margin(kept, tag) == words else kept, "HeaderAndFooter")
                loser[:] = [each for each in loser if each.tag != tag]
                loser.attrib.pop(f"{tag}Visible", None)
        _merge(root, kept)
    return []


def _merge(target: Node, source: Node) -> None:
    present = {(child.tag, child.get("Type")): child for child in target}
    for child in source:
        if (twin := present.get((child.tag, child.get("Type")))) is None:
            target.append(child)
        elif child.tag != "ElementSettings":
            twin.attrib |= child.attrib
            _merge(twin, child)
