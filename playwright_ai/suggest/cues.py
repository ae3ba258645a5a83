"""From a place in a script to a request for the cue model, and from its answers to edits."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from playwright_ai.emotions.emotion import Emotion
from playwright_ai.english.stand_ins import gender_of
from playwright_ai.english.wording import display_name, has_slur
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, ElementType, Script
from playwright_ai.script.outline import cast, scenes, speaker_name, speech_at, speeches
from playwright_ai.script.placement import as_action, as_speech, escape, last_block_of_pair, line_above, paragraph_after
from playwright_ai.suggest import topics as topic_lists
from playwright_ai.suggest.cue_messages import ReadAhead, Steering, WeighLines, Write
from playwright_ai.suggest.cue_methods import method_for
from playwright_ai.suggest.cue_prompt import Kind, build_prompt
from playwright_ai.suggest.scene import Surroundings, action_text, surroundings
from playwright_ai.suggest.topics import Topic
from playwright_ai.weights.catalog import model_folder
from playwright_ai.weights.manifest import ModelName
from playwright_ai.worker.messages import Backend, Suggestion

_HINTS = 6
_CUED_SHARE = 0.2  # of a scene's speeches, at most; a modern feature has cues on about an eighth
_MOST_WEIGHED = 60  # speeches, nearest to the line: a play's scene can be a whole act


@dataclass(frozen=True)
class Wishes:
    """Everything that a caller can choose about a suggestion."""

    count: int = 5
    emotion: Emotion | None = None
    topic: str | None = None
    words: tuple[str, ...] = ()
    strength: float = 1.0
    seed: int | None = None
    stage: bool = False
    exclude: tuple[str, ...] = ()
    model: str | None = None
    paper: bool = False


def suggest_cues(backend: Backend, script: Script, line: int, kind: Kind, wishes: Wishes) -> list[Suggestion]:
    if kind is Kind.DIRECTION:
        texts = backend.ask(request_for(script, scene_after(script, line), kind, "", wishes)).texts
        return [Suggestion(text, paragraph_after(script, line, as_action(text))) for text in texts]
    scene = scene_for_cue(script, line)
    turn = scene.before[-1]
    if turn.cue:
        wishes = replace(wishes, exclude=(*wishes.exclude, turn.cue.text))
    texts = backend.ask(request_for(script, scene, kind, turn.speaker or "", wishes)).texts
    return [Suggestion(kind.shown(text), _cue_edit(script, scene, kind.shown(escape(text)))) for text in texts]


def suggest_lines(
    backend: Backend, script: Script, line: int, character: str | None, wishes: Wishes
) -> list[Suggestion]:
    """Next speeches. A suggestion's text is the words; its edit also writes the name."""
    scene = scene_after(script, line)
    name = speaker_name(character) if character else _likely_speaker(script, scene)
    texts = backend.ask(request_for(script, scene, Kind.DIALOGUE, display_name(name), wishes)).texts
    return [Suggestion(text, paragraph_after(script, line, as_speech(name, text))) for text in texts]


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
    prompts = [build_prompt(Kind.PARENTHETICAL, scene_for_cue(script, each)) for each in bare]
    odds = dict(zip(bare, backend.ask(WeighLines(prompts, folder=wishes.model)).odds, strict=True))
    room = max(round(_CUED_SHARE * len(spoken)) - (len(spoken) - len(bare)), 1)
    suggestions: list[Suggestion] = []
    for chosen in sorted(sorted(bare, key=odds.__getitem__, reverse=True)[:room]):
        once = replace(wishes, count=1, exclude=tuple(each.text for each in suggestions))
        suggestions += suggest_cues(backend, script, chosen, Kind.PARENTHETICAL, once)
    return suggestions


def prepare(backend: Backend, script: Script, line: int, model: str | None = None) -> None:
    """Loads the model and has it read the scene, so that a request for this line starts sooner."""
    speech = speech_at(script, line)
    scene = scene_for_cue(script, line) if speech and speech.spoken else scene_after(script, line)
    backend.ask(ReadAhead(build_prompt(Kind.DIRECTION, scene), folder=model))


def topics(script: Script | None = None, model: str | None = None) -> list[Topic]:
    corpus = topic_lists.corpus_topics(model_folder(ModelName.CUE, model))
    return corpus + (topic_lists.script_topics(script, corpus) if script else [])


def request_for(script: Script, scene: Surroundings, kind: Kind, speaker: str, wishes: Wishes) -> Write:
    if has_slur(" ".join(wishes.words)):
        raise PlaywrightError("one of the words is a slur, which the model doesn't write")
    steering = Steering(wishes.emotion, wishes.words, _keywords(script, scene, wishes))
    method = method_for(kind, wishes.count, steering, wishes.strength, wishes.paper)
    # A bag alone barely moves a word that the scene makes unlikely, so the prompt asks for one of the topic's too.
    hints = [word for word in steering.keywords[:_HINTS] if not word.endswith("s")]  # "opens" would force the grammar
    hint = [random.Random(wishes.seed).choice(hints)] if hints else []
    prompt = build_prompt(kind, scene, speaker, wishes.emotion, wishes.words or hint)
    prose = action_text(script)
    return Write(
        kind,
        prompt,
        speaker,
        wishes.count,
        method,
        steering,
        wishes.seed,
        wishes.stage,
        wishes.exclude,
        scene.setting,
        {name: gender_of(name, prose) for name in prompt.people},
        folder=wishes.model,
    )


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


def _likely_speaker(script: Script, scene: Surroundings) -> str:
    """Whoever spoke before the last speaker, as in any back-and-forth."""
    speakers = scene.speakers
    if scene.before and scene.before[-1].speaker:
        speakers = speakers[1:] + speakers[:1]
    name = next(iter(speakers or cast(script)), None)
    if name is None:
        raise PlaywrightError("nobody has spoken in this script yet; name the character who should")
    return name.upper()


def _keywords(script: Script, scene: Surroundings, wishes: Wishes) -> tuple[str, ...]:
    if not wishes.topic:
        return ()
    name, corpus = wishes.topic.lower(), topics(model=wishes.model)
    if name == topic_lists.AUTO:
        topic = topic_lists.infer(corpus, " ".join(turn.text for turn in (*scene.before[-4:], *scene.after[:2])))
        return topic.keywords if topic else ()
    choices: Sequence[Topic] = corpus if any(each.name == name for each in corpus) else topics(script, wishes.model)
    for topic in choices:
        if topic.name == name:
            return topic.keywords
    names = ", ".join([topic_lists.AUTO, *(topic.name for topic in choices)])
    raise PlaywrightError(f"unknown topic {wishes.topic!r}; choose from {names}")
