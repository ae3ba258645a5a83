"""Revision sets, cuts, locked pages, and the header and footer, to and from a script's production state."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element as Node
from xml.etree.ElementTree import SubElement

from playwright_ai.formats.fdx.asides import part_of
from playwright_ai.formats.fdx.places import Places
from playwright_ai.formats.fdx.settings import yes_no
from playwright_ai.formats.fdx.vocabulary import for_xml, whole_number, words_in
from playwright_ai.pages.locks import PAGE, labels_of, with_page_locks
from playwright_ai.pages.numbers import is_numbered
from playwright_ai.production.numbering import lock_numbers
from playwright_ai.production.revisions import REVISED
from playwright_ai.production.state import Production, Revision, production_of, with_production
from playwright_ai.script import Anchor, Script

_COLOUR = re.compile("#" + "([0-9A-Fa-f]{2})[0-9A-Fa-f]{2}" * 3)  # 16 bits a channel
_USUAL_SETS = 19  # from Blue to 2nd Tan
_PAGE_LABEL = re.compile(r"([0-9]{1,9})([A-Za-z]*)")


def read_production(root: Node, places: Places, anchors: Iterable[Anchor]) -> Script:
    """The script of `places` with that state, and with `anchors` too."""
    cuts = [
        Anchor(offset := places.offset_at(whole_number(node, "Offset")), offset, REVISED, id=str(revision))
        for node in root.iterfind("DeletedText/DeletedTextLocation")
        if (revision := whole_number(node, "RevisionID"))
    ]
    script = places.script.marked([*places.script.anchors, *anchors, *cuts])
    if (production := _read_state(root, {int(each.id) for each in script.anchors.of(REVISED)})) != Production():
        script = with_production(script, production)
    locked = root.findall("LockedPages/LockedPage")
    if locked:
        labels = ("".join(each.get("PageNumber", "").split()) or str(count) for count, each in enumerate(locked, 1))
        offsets = (places.offset_at(whole_number(each, "Position")) for each in locked)
        script = with_page_locks(script, zip(offsets, labels, strict=True))
    # The file has no flag for locked numbers, but a script with locked pages or omitted scenes is in production.
    in_production = locked or root.find("Content//OmittedScene") is not None
    return lock_numbers(script) if in_production and is_numbered(script) else script


def _read_state(root: Node, used: set[int]) -> Production:
    """Every file lists sets for the future, and calls the first of them active. Only those begun are taken."""
    options = next(root.iterfind("Revisions"), Node("Revisions"))
    declared = {whole_number(node, "ID"): node for node in options.iterfind("Revision")}
    tracking, active = options.get("RevisionMode") == "Yes", whole_number(options, "ActiveSet")
    if not (used or tracking or active > 1):
        active = 0
    latest = max([active, *used])
    begun = sorted({active, *used, *(each for each in declared if each <= latest)} - {0})
    revisions = tuple(_read_set(each, declared.get(each, Node("Revision"))) for each in begun)
    header, footer = shown_margin(root, "Header"), shown_margin(root, "Footer")
    return Production(revisions, active or latest, tracking and bool(revisions), header=header, footer=footer)


def shown_margin(root: Node, tag: str) -> str:
    """The words of the Header or Footer, unless it is hidden."""
    shown = (each for each in root.iterfind("HeaderAndFooter") if each.get(f"{tag}Visible") != "No")
    return next((margin_words(node) for each in shown for node in each if node.tag == tag), "")


def _read_set(number: int, node: Node) -> Revision:
    return Revision(
        number,
        node.get("Name") or f"Revision {number}",
        mark=node.get("Mark", "*"),
        paper=_read_colour(node.get("PageColor", "")) or "#ffffff",
        ink=_read_colour(node.get("Color", "")) or "#000000",
    )


def _read_colour(text: str) -> str:
    return f"#{''.join(found.groups())}".lower() if (found := _COLOUR.fullmatch(text)) else ""


def margin_words(node: Node) -> str:
    """Without the full stop that follows the page number."""
    words = [each for each in words_in(node).split() if each != "."]
    return " ".join(words) if any(map(str.isalnum, "".join(words))) else ""


def write_margins(root: Node, production: Production) -> None:
    margins = SubElement(root, "HeaderAndFooter", HeaderVisible="Yes", HeaderFirstPage="No", StartingPage="1")
    margins.attrib |= {"FooterVisible": yes_no(bool(production.footer)), "FooterFirstPage": "Yes"}
    edges = {"Alignment": "Left", "LeftIndent": "1.25", "RightIndent": "-1.00"}
    header = SubElement(SubElement(margins, "Header"), "Paragraph", edges)
    for words, label in ((for_xml(production.header), "Last Revised"), ("", "Page #")):
        SubElement(header, "Text").text = f"{words}\t"
        SubElement(header, "DynamicLabel", Type=label)
    SubElement(header, "Text").text = "."
    stops = SubElement(header, "Tabstops")
    SubElement(stops, "Tabstop", Position="4.50", Type="Center")
    SubElement(stops, "Tabstop", Position="7.25", Type="Right")
    if production.footer:
        SubElement(SubElement(SubElement(margins, "Footer"), "Paragraph", edges), "Text").text = for_xml(
            production.footer
        )


def write_production(root: Node, places: Places) -> None:
    """Last of all, since it counts the characters that have been written."""
    script = places.script
    if script.anchors.of(PAGE):
        _write_locks(part_of(root, "LockedPages"), places)
    if (production := production_of(script)).revisions:
        _write_sets(part_of(root, "Revisions"), production)
    if cuts := [anchor for anchor in script.anchors.of(REVISED) if anchor.is_point and anchor.id != "0"]:
        node = part_of(root, "DeletedText")
        for cut in cuts:
            SubElement(node, "DeletedTextLocation", Offset=str(places.position_at(cut.start)), RevisionID=cut.id)


def _write_locks(node: Node, places: Places) -> None:
    """As in Final Draft's own files, a page that has run over has no lock until the pages are locked again."""
    locks, end = places.script.anchors.of(PAGE), places.positions[-1] - 1
    positions = [0, *(places.position_at(offset, after_words=False) for offset in locks.starts[1:]), end]
    # A page with nothing left on it merges with the one before, as it does in print.
    firsts = [0, *(at for at in range(1, len(locks)) if 0 < positions[at] < positions[at + 1])]
    for first, stop in pairwise([*firsts, len(locks)]):
        [label] = labels_of(locks, range(first, stop), 1)
        SubElement(node, "LockedPage", _level(label), PageNumber=for_xml(label), Position=str(positions[first]))


def _level(label: str) -> dict[str, str]:
    """Page 23 is index 22 of level 0. No file with a locked A-page was found: 10B as index 1 of level 1 is a guess."""
    found = _PAGE_LABEL.match(label)
    number, letters = (int(found[1]), found[2]) if found else (1, "")
    index = ord(letters[-1].upper()) - ord("A") if letters else max(number - 1, 0)
    return {"LevelIndex": str(index), "LockLevel": str(len(letters))}


def _with_future_sets(production: Production) -> Iterator[Revision]:
    yield from production.revisions
    while len(production.revisions) < _USUAL_SETS:
        production = production.revised()
        yield replace(production.revisions[-1], date="")


def _write_sets(node: Node, production: Production) -> None:
    """`node` may hold the sets that came with the script. Otherwise the usual ones follow those begun."""
    sets = {whole_number(each, "ID"): each for each in node.iterfind("Revision")}
    node.attrib = {"Location": "7.75", "RevisionsShown": "Active"} | node.attrib
    node.attrib |= {"ActiveSet": str(production.active), "RevisionMode": yes_no(production.tracking)}
    for revision in production.revisions if sets else _with_future_sets(production):
        if revision.id not in sets:
            sets[revision.id] = SubElement(node, "Revision", ID=str(revision.id), FullRevision="No", Style="")
        own = sets[revision.id]
        own.attrib |= {"Name": for_xml(revision.label), "Mark": for_xml(revision.mark)}
        for name, colour in (("Color", revision.ink), ("PageColor", revision.paper)):
            if _read_colour(own.get(name, "")) != colour:
                own.set(name, "#" + "".join(colour[at : at + 2] * 2 for at in (1, 3, 5)).upper())
