"""Finding a passage that a script no longer has, by some of its words."""

import re
import unicodedata
from collections.abc import Iterator

from playwright_ai.library import cuts, history, rows
from playwright_ai.library.records import Cut
from playwright_ai.library.store import Library

# Accents, apostrophes and emphasis, which nobody remembers.
_IGNORED = re.compile(r"[\u0300-\u036f'’*_\\]+")
_PUNCTUATION = re.compile(r'[.,;:!?"“”„«»‘…()\[\]–—-]')


def folded(text: str) -> str:
    return _IGNORED.sub("", unicodedata.normalize("NFKD", text.casefold()))


def words_of(query: str) -> list[str]:
    """A passage is found when its `folded` text holds each of these, in any order."""
    return _PUNCTUATION.sub(" ", folded(query)).split()


def holds(folded_text: str, words: list[str]) -> bool:
    return all(word in folded_text for word in words)


def find_cuts(library: Library, script_id: int, query: str = "") -> list[Cut]:
    """Newest first, and without the passages that are in the script again. No query finds them all."""
    words = words_of(query)
    with library.transaction() as connection:
        stored = rows.read_script(connection, script_id)
        present, before = stored.draft.text, cuts.before_deleting(connection, stored)
        kept = cuts.stored_cuts(connection, script_id)
    found = [Cut(stored.saved, text) for text in cuts.lost_passages(before, present)]
    found += [*kept, *_only_in_versions(library, script_id, present, words)]
    wanted = (each for each in found if holds(folded(each.text), words))
    return sorted(cuts.unseen(wanted, {*present.split("\n")}), key=lambda each: -each.created)


def _only_in_versions(library: Library, script_id: int, later: str, words: list[str]) -> Iterator[Cut]:
    """What went too slowly for a save to notice, or was turned down in a conflict. Thinning stores it in the end."""
    for version in library.versions(script_id):
        with library.transaction() as connection:  # one each, since a long one would hold up saving
            if not history.exists(connection, version.id):
                continue
            text = history.read_version(connection, script_id, version.id).text
        if holds(folded(text), words):
            yield from (Cut(version.created, passage) for passage in cuts.lost_passages(text, later))
        later = text
