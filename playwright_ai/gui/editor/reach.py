"""Which lines an edit can make look different. `looks` has the script after it."""

from collections.abc import Iterator

from playwright_ai.gui.editor.continueds import changes_speaker, nearest_speech
from playwright_ai.gui.editor.looks import Looks
from playwright_ai.gui.editor.pairs import MOST_BETWEEN, lines_of
from playwright_ai.script import Block, Edit, ElementType, Script

_MANY_BLOCKS = 100  # looking through more for a dual speech takes longer than assuming one


def keeps_to_its_line(looks: Looks, edit: Edit, before: Script) -> bool:
    after = looks.script
    first, removed, added = after.change
    if "\n" in edit.text or removed != 1 or added != 1 or before.line_count != after.line_count:
        return False
    line, blocks = after.line_at(edit.start), (before.blocks[first], after.blocks[first])
    if blocks[0].title or blocks[1].title or first not in looks.opened:
        return False
    old, new = (_shape(looks, block, line - after.block_lines[first]) for block in blocks)
    return old == new and after.line_type(line) is not ElementType.CHARACTER  # which bears on (CONT'D)


def _shape(looks: Looks, block: Block, row: int) -> object:
    """All about a block that shows outside one of its lines."""
    elements = [(each.type, each.line, each.end_line, each.dual) for each in block.elements]
    return elements, [(each.kind, each.lead) for each in looks.paragraphs(block).values()], {**block.spans, row: None}


def lines_reached(looks: Looks, before: Script) -> range:
    script = looks.script
    first, _, added = script.change
    low, high = first, first + added - 1
    near = _changed(before, script, MOST_BETWEEN + 1)
    if len(near) > _MANY_BLOCKS or any(each.dual for block in near for each in block.elements[:1]):
        low, high = max(low - MOST_BETWEEN - 1, 0), min(high + MOST_BETWEEN + 1, len(script.blocks) - 1)
    return range(script.block_lines[low], lines_of(script, high).stop)


def lines_moved(looks: Looks, before: Script) -> Iterator[int]:
    """Others, which keep their styles: the next line may have another gap above it, and the next name a (CONT'D)."""
    script = looks.script
    last = script.change.first + script.change.added - 1
    if last + 1 < len(script.blocks):
        yield script.block_lines[last + 1]
    if any(map(changes_speaker, _changed(before, script))) and (block := nearest_speech(script, last, 1)):
        yield from (each.line for each in script.block_elements(block) if each.type is ElementType.CHARACTER)


def _changed(before: Script, after: Script, further: int = 0) -> list[Block]:
    first, removed, added = after.change
    return before.blocks[first : first + removed] + after.blocks[first : first + added + further]
