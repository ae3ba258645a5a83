"""Final Draft's paragraphs to Fountain's."""

import re
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.asides import as_note, paragraph_asides, scene_synopses
from playwright_ai.formats.fdx.markup import (
    Runs,
    marked,
    marked_for_note,
    note,
    plain,
    split_lines,
    spoken_line,
    typed_line,
)
from playwright_ai.formats.fdx.places import Places
from playwright_ai.formats.fdx.runs import read_marks
from playwright_ai.formats.fdx.settings import with_paragraph_spec
from playwright_ai.formats.fdx.types import UNPRINTED, Types
from playwright_ai.formats.fdx.vocabulary import TYPE_NAMES, outline_depth, outline_type, paragraphs_in, runs_of
from playwright_ai.pages.imported import Imported, Label
from playwright_ai.pages.layout import Align, Kind, Setting
from playwright_ai.pages.paragraphs import act_kind, blank_rows_note
from playwright_ai.production.omitted import OPENING, omitted_text
from playwright_ai.script import Anchor, ElementType, Run, Script
from playwright_ai.script.anchors import within
from playwright_ai.script.rules import read_in_speech, read_line

_SPOKEN = (Kind.DIALOGUE, Kind.PARENTHETICAL, Kind.LYRIC)
_ACTS = (Kind.NEW_ACT, Kind.END_OF_ACT)
_MOST_BLANK_ROWS = 54


class Body:
    """Takes paragraphs in order, and gathers blocks: Fountain paragraphs, each a list of lines."""

    def __init__(self, types: Types) -> None:
        self._types = types
        self._blocks: list[list[str]] = []
        self._paragraphs: list[Node] = []  # the outermost
        self._lines_of: dict[Node, tuple[int, int, int]] = {}  # a block, and a range of its lines
        self._extras: dict[Node, dict[str, Any]] = {}
        self._omitted: dict[int, list[Anchor]] = {}  # for a block, placed from its start
        self._speech: int | None = None  # the block that dialogue would join
        self._blank_rows = 0
        self._new_page = self._printed = False

    @property
    def opens_like_a_title(self) -> bool:
        return any(Script("\n".join(lines)).title for lines in self._blocks[:1])

    def add(self, paragraph: Node) -> None:
        self._paragraphs.append(paragraph)
        self._add(paragraph)

    def add_aside(self, aside: Imported) -> None:
        """Inside a speech, it stays with its own part of it."""
        if self._speech == len(self._blocks) - 1 and aside.label in (Label.NOTE, Label.HIDDEN):
            self._blocks[-1].append(as_note(aside))
        else:
            self._blocks.append([as_note(aside)])

    def finish(self, title: list[str]) -> Places:
        """With the script, which has its paragraphs' marks and formats as anchors."""
        texts = ["\n".join(lines) + "\n" for lines in (title, *self._blocks) if lines]
        starts = list(accumulate((len(text) + 1 for text in texts), initial=0))[bool(title) :]
        edges = [
            list(accumulate((len(line) + 1 for line in lines), initial=start))
            for start, lines in zip(starts, self._blocks, strict=False)
        ]
        stretches = {
            node: (edges[at][first], edges[at][stop] - 1) for node, (at, first, stop) in self._lines_of.items()
        }
        places = Places(Script("\n".join(texts)), self._paragraphs, stretches)
        omitted = (anchor.shifted(starts[block]) for block, anchors in self._omitted.items() for anchor in anchors)
        places.script = places.script.marked([*read_marks(places, self._extras), *omitted])
        return places

    def _add(self, paragraph: Node, in_pair: bool = False, dual: bool = False) -> None:
        name, kind, setting, declared = self._types.of(paragraph)
        # What Final Draft shows in capitals is often typed in lower case, and Fountain would need it forced.
        capitals = declared is not None and setting.capitals and kind in (Kind.CHARACTER, Kind.SCENE_HEADING)
        runs, everything = runs_of(paragraph, capitals), runs_of(paragraph, hidden=True)
        if kind in UNPRINTED or (plain(everything).strip() and not plain(runs).strip()):
            self._add_unprinted(paragraph, name, kind, everything)
            self._add_asides(paragraph, shown=False)
            return
        own = setting if in_pair else with_paragraph_spec(setting, paragraph)
        spec = paragraph if "StartsNewPage" in paragraph.attrib or declared is None else declared.find("ParagraphSpec")
        starts_page = spec is not None and spec.get("StartsNewPage", "Yes" if kind is Kind.NEW_ACT else "No") == "Yes"
        self._new_page |= starts_page
        pair = paragraph.findall("DualDialogue/Paragraph")
        if paragraph.find("OmittedScene") is not None:
            self._add_omitted(paragraph)
        elif plain(runs).strip():
            became = self._add_text(paragraph, kind, own, runs, dual)
            if extras := self._types.extras(paragraph, own, became):
                self._extras[paragraph] = extras
        elif not pair:
            self._blank_rows += max(own.before, 0) + 1 + plain(runs).count("\n")
        names = [each for each in pair if self._types.of(each).kind is Kind.CHARACTER]
        for each in pair:
            self._add(each, in_pair=True, dual=len(names) > 1 and each is names[1])
        self._add_asides(paragraph, shown=True)

    def _add_block(self, paragraph: Node, lines: list[str]) -> None:
        self._lines_of[paragraph] = (len(self._blocks), 0, len(lines))
        self._blocks.append(lines)

    def _add_text(self, paragraph: Node, kind: Kind, own: Setting, runs: Runs, dual: bool) -> Kind:
        """Returns what it became. Fountain has no centred dialogue, and no heading that opens with a symbol."""
        if kind in _SPOKEN and self._speech is not None:
            speech, lines = self._blocks[self._speech], self._spoken(kind, runs)
            if speech[0][0] == "@" and read_line(speech[0][1:], True, False)[:2] == (ElementType.CHARACTER, 0):
                speech[0] = speech[0][1:]  # it had to be forced only while nothing followed it
            self._lines_of[paragraph] = (self._speech, len(speech), len(speech) + len(lines))
            speech += lines
            self._blank_rows, self._new_page = 0, False
            return kind
        self._add_space(own.before - self._types.of(paragraph).setting.before)
        centred_speech = kind in (Kind.DIALOGUE, Kind.PARENTHETICAL) and own.align is Align.CENTER
        if centred_speech or (kind is Kind.SCENE_HEADING and not _heading(runs)):
            kind = Kind.ACTION
        lines = self._lines(paragraph, kind, own, runs)
        if dual:
            lines[0] += " ^"
        self._speech = len(self._blocks) if kind is Kind.CHARACTER else None
        self._add_block(paragraph, lines)
        return kind

    def _add_omitted(self, stub: Node) -> None:
        scene = Body(self._types)
        for holder in stub.iterfind("OmittedScene"):
            for paragraph in paragraphs_in(holder):
                scene.add(paragraph)
        kept = scene.finish([]).script
        numbers = (_number(each) for each in (stub, *scene._paragraphs[:1]))
        text = omitted_text(next(filter(None, numbers), ""), kept.text)
        heading, _, rest = text.partition("\n")
        self._add_space(0)
        self._speech = None
        start = len(f"{heading}\n{OPENING}")
        self._omitted[len(self._blocks)] = list(within(kept.anchors, 0, len(kept.text), start))
        self._add_block(stub, [heading])
        self._blocks[-1] += [rest] * bool(rest)

    def _add_unprinted(self, paragraph: Node, name: str, kind: Kind, runs: Runs) -> None:
        if not plain(runs).strip():
            return
        if kind not in (Kind.SECTION, Kind.SYNOPSIS):
            self.add_aside(Imported(Label.PARAGRAPH, {"Type": name}, marked_for_note(runs)))
            return
        depth = outline_depth(name)
        label = as_note(Imported(Label.OUTLINE, {} if name == outline_type(kind, depth) else {"Type": name}))
        mark, rows = ("#" * depth, [runs]) if kind is Kind.SECTION else ("=", split_lines(runs))
        self._add_block(paragraph, [f"{mark} {marked(row).strip()} {label}" for row in rows if plain(row).strip()])

    def _add_space(self, extra_rows: int) -> None:
        """What comes between paragraphs waits until one follows, since it means nothing at either end."""
        rows = self._blank_rows + max(extra_rows, 0)
        if self._printed and self._new_page:
            self._blocks.append(["==="])
        elif self._printed and rows:
            self._blocks.append([note(blank_rows_note(min(rows, _MOST_BLANK_ROWS)))])
        self._blank_rows, self._new_page, self._printed = 0, False, True

    def _lines(self, paragraph: Node, kind: Kind, own: Setting, runs: Runs) -> list[str]:
        match kind:
            case Kind.SCENE_HEADING:
                return [f"{_heading(runs)} #{number}#" if (number := _number(paragraph)) else _heading(runs)]
            case Kind.CHARACTER | Kind.TRANSITION:
                return [typed_line(ElementType(kind), marked(runs).strip())]
            case Kind.LYRIC:
                return self._spoken(kind, runs)
        return _prose(kind, own.align is Align.CENTER or kind in _ACTS, split_lines(runs))

    def _spoken(self, kind: Kind, runs: Runs) -> list[str]:
        if kind is Kind.PARENTHETICAL:
            text = marked(runs).strip()
            return [text if read_in_speech(text).type is ElementType.PARENTHETICAL else f"({text})"]
        lines = [marked(line).strip() for line in split_lines(runs)]
        if kind is Kind.LYRIC:
            return [f"~{line}" for line in lines]
        gap = plain(runs).startswith("\n") and self._speech is not None and len(self._blocks[self._speech]) > 1
        return [spoken_line(line) for line in [""] * gap + lines]

    def _add_asides(self, paragraph: Node, shown: bool) -> None:
        self._blocks += scene_synopses(paragraph)
        for aside in paragraph_asides(paragraph, shown):
            self.add_aside(aside)


def _heading(runs: Runs) -> str:
    """Empty if Fountain wouldn't read it as one."""
    line = typed_line(ElementType.SCENE_HEADING, marked(runs).strip())
    return line if read_line(line, True, True).type is ElementType.SCENE_HEADING else ""


def _number(paragraph: Node) -> str:
    return re.sub(r"[^\w.-]+", "-", paragraph.get("Number", "").strip())


def _prose(kind: Kind, centred: bool, rows: list[list[Run]]) -> list[str]:
    """Action, and the types that Fountain writes as action or centred text with a note."""
    texts = [marked(row) for row in rows]
    if centred:
        lines = [f"> {text.strip()} <" for text in texts if text.strip()]
        implied = act_kind(plain(rows[-1]).strip())
        if kind not in _ACTS:
            return lines
    else:
        last = len(texts) - 1
        lines = [typed_line(ElementType.ACTION, text, not index, index == last) for index, text in enumerate(texts)]
        implied = Kind.ACTION
    if kind is not implied:
        lines[-1] += f" {note(TYPE_NAMES[kind])}"
    return lines
