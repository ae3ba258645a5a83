"""Next sentences of action: CHAE and the script model both draft them, under the same conditions."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from playwright_ai.english.stand_ins import gender_of, spelling
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, Script
from playwright_ai.script.placement import as_action, escape, paragraph_after
from playwright_ai.suggest.conditions import MAX_CHARACTERS, Condition, Decoding, Drafter, WriteSentences, check_size
from playwright_ai.suggest.cues import scene_after
from playwright_ai.suggest.people import people_in
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.requests import Write
from playwright_ai.suggest.scene import Surroundings, action_text, sentence_case
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.weights import catalog
from playwright_ai.worker.messages import Backend, Suggestion

CONTEXT_LETTERS = 440  # with a heading, about what CHAE reads
_CHAE_TURNS = 40
_HEADING_LETTERS = 60
_LONG_PARAGRAPH = 240  # letters: four printed lines, after which action wants white space
_PEOPLE = 6  # how many of those present get a stand-in
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]*$")
# The ranker has to read each of CHAE's drafts, so beside the script model's it gets only a few.
_CHAE_DRAFTS = {Drafter.BOTH: 4, Drafter.CHAE: 16}


@dataclass(frozen=True)
class Drafting:
    drafter: Drafter = Drafter.BOTH
    decoding: Decoding = field(default_factory=Decoding)  # CHAE's
    chae_folder: str | None = None


def scene_context(heading: str, turns: Iterable[tuple[str | None, str]], letters: int = CONTEXT_LETTERS) -> str:
    """The heading, then the end of the scene so far. A turn is a speaker, or None for action, and its text."""
    text = " ".join(f"{speaker}: {words}" if speaker else words for speaker, words in turns)
    if len(text) > letters:
        text = re.sub(r"^.{0,150}?[.!?] ", "", text[-letters:], count=1)
    return f"{heading[:_HEADING_LETTERS].lower().capitalize()}. {text}".strip() if heading else text


def default_conditions(script: Script, line: int, emotions: Mapping[str, str] | None = None) -> list[Condition]:
    """Up to two people who are in the scene, the likeliest to act first. `emotions` goes by names in capitals."""
    prose = action_text(script)
    present = people_in(script, scene_after(script, line)).seen[:MAX_CHARACTERS]
    return [Condition(spelling(name.upper(), prose), (emotions or {}).get(name.upper())) for name in present]


def prepare_sentences(backend: Backend) -> None:
    backend.ask(WriteSentences("", (), count=0))


def suggest_sentences(
    backend: Backend, script: Script, line: int, conditions: Sequence[Condition], wishes: Wishes, drafting: Drafting
) -> list[Suggestion]:
    """Sentences to follow the element that holds the line, best first. Without conditions, anyone there may act."""
    scene = scene_after(script, line)
    people = people_in(script, scene)
    is_free = all(person == Condition() for person in conditions)
    chae = None
    if people.seen or not is_free or drafting.drafter is Drafter.CHAE:
        actors = named(conditions, people.seen, "nobody is in this scene yet; name a character")
        names = [*people.here, *(person.name for person in actors)]
        turns = [(turn.speaker, sentence_case(turn.text, names)) for turn in scene.before[-_CHAE_TURNS:]]
        chae = with_people(
            WriteSentences(scene_context(scene.heading, turns), actors), people.here, action_text(script)
        )
    asked = chae.conditions if chae and not is_free else ()
    request = request_for(script, scene, Kind.DIRECTION, wishes, conditions=asked, people=people)
    texts = backend.ask(with_chae(backend, request, chae, drafting) if chae else request).texts
    return [Suggestion(text, _sentence_edit(script, line, scene, text)) for text in texts]


def with_chae(backend: Backend, request: Write, chae: WriteSentences, drafting: Drafting) -> Write:
    """Has CHAE write its drafts, and adds them to the request."""
    if drafting.drafter is Drafter.SCRIPT:
        return request
    alone = drafting.drafter is Drafter.CHAE
    count = max(_CHAE_DRAFTS[drafting.drafter], request.count * (2 if alone else 1))
    chae = replace(chae, count=count, decoding=drafting.decoding, seed=request.seed, folder=drafting.chae_folder)
    method = replace(request.method, drafts=0) if alone else request.method
    try:
        return replace(request, drafts=tuple(backend.ask(chae).texts), method=method)
    except catalog.NotDownloaded as for_chae:
        try:
            catalog.require(request.model_name, request.folder, download=False)
        except catalog.NotDownloaded as for_ranking:  # so that the writer is asked once, for both
            for_chae.files += [file for file in for_ranking.files if file not in for_chae.files]
        raise


def named(conditions: Sequence[Condition], present: Sequence[str], complaint: str) -> tuple[Condition, ...]:
    """Drops empty rows, and gives a row without a name to the next person who is present."""
    people = [person for person in conditions if person != Condition()] or [Condition()]
    check_size(people)
    given = [person.name.casefold() for person in people if person.name]
    if len(set(given)) < len(given):
        raise PlaywrightError(f"both characters are {people[0].name}; give one character all of the actions")
    spare = (name for name in present if name.casefold() not in given)
    named = tuple(Condition(each.name or next(spare, ""), each.emotion, each.actions) for each in people)
    if not all(person.name for person in named):
        raise PlaywrightError(complaint if len(named) == 1 else "nobody else is here; name both characters")
    return named


def with_people(request: WriteSentences, present: Sequence[str], prose: str) -> WriteSentences:
    """Adds what the `prose` tells of each person: how the name is written, and which pronoun goes with it."""
    conditions = tuple(replace(person, name=spelling(person.name, prose)) for person in request.conditions)
    asked = {person.name.casefold(): person.name for person in conditions}
    others = [spelling(name.upper(), prose) for name in present[:_PEOPLE] if name.casefold() not in asked]
    people = {name: gender_of(name, prose) for name in (*asked.values(), *others)}
    return replace(request, conditions=conditions, people=people)


def _sentence_edit(script: Script, line: int, scene: Surroundings, text: str) -> Edit:
    """Continues the action paragraph that holds the line, unless it is long, unfinished or a shout in capitals."""
    last = scene.before[-1] if scene.before else None
    if last and not last.speaker and last.line <= line <= last.end_line:
        source = script.line_text(last.end_line)
        if len(last.text) < _LONG_PARAGRAPH and _SENTENCE_END.search(source.rstrip()) and not source.isupper():
            end = script.end_of(last.end_line)
            return Edit(end, end, escape(text) if source.endswith(" ") else f" {escape(text)}")
    return paragraph_after(script, line, as_action(text))
