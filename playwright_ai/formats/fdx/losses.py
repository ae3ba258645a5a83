"""What a Final Draft file holds that Fountain can't, in words for the writer."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.settings import paper_of
from playwright_ai.formats.fdx.vocabulary import ALL_CAPS, HIDDEN, STYLES, style_names, words_in
from playwright_ai.formats.results import counted

# Elements whose presence alone means that something is left behind.
_FEATURES = {
    "LockedPages/*": "locked pages were not carried over: pages break and are numbered afresh",
    "TagData//Tag": "production tags were not carried over",
    "Content//Text[@TagNumber]": "production tags were not carried over",
    "Images/*": "images were not carried over",
    "MoresAndContinueds/SceneBreaks[@SceneBottomOfPage='Yes']": "(CONTINUED) doesn't print below scenes",
    "PageLayout[@BreakDialogueAndActionAtSentences='No']": "pages now break only at sentence ends",
}


def document_losses(root: Node) -> list[str]:
    losses = [message for path, message in _FEATURES.items() if root.find(path) is not None]
    return list(dict.fromkeys([*_text_losses(root), *losses, *_page_losses(root)]))


def _text_losses(root: Node) -> Iterator[str]:
    texts = [text for text in root.iterfind("Content//Paragraph[@Type]/Text") if text.text and not text.text.isspace()]
    if revised := sum(text.get("RevisionID", "0") != "0" for text in texts):
        yield f"revision marks on {counted(revised, 'passage')} were not carried over; their words were"
    if styles := {name for text in texts for name in style_names(text)} - {*STYLES, ALL_CAPS, HIDDEN}:
        yield f"these styles became plain text: {', '.join(sorted(styles))}"
    if any(text.get("Color", "").strip("#0") or text.get("Background", "").upper().strip("#F") for text in texts):
        yield "text colours and highlighting were not carried over"
    if any("Courier" not in text.get("Font", "Courier") or text.get("Size", "12") != "12" for text in texts):
        yield "other fonts and sizes became 12 pt Courier"
    if any(each.get("Number") and each.get("Type") != "Scene Heading" for each in root.iterfind("Content//Paragraph")):
        yield "numbers on paragraphs other than scene headings were not carried over"


def _page_losses(root: Node) -> Iterator[str]:
    for node in (*root.iterfind(".//HeaderAndFooter/*"), *root.iterfind("Watermarking/DynamicContent")):
        words = " ".join(words_in(node).split())
        if any(map(str.isalnum, words)):
            place = "watermark" if node.tag == "DynamicContent" else node.tag.lower()
            yield f"the {place} was not carried over: {words}"
    for size in root.iterfind("PageLayout/PageSize"):
        if paper_of(size) is None:
            yield f"its paper size, {size.get('Width')} by {size.get('Height')} inches, was not carried over"
    for page in root.iterfind("PageLayout"):
        if page.get("DocumentLeading", "Normal") != "Normal":
            yield "rows are set six to the inch, not tighter or looser, so pages will break elsewhere"
