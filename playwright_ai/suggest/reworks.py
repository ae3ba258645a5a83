"""Other versions of what the writer has written: a speech, a paragraph of action, or some of their sentences."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate
from typing import NamedTuple

from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import Edit, Script
from playwright_ai.script.matching import Difference, differences
from playwright_ai.script.outline import Speech, speech_at
from playwright_ai.script.placement import as_action, escape, last_block_of_pair
from playwright_ai.script.reading import UNPRINTED, asides, read_characters
from playwright_ai.script.rewording import rewording
from playwright_ai.suggest.cues import scene_for_cue
from playwright_ai.suggest.prompt import ANOTHER_WAY, SHORTER, SHOW_IT, Kind
from playwright_ai.suggest.scene import Surroundings, Turn, surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.worker.messages import Backend, Suggestion

MOST_WORDS = 120
LEAST_TO_SHORTEN = 4  # words

Selection = tuple[int, int]  # offsets in the script's text


class _Word(NamedTuple):
    start: int  # in the script's text, where marks and notes may stand between its letters
    end: int
    text: str


def suggest_reworks(
    backend: Backend, script: Script, line: int, selection: Selection | None, wishes: Wishes
) -> list[Suggestion]:
    """`wishes.about` says how. A selection grows to whole sentences, since the model rewrites nothing smaller."""
    if not (wishes.about or wishes.emotion or wishes.words or wishes.topic):
        wishes = replace(wishes, about=ANOTHER_WAY)
    if wishes.about == SHOW_IT:
        return _suggest_beats(backend, script, line, wishes)
    scene = _scene_up_to(script, line)
    *before, turn = scene.before
    words = _words(script, turn)
    chosen = _sentences_in(words, selection) if selection else range(len(words))
    earlier, words = words[: chosen.start], words[chosen.start : chosen.stop]
    if len(words) > MOST_WORDS:
        raise PlaywrightError(f"that is {len(words)} words; select at most {MOST_WORDS} to rework at a time")
    if wishes.about == SHORTER and len(words) < LEAST_TO_SHORTEN:
        raise PlaywrightError("that is too short to shorten")
    if earlier:
        before, turn = [*before, replace(turn, text=_joined(earlier))], replace(turn, cue=None)
    scene = replace(scene, before=(*before, replace(turn, text=_joined(words))))
    kind = Kind.DIALOGUE if turn.speaker else Kind.DIRECTION
    texts = backend.ask(request_for(script, scene, kind, wishes, turn.speaker or "", reworking=True)).texts
    return [Suggestion(text, edit) for text in texts if (edit := _reworded(script, words, text))]


def can_rework(script: Script, line: int) -> bool:
    try:
        return bool(_scene_up_to(script, line))
    except PlaywrightError:
        return False


def can_show(script: Script, line: int) -> bool:
    """Whether action could take the place of the speech at that line."""
    try:
        return bool(_speech_to_show(script, line))
    except PlaywrightError:
        return False


def _speech_to_show(script: Script, line: int) -> Speech:
    speech = speech_at(script, line)
    if speech is None or not speech.spoken:
        raise PlaywrightError(f"only a speech can be shown as action, and line {line} isn't part of one")
    if speech.character.dual or last_block_of_pair(script, line) != script.block_at(line):
        raise PlaywrightError("half of a pair of dual dialogue can't become action")
    return speech


def _suggest_beats(backend: Backend, script: Script, line: int, wishes: Wishes) -> list[Suggestion]:
    speech = _speech_to_show(script, line)
    scene = surroundings(script, speech.end_line)
    request = request_for(script, scene, Kind.DIRECTION, wishes, scene.before[-1].speaker or "", reworking=True)
    return [Suggestion(text, _in_place_of(script, speech, text)) for text in backend.ask(request).texts]


def _in_place_of(script: Script, speech: Speech, action: str) -> Edit:
    """The speech's notes and boneyard stay, under the action."""
    start, end = script.offset_of(speech.line), script.end_of(speech.end_line)
    hidden = [each for each in asides(script, start, end) if each.end > start and each.start < end]
    start, end = min([start, *(each.start for each in hidden)]), max([end, *(each.end for each in hidden)])
    kept = " ".join(script.text[each.start : each.end] for each in hidden)
    return Edit(start, end, "\n\n".join(filter(None, [as_action(action), kept])))


def _scene_up_to(script: Script, line: int) -> Surroundings:
    """Its last turn is the action that holds the line, or the dialogue at or below it."""
    if speech_at(script, line):
        line = scene_for_cue(script, line).before[-1].line
    scene = surroundings(script, line)
    if not scene.before or scene.before[-1].end_line < line:
        raise PlaywrightError(f"line {line} isn't part of a speech or a paragraph of action")
    return scene


def _words(script: Script, turn: Turn) -> list[_Word]:
    start, end = script.offset_of(turn.line), script.end_of(turn.end_line)
    places = [at for at, style in enumerate(read_characters(script, start, end)[0], start) if style not in UNPRINTED]
    printed = "".join(script.text[at] for at in places)
    return [_Word(places[each.start()], places[each.end() - 1] + 1, each[0]) for each in re.finditer(r"\S+", printed)]


def _joined(words: Sequence[_Word]) -> str:
    return " ".join(word.text for word in words)


def _sentences_in(words: Sequence[_Word], selection: Selection) -> range:
    """Of the words."""
    touched = [index for index, word in enumerate(words) if word.end > selection[0] and word.start < selection[1]]
    if not touched:
        raise PlaywrightError("the selection holds no words of the speech or paragraph at that line")
    bounds = [0, *accumulate(len(sentence.split()) for sentence in split_sentences(_joined(words))), len(words)]
    return range(max(at for at in bounds if at <= touched[0]), min(at for at in bounds if at > touched[-1]))


def _reworded(script: Script, words: Sequence[_Word], text: str) -> Edit | None:
    """Words that stay keep their emphasis, and notes stay among them. `None` if it would read as another element."""
    new = text.split()
    changes = _changes([word.text for word in words], new)
    edits = [
        Edit(words[old[0]].start, words[old[-1]].end, escape(" ".join(new[at] for at in to))) for old, to in changes
    ]
    try:
        changed = reduce(Script.apply, rewording(script, edits), script)
    except PlaywrightError:
        return None
    block = script.block_at(script.line_at(words[0].start))
    before, after = ([each.type for each in side.blocks[block].elements] for side in (script, changed))
    if before != after:
        return None
    edit = Edit.between(script.text, changed.text)
    start, end = min(edit.start, words[0].start), max(edit.end, words[-1].end)
    return Edit(start, end, changed.text[start : end + edit.growth])


def _changes(old: list[str], new: list[str]) -> list[Difference]:
    """Which old words give way to which new ones.

    Neither side is ever empty, so that each change has a style to take and leaves the spaces right: an insertion or
    a deletion takes in the word after it, or at the end the word before.
    """
    changes: list[Difference] = []
    for change in differences(old, new):
        if not (change.old and change.new):
            before, after = (0, 1) if change.old.stop < len(old) else (1, 0)
            change = Difference(*(range(side.start - before, side.stop + after) for side in change))
        if changes and changes[-1].old.stop > change.old.start:  # both took in the same word
            change = Difference(*(range(a.start, b.stop) for a, b in zip(changes.pop(), change, strict=True)))
        changes.append(change)
    return changes
