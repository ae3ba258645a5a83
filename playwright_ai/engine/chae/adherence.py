"""Whether one of CHAE's drafts does what was asked, which decides if it writes another round."""

from playwright_ai.english.grammar import SHOWN, coverage
from playwright_ai.english.stand_ins import mentions
from playwright_ai.suggest.conditions import Voice, WriteSentences


def broken_conditions(text: str, request: WriteSentences, voice: Voice) -> int:
    broken = 0
    for person in request.conditions:
        broken += bool(person.actions) and all(coverage(text, action) <= SHOWN for action in person.actions)
        may_be_pronoun = voice is Voice.STORY and mentions(request.context, person.name)
        broken += not (may_be_pronoun or mentions(text, person.name))
    return broken
