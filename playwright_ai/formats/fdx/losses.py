"""What a Final Draft file holds that is lost here, or is only kept for the way back, in words for the writer."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.kept import bare_margin, text_extras, unshown_in_margin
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


def document_losses(root: Node, unshown_paragraphs: list[str]) -> Iterator[str]:
    unshown = [words for path, words in _UNSHOWN.items() if root.find(path) is not None]
    if unshown := list(dict.fromkeys([*unshown, *_unshown_text(root), *_unshown_settings(root), *unshown_paragraphs])):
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


def _unshown_settings(root: Node) -> Iterator[str]:
    if any(text_extras(text) for text in root.iterfind("TitlePage/Content//Text") if (text.text or "").strip()):
        yield "the title page's fonts and colours"
    if bare_margin(root):
        yield "scene numbers in one margin only"
    for size in root.iterfind("PageLayout/PageSize"):
        if paper_of(size) is None:
            yield f"the paper size, {size.get('Width')} by {size.get('Height')} inches"
    for node in root.iterfind("HeaderAndFooter/*"):
        yield from unshown_in_margin(root, node)
    for node in root.iterfind("TitlePage/HeaderAndFooter/*"):
        if margin_words(node):
            yield f"the title page's {node.tag.lower()} ({margin_words(node)})"


def _lost(root: Node) -> Iterator[str]:
    if root.find("Images/*") is not None:
        yield "images"
    texts = (
        text for tag in ("ScriptNote", "Summary", "ListItem") for each in root.iter(tag) for text in each.iter("Text")
    )
    if any(text_extras(text).keys() & {"Color", "Background", "Style"} for text in texts if (text.text or "").strip()):
        yield "colours and strikeout inside notes"
