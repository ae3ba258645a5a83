"""Revision marks, tags and formats, between the attributes of runs and paragraphs and anchors on the script."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx import kept
from playwright_ai.formats.fdx.asides import scene_properties
from playwright_ai.formats.fdx.places import Places
from playwright_ai.formats.fdx.vocabulary import style_names, text_of, whole_number
from playwright_ai.production.revisions import REVISED
from playwright_ai.script import Anchor

_ONCE = ("Bookmark", "Number")  # when a paragraph is split, only its first part keeps these


def read_marks(places: Places, extras: Mapping[Node, dict[str, Any]]) -> Iterator[Anchor]:
    """`extras` are the payloads for paragraphs."""
    for count, paragraph in enumerate(places.stretches):
        texts = [
            (text, whole_number(text, "RevisionID"), kept.text_extras(text)) for text in paragraph.iterfind("Text")
        ]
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


def _restore_paragraph(paragraph: Node, payload: object, again: bool) -> None:
    """Not if the writer has since made it another kind of paragraph."""
    if kept.attributes_in(payload).get("type") != paragraph.get("Type"):
        return
    own = kept.attributes_in(payload, "paragraph")
    paragraph.attrib |= {name: value for name, value in own.items() if not (again and name in _ONCE)}
    if scene := kept.attributes_in(payload, "scene"):
        scene_properties(paragraph).attrib |= scene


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
