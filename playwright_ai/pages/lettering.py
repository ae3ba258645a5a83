"""Names for scenes and pages that come between two whose numbers are fixed."""

import re
from collections.abc import Container, Iterator

_PARTS = re.compile(r"(.*?)([0-9]{1,9})([A-Za-z]*)")
_LETTERS = re.compile("[A-Za-z]*")
_LOWER = "abcdefghijklmnopqrstuvwxyz"


def between(previous: str, following: str, taken: Container[str]) -> str:
    """After 10 comes 11 if that is free, or else 10A. Between 10 and 10A comes 10aA, and before 1 comes A1.

    Either neighbour may be "". `taken` holds, in capitals, the names that may not be used.
    """
    return next(each for each in _candidates(previous, following) if each.upper() not in taken)


def _candidates(previous: str, following: str) -> Iterator[str]:
    head, digits, letters = _parts(previous or "0")
    next_head, next_digits, next_letters = _parts(following)
    lead = previous.removesuffix(following)
    in_front = (
        following and (not previous or (next_digits and lead != previous)) and _LETTERS.fullmatch(lead)
    )  # as A1 is of 1
    if digits and not (in_front and lead):
        number = int(digits) + 1
        if not next_digits or (head != next_head and previous) or number < int(next_digits):
            yield f"{head}{number:0{len(digits)}}"
    if in_front:
        yield from ((each if following[0].isalpha() else each.upper()) + following for each in _letters_after(lead))
    limit = next_letters if (head, digits) == (next_head, next_digits) else ""
    capitals, ceiling = letters.lstrip(_LOWER), limit.lstrip(_LOWER)
    for each in map(str.upper, _letters_after(capitals)):
        if limit and (len(each), each) >= (len(ceiling), ceiling):
            break
        yield head + digits + each
    lead = letters.removesuffix(limit) if letters.endswith(limit) else ""
    yield from (head + digits + each + limit for each in _letters_after(lead))


def _parts(name: str) -> tuple[str, ...]:
    """What stands before its last digits, those, and the letters after them."""
    found = _PARTS.fullmatch(name)
    return found.groups() if found else (name, "", "")


def _letters_after(letters: str) -> Iterator[str]:
    """In lower case: a to z, then aa, ab and so on."""
    letters = letters.lower()
    while True:
        kept = letters.rstrip("z")
        letters = (kept[:-1] + chr(ord(kept[-1]) + 1) if kept else "a") + "a" * (len(letters) - len(kept))
        yield letters
