"""From a place in a script to a request for the cue model, and from its answers to edits."""

from dataclasses import replace

from playwright_ai.english.wording import display_name
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, ElementType, Script
from playwright_ai.script.outline import scenes, speaker_name, speech_at, speeches
from playwright_ai.script.placement import as_action, as_speech, escape, last_block_of_pair, line_above, paragraph_after
from playwright_ai.suggest.completion import scene_to_read
from playwright_ai.suggest.people import next_speaker, people_in
from playwright_ai.suggest.prompt import Kind, build_prompt
from playwright_ai.suggest.requests import ReadAhead, WeighLines
from playwright_ai.suggest.scene import Surroundings, surroundings
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.worker.messages import Backend, Suggestion

_CUED_SHARE = 0.2  # of a scene's speeches, at most; a modern feature has cues on about an eighth
_MOST_WEIGHED = 60  # speeches, nearest to the line: a play's scene can be a whole act


def suggest_cues(backend: Backend, script: Script, line: int, kind: Kind, wishes: Wishes) -> list[Suggestion]:
    if kind is Kind.DIRECTION:
        texts = backend.ask(request_for(script, scene_after(script, line), kind, wishes)).texts
        return [Suggestion(text, paragraph_after(script, line, as_action(text))) for text in texts]
    scene = scene_for_cue(script, line)
    turn = scene.before[-1]
    if turn.cue:
        wishes = replace(wishes, exclude=(*wishes.exclude, turn.cue.text))
    texts = backend.ask(request_for(script, scene, kind, wishes, turn.speaker or "")).texts
    return [Suggestion(kind.shown(text), _cue_edit(script, scene, kind.shown(escape(text)))) for text in texts]


def suggest_lines(
    backend: Backend, script: Script, line: int, character: str | None, wishes: Wishes
) -> list[Suggestion]:
    """Next speeches. A suggestion's text is the words; its edit also writes the name."""
    scene = scene_after(script, line)
    people = people_in(script, scene)
    name = display_name(speaker_name(character)) if character else next_speaker(scene, people)
    if name is None:
        raise PlaywrightError("nobody is in this script yet; name the character who should speak")
    texts = backend.ask(request_for(script, scene, Kind.DIALOGUE, wishes, name, people=people)).texts
    label = people.label(name)
    return [Suggestion(text, paragraph_after(script, line, as_speech(label, text))) for text in texts]


def annotate_scene(backend: Backend, script: Script, line: int, wishes: Wishes) -> list[Suggestion]:
    """One cue for each of the few bare speeches that most call for one, in order. Every edit is against `script`."""
    starts = [1, *(scene.line for scene in scenes(script)), script.line_count + 1]
    first, end = max(start for start in starts if start <= line), min(start for start in starts if start > line)
    spoken = [
        each for each in speeches(script, range(script.block_at(first), script.block_at(end - 1) + 1)) if each.spoken
    ]
    spoken = sorted(spoken, key=lambda speech: abs(speech.line - line))[:_MOST_WEIGHED]
    bare = [each.line for each in spoken if all(part.type is not ElementType.PARENTHETICAL for part in each.parts)]
    if not bare:
        return []
    bare.sort()  # each context then extends the one before
    contexts = [_context(script, scene_for_cue(script, each), Kind.PARENTHETICAL) for each in bare]
    odds = dict(zip(bare, backend.ask(WeighLines(contexts, folder=wishes.model, size=wishes.size)).odds, strict=True))
    room = max(round(_CUED_SHARE * len(spoken)) - (len(spoken) - len(bare)), 1)
    suggestions: list[Suggestion] = []
    for chosen in sorted(sorted(bare, key=odds.__getitem__, reverse=True)[:room]):
        once = replace(wishes, count=1, exclude=tuple(each.text for each in suggestions))
        suggestions += suggest_cues(backend, script, chosen, Kind.PARENTHETICAL, once)
    return suggestions


def prepare(backend: Backend, script: Script, line: int, wishes: Wishes) -> None:
    """Loads the model and has it read the scene, so that a request for this line starts sooner."""
    speech = speech_at(script, line)
    if scene := scene_to_read(script, line):
        context = _context(script, scene, Kind.DIRECTION)
    elif speech and speech.spoken:
        context = _context(script, scene_for_cue(script, line), Kind.PARENTHETICAL)
    else:
        context = _context(script, scene_after(script, line), Kind.DIRECTION)
    backend.ask(ReadAhead(context, folder=wishes.model, size=wishes.size))


def scene_for_cue(script: Script, line: int) -> Surroundings:
    """Ends with the dialogue that a cue at this line would govern: on a name or a parenthetical, the dialogue below."""
    speech = speech_at(script, line)
    if speech is None:
        found = (script.line_type(line) or "outside the script's body").replace("_", " ")
        found = found if script.line_text(line).strip() else "blank"
        raise PlaywrightError(f"a parenthetical needs a line of a speech, and line {line} ({found}) isn't one")
    spoken = [part for part in speech.parts if part.type is not ElementType.PARENTHETICAL and part.text.strip()]
    if not spoken:
        raise PlaywrightError(
            f"the speech at line {speech.line} has no words yet; write the line, then ask for its cue"
        )
    part = next((part for part in spoken if part.end_line >= line), spoken[-1])
    scene = surroundings(script, part.line)
    rows, row = part.text.split("\n"), line - part.line
    if not (0 < row < len(rows) == part.end_line - part.line + 1 and rows[row] and any(rows[:row])):
        return scene
    *before, turn = scene.before
    above = replace(turn, text=" ".join(" ".join(rows[:row]).split()), end_line=line - 1)
    below = replace(turn, text=" ".join(" ".join(rows[row:]).split()), line=line, cue=None)
    return replace(scene, before=(*before, above, below))


def scene_after(script: Script, line: int) -> Surroundings:
    """Ends where `paragraph_after` writes."""
    block = last_block_of_pair(script, line)
    return surroundings(script, script.block_lines[block] + script.blocks[block].text.rstrip().count("\n"))


def _cue_edit(script: Script, scene: Surroundings, source: str) -> Edit:
    """Replaces the cue that is there, unless it shares its line with a note or boneyard, which must not be lost."""
    turn = scene.before[-1]
    if turn.cue:
        old = script.line_text(turn.cue.line)
        if turn.cue.line == turn.cue.end_line and old.count(turn.cue.text) == 1:
            start = script.offset_of(turn.cue.line) + old.index(turn.cue.text)
            return Edit(start, start + len(turn.cue.text), source)
        if not any(mark in old for mark in ("[[", "]]", "/*", "*/")):
            return Edit(script.offset_of(turn.cue.line), script.end_of(turn.cue.line), source)
    return line_above(script, turn.line, source)


def _context(script: Script, scene: Surroundings, kind: Kind) -> tuple[str, ...]:
    return build_prompt(kind, scene, introductions=people_in(script, scene).introductions).context
