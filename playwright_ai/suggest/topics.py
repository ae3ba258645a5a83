"""Topics to steer toward: the ten that LDA found in the cue corpus, and those of the writer's own script."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from playwright_ai.english.wording import content_words, has_slur, stem, words_of
from playwright_ai.errors import PlaywrightError
from playwright_ai.script import Script
from playwright_ai.script.files import read_bytes
from playwright_ai.script.outline import cast
from playwright_ai.suggest.scene import all_scenes

FILE = "topics.json"
AUTO = "auto"
KEYWORDS = 8
_OWN_TOPICS = 5
_UNSEEN = 1e-5


class Topic(msgspec.Struct, frozen=True):
    name: str
    keywords: tuple[str, ...]
    chances: dict[str, float] = {}  # p(word | topic) for its likelier words, by stem


def corpus_topics(folder: Path) -> list[Topic]:
    try:
        return msgspec.json.decode(read_bytes(folder / FILE), type=list[Topic])
    except msgspec.DecodeError as error:
        raise PlaywrightError(f"{folder / FILE} is damaged: {error}") from None


def infer(topics: Sequence[Topic], text: str) -> Topic | None:
    """The topic that explains most of a text's words, or `None` if no topic knows any of them."""
    shares = [0.0] * len(topics)
    for word in map(stem, content_words(text)):
        chances = [topic.chances.get(word, 0.0) for topic in topics]
        shares = [share + chance / (sum(chances) + _UNSEEN) for share, chance in zip(shares, chances, strict=True)]
    return topics[shares.index(max(shares))] if any(shares) else None


def script_topics(script: Script, corpus: Sequence[Topic]) -> list[Topic]:
    """Words that the action comes back to, each with those that keep it company. One script is too little for LDA."""
    names = {word for name in cast(script) for word in words_of(name)}
    stock = {stem(word) for topic in corpus for word in (topic.name, *topic.keywords)}
    paragraphs = [turn.text for _, turns in all_scenes(script) for turn in turns if not turn.speaker]
    documents = [
        {word for word in content_words(text) if word not in names and len(word) > 3 and not has_slur(word)}
        for text in paragraphs
    ]
    counts = Counter(word for document in documents for word in sorted(document))
    after_article = {word for text in paragraphs for word in _things(text)}
    topics: list[Topic] = []
    for name, count in counts.most_common():
        if len(topics) == _OWN_TOPICS or count < 2:
            break
        if name not in after_article or stem(name) in stock:
            continue
        company = Counter(word for document in documents if name in document for word in sorted(document))
        keywords = sorted(company, key=lambda word: -company[word] / math.sqrt(counts[word] + 4))[:KEYWORDS]
        topics.append(Topic(name, tuple(keywords)))
        stock |= {stem(word) for word in (name, *keywords[:4])}
    return topics


def _things(text: str) -> list[str]:
    """Words that end a phrase begun by "the", which are nearly always nouns."""
    return re.findall(r"\bthe (\w+)[.,]", text.lower())
