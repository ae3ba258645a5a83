"""Story mode: a passage of prose from a first sentence and a plan."""

import re
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from msgspec import structs

from playwright_ai.english.grammar import Tense, tense
from playwright_ai.english.wording import FUNCTION_WORDS
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Edit, Script
from playwright_ai.script.placement import as_action, escape, paragraph_after
from playwright_ai.suggest.conditions import Condition, WriteSentences, check_size
from playwright_ai.suggest.methods import STORY_TOKENS
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.scene import Surroundings, Turn
from playwright_ai.suggest.sentences import Drafting, named, scene_context, with_chae, with_people
from playwright_ai.suggest.wishes import Wishes, request_for
from playwright_ai.worker.messages import Backend

MAX_BEATS = 200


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
    backend: Backend, first_sentence: str, plan: Sequence[Sequence[Condition]], wishes: Wishes, drafting: Drafting
) -> list[str]:
    """One sentence for each beat. Each joins the context of the next, and a beat without a name keeps the last one."""
    if not 1 <= len(plan) <= MAX_BEATS:
        raise PlaywrightError(f"a plan needs between 1 and {MAX_BEATS} beats, not {len(plan)}")
    sentences = [first_sentence]
    people: Sequence[Condition] = ()
    for index, beat in enumerate(plan):
        people = named(beat, [person.name for person in people], "") if people else beat
        seed = None if wishes.seed is None else wishes.seed + index
        sentences.append(continue_story(backend, sentences, people, replace(wishes, seed=seed), drafting))
    return sentences[1:]


def continue_story(
    backend: Backend, sentences: Sequence[str], conditions: Sequence[Condition], wishes: Wishes, drafting: Drafting
) -> str:
    """One more sentence, in the tense of the first."""
    if not sentences or not isinstance(sentences[0], str) or not sentences[0].strip():
        raise PlaywrightError("a story needs a first sentence")
    sentences = [" ".join(sentence.split()) for sentence in sentences]
    story, opening = " ".join(sentences), re.findall(r"\w[\w-]+", sentences[0])
    subjects = [word for word in opening if word[0].isupper() and word.lower() not in FUNCTION_WORDS]
    people = named(conditions, subjects, "the first sentence names nobody; name a character")
    chae = with_people(
        WriteSentences(scene_context("", [(None, story)]), people, first_sentence=sentences[0]), (), story
    )
    # The script model has learned stories with a paragraph for each sentence.
    scene = Surroundings(before=tuple(Turn(None, text, 1, 1, index) for index, text in enumerate(sentences) if text))
    request = request_for(Script(""), scene, Kind.DIRECTION, replace(wishes, count=1), conditions=chae.conditions)
    request = structs.replace(
        request,
        method=structs.replace(request.method, longest=STORY_TOKENS),
        story=tense(sentences[0]) or Tense.PRESENT,
        exclude=(*wishes.exclude, *sentences),
    )
    texts = backend.ask(with_chae(backend, request, chae, drafting)).texts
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
