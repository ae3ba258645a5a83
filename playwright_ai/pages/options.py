"""What a writer can choose about the pages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from playwright_ai.pages.layout import Paper

# The settings that have a few values to choose from, and what each value is called.
CHOICES = {
    "layout": {"screenplay": "Screenplay", "stage": "Stage play"},
    "paper": {"letter": "US Letter", "a4": "A4"},
}


@dataclass(frozen=True, slots=True)
class Options:
    # These move page breaks.
    layout: str = "screenplay"  # a key of `LAYOUTS`
    paper: Paper | None = None  # `None` leaves it to the script
    continueds: bool | None = None  # (CONT'D) for the same speaker after action; `None` leaves it to the layout
    notes: bool = False  # notes, sections and synopses
    # These only add to the sheets.
    scene_numbers: bool | None = None  # `None`: only if the script has numbers of its own
    watermark: str = ""
    changed_lines: frozenset[int] = frozenset()  # lines of the Fountain text whose rows get a revision asterisk

    @classmethod
    def from_settings(cls, setting: Callable[[str, Any], Any]) -> "Options":
        """From a stored script's settings. Notes are never among them: they go out only when asked for each time."""
        return cls(
            layout=setting("layout", "screenplay"),
            paper=Paper(paper) if (paper := setting("paper", None)) else None,
            continueds=setting("continueds", None),
            scene_numbers=setting("scene_numbers", None),
        )
