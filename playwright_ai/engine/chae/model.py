"""The next-sentence model as the engine runs it: encode once, and write drafts for the ranker."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import torch

from playwright_ai.engine.chae.adherence import broken_conditions
from playwright_ai.engine.chae.decoding import Search, decode
from playwright_ai.engine.chae.network import ChaeNetwork, pad_prompts
from playwright_ai.engine.chae.prompt import Prompter
from playwright_ai.engine.chae.weights import load_voice
from playwright_ai.english.grammar import Tense, inflect, tense, verb_of
from playwright_ai.english.stand_ins import GENDERED_PRONOUNS, PRONOUNS, Gender, StandIns
from playwright_ai.english.wording import words_of
from playwright_ai.errors import PlaywrightError
from playwright_ai.suggest.conditions import Condition, Sentences, Strategy, Voice, WriteSentences

_ROUNDS = 3  # at most; another follows only while no draft keeps to the conditions
_LEAST_ROWS = 8  # fewer are hardly quicker
_LONGEST = 26  # tokens, besides those of the actions
_MOST_ASKED = 250  # tokens, which keeps both prompt and sentence inside BART's positions


class ChaeModel:
    guidance = 0.5  # away from the same prompt without its emotions

    def __init__(self, folder: Path, device: torch.device) -> None:
        self._folder, self._device = folder, device
        self._voices: dict[Voice, tuple[ChaeNetwork, Prompter]] = {}

    def voice(self, voice: Voice) -> tuple[ChaeNetwork, Prompter]:
        """Each is loaded on first use."""
        if voice not in self._voices:
            network, prompter = load_voice(self._folder, voice, self._device)
            network.fix_weights()
            self._voices[voice] = network, prompter
            verb_of("loads", "VBZ")  # reads the lexicon's tables, so that the first request needn't
        return self._voices[voice]

    def answer(self, request: WriteSentences, check: Callable[[], None]) -> Sentences:
        voice = Voice.STORY if tense(request.first_sentence) is Tense.PAST else Voice.SCRIPT
        self.voice(voice)
        if not request.count:
            return Sentences([])
        if voice is Voice.STORY:
            return Sentences(self._write(request, voice, (), check))
        swap = StandIns(request.people, " ".join([request.context, *_actions(request)]))
        texts = self._write(_disguised(request, swap), voice, _unfounded_pronouns(request), check)
        return Sentences([swap.restore(text) for text in texts])

    @torch.no_grad()
    def _write(
        self, request: WriteSentences, voice: Voice, banned: Sequence[str], check: Callable[[], None]
    ) -> list[str]:
        network, prompter = self.voice(voice)
        asked = len(prompter.tokens(request.asked))
        if asked > _MOST_ASKED:
            raise PlaywrightError("the names and actions are too long for one sentence; shorten them")
        search = Search(
            request.decoding,
            rows=max(_LEAST_ROWS, request.count),
            longest=_LONGEST + asked,
            guidance=self.guidance if any(person.emotion for person in request.conditions) else 0.0,
            banned=[tokens[0] for tokens in map(prompter.tokens, banned) if len(tokens) == 1],
        )
        views = [request.conditions]
        if search.guidance:
            views.append(tuple(Condition(person.name, None, person.actions) for person in request.conditions))
        memory = network.encode(*pad_prompts([prompter.prompt(request.context, view) for view in views]))
        generator = torch.Generator()
        generator.manual_seed(generator.seed() if request.seed is None else request.seed % 2**63)
        found: dict[str, tuple[int, float]] = {}  # each text's broken conditions, and how unlikely it is
        for _ in range(_ROUNDS):
            for draft in decode(network, memory, search, generator, check)[0]:
                if draft.finished and (text := prompter.text(draft.tokens)):
                    found[text] = broken_conditions(text, request, voice), -draft.fluency
            if any(not broken for broken, _ in found.values()):
                break
            if search.opening and search.decoding.strategy != Strategy.SAMPLE:
                break  # with no chance in it, another round would be the same
            search = replace(search, opening=prompter.tokens(_opening(request.conditions[0], voice)))
        return sorted(found, key=found.__getitem__)[: request.count]


def _actions(request: WriteSentences) -> list[str]:
    return [action for person in request.conditions for action in person.actions]


def _disguised(request: WriteSentences, swap: StandIns) -> WriteSentences:
    conditions = tuple(
        Condition(swap.of(person.name), person.emotion, [swap.disguise(action) for action in person.actions])
        for person in request.conditions
    )
    return msgspec.structs.replace(request, context=swap.disguise(request.context), conditions=conditions)


def _unfounded_pronouns(request: WriteSentences) -> list[str]:
    """All but the first character's own, where the script shows them, and any that the writer typed."""
    gender = request.people.get(request.conditions[0].name, Gender.UNKNOWN)
    allowed = {*PRONOUNS[gender], *words_of(" ".join(_actions(request)))}
    return [form for word in GENDERED_PRONOUNS if word not in allowed for form in (word, word.capitalize())]


def _opening(person: Condition, voice: Voice) -> str:
    """When no draft kept to the conditions, the model goes on from the writer's own words: the name, then the deed."""
    first, _, rest = next(iter(person.actions), "").rstrip(".!").removeprefix("to ").partition(" ")
    verb = verb_of(first.lower(), "VBZ") or verb_of(first.lower(), "VB")
    if verb is None or verb == "be" or person.actions[0] == first:  # a lone word, such as "revenge", may be a noun
        return person.name
    return f"{person.name} {inflect(verb, 'VBZ' if voice is Voice.SCRIPT else 'VBD')[0]} {rest}".strip()
