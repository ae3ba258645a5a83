"""Revision marks, tags and formats, between the attributes of runs and paragraphs and anchors on the script."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx import kept
from playwright_ai.formats.fdx.asides import scene_properties
from playwright_ai.formats.fdx.places import Places
from playwright_ai.formats.fdx.title import title_paragraphs
from playwright_ai.formats.fdx.vocabulary import style_names, text_of, whole_number
from playwright_ai.production.revisions import REVISED
from playwright_ai.script import Anchor, Script

_ONCE = ("Bookmark", "Number")  # when a paragraph is split, only its first part keeps these
_WORD = re.compile(r"[^\s*_\\]+")
_TITLE_WORD = re.compile(rf"^\w[^:\n]{{0,80}}:|({_WORD.pattern})", re.MULTILINE)  # keys aside


def read_marks(places: Places, extras: Mapping[Node, dict[str, Any]]) -> Iterator[Anchor]:
    """`extras` are the payloads for paragraphs."""
    for count, paragraph in enumerate(places.stretches):
        texts = [(text, whole_number(text, "RevisionID"), kept.text_extras(text)) for text in paragraph.findall("Text")]
        if paragraph not in extras and not any(revision or extra for _, revision, extra in texts):
            continue
        (starts, ends), index = places.edges(paragraph), 0
        if paragraph in extras and starts:
            yield Anchor(starts[0], ends[-1], kept.PARAGRAPH, extras[paragraph], str(count))
        for text, revision, extra in texts:
            if length := len(text_of(text)):
                start, end, index = starts[index], ends[index + length - 1], index + length
                if revision:  # a revised space at the end, which importing drops, still stars its line as a cut
                    yield Anchor(start, end, REVISED, id=str(revision))
                if extra and start < end:
                    yield Anchor(start, end, kept.TEXT, extra)


def write_marks(places: Places) -> None:
    anchors, seen = places.script.anchors, set()
    for paragraph, stretch in places.stretches.items() if anchors else ():
        for anchor in anchors.of(kept.PARAGRAPH).touching(*stretch)[:1]:
            _restore_paragraph(paragraph, anchor.payload, again=anchor.id in seen)
            seen.add(anchor.id)
        revised = sorted(anchors.of(REVISED).touching(*stretch), key=lambda each: (len(each.id), each.id))
        marks = [(each, {"RevisionID": each.id}) for each in revised if not each.is_point]  # so the latest wins
        marks += [(each, kept.attributes_in(each.payload)) for each in anchors.of(kept.TEXT).touching(*stretch)]
        if marks:
            starts, ends = places.edges(paragraph)
            attributes: list[dict[str, str]] = [{} for _ in starts]
            for anchor, extra in marks:
                for each in attributes[bisect_left(starts, anchor.start) : bisect_right(ends, anchor.end)]:
                    each |= extra
            _split_runs(paragraph, iter(attributes))


def read_title_marks(root: Node, script: Script) -> Iterator[Anchor]:
    """The fonts and colours of the front pages, a word at a time."""
    for text, words in _title_words(root, script):
        if extra := kept.text_extras(text):
            yield from (Anchor(*place, kept.TEXT, extra) for _, place in words)


def write_title_marks(root: Node, script: Script) -> None:
    anchors = script.anchors.of(kept.TEXT)
    attributes: dict[Node, list[dict[str, str]]] = {}
    for text, words in _title_words(root, script) if anchors else ():
        letters = attributes.setdefault(text, [{}] * len(text.text or ""))
        for word, (start, end) in words:
            first, stop = word.start(), min(word.end() + 1, len(letters))  # the space after a word goes with it
            for anchor in anchors.touching(start, end):
                if anchor.start < end and start < anchor.end:
                    letters[first:stop] = [kept.attributes_in(anchor.payload)] * (stop - first)
    for paragraph in title_paragraphs(root) if attributes else ():
        _split_runs(paragraph, (each for text in paragraph.findall("Text") for each in attributes[text]))


def _title_words(root: Node, script: Script) -> Iterator[tuple[Node, list[tuple[re.Match[str], tuple[int, int]]]]]:
    """Each run's words, with their places in the script. Fields come in any order, so words are paired by spelling."""
    places: defaultdict[str, deque[tuple[int, int]]] = defaultdict(deque)
    for found in _TITLE_WORD.finditer(script.blocks[0].text if script.title else ""):
        if found[1]:
            places[found[1]].append(found.span())
    for paragraph in title_paragraphs(root):
        for text in paragraph.iterfind("Text"):
            words = _WORD.finditer(text.text or "")
            yield text, [(word, places[word[0]].popleft()) for word in words if places[word[0]]]


def _restore_paragraph(paragraph: Node, payload: object, again: bool) -> None:
    """Not if the writer has since made it another kind of paragraph."""
    if kept.attributes_in(payload).get("type") != paragraph.get("Type"):
        return
    own = kept.attributes_in(payload, "paragraph")
    paragraph.attrib |= {name: value for name, value in own.items() if not (again and name in _ONCE)}
    if scene := kept.attributes_in(payload, "scene"):
        properties = scene_properties(paragraph)
        properties.attrib = scene | properties.attrib  # a colour that the writer has chosen since wins


def _split_runs(paragraph: Node, attributes: Iterator[dict[str, str]]) -> None:
    """`attributes` has those to add to each character."""
    children = []
    for child in paragraph:
        if child.tag != "Text" or not child.text:
            children.append(child)
            continue
        for extra, group in groupby(zip(child.text, attributes, strict=False), key=lambda pair: pair[1]):
            children.append(run := Node("Text", child.attrib | extra))
            run.text = "".join(character for character, _ in group)
            if "Style" in extra:
                run.set("Style", "+".join([*style_names(child), extra["Style"]]))
    paragraph[:] = children
