"""The outline's entries, and the edits that move, number and describe them."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.script.document import Script
from playwright_ai.script.edit import Edit
from playwright_ai.script.elements import Block, ElementType, Style
from playwright_ai.script.markup import end_of_words
from playwright_ai.script.outline import scenes
from playwright_ai.script.reading import aside_at, asides
from playwright_ai.script.tags import HEADS, NO_TAGS, Tags, read_tag, tags_of

_ONLY_NOTES = re.compile(r"(?:\s*+\[\[.*?\]\])*+\s*+")


class Entry(NamedTuple):
    """A scene or a section."""

    line: int
    text: str
    depth: int  # a section's own, from 1; 0 for a scene
    number: str
    synopsis: str
    tags: Tags


def outline(script: Script, numbers: Mapping[int, str]) -> list[Entry]:
    """`numbers` has each scene's, by its heading's line."""
    entries: list[Entry] = []
    kinds = (*HEADS, ElementType.SYNOPSIS)
    placed = zip(script.blocks, script.block_lines, strict=True)
    found = [(block, line + each.line, each) for block, line in placed for each in block.elements if each.type in kinds]
    for block, line, each in found:
        if each.type in HEADS:
            entries.append(Entry(line, each.text, each.depth, numbers.get(line, ""), "", tags_of(block, each)))
        elif entries:
            entries[-1] = entries[-1]._replace(synopsis=f"{entries[-1].synopsis}\n{each.text}".strip())
    return entries


def extent(entries: Sequence[Entry], index: int) -> range:
    """An entry, and for a section everything under it."""
    depth = entries[index].depth
    ends = (each for each in range(index + 1, len(entries)) if not depth or 0 < entries[each].depth <= depth)
    return range(index, next(ends, len(entries)))


def move(script: Script, entries: Sequence[Entry], index: int, before: int) -> tuple[list[Edit], int]:
    """Edits in sequence that put an entry in front of another, or last; and the offset at which it then starts.

    The text is cut and inserted unchanged, with blank lines added apart, so that marks on it can follow it.
    """
    moved = extent(entries, index)
    if moved.start <= before <= moved.stop:
        return [], _start(script, entries, index)
    start, end, target = (_start(script, entries, each) for each in (moved.start, moved.stop, before))
    text, lead = script.text[start:end], _blank_line_after(script.text[max(target - 2, 0) : target])
    trail = _blank_line_after(text) if before < len(entries) else ""
    if target > start:
        target -= len(text)
    arrival = target + len(lead)
    edits = [Edit(start, end), Edit(target, target, lead + trail), Edit(arrival, arrival, text)]
    if not _prints_the_same(script, edits):
        raise PlaywrightError("A /* or [[ that never closes would hide other text there, so nothing was moved.")
    return edits, arrival


def _prints_the_same(script: Script, edits: list[Edit]) -> bool:
    """In whatever order. The blocks that the edits leave alone are shared, so only the others are read."""
    before, after = set(script.blocks), set(reduce(Script.apply, edits, script).blocks)
    return _printed(before - after) == _printed(after - before)


def _printed(blocks: set[Block]) -> Counter[str]:
    return Counter(each.text for block in blocks for each in block.elements)


def _start(script: Script, entries: Sequence[Entry], index: int) -> int:
    """Notes directly above a heading, with no blank line between, go with it."""
    if index == len(entries):
        return len(script.text)
    line = entries[index].line
    block = script.block_at(line)
    opens_block = script.block_elements(block)[0].line == line and not script.blocks[block].title
    return script.block_offsets[block] if opens_block else script.offset_of(line)


def _blank_line_after(text: str) -> str:
    return "" if not text or text.endswith("\n\n") else "\n" if text.endswith("\n") else "\n\n"


def written_synopsis(script: Script, entries: Sequence[Entry], index: int) -> str:
    """With the notes and emphasis that `Entry.synopsis` leaves out, which an edited synopsis must keep."""
    return "\n".join(script.line_text(line).strip()[1:].lstrip() for line in synopsis_lines(script, entries, index))


def synopsis_lines(script: Script, entries: Sequence[Entry], index: int) -> list[int]:
    last = entries[index + 1].line if index + 1 < len(entries) else script.line_count + 1
    lines = (line for line in range(entries[index].line, last) if script.line_type(line) is ElementType.SYNOPSIS)
    return [line for line in lines if script.line_text(line).lstrip().startswith("=")]  # not the rest of a long note


def synopsis_under(script: Script, line: int, synopsis: str) -> list[Edit]:
    """Adds its lines below that one. An empty synopsis adds nothing."""
    end, new = _end_past_asides(script, line), _as_synopsis(synopsis)
    return [Edit(end, end, new and f"\n{new}")]


def _as_synopsis(text: str) -> str:
    return "\n".join(f"= {line.strip()}" for line in text.split("\n") if line.strip())


def _end_past_asides(script: Script, line: int) -> int:
    """A note or boneyard that opens on the line may run on for some more."""
    end = script.end_of(line)
    while aside := aside_at(script, end):
        end = script.end_of(script.line_at(aside.end))
    return end


def set_synopsis(script: Script, entries: Sequence[Entry], index: int, synopsis: str) -> list[Edit]:
    """From the last to the first. The new lines stand where the first old one did, or else under the heading."""
    old = synopsis_lines(script, entries, index)
    new = _as_synopsis(synopsis)
    edits = []
    for line in old[bool(new) :]:
        alone = not script.line_text(line - 1) and (line == script.line_count or not script.line_text(line + 1))
        edits.append(Edit(script.offset_of(line) - 1 - alone, script.end_of(line)))
    if new and old:
        edits.insert(0, Edit(script.offset_of(old[0]), script.end_of(old[0]), new))
    elif new:
        heading = script.element_at(entries[index].line)
        end = _end_past_asides(script, heading.end_line if heading else entries[index].line)
        edits.append(Edit(end, end, f"\n\n{new}"))
    return edits[::-1]


def set_tags(script: Script, entry: Entry, tags: Tags) -> list[Edit]:
    """From the last to the first. The heading's other notes stay."""
    head = script.element_at(entry.line)
    if head is None or tags == entry.tags:
        return []
    start, end = script.offset_of(head.line), end_of_words(script, head.end_line)
    edits = [Edit(end, end, "".join(f" [[{note}]]" for note in tags.notes))] if tags != NO_TAGS else []
    for first, stop, style in reversed(list(asides(script, start, end))):
        text = script.text[first + 2 : stop - 2].strip()
        if style is Style.NOTE and start <= first < end and read_tag(text) != NO_TAGS:
            after_words = _ONLY_NOTES.fullmatch(script.text, stop, end)  # between words, the space before it prints
            edits.append(Edit(first - bool(after_words and script.text[first - 1 : first] == " "), stop))
    if not _prints_the_same(script, edits):
        raise PlaywrightError("A note on this heading would change what prints, as after a [[ that never closes.")
    return edits


def add_numbers(script: Script, numbers: Mapping[int, str]) -> list[Edit]:
    """Writes the number given for each heading's line, unless it has one. From the last to the first."""
    edits = []
    for scene in reversed(scenes(script)):
        if not scene.heading.number and scene.line in numbers:
            end = end_of_words(script, scene.heading.end_line)
            edits.append(Edit(end, end, f" #{numbers[scene.line]}#"))
    return edits


def remove_numbers(script: Script, lines: Container[int] | None = None) -> list[Edit]:
    """From the headings on these lines, or from all."""
    edits = []
    for scene in reversed(scenes(script)):
        if scene.heading.number and (lines is None or scene.line in lines):
            line = scene.heading.end_line
            number = [span for span in script.spans(line) if span.style is Style.MARK][-1]
            start, kept = script.offset_of(line), script.line_text(line)[: number.start].rstrip()
            edits.append(Edit(start + len(kept), start + number.end))
    return edits
