"""No command changes how the text outside its selection reads. The judge is the parser's printed elements."""

import random
from functools import partial, reduce

import pytest

from playwright_ai.errors import PlaywrightError
from playwright_ai.script import ElementType, Run, Script, Style, flow, markup, scene_edits
from playwright_ai.script.hiding import toggle_aside
from playwright_ai.script.pasting import pasted
from playwright_ai.script.reading import asides
from playwright_ai.script.search import Query

# Each "w" becomes a letter of its own, by which it is found again in what prints.
WORDS = ["w", "w", "ww", " ", " ", " ", "w w", "/", "w/w", "*w*", "**w w**", "_w_", "[[w]]", "/*w*/", "w**w", "(w)"]
STRAYS = ["*", "_", "/*", "*/", "[[", "]]", "[", "]", "\\", "\\*", "."]
PARAGRAPHS = ["{}", "{}\n{}", "INT. W W", "EXT. W #1#", "W\n{}", "W\n(w)\n{}\n{}", "W ^\n{}", "W TO:", "> {} <", "W\n"]
LETTERS = [each for each in map(chr, range(0x100, 0x530)) if each.islower() and each.upper().lower() == each]
KNOWN = {*LETTERS, *map(str.upper, LETTERS)}
SEEDS = range(120)


def some_script(rng):
    def words():
        return "".join(rng.choice(STRAYS if rng.random() < 0.08 else WORDS) for _ in range(rng.randint(1, 6)))

    text = "\n\n".join(rng.choice(PARAGRAPHS).format(words(), words()) for _ in range(rng.randint(1, 5)))
    letters = iter(LETTERS)
    return Script("".join({"w": str, "W": str.upper}[each](next(letters)) if each in "wW" else each for each in text))


def printed(script):
    runs = ((element.type, run) for element in script.elements for run in element.runs)
    return {letter.lower(): (kind, run.style) for kind, run in runs for letter in run.text if letter in KNOWN}


def signs(script):
    return "".join(each for element in script.elements for each in element.text if each in "*_/[]\\")


def trials(command, selecting):
    """Each gives the script before and after, and the selection. Few may be refused."""
    refused = 0
    for seed in SEEDS:
        rng = random.Random(seed)
        script = some_script(rng)
        start = rng.randrange(len(script.text))
        end = min(start + rng.choice([1, 3, 8, 30]) * selecting, len(script.text))
        try:
            yield script, reduce(Script.apply, command(script, start, end), script), start, end
        except PlaywrightError:
            refused += 1
    assert refused < len(SEEDS) * 0.7


def assert_same_outside(before, after, start, end, what=lambda reading: reading):
    old, new = printed(before), printed(after)
    for letter in (before.text[:start] + before.text[end:]).lower():
        assert (letter in old and what(old[letter])) == (letter in new and what(new[letter])), (before.text, after.text)


def line_of(script, offset):
    line = script.line_at(offset)
    return script.offset_of(line), script.end_of(line)


def around_caret(script, offset):
    """On an empty line, the line above too: it may be a name that is waiting for its speech."""
    start, end = line_of(script, offset)
    return line_of(script, offset - 1)[0] if start == end and offset else start, end


def paragraph_of(script, offset):
    block = script.block_at(script.line_at(offset))
    return script.block_offsets[block], script.block_offsets[block] + len(script.blocks[block].text)


def edits_of(toggle, style):
    return lambda script, start, end: toggle(script, start, end, style).edits


@pytest.mark.parametrize("style", [Style.BOLD, Style.ITALIC, Style.UNDERLINE])
def test_styles(style):
    for before, after, start, end in trials(edits_of(markup.toggle_emphasis, style), selecting=True):
        assert_same_outside(before, after, start, end)
        assert_same_outside(before, after, 0, 0, lambda reading: (reading[0], reading[1] & ~style))
        assert signs(after) == signs(before)
        chosen = [each for each in before.text[start:end].lower() if each in printed(before)]
        if any(style not in printed(before)[each][1] for each in chosen):
            assert all(style in printed(after)[each][1] for each in chosen)
    for before, after, start, _ in trials(edits_of(markup.toggle_emphasis, style), selecting=False):
        assert_same_outside(before, after, *around_caret(before, start))
        assert_same_outside(before, after, 0, 0, lambda reading: reading[1] & ~style)


@pytest.mark.parametrize("style", [Style.NOTE, Style.BONEYARD])
@pytest.mark.parametrize("selecting", [True, False])
def test_notes_and_boneyard(style, selecting):
    for before, after, start, end in trials(edits_of(toggle_aside, style), selecting):
        released = [each for each in asides(before, start, end) if each.start <= start <= end <= each.end]
        if any(each.style is style for each in released):
            assert_same_outside(before, after, released[0].start, released[-1].end, lambda reading: reading[1])
        elif selecting or style is Style.NOTE:
            assert_same_outside(before, after, start, end)
            assert printed(after).keys().isdisjoint(before.text[start:end].lower())
        else:
            assert_same_outside(before, after, *paragraph_of(before, start))


def test_centring_and_dual_dialogue():
    for before, after, start, _ in trials(lambda script, at, _: markup.toggle_centred(script, at).edits, False):
        assert_same_outside(before, after, *line_of(before, start))
    for seed in SEEDS:
        before = some_script(random.Random(seed))
        before = Script(f"ODA\nGo.\n\nBRAM [[a\nb]]\nNo.\n\n{before.text}")
        after = reduce(Script.apply, markup.toggle_dual(before, 0).edits, before)
        assert after.elements[2].dual and printed(after) == printed(before)


@pytest.mark.parametrize("kind", list(ElementType)[:6])
def test_element_shortcuts(kind):
    """They are meant to change the types in their paragraph, and the name above a new speech."""
    for before, after, start, _ in trials(
        lambda script, at, _: [flow.set_element(flow.Caret(script, at), kind).edit], False
    ):
        assert_same_outside(before, after, 0, 0, lambda reading: True)
        if kind not in (ElementType.DIALOGUE, ElementType.PARENTHETICAL):
            assert_same_outside(before, after, *paragraph_of(before, start))


def test_replacing():
    def replace(script, start, end):
        letters = [at for at in range(start, len(script.text)) if script.text[at] in KNOWN][:1]
        return Query("x").replacing(script, [(at, at + 1) for at in letters], "/")

    for before, after, start, _ in trials(replace, selecting=False):
        first = next((at for at in range(start, len(before.text)) if before.text[at] in KNOWN), 0)
        assert_same_outside(before, after, first, first + 1, lambda reading: reading[1])


def test_pasting_rich_text_adds_only_styles():
    def paste(rich, script, start, end):
        return pasted(script, start, end, "one two", rich)[0]

    rich = [Run("one", Style.ITALIC), Run(" two", Style.BOLD)]
    for plain, styled in zip(trials(partial(paste, []), True), trials(partial(paste, rich), True), strict=True):
        assert printed(plain[1]) == printed(styled[1]) and signs(plain[1]) == signs(styled[1])


def test_moving_and_numbering_scenes():
    def move(script, start, end):
        entries = scene_edits.outline(script, {})
        return scene_edits.move(script, entries, 0, len(entries))[0] if entries else []

    def number(script, start, end):
        return scene_edits.add_numbers(script, dict.fromkeys(range(script.line_count + 1), "7"))

    for command in (move, number, lambda script, *_: scene_edits.remove_numbers(script)):
        for before, after, _, _ in trials(command, selecting=False):
            assert printed(before) == printed(after)
