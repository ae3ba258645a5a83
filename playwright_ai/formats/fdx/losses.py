"""What a Final Draft file holds that is lost here, or is only kept for the way back, in words for the writer."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.kept import text_extras
from playwright_ai.formats.fdx.production import margin_words
from playwright_ai.formats.fdx.settings import paper_of
from playwright_ai.formats.results import listed

# Each goes back out in an FDX, if the file has it.
_UNSHOWN = {
    "Content//Text[@TagNumber]": "breakdown tags",
    "Watermarking/DynamicContent/Paragraph/Text[.!='']": "the watermark",
    "HeaderAndFooter[@StartingPage!='1']": "a first page number other than 1",
    "MoresAndContinueds/SceneBreaks[@SceneBottomOfPage='Yes']": "(CONTINUED) below scenes",
    "PageLayout[@BreakDialogueAndActionAtSentences='No']": "page breaks inside sentences",
    "PageLayout[@DocumentLeading!='Normal']": "tight or loose leading",
}
_UNSHOWN_TEXT = {"Color": "colours", "Background": "highlighting", "Font": "other fonts", "Size": "other sizes"}
_USUAL_LABELS = ("Page #", "Last Revised", "Collated Revisions")


def document_losses(root: Node, unshown_paragraphs: list[str]) -> Iterator[str]:
    unshown = [words for path, words in _UNSHOWN.items() if root.find(path) is not None]
    if unshown := list(dict.fromkeys([*unshown, *_unshown_text(root), *unshown_paragraphs])):
        yield f"kept for Final Draft, but not shown or printed here: {listed(unshown)}"
    if lost := list(_lost(root)):
        yield f"not carried over: {listed(lost)}"


def _unshown_text(root: Node) -> Iterator[str]:
    for text in root.iterfind("Content//Paragraph[@Type]/Text"):
        if text.attrib and text.text and not text.text.isspace():
            extras = text_extras(text)
            yield from (words for name, words in _UNSHOWN_TEXT.items() if name in extras)
            yield from (f"the style {name}" for name in extras.get("Style", "").split("+") if name)
    if any(each.get("Number") and each.get("Type") != "Scene Heading" for each in root.iterfind("Content//Paragraph")):
        yield "numbers on paragraphs other than scene headings"


def _lost(root: Node) -> Iterator[str]:
    if root.find("Images/*") is not None:
        yield "images"
    if any(text_extras(text) for text in root.iterfind("TitlePage/Content//Text") if (text.text or "").strip()):
        yield "the title page's fonts and colours"
    for size in root.iterfind("PageLayout/PageSize"):
        if paper_of(size) is None:
            yield f"the paper size, {size.get('Width')} by {size.get('Height')} inches"
    for node in (*root.iterfind("HeaderAndFooter/Header"), *root.iterfind("HeaderAndFooter/Footer")):
        if margin_words(node) and root.find(f"HeaderAndFooter[@{node.tag}Visible='No']") is not None:
            yield f"the hidden {node.tag.lower()} ({margin_words(node)})"
        labels = (each.get("Type") for each in node.iter("DynamicLabel"))
        yield from (f"the {node.tag.lower()}'s field {label}" for label in labels if label not in _USUAL_LABELS)
    for node in root.iterfind("TitlePage/HeaderAndFooter/*"):
        if margin_words(node):
            yield f"the title page's {node.tag.lower()} ({margin_words(node)})"
