"""Final Draft's paragraphs to Fountain's."""

import re
from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.fdx.asides import as_note, paragraph_asides, scene_synopses
from playwright_ai.formats.fdx.markup import Runs, marked, note, plain, split_lines, spoken_line, typed_line
from playwright_ai.formats.fdx.settings import read_setting, with_paragraph_spec
from playwright_ai.formats.fdx.vocabulary import (
    HIDDEN,
    TYPE_NAMES,
    kind_named,
    outline_depth,
    outline_type,
    runs_of,
    style_names,
)
from playwright_ai.formats.results import counted
from playwright_ai.pages.imported import Imported, Label
from playwright_ai.pages.layout import Align, Kind, Setting
from playwright_ai.pages.paragraphs import act_kind, blank_rows_note
from playwright_ai.script import ElementType, Run
from playwright_ai.script.rules import read_in_speech, read_line

_SPOKEN = (Kind.DIALOGUE, Kind.PARENTHETICAL, Kind.LYRIC)
_ACTS = (Kind.NEW_ACT, Kind.END_OF_ACT)
_UNPRINTED = (Kind.SECTION, Kind.SYNOPSIS, Kind.NOTE)
_MOST_BLANK_ROWS = 54


class Body:
    """Takes paragraphs in order, and gathers `blocks`: Fountain paragraphs, each a list of lines."""

    def __init__(self, root: Node) -> None:
        self.blocks: list[list[str]] = []
        self.settings: dict[Kind, Setting] = {}  # of the kinds in use
        self._declared = {node.get("Type", ""): node for node in root.iterfind("ElementSettings")}
        self._types: dict[str, tuple[Kind, Setting]] = {}
        self._losses: Counter[str] = Counter()
        self._speech: list[str] | None = None
        self._blank_rows = 0
        self._new_page = self._printed = False

    @property
    def losses(self) -> list[str]:
        return [message.replace("{}", counted(count, "paragraph"), 1) for message, count in self._losses.items()]

    def add(self, paragraph: Node, in_pair: bool = False, dual: bool = False) -> None:
        name = paragraph.get("Type", "Action")
        kind, setting = self._type(name)
        declared = self._declared.get(name)
        # What Final Draft shows in capitals is often typed in lower case, and Fountain would need it forced.
        runs = runs_of(
            paragraph, declared is not None and setting.capitals and kind in (Kind.CHARACTER, Kind.SCENE_HEADING)
        )
        everything = runs_of(paragraph, hidden=True)
        if kind in _UNPRINTED or (plain(everything).strip() and not plain(runs).strip()):
            self._add_unprinted(name, kind, everything)
            self._add_asides(paragraph, shown=False)
            return
        own = with_paragraph_spec(setting, paragraph)
        spec = paragraph if "StartsNewPage" in paragraph.attrib or declared is None else declared.find("ParagraphSpec")
        starts_page = spec is not None and spec.get("StartsNewPage", "Yes" if kind is Kind.NEW_ACT else "No") == "Yes"
        self._new_page |= starts_page
        pair = paragraph.findall("DualDialogue/Paragraph")
        if plain(runs).strip():
            self._add_text(paragraph, kind, own, runs, dual)
            self._compare(name, kind, setting, setting if in_pair else own)
        elif not pair:
            self._blank_rows += max(own.before, 0) + 1 + plain(runs).count("\n")
        names = [each for each in pair if self._type(each.get("Type", ""))[0] is Kind.CHARACTER]
        for each in pair:
            self.add(each, in_pair=True, dual=len(names) > 1 and each is names[1])
        self._add_asides(paragraph, shown=True)

    def add_aside(self, aside: Imported) -> None:
        """Inside a speech, it stays with its own part of it."""
        if self._speech is not None and self._speech is self.blocks[-1] and aside.label in (Label.NOTE, Label.HIDDEN):
            self._speech.append(as_note(aside))
        else:
            self.blocks.append([as_note(aside)])

    def _type(self, name: str) -> tuple[Kind, Setting]:
        """A type that a template invented is taken for the one that it breaks pages like."""
        if name not in self._types:
            declared = self._declared.get(name)
            like = declared.find("Behavior") if declared is not None else None
            kind = kind_named(name) or kind_named("" if like is None else like.get("PaginateAs", "")) or Kind.ACTION
            if declared is not None and (font := declared.find("FontSpec")) is not None:
                if HIDDEN in style_names(font):
                    kind = kind if kind in _UNPRINTED else Kind.NOTE
                elif name.lower() in ("act", "sequence"):  # an outline in some templates, and printed in others
                    kind = Kind.GENERAL
            self._types[name] = (kind, read_setting(kind, declared))
        return self._types[name]

    def _compare(self, name: str, kind: Kind, setting: Setting, own: Setting) -> None:
        """Records what the paragraph's type and format lose."""
        if kind_named(name) is not kind:
            self._losses[f"{{}} of the type {name!r} became {TYPE_NAMES.get(kind, kind)}"] += 1
        elif kind in TYPE_NAMES and own.align is setting.align:
            self.settings.setdefault(kind, setting)
        if own is not setting:
            if own.before > setting.before or own.align is Align.CENTER:  # these are carried over
                own = replace(own, before=setting.before, align=setting.align)
            if own != setting:
                self._losses["{} lost their own margins, alignment or spacing"] += 1

    def _add_text(self, paragraph: Node, kind: Kind, own: Setting, runs: Runs, dual: bool) -> None:
        if kind in _SPOKEN and self._speech is not None:
            name = self._speech[0]
            if name[0] == "@" and read_line(name[1:], True, False)[:2] == (ElementType.CHARACTER, 0):
                self._speech[0] = name[1:]  # it had to be forced only while nothing followed it
            self._speech += self._spoken(kind, runs)
            self._blank_rows, self._new_page = 0, False
            return
        self._add_space(own.before - self._type(paragraph.get("Type", "Action"))[1].before)
        if kind in (Kind.DIALOGUE, Kind.PARENTHETICAL):
            self._losses["{} of dialogue had no name above them and became action"] += 1
            kind = Kind.ACTION
        lines = self._lines(paragraph, kind, own, runs)
        if dual:
            lines[0] += " ^"
        self.blocks.append(lines)
        self._speech = lines if kind is Kind.CHARACTER else None

    def _add_unprinted(self, name: str, kind: Kind, runs: Runs) -> None:
        if not (words := plain(runs).strip()):
            return
        if kind not in (Kind.SECTION, Kind.SYNOPSIS):
            self.add_aside(Imported(Label.PARAGRAPH, {"Type": name}, words))
            return
        depth = outline_depth(name)
        label = as_note(Imported(Label.OUTLINE, {} if name == outline_type(kind, depth) else {"Type": name}))
        mark, rows = ("#" * depth, [runs]) if kind is Kind.SECTION else ("=", split_lines(runs))
        self.blocks.append([f"{mark} {marked(row).strip()} {label}" for row in rows if plain(row).strip()])

    def _add_space(self, extra_rows: int) -> None:
        """What comes between paragraphs waits until one follows, since it means nothing at either end."""
        rows = self._blank_rows + max(extra_rows, 0)
        if self._printed and self._new_page:
            self.blocks.append(["==="])
        elif self._printed and rows:
            self.blocks.append([note(blank_rows_note(min(rows, _MOST_BLANK_ROWS)))])
        self._blank_rows, self._new_page, self._printed = 0, False, True

    def _lines(self, paragraph: Node, kind: Kind, own: Setting, runs: Runs) -> list[str]:
        match kind:
            case Kind.SCENE_HEADING:
                return [self._heading(marked(runs).strip(), paragraph.get("Number", ""))]
            case Kind.CHARACTER | Kind.TRANSITION:
                return [typed_line(ElementType(kind), marked(runs).strip())]
            case Kind.LYRIC:
                return self._spoken(kind, runs)
        return _prose(kind, own.align is Align.CENTER or kind in _ACTS, split_lines(runs))

    def _heading(self, text: str, number: str) -> str:
        line = typed_line(ElementType.SCENE_HEADING, text)
        if read_line(line, True, True).type is not ElementType.SCENE_HEADING:
            self._losses["{} of scene heading began with a symbol and became action"] += 1
            return f"!{text}"
        number = re.sub(r"[^\w.-]+", "-", number.strip())
        return f"{line} #{number}#" if number else line

    def _spoken(self, kind: Kind, runs: Runs) -> list[str]:
        if kind is Kind.PARENTHETICAL:
            text = marked(runs).strip()
            return [text if read_in_speech(text).type is ElementType.PARENTHETICAL else f"({text})"]
        lines = [marked(line).strip() for line in split_lines(runs)]
        if kind is Kind.LYRIC:
            return [f"~{line}" for line in lines]
        gap = plain(runs).startswith("\n") and self._speech is not None and len(self._speech) > 1
        return [spoken_line(line) for line in [""] * gap + lines]

    def _add_asides(self, paragraph: Node, shown: bool) -> None:
        self.blocks += scene_synopses(paragraph)
        for aside in paragraph_asides(paragraph, shown):
            self.add_aside(aside)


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
