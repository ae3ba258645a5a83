"""What holds for the whole of a script in production: its revision sets, and the words in its margins."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from datetime import date
from typing import Any

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.wrap import width
from playwright_ai.script import Anchor, Script

PRODUCTION = "production"
# The usual order, which comes round again as 2nd White, 2nd Blue and so on.
PAPERS = {
    "White": "#ffffff",
    "Blue": "#c6edfe",
    "Pink": "#ffd3e4",
    "Yellow": "#fff9b0",
    "Green": "#cdf2c8",
    "Goldenrod": "#f7d774",
    "Buff": "#f3e3c0",
    "Salmon": "#fdc3ac",
    "Cherry": "#f5a3b5",
    "Tan": "#dfc9a8",
}
_ROUNDS = ("", "2nd ", "3rd ", *(f"{number}th " for number in range(4, 21)))
_USUAL = [f"{round}{colour} Rev." for round in _ROUNDS for colour in PAPERS]
_LONGEST_NAME, LONGEST_MARGIN = 36, 60  # columns


@dataclass(frozen=True, slots=True)
class Revision:
    id: int  # later sets have higher ones
    name: str
    date: str = ""
    mark: str = "*"
    paper: str = "#ffffff"
    ink: str = "#000000"  # only carried for Final Draft, which can colour revised text

    @property
    def label(self) -> str:
        return f"{self.name} ({self.date})" if self.date else self.name


@dataclass(frozen=True, slots=True)
class Production:
    revisions: tuple[Revision, ...] = ()  # those begun so far
    active: int = 0  # the id of the set that is being made
    tracking: bool = False  # whether changes join it
    header: str = ""
    footer: str = ""

    def revision(self, number: int) -> Revision | None:
        return next((each for each in self.revisions if each.id == number), None)

    @property
    def next_name(self) -> str:
        return _USUAL[self._next_usual]

    @property
    def _next_usual(self) -> int:
        places = [index for each in self.revisions for index, name in enumerate(_USUAL) if _is_called(each.name, name)]
        return min(max([len(self.revisions), *places]) + 1, len(_USUAL) - 1)

    def revised(self, name: str = "", day: date | None = None) -> "Production":
        """With a new set, which changes now join. A colour's name, such as "pink", chooses that paper."""
        name = margin_text(name, "a revision's name", _LONGEST_NAME)
        named = next((index for index, usual in enumerate(_USUAL) if _is_called(name, usual)), None)
        index = self._next_usual if named is None else named
        if not name or _USUAL[index].lower().startswith(name.lower() + " " * (" rev" not in name.lower())):
            name = _USUAL[index]
        number = max((each.id for each in self.revisions), default=0) + 1
        paper = list(PAPERS.values())[index % len(PAPERS)]
        revision = Revision(number, name, f"{day or date.today():%m/%d/%y}", paper=paper)
        return replace(self, revisions=(*self.revisions, revision), active=number, tracking=True)


def _is_called(name: str, usual: str) -> bool:
    return f"{name} ".lower().startswith(usual.lower().removesuffix("rev."))


def margin_text(text: str, what: str, longest: int = LONGEST_MARGIN) -> str:
    """On one row."""
    text = " ".join(text.split())
    if width(text) > longest:
        raise PlaywrightError(f"{what} can have at most {longest} characters")
    return text


def production_of(script: Script) -> Production:
    stored = fact(script, PRODUCTION) or {}
    return Production(**stored | {"revisions": tuple(Revision(**each) for each in stored.get("revisions", ()))})


def with_production(script: Script, production: Production) -> Script:
    stored = asdict(production) | {"revisions": [asdict(each) for each in production.revisions]}
    return with_fact(script, PRODUCTION, None if production == Production() else stored)


def fact(script: Script, kind: str) -> Any:
    """The payload of the script's one anchor of a kind, or `None`."""
    return next((each.payload for each in script.anchors.of(kind)), None)


def with_fact(script: Script, kind: str, payload: Any) -> Script:
    return with_kind(script, kind, [] if payload is None else [Anchor(0, 0, kind, payload)])


def with_kind(script: Script, kind: str, anchors: Iterable[Anchor]) -> Script:
    """With these in place of its anchors of a kind."""
    return script.marked(script.anchors.replaced(kind, anchors))
