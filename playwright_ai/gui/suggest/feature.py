"""The commands of the Suggest menu, and its part of the context menu."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import msgspec
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu

from playwright_ai.english.wording import display_name
from playwright_ai.gui.desk.feature import Desk
from playwright_ai.gui.suggest.authorship import AuthorshipPanel
from playwright_ai.gui.suggest.controls import Controls, DialogueControls, EmotionControls, SentenceControls
from playwright_ai.gui.suggest.download import DownloadBanner
from playwright_ai.gui.suggest.offers import Alternatives, Offer, SceneReview, Suggester
from playwright_ai.gui.suggest.popup import SuggestionPopup
from playwright_ai.gui.suggest.reworking import WAYS, ReworkControls, Reworking, ReworkMenu, Way, line_to_rework
from playwright_ai.gui.suggest.server_dialog import BUILT_IN_ONLY
from playwright_ai.gui.suggest.service import ModelService
from playwright_ai.gui.suggest.settings import DRAFTER_NAMES, Settings
from playwright_ai.gui.suggest.story import Plan, StoryDialog
from playwright_ai.gui.suggest.synopses import Synopses
from playwright_ai.gui.suggest.warmup import WarmUp
from playwright_ai.pages.layout import Kind
from playwright_ai.script import Script
from playwright_ai.script.outline import speech_at
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.completion import is_half_typed
from playwright_ai.suggest.conditions import Drafter
from playwright_ai.suggest.cues import scene_after
from playwright_ai.suggest.people import People, next_speaker, people_in
from playwright_ai.suggest.reworks import can_rework
from playwright_ai.suggest.sentences import default_conditions
from playwright_ai.worker.messages import Suggestion

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_STORY_PLAN = "story_plan"  # a setting


class Suggestions(QObject):
    def __init__(self, window: "MainWindow", desk: Desk) -> None:
        super().__init__(window)
        self._window, self._editor, self._session = window, window.editor, window.session
        self.service = ModelService(self)
        self.settings = Settings(window, self.service)
        self.banner = DownloadBanner(self.service, self.settings, lambda: self._editor.theme.accent, window.show_error)
        self.authorship = AuthorshipPanel(window)
        self.offer: Offer | None = None
        self.story: StoryDialog | None = None
        self.warm_up = WarmUp(window, self.service, self.settings)
        self.synopses = Synopses(window, desk, self.service, self.settings)

        window.add_banner(self.banner)
        self._fill_menu()
        self.service.statusChanged.connect(self.settings.show_status)
        self._editor.contextMenuAboutToShow.connect(self._fill_context_menu)
        self.settings.changed.connect(self._follow_settings)
        self.synopses.sceneShown.connect(self._close_offer)
        self.synopses.sceneShown.connect(self.warm_up.stop)  # a synopsis reads its scene in another form
        self._session.opened.connect(self._close_story)
        window.closing.connect(self._close_story)
        window.closing.connect(self.service.close)
        self._follow_settings()

    def suggest_cue(self, emotion: str | None = None) -> None:
        """A parenthetical in a speech; anywhere else, the cue that fits is a direction."""
        if speech := speech_at(self._editor.script, self._editor.current_line()):
            controls = EmotionControls(emotion or self._feelings().get(speech.speaker))
            self._steer(
                f"Cue for {display_name(speech.speaker)}", controls, self._suggester(Assistant.cues), Kind.DIALOGUE
            )
        else:
            self.suggest_direction(emotion)

    def suggest_direction(self, emotion: str | None = None) -> None:
        controls = EmotionControls(emotion, wide=True)
        self._steer("Direction", controls, self._suggester(Assistant.cues, kind="direction"), Kind.ACTION)

    def cue_at(self, line: int, emotion: str) -> None:
        """For other features, as is `beat_at`. Both show the page and put the caret on that line."""
        if self._go_to(line):
            self.suggest_cue(emotion)

    def beat_at(self, line: int, emotion: str, character: str) -> None:
        """A sentence of action after that line, in which the character shows the emotion."""
        if self._go_to(line):
            self._with_people(partial(self._next_sentence, {character.upper(): emotion}, display_name(character)))

    def suggest_dialogue(self) -> None:
        self._with_people(self._next_line)

    def suggest_sentence(self) -> None:
        """The rest of a half-typed sentence, and otherwise the next one."""
        if is_half_typed(self._editor.script, self._editor.current_line()):
            self._finish_sentence()
        else:
            self._with_people(partial(self._next_sentence, self._feelings(), None))

    def rework(self, way: Way, emotion: str | None = None) -> None:
        script, line, (start, end) = self._editor.script, line_to_rework(self._editor), self._editor.selection()
        if not can_rework(script, line):
            self._window.notify("Only a speech or a paragraph of action can be reworked. Go to one first.")
            return
        speech = speech_at(script, line)
        title = f"Rework {display_name(speech.speaker)}’s line" if speech else "Rework the action"
        suggester = self._suggester(Assistant.rewrite, line=line, selection=(start, end) if start < end else None)
        controls = ReworkControls([each for each in WAYS if each is way or each.applies(script, line)], way, emotion)
        self._steer(title, controls, suggester, Kind.ACTION, Reworking)

    def review_scene(self) -> None:
        self._open(SceneReview, "Cues for this scene", None, self._suggester(Assistant.scene_cues), Kind.DIALOGUE)

    def open_story(self) -> None:
        self._with_people(self._show_story)

    def _show_story(self, people: People) -> None:
        """A plan stays with its script until the passage is inserted."""
        if self.story is None:
            lead = default_conditions(self._editor.script, self._editor.current_line(), self._feelings())[:1]
            kept = self._session.setting(_STORY_PLAN)
            plan = msgspec.convert(kept, Plan) if kept else Plan.led_by(lead)
            self.story = StoryDialog(self._window, self.service, self.settings, _names(people), plan)
            self.story.planChanged.connect(self._keep_plan)
            self.story.accepted.connect(self._finish_story)
        self.story.show()
        self.story.activateWindow()

    def _next_line(self, people: People) -> None:
        scene = scene_after(self._editor.script, self._editor.current_line())
        controls = DialogueControls(_names(people), self._feelings(), next_speaker(scene, people))
        self._steer("Next line", controls, self._suggester(Assistant.next_sentences, kind="dialogue"), Kind.DIALOGUE)

    def _next_sentence(self, feelings: dict[str, str], lead: str | None, people: People) -> None:
        drafter = self.settings.drafter
        controls = SentenceControls(_names(people), feelings, lead or next(iter(people.seen), None))
        title = "Next sentence" if drafter is Drafter.BOTH else f"Next sentence, by {DRAFTER_NAMES[drafter]}"
        self._steer(title, controls, self._suggester(Assistant.next_sentences, drafter=drafter), Kind.ACTION)

    def _finish_sentence(self) -> None:
        speech = speech_at(self._editor.script, self._editor.current_line())
        controls = EmotionControls(self._feelings().get(speech.speaker) if speech else None, wide=not speech)
        column = Kind.DIALOGUE if speech else Kind.ACTION
        self._steer("Rest of the sentence", controls, self._suggester(Assistant.complete), column)

    def _go_to(self, line: int) -> bool:
        if not self.settings.enabled:
            self._window.notify("Suggestions are switched off for this script.")
            return False
        self._window.show_page()
        self._editor.go_to_line(line)
        return True

    def _fill_menu(self) -> None:
        add, menu = partial(self._window.add_action, "Suggest"), self._window.menu("Suggest")
        self.actions = [
            add("Suggest &cue", self.suggest_cue, "Ctrl+K"),
            add("Suggest &direction", self.suggest_direction, "Ctrl+Shift+K"),
            add("Suggest &next sentence", self.suggest_sentence, "Ctrl+J"),
            add("Suggest &line of dialogue", self.suggest_dialogue, "Ctrl+Shift+J"),
            add("Suggest cues for this &scene", self.review_scene),
        ]
        self.reworks = ReworkMenu(self._window, menu, self.rework)
        synopses = self.synopses.add_commands()
        self._on_page = [*self.actions, synopses[0]]
        self.actions += [*self.reworks.actions, *synopses, add("Story &mode…", self.open_story)]
        for index, label, icon in ((0, "Suggest cue", "parentheses"), (2, "Next sentence", "wand-sparkles")):
            self.actions[index].setIconText(label)
            self._window.add_tool(self.actions[index], icon)
        menu.addSeparator()
        dock = self._window.add_panel(
            "Authorship", self.authorship, Qt.DockWidgetArea.RightDockWidgetArea, icon="highlighter"
        )
        menu.addAction(dock.toggleViewAction())
        self.settings.fill_menu()
        add("Folder of &base models…", self.banner.choose_folder)

    def _fill_context_menu(self, menu: QMenu) -> None:
        if self.settings.enabled:
            self.warm_up.now()
            menu.addSeparator()
            self.reworks.add_to(menu)
            menu.addActions(self._on_page)

    def _follow_settings(self) -> None:
        for action in self.actions:
            action.setEnabled(self.settings.enabled)
        if not self.settings.enabled:
            self._close_offer()
            self._close_story()
            self.synopses.stop()

    def _suggester(self, method: Any, **fixed: Any) -> Suggester:
        """Binds an `Assistant` method to the script and the line as they are now."""
        script, line, stage = self._editor.script, self._editor.current_line(), self._editor.page_layout.stage
        fixed = {"layout": "stage" if stage else "screenplay", "model": self.settings.model, "line": line} | fixed

        def suggest(assistant: Assistant, **options: Any) -> list[Suggestion]:
            return method(assistant, script, **fixed, **options)

        return suggest

    def _steer(
        self,
        title: str,
        controls: Controls,
        suggester: Suggester,
        column: Kind,
        kind: type[Alternatives] = Alternatives,
    ) -> None:
        offer = self._open(kind, title, controls, suggester, column)
        script, model = self._editor.script, self.settings.model
        if self.settings.server.in_use:
            controls.strength.setEnabled(False)
            controls.strength.setToolTip(BUILT_IN_ONLY)
        job = self.service.submit(lambda assistant: assistant.topics(script, model=model), controls.add_topics)
        offer.closed.connect(lambda: self.service.cancel(job))

    def _open(
        self, kind: type[Offer], title: str, controls: Controls | None, suggester: Suggester, column: Kind
    ) -> Offer:
        self._close_offer()
        self.synopses.stop()
        self.warm_up.stop()  # the request reads what it needs, and More will need the same
        self._window.show_page()
        popup = SuggestionPopup(self._window, self._editor.theme, title, controls)
        offer = self.offer = kind(self._window, self.service, popup, suggester, column)
        offer.closed.connect(lambda: setattr(self, "offer", None))
        return offer

    def _close_offer(self) -> None:
        if self.offer:
            self.offer.close()

    def _keep_plan(self, plan: Plan | None) -> None:
        self._session.set_setting(_STORY_PLAN, msgspec.to_builtins(plan))

    def _finish_story(self) -> None:
        self._close_story()
        self._keep_plan(None)

    def _close_story(self) -> None:
        """One script's material never reaches another's suggestions."""
        if story := self.story:
            self.story = None
            story.planChanged.disconnect(self._keep_plan)  # a field may yet change as it loses the focus
            story.hide()
            story.deleteLater()

    def _feelings(self) -> dict[str, str]:
        return self._session.setting("next_emotions", {})

    def _with_people(self, show: Callable[[People], None]) -> None:
        """Telling a name from a word takes a lexicon, whose first reading would hold the window."""
        editor, line = self._editor, self._editor.current_line()

        def find(script: Script) -> People:
            return people_in(script, scene_after(script, line))

        editor.sweeps.run(find, lambda people: show(people) if editor.current_line() == line else None, slow=True)


def _names(people: People) -> list[str]:
    """Those in the scene, then the rest of the cast."""
    return list(dict.fromkeys([*people.here, *people.cast]))
