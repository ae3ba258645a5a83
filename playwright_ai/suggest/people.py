"""Who is in a scene, who is likely to speak or act next, and how the script introduced them."""

import re
from dataclasses import dataclass

from playwright_ai.english.grammar import is_word
from playwright_ai.english.stand_ins import Gender, gender_of
from playwright_ai.english.wording import display_name
from playwright_ai.pages.sentences import split_sentences
from playwright_ai.script import Script
from playwright_ai.script.outline import cast
from playwright_ai.script.presence import Roster, introduced
from playwright_ai.suggest.scene import Surroundings, Turn, action_text

_ONLY_HEARD = re.compile(r"V\.? ?O|O\.? ?[SC]\b|VOICE|PHONE|RADIO|FILTER")
_MOST_PEOPLE = 12


@dataclass(frozen=True)
class People:
    """Names are as `display_name` writes them."""

    here: tuple[str, ...]  # whoever spoke or was named last comes first, then those who are yet to
    only_heard: dict[str, str]  # those who speak from elsewhere, each with an extension such as "(V.O.)"
    cast: tuple[str, ...]  # every speaker in the script, most speeches first
    introductions: dict[str, str]  # by name in capitals

    @property
    def seen(self) -> list[str]:
        return [name for name in self.here if name not in self.only_heard]

    def label(self, name: str) -> str:
        """The name as it stands over a speech, with its extension if the person is only heard."""
        return f"{name} {self.only_heard.get(name, '')}"


def people_in(script: Script, scene: Surroundings) -> People:
    speakers = list(cast(script))
    action = [turn.text for turn in scene.before if not turn.speaker]
    newcomers = [(name, certain) for text in action for name, certain in introduced(text)]
    spoken = {word for name in speakers for word in name.split()}
    newcomers = [(name, certain) for name, certain in newcomers if spoken.isdisjoint(name.split())]  # ODA LUND is ODA
    here, heard = _walk(scene, Roster([*speakers, *(name for name, certain in newcomers if certain)]))
    if len(here) < 2:  # then a name that has never had a line is worth a guess
        names = [name for name, _ in newcomers if gender_of(name, "") is not Gender.UNKNOWN or not is_word(name)]
        names += [word for text in action for word in re.findall(r"\b[A-Z][a-z]{2,}\b", text) if not is_word(word)]
        unknown = (name.upper() for name in names if name.upper() not in " ".join([*speakers, scene.heading]).upper())
        here, heard = _walk(scene, Roster([*speakers, *(name.upper() for name in here), *unknown]))
    here = here[:_MOST_PEOPLE]
    prose = action_text(script, until=scene.before[0].block if scene.before else 0)
    introductions = {name.upper(): text for name in here if (text := _introduction(name.upper(), prose))}
    return People(tuple(here), heard, tuple(map(display_name, speakers)), introductions)


def next_speaker(scene: Surroundings, people: People) -> str | None:
    """Whoever was just addressed or just did something, and otherwise the other side of the conversation."""
    last = scene.before[-1] if scene.before else None
    spoke_last = next((turn.speaker for turn in reversed(scene.before) if turn.speaker), None)
    others = [name for name in people.here if name != spoke_last]
    if last and last.speaker:
        talkers = [name for name in scene.speakers if name in others]
        others = [*(name for name in others if _is_addressed(name, last)), *talkers, *others]
    return next(iter([*others, *people.here, *people.cast]), None)


def _walk(scene: Surroundings, roster: Roster) -> tuple[list[str], dict[str, str]]:
    """Follows entrances and exits from the scene's start."""
    here: list[str] = []
    heard: dict[str, str] = {}
    for turn in scene.before:
        mentions = [] if turn.speaker else [each for each in roster.mentions(turn.text) if each.in_person]
        names = [turn.speaker] if turn.speaker else [display_name(each.name) for each in mentions]
        gone = {display_name(name) for name, leaves in {each.name: each.leaves for each in mentions}.items() if leaves}
        for name in names:
            heard.pop(name, None)
        if turn.speaker and _ONLY_HEARD.search(turn.extension):
            heard[turn.speaker] = turn.extension
        here = [name for name in dict.fromkeys([*names, *here]) if name not in gone]
    for turn in scene.after:
        here += [turn.speaker] if turn.speaker else map(display_name, roster.present(turn.text))
    return list(dict.fromkeys(here)), heard


def _is_addressed(name: str, turn: Turn) -> bool:
    """By the cue, as in "(to Bram)", or by the line, as in "Sit down, Bram."."""
    name = re.escape(name)
    by_cue = turn.cue and re.search(rf"\bto (?:the )?{name}\b", turn.cue.text, re.IGNORECASE)
    return bool(by_cue or re.search(rf"(?:^|[,.!?] ){name}(?:[,.!?]|$)", turn.text))


def _introduction(name: str, prose: str) -> str:
    """The sentence that first gives the name in capitals, and the next if it goes on about them."""
    named = re.compile(rf"(?<!\w){re.escape(name)}(?![\w'’])")
    paragraph = next((each for each in prose.split("\n") if name in each and named.search(each)), "")
    sentences = split_sentences(paragraph)
    for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
        if named.search(sentence) and not sentence.isupper():
            return f"{sentence} {following}" if re.match(r"(?:S?[Hh]e|His|Her)\b", following) else sentence
    return ""
