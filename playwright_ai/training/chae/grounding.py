"""Whether a training sentence keeps to the things that its scene has shown."""

import re
from collections.abc import Collection

from playwright_ai.english.wording import FUNCTION_WORDS, stem, words_of

_NOUN_PHRASE = re.compile(
    r"\b(?:[Tt]he|his|her|their|[Aa]n?|another|\w+'s|re:)((?: (?!(?:the|his|her|an?)\b)[a-z-]+)+)"
)
# What any actor has to hand, in any scene.
_ALWAYS_THERE = frozenset(
    stem(word)
    for word in """
    arm back breath brow cheek chest chin ear elbow eye eyebrow face feet finger fist foot forehead hair hand head
    heart heel hip jaw knee knuckle leg lip mouth neck nose palm shoulder sleeve stomach teeth temple throat thumb toe
    tongue wrist air floor ground room way distance edge side inch step pocket collar voice tone whisper laugh
    chuckle smile grin smirk sigh shrug nod wink frown glance look gaze stare glare gesture wave sob gasp shudder
    groan snort cry shout yawn gulp tear hug kiss pat bow squeeze start take expression beat pause moment silence
    second time while little bit touch last first thought idea subject point question answer joke lie truth confession
    warning threat promise challenge dare order plea apology secret admission realization decision guess fact word
    name news story memory effort temper nerve guard blow other rest group change
    """.split()  # noqa: SIM905
)


def unseen_things(text: str, scene_stems: Collection[str]) -> list[str]:
    """Noun phrases, such as "the gun", of which no word is in the scene."""
    unseen = []
    for found in _NOUN_PHRASE.finditer(text):
        phrase = []
        for word in words_of(found.group(1)):
            if word in FUNCTION_WORDS and word not in ("back", "other", "own"):
                break
            phrase.append(word)
        if phrase and not any(stem(word) in scene_stems or stem(word) in _ALWAYS_THERE for word in phrase):
            unseen.append(" ".join(phrase))
    return unseen
