"""A file's paragraph types, and what a paragraph has that its Fountain element can't show."""

from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element as Node

from playwright_ai.formats.building.markup import plain
from playwright_ai.formats.fdx.settings import read_setting
from playwright_ai.formats.fdx.vocabulary import TYPE_NAMES, is_hidden, kind_named, runs_of
from playwright_ai.formats.results import counted
from playwright_ai.pages.layout import Align, Kind, Setting
from playwright_ai.pages.paragraphs import act_kind

UNPRINTED = (Kind.SECTION, Kind.SYNOPSIS, Kind.NOTE)
_MAY_BE_CENTRED = (Kind.ACTION, Kind.SHOT, Kind.GENERAL, Kind.CAST_LIST)
_MARGINS = ("LeftIndent", "RightIndent", "FirstIndent", "Spacing")


class Type(NamedTuple):
    name: str
    kind: Kind
    setting: Setting
    declared: Node | None  # its `ElementSettings`


class Types:
    def __init__(self, root: Node) -> None:
        self.settings: dict[Kind, Setting] = {}  # of the kinds in use
        self._declared = {node.get("Type", ""): node for node in root.iterfind("ElementSettings")}
        self._known: dict[str, Type] = {}
        self._unshown: Counter[str] = Counter()

    @property
    def unshown(self) -> list[str]:
        return [words.replace("{}", counted(count, "paragraph"), 1) for words, count in self._unshown.items()]

    def of(self, paragraph: Node) -> Type:
        name = paragraph.get("Type", "Action")
        if name not in self._known:
            declared = self._declared.get(name)
            kind = _kind(name, declared)
            self._known[name] = Type(name, kind, read_setting(kind, declared), declared)
        return self._known[name]

    def extras(self, paragraph: Node, own: Setting, became: Kind, colour_shown: bool) -> dict[str, Any]:
        """What must be kept beside a paragraph's words for it to go back as it came, if anything."""
        name, kind, setting, _ = self.of(paragraph)
        keep = ["Bookmark", *["Number"] * (became is not Kind.SCENE_HEADING)]
        centred = own.align is Align.CENTER and became in _MAY_BE_CENTRED
        # Centred text goes back as action, or as an act's start or end if it reads like one.
        written = TYPE_NAMES.get(act_kind(plain(runs_of(paragraph)).strip()) if centred else became, "Action")
        if name.lower() != written.lower():
            keep.append("Type")
        if kind_named(name) is not became:
            self._unshown[f"the type {name!r} of {{}} (printed as {TYPE_NAMES[became]})"] += 1
        elif own.align is setting.align:
            self.settings.setdefault(kind, setting)
        if own.before > setting.before:  # blank rows stand for the rest
            own = replace(own, before=setting.before)
        if centred and written != "Action":
            keep.append("Alignment")
        if centred or became in (Kind.NEW_ACT, Kind.END_OF_ACT):
            own = replace(own, align=setting.align)
        if own != setting:
            self._unshown["the margins, alignment or spacing of {}"] += 1
            keep += [*_MARGINS, "Alignment", *["SpaceBefore"] * (own.before < setting.before)]
        attributes = {key: value for key in keep if (value := paragraph.get(key))}
        colour = next((each.get("Color") for each in paragraph.findall("SceneProperties")), None)
        scene = {"Color": colour} if colour and not colour_shown else {}
        return {"type": written, "paragraph": attributes, "scene": scene} if attributes or scene else {}


def _kind(name: str, declared: Node | None) -> Kind:
    """A type that a template invented is taken for the one that it breaks pages like."""
    if declared is None:
        return kind_named(name) or Kind.ACTION
    like = next((each.get("PaginateAs", "") for each in declared.iterfind("Behavior")), "")
    kind = kind_named(name) or kind_named(like) or Kind.ACTION
    if any(map(is_hidden, declared.iterfind("FontSpec"))):
        return kind if kind in UNPRINTED else Kind.NOTE
    return Kind.GENERAL if name.lower() in ("act", "sequence") else kind  # an outline only where it is hidden
