"""Ten topics over the cue corpus, by LDA."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from gensim.corpora import Dictionary
from gensim.models import LdaModel

from playwright_ai.english.wording import content_words, stem, stems, words_of
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.topics import KEYWORDS, Topic
from playwright_ai.training.cue.examples import Example

# The paper's topics are unnamed and move with the seed. A few anchor words in each topic's prior keep it under one
# name that a writer can choose; LDA finds the rest of its words.
ANCHORS = {
    "movement": "walks steps pacing runs chair sits stands rushes",
    "doors": "door window opens closes knock key shuts locks",
    "looks": "looks eyes stares glances watching gazing peering",
    "touch": "hand arm kisses shoulder embraces patting stroking",
    "laughter": "laughs smiles grinning chuckles amused giggles teasing",
    "tears": "tears sobbing crying weeping sighs wiping choking",
    "voice": "voice whisper shouts softly calling loudly tone muttering",
    "papers": "letter paper reads writes book pocket pen note",
    "meals": "glass drinks tea cup pours eating coffee plate",
    "silence": "pause silence hesitates waits thinking moment listening",
}
_EMPTY = stems("takes taking comes goes going turns holds gets makes puts gives suddenly little great round head")
_ANCHOR_PRIOR = 300.0
_KEPT = 200  # words of each topic, for inference


def train_topics(examples: Sequence[Example], seed: int) -> list[Topic]:
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    documents = []
    for example in examples:
        if example.kind is Kind.DIALOGUE:
            continue
        names = {word for name in example.scene.speakers for word in words_of(name)}
        words = [word for word in content_words(example.answer) if word not in names and word in example.answer]
        words = [word for word in words if stem(word) not in _EMPTY]
        for word in words:
            spellings[stem(word)][word] += 1
        if len(words) > 1:  # one word alone says nothing about which go together
            documents.append([stem(word) for word in words])
    dictionary = Dictionary(documents)
    dictionary.filter_extremes(no_below=5, no_above=0.5)
    prior = np.full((len(ANCHORS), len(dictionary)), 0.01)
    for row, anchors in enumerate(ANCHORS.values()):
        prior[row, [each for each in dictionary.doc2idx([stem(word) for word in anchors.split()]) if each >= 0]] = (
            _ANCHOR_PRIOR
        )
    corpus = [dictionary.doc2bow(document) for document in documents]
    lda = LdaModel(corpus, len(ANCHORS), dictionary, eta=prior, passes=5, eval_every=None, random_state=seed)

    topics, overall = [], lda.get_topics().sum(0)
    for row, name in enumerate(ANCHORS):
        chances = {word: round(float(chance), 5) for word, chance in lda.show_topic(row, _KEPT)}
        # A keyword is common in its topic and rare in the others; by frequency alone, "looking" would be in all ten.
        telling = sorted(chances, key=lambda word: -(chances[word] ** 3) / overall[dictionary.token2id[word]] ** 2)
        topics.append(Topic(name, tuple(spellings[word].most_common(1)[0][0] for word in telling[:KEYWORDS]), chances))
    return topics
