"""Next sentences of action, and story mode: from a script or a plan to a request, and from its answer to edits."""

import re
from collections.abc import Iterable, Mapping, Sequence

import msgspec
from msgspec.structs import replace

from playwright_ai.english.stand_ins import gender_of, mentions, spelling
from playwright_ai.english.wording import FUNCTION_WORDS, display_name
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, Script
from playwright_ai.script.outline import cast
from playwright_ai.script.placement import as_action, escape, paragraph_after
from playwright_ai.suggest.conditions import MAX_CHARACTERS, Condition, Decoding, WriteSentences, check_size
from playwright_ai.suggest.scene import Surroundings, Turn, action_text, sentence_case, surroundings
from playwright_ai.worker.messages import Backend, Suggestion

MAX_BEATS = 200
CONTEXT_LETTERS = 440  # with a heading, about what the model reads
_HEADING_LETTERS = 60
_LONG_PARAGRAPH = 240  # letters: four printed lines, after which action wants white space
_PEOPLE = 6  # how many of those present get a stand-in
_SENTENCE_END = re.compile(r"[.!?…][\"”’')]*$")
_CAPITALS = r"[^\W\d_a-z](?:[^\W\d_a-z]|['’-])+"
_INTRODUCED = re.compile(rf"\b({_CAPITALS}(?: {_CAPITALS})?)(?=(,| \()| [a-z]+s\b)")


def scene_context(heading: str, turns: Iterable[tuple[str | None, str]], letters: int = CONTEXT_LETTERS) -> str:
    """The heading, then the end of the scene so far. A turn is a speaker, or None for action, and its text."""
    text = " ".join(f"{speaker}: {words}" if speaker else words for speaker, words in turns)
    if len(text) > letters:
        text = re.sub(r"^.{0,150}?[.!?] ", "", text[-letters:], count=1)
    return f"{heading[:_HEADING_LETTERS].lower().capitalize()}. {text}".strip() if heading else text


def default_conditions(script: Script, line: int, emotions: Mapping[str, str] | None = None) -> list[Condition]:
    """Up to two people who are in the scene, the likeliest to act first. `emotions` goes by names in capitals."""
    prose = action_text(script)
    present = _present(script, surroundings(script, line))[:MAX_CHARACTERS]
    return [Condition(spelling(name.upper(), prose), (emotions or {}).get(name.upper())) for name in present]


def prepare_sentences(backend: Backend) -> None:
    backend.ask(WriteSentences("", (), count=0))


def suggest_sentences(
    backend: Backend,
    script: Script,
    line: int,
    *,
    conditions: Sequence[Condition] | None = None,
    count: int = 3,
    seed: int | None = None,
    decoding: Decoding | None = None,
    exclude: Iterable[str] = (),
    model: str | None = None,
) -> list[Suggestion]:
    """Sentences to follow the element that holds the line, best first. Without conditions, the scene picks who acts."""
    scene = surroundings(script, line)
    present = _present(script, scene)
    people = _named(conditions or (), present, "nobody is in this scene yet; name a character")
    names = [*present, *(person.name for person in people)]
    context = scene_context(scene.heading, [(turn.speaker, sentence_case(turn.text, names)) for turn in scene.before])
    request = WriteSentences(
        context, people, count, decoding or Decoding(), seed, tuple(exclude), setting=scene.setting, folder=model
    )
    texts = backend.ask(_with_people(request, present, action_text(script))).texts
    return [Suggestion(text, _sentence_edit(script, line, scene, text)) for text in texts]


def parse_plan(text: str) -> list[list[Condition]]:
    """A JSON list of beats. A beat is one character or a list of up to two: `{"name", "emotion", "actions"}`."""
    try:
        plan = msgspec.json.decode(text, type=list[_Character | list[_Character]])
    except (msgspec.DecodeError, RecursionError) as error:
        raise PlaywrightError(f"the plan is malformed: {error}") from None
    beats = []
    for number, beat in enumerate(plan, 1):
        try:
            beats.append(_beat(beat))
        except PlaywrightError as error:
            raise PlaywrightError(f"beat {number} of the plan: {error}") from None
    return beats


def write_story(
    backend: Backend,
    first_sentence: str,
    plan: Sequence[Sequence[Condition]],
    *,
    seed: int | None = None,
    decoding: Decoding | None = None,
    model: str | None = None,
) -> list[str]:
    """One sentence for each beat. Each joins the context of the next, and a beat without a name keeps the last one."""
    if not 1 <= len(plan) <= MAX_BEATS:
        raise PlaywrightError(f"a plan needs between 1 and {MAX_BEATS} beats, not {len(plan)}")
    sentences = [first_sentence]
    people: Sequence[Condition] = ()
    for index, beat in enumerate(plan):
        people = _named(beat, [person.name for person in people], "") if people else beat
        beat_seed = None if seed is None else seed + index
        sentences.append(continue_story(backend, sentences, people, seed=beat_seed, decoding=decoding, model=model))
    return sentences[1:]


def continue_story(
    backend: Backend,
    sentences: Sequence[str],
    conditions: Sequence[Condition],
    *,
    seed: int | None = None,
    decoding: Decoding | None = None,
    exclude: Iterable[str] = (),
    model: str | None = None,
) -> str:
    """One more sentence, in the tense of the first: the paper's model writes the past, the script model the present."""
    if not sentences or not isinstance(sentences[0], str) or not sentences[0].strip():
        raise PlaywrightError("a story needs a first sentence")
    story = " ".join(" ".join(sentences).split())
    opening = re.findall(r"\w[\w-]+", sentences[0])
    subjects = [word for word in opening if word[0].isupper() and word.lower() not in FUNCTION_WORDS]
    people = _named(conditions, subjects, "the first sentence names nobody; name a character")
    context, decoding = scene_context("", [(None, story)]), decoding or Decoding()
    request = WriteSentences(
        context, people, 1, decoding, seed, tuple(exclude), {}, sentences[0], context, folder=model
    )
    texts = backend.ask(_with_people(request, (), story)).texts
    if not texts:
        raise PlaywrightError(f"the model had nothing fit for beat {len(sentences)}; change it, or try another seed")
    return texts[0]


def passage_edit(script: Script, line: int, sentences: Sequence[str], *, synopsis: bool = False) -> Edit:
    """Adds a passage as a paragraph of its own, after the one that holds the line."""
    passage = " ".join(" ".join(sentences).split())
    return paragraph_after(script, line, f"= {escape(passage)}" if synopsis else as_action(passage))


class _Character(msgspec.Struct, forbid_unknown_fields=True):
    """One entry of a plan. With `characters` it is a whole beat, as in the rows of the story corpus."""

    name: str = ""
    emotion: str | None = None
    actions: str | list[str] | None = None
    characters: "list[_Character] | None" = None


def _beat(entry: _Character | list[_Character]) -> list[Condition]:
    entries = entry if isinstance(entry, list) else [entry]
    people = [person for each in entries for person in ([each] if each.characters is None else each.characters)]
    check_size(people)
    return [Condition(person.name, person.emotion, person.actions or ()) for person in people]


def _named(conditions: Sequence[Condition], present: Sequence[str], complaint: str) -> tuple[Condition, ...]:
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


def _present(script: Script, scene: Surroundings) -> list[str]:
    """Whoever spoke or was named last comes first, then those yet to. Failing all, people introduced in capitals."""
    names = [display_name(name) for name in cast(script)]
    found: list[str] = []
    for turn in (*reversed(scene.before), *scene.after):
        found += [turn.speaker] if turn.speaker else _named_in(turn, names)
    introduced = [each for turn in scene.before[::-1] for each in _INTRODUCED.findall(turn.text) if each[0].isupper()]
    introduced.sort(key=lambda each: not each[1])  # "MARA, 30," is surer to be a person than "A GUN lies"
    return list(dict.fromkeys(found or (display_name(name) for name, _ in introduced)))


def _named_in(turn: Turn, names: Sequence[str]) -> list[str]:
    places = {name: max(turn.text.find(name), turn.text.find(name.upper())) for name in names}
    return sorted((name for name in names if places[name] >= 0 and mentions(turn.text, name)), key=places.__getitem__)


def _with_people(request: WriteSentences, present: Sequence[str], prose: str) -> WriteSentences:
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
