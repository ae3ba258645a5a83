"""The one door to the models, for the window, the command line and users' own programs."""

import weakref
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from playwright_ai.emotions.emotion import parse_emotion
from playwright_ai.emotions.readings import Reading
from playwright_ai.errors import PlaywrightError
from playwright_ai.pages.options import Options
from playwright_ai.script import Script
from playwright_ai.server.address import Address
from playwright_ai.suggest import arguments as args
from playwright_ai.suggest import completion, cues, reworks, sentences, story, synopses
from playwright_ai.suggest.chat.drafter import ServerDrafter
from playwright_ai.suggest.conditions import Condition, Decoding
from playwright_ai.suggest.emotion_reader import EmotionReader
from playwright_ai.suggest.prompt import Kind
from playwright_ai.suggest.topics import Topic
from playwright_ai.suggest.wishes import Wishes, topics
from playwright_ai.weights.sizes import parse_size, size_in_use
from playwright_ai.worker.client import WorkerClient
from playwright_ai.worker.messages import Backend, Suggestion

if TYPE_CHECKING:
    from playwright_ai.emotions.findings import Finding


class Assistant:
    """The models run in a worker process, which starts with the first request and ends with `close`.

    Lines count from 1. Suggestions come best first, and none is in `exclude`. `about` says what should happen, in the
    writer's own words. `model` is a folder of weights to use in place of the shipped ones. `size` is the script
    model's, "small" or "large"; without it, the writer's choice or the machine's memory decides. A mistake in any
    argument raises `PlaywrightError`.

    With a `server`, the address of one with the OpenAI-style API, its `server_model` writes every suggestion, and
    only `emotions` runs on the built-in models. Its key is `server_key`, or else the keyring's. No text leaves this
    computer without `allow_remote`.
    """

    def __init__(
        self,
        device: str = "auto",
        *,
        size: str | None = None,
        server: str | None = None,
        server_model: str | None = None,
        server_key: str | None = None,
        allow_remote: bool = False,
        backend: Backend | None = None,
    ) -> None:
        self._size = None if size is None else parse_size(size)
        self._worker = WorkerClient(args.check_choice("device", device, args.DEVICES))
        self.backend: Backend = backend or self._worker
        if server is not None:
            self.backend = ServerDrafter(
                Address.parse(server),
                server_model,
                self.backend,
                key=server_key,
                may_send_to=lambda recipient: allow_remote is True,
            )
        elif server_model is not None or server_key is not None:
            raise PlaywrightError("a server's model or key was given, but not the server's address")
        self._reader = EmotionReader(stored=backend is None)
        weakref.finalize(self, self._worker.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Gives back the models' memory. A later request loads them again."""
        self._worker.close()

    def cues(
        self,
        script: Script,
        line: int,
        *,
        kind: str = "parenthetical",
        count: int = 5,
        about: str | None = None,
        emotion: str | None = None,
        topic: str | None = None,
        words: Iterable[str] | None = None,
        strength: float = 1.0,
        seed: int | None = None,
        layout: str | None = None,
        exclude: Iterable[str] = (),
        model: args.Folder = None,
        paper_pplm: bool = False,
    ) -> list[Suggestion]:
        """Parentheticals to go above a line of dialogue, or directions to follow the element that holds the line."""
        line, kind = args.check_place(script, line), args.check_choice("kind", kind, args.CUE_KINDS)
        wishes = self._wishes(count, emotion, topic, words, strength, seed, layout, exclude, model, about, script)
        return cues.suggest_cues(self.backend, script, line, Kind(kind), replace(wishes, paper=paper_pplm))

    def next_sentences(
        self,
        script: Script,
        line: int,
        *,
        kind: str = "action",
        count: int = 3,
        conditions: Iterable[Condition] | None = None,
        about: str | None = None,
        emotion: str | None = None,
        topic: str | None = None,
        words: Iterable[str] | None = None,
        strength: float = 1.0,
        seed: int | None = None,
        layout: str | None = None,
        decoding: Decoding | None = None,
        drafter: str = "both",
        exclude: Iterable[str] = (),
        model: args.Folder = None,
    ) -> list[Suggestion]:
        """Sentences of action, or speeches, to follow the element that holds the line.

        `emotion` is the first character's, where their condition gives none. Topic, words and strength steer the
        script model, and `decoding` is CHAE's. `drafter` is "both", "chae" or "script", for action.
        """
        line, kind = args.check_place(script, line), args.check_choice("kind", kind, args.NEXT_KINDS)
        wishes = self._wishes(count, emotion, topic, words, strength, seed, layout, exclude, model, about, script)
        first, *others = args.check_conditions(conditions) or [Condition()]
        feeling = parse_emotion(first.emotion) or wishes.emotion
        if kind == "dialogue":
            if others:
                raise PlaywrightError("a line of dialogue has one speaker, but two characters were given")
            wishes = replace(wishes, emotion=feeling, words=(*wishes.words, *first.actions))
            return cues.suggest_lines(self.backend, script, line, first.name or None, wishes)
        wishes, drafting = args.check_drafting(drafter, decoding, replace(wishes, emotion=None))
        people = [Condition(first.name, feeling, first.actions), *others]
        return sentences.suggest_sentences(self.backend, script, line, people, wishes, drafting)

    def complete(
        self,
        script: Script,
        line: int,
        *,
        count: int = 3,
        about: str | None = None,
        emotion: str | None = None,
        topic: str | None = None,
        words: Iterable[str] | None = None,
        strength: float = 1.0,
        seed: int | None = None,
        layout: str | None = None,
        exclude: Iterable[str] = (),
        model: args.Folder = None,
    ) -> list[Suggestion]:
        """Ways to finish the sentence of action or dialogue that is half typed at the end of the line."""
        line = args.check_place(script, line)
        wishes = self._wishes(count, emotion, topic, words, strength, seed, layout, exclude, model, about, script)
        return completion.complete(self.backend, script, line, wishes)

    def rewrite(
        self,
        script: Script,
        line: int,
        *,
        how: str | None = None,
        selection: tuple[int, int] | None = None,
        count: int = 3,
        about: str | None = None,
        emotion: str | None = None,
        topic: str | None = None,
        words: Iterable[str] | None = None,
        strength: float = 1.0,
        seed: int | None = None,
        layout: str | None = None,
        exclude: Iterable[str] = (),
        model: args.Folder = None,
    ) -> list[Suggestion]:
        """Other versions of the dialogue or action at the line, or of the sentences that `selection` touches there.

        `how` is "shorter", "another way", "shown" for action in place of a speech, or any instruction.
        """
        line, about = args.check_place(script, line), args.check_instruction(how, about)
        wishes = self._wishes(count, emotion, topic, words, strength, seed, layout, exclude, model, about, script)
        return reworks.suggest_reworks(self.backend, script, line, args.check_selection(script, selection), wishes)

    def synopses(
        self,
        script: Script,
        line: int,
        *,
        count: int = 3,
        about: str | None = None,
        seed: int | None = None,
        exclude: Iterable[str] = (),
        model: args.Folder = None,
    ) -> list[Suggestion]:
        """One-line synopses of the scene that holds the line."""
        wishes = self._wishes(count, seed=seed, exclude=exclude, model=model, about=about, script=script)
        return synopses.suggest_synopses(self.backend, script, args.check_place(script, line), wishes)

    def read_ahead(self, script: Script, line: int, *, model: args.Folder = None) -> None:
        """Loads the script model and has it read the scene, so that a request at this line is answered sooner."""
        cues.prepare(self.backend, args.check_script(script), line, self._wishes(model=model))

    def scene_cues(
        self,
        script: Script,
        line: int,
        *,
        seed: int | None = None,
        layout: str | None = None,
        model: args.Folder = None,
    ) -> list[Suggestion]:
        """A parenthetical for each bare speech that earns one, in the scene that holds the line.

        They come in the scene's order and every edit is against `script`, so apply them from the last to the first.
        """
        wishes = self._wishes(seed=seed, layout=layout, model=model, script=script)
        return cues.annotate_scene(self.backend, script, args.check_place(script, line), wishes)

    def story(
        self,
        first_sentence: str,
        plan: Iterable[Sequence[Condition]],
        *,
        about: str | None = None,
        seed: int | None = None,
        decoding: Decoding | None = None,
        drafter: str = "both",
        model: args.Folder = None,
    ) -> list[str]:
        """One sentence for each beat of the plan. A beat is the conditions of up to two characters."""
        if not isinstance(first_sentence, str) or not isinstance(plan, Iterable):
            raise PlaywrightError("a story needs its first sentence as text, and its plan as a list of beats")
        wishes, drafting = args.check_drafting(drafter, decoding, self._wishes(seed=seed, model=model, about=about))
        return story.write_story(self.backend, first_sentence, list(map(args.check_conditions, plan)), wishes, drafting)

    def emotions(self, script: Script, *, model: args.Folder = None) -> list[Reading]:
        """A reading of each speech, and of each paragraph of action for those it is about, in the script's order."""
        wishes = self._wishes(model=model)
        return self._reader.read(self.backend, args.check_script(script), wishes.size, wishes.model)

    def findings(
        self,
        script: Script,
        character: str | None = None,
        *,
        shared_with: str | None = None,
        aliases: Mapping[str, str] | None = None,
    ) -> list["Finding"]:
        """Each character's peaks, turns, flat stretches and absences. `aliases` says who other names are."""
        from playwright_ai.emotions.study import Study  # with NumPy, which no other request needs

        names = args.check_names(character, shared_with, aliases)
        study = Study.of(script, self.emotions(script), names, Options())
        return [finding for picture in study.pictures(character, shared_with) for finding in picture.findings]

    def topics(self, script: Script | None = None, *, model: args.Folder = None) -> list[Topic]:
        """What `topic` can name, besides "auto": the cue model's topics, and then the script's own."""
        return topics(script and args.check_script(script), self._wishes(model=model))

    def _wishes(self, *given: Any, **named: Any) -> Wishes:
        for_server = isinstance(self.backend, ServerDrafter)
        return replace(args.check_wishes(*given, **named), size=self._size or size_in_use(), for_server=for_server)
