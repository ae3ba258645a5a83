"""Final Draft's paragraphs to Fountain's."""

from typing import Any
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.building.builder import Builder, scene_number
from playwright_ai.formats.building.front import Fields
from playwright_ai.formats.building.markup import (
    Runs,
    marked,
    marked_for_note,
    plain,
    split_lines,
)
from playwright_ai.formats.building.play import unbracketed
from playwright_ai.formats.fdx.asides import as_note, paragraph_asides, scene_synopses
from playwright_ai.formats.fdx.medium import BRACKETS, DEPTH
from playwright_ai.formats.fdx.places import Places
from playwright_ai.formats.fdx.runs import read_marks
from playwright_ai.formats.fdx.settings import with_paragraph_spec
from playwright_ai.formats.fdx.tags import read_colour, read_storylines
from playwright_ai.formats.fdx.types import UNPRINTED, Types
from playwright_ai.formats.fdx.vocabulary import outline_depth, outline_type, paragraphs_in, runs_of, whole_number
from playwright_ai.pages.imported import Imported, Label
from playwright_ai.pages.layout import Align, Kind, Layout
from playwright_ai.production.omitted import OPENING, omitted_text
from playwright_ai.script import Anchor, Script
from playwright_ai.script.anchors import within
from playwright_ai.script.tags import Tags

_DEEPEST = 9  # sections


class Body:
    """Takes paragraphs in order, and hands them to the builder."""

    def __init__(self, types: Types, layout: Layout) -> None:
        self._types, self._layout = types, layout
        self._builder: Builder[Node] = Builder(layout)
        self._paragraphs: list[Node] = []  # the outermost
        self._extras: dict[Node, dict[str, Any]] = {}
        self._omitted: dict[Node, list[Anchor]] = {}  # for a stub, placed from its start
        self._head: Node | None = None  # the last paragraph, if it is one that can have tags

    def add(self, paragraph: Node) -> None:
        self._paragraphs.append(paragraph)
        self._add(paragraph)

    def add_aside(self, aside: Imported) -> None:
        if self._head is not None and (storylines := read_storylines(aside)):
            self._builder.add_tags(self._head, Tags(storylines=storylines))
            return
        self._builder.add_note(as_note(aside), in_speech=aside.label in (Label.NOTE, Label.HIDDEN))

    def finish(self, fields: Fields | None) -> Places:
        """With the script, which has its paragraphs' marks and formats as anchors."""
        text, stretches = self._builder.finish(fields)
        places = Places(Script(text), self._paragraphs, stretches)
        omitted = (each.shifted(stretches[stub][0]) for stub, anchors in self._omitted.items() for each in anchors)
        places.script = places.script.marked([*read_marks(places, self._extras), *omitted])
        return places

    def _add(self, paragraph: Node, in_pair: bool = False, dual: bool = False) -> None:
        name, kind, setting, declared = self._types.of(paragraph)
        self._head = None
        # What Final Draft shows in capitals is often typed in lower case, and Fountain would need it forced.
        capitals = declared is not None and setting.capitals and kind in (Kind.CHARACTER, Kind.SCENE_HEADING)
        runs = runs_of(paragraph, capitals)
        has_words = bool(plain(runs).strip())
        if kind in UNPRINTED or (not has_words and plain(runs_of(paragraph, hidden=True)).strip()):
            self._add_unprinted(paragraph, name, kind, runs_of(paragraph, hidden=True))
            self._add_asides(paragraph, shown=False)
            return
        own = setting if in_pair else with_paragraph_spec(setting, paragraph)
        spec = paragraph if "StartsNewPage" in paragraph.attrib or declared is None else declared.find("ParagraphSpec")
        starts_page = spec is not None and spec.get("StartsNewPage", "Yes" if kind is Kind.NEW_ACT else "No") == "Yes"
        self._builder.new_page |= starts_page
        pair = [each for holder in paragraph.findall("DualDialogue") for each in holder.findall("Paragraph")]
        if paragraph.find("OmittedScene") is not None:
            self._add_omitted(paragraph)
        elif has_words:
            number, centred = paragraph.get("Number", ""), own.align is Align.CENTER
            if self._layout.brackets and kind is Kind.ACTION and not centred and BRACKETS not in paragraph.attrib:
                runs = tuple(unbracketed(runs))
            extra_rows, depth = own.before - setting.before, min(max(whole_number(paragraph, DEPTH), 1), _DEEPEST)
            became = self._builder.add(paragraph, kind, runs, centred, number, dual, extra_rows, depth)
            colour = ""
            if self._builder.is_head(paragraph):
                self._head, colour = paragraph, read_colour(paragraph)
                self._builder.add_tags(paragraph, Tags(colour))
            if extras := self._types.extras(paragraph, own, became, colour_shown=bool(colour)):
                self._extras[paragraph] = extras
        elif not pair:
            self._builder.blank_rows += max(own.before, 0) + 1 + plain(runs).count("\n")
        names = [each for each in pair if self._types.of(each).kind is Kind.CHARACTER]
        for each in pair:
            self._add(each, in_pair=True, dual=len(names) > 1 and each is names[1])
        self._add_asides(paragraph, shown=True)

    def _add_omitted(self, stub: Node) -> None:
        scene = Body(self._types, self._layout)
        for holder in stub.iterfind("OmittedScene"):
            for paragraph in paragraphs_in(holder):
                scene.add(paragraph)
        kept = scene.finish(None).script
        numbers = (scene_number(each.get("Number", "")) for each in (stub, *scene._paragraphs[:1]))
        text = omitted_text(next(filter(None, numbers), ""), kept.text)
        heading, _, rest = text.partition("\n")
        start = len(f"{heading}\n{OPENING}")
        self._omitted[stub] = list(within(kept.anchors, 0, len(kept.text), start))
        self._builder.add_printed(stub, [heading], [rest] * bool(rest))

    def _add_unprinted(self, paragraph: Node, name: str, kind: Kind, runs: Runs) -> None:
        if not plain(runs).strip():
            return
        if kind not in (Kind.SECTION, Kind.SYNOPSIS):
            self.add_aside(Imported(Label.PARAGRAPH, {"Type": name}, marked_for_note(runs)))
            return
        depth = outline_depth(name)
        label = as_note(Imported(Label.OUTLINE, {} if name == outline_type(kind, depth) else {"Type": name}))
        mark, rows = ("#" * depth, [runs]) if kind is Kind.SECTION else ("=", split_lines(runs))
        lines = [f"{mark} {marked(row).strip()} {label}" for row in rows if plain(row).strip()]
        self._builder.add_unprinted(paragraph, lines)

    def _add_asides(self, paragraph: Node, shown: bool) -> None:
        for lines in scene_synopses(paragraph):
            self._builder.add_unprinted(None, lines)
        for aside in paragraph_asides(paragraph, shown):
            self.add_aside(aside)
