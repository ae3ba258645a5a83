"""The Suggest menu, its part of the context menu, and the device in the status bar."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog, QLabel, QMenu

from playwright_ai.english.wording import display_name
from playwright_ai.gui.suggest.authorship import AuthorshipPanel
from playwright_ai.gui.suggest.controls import ConditionControls, Controls, DialogueControls, SteeringControls
from playwright_ai.gui.suggest.download import DownloadBanner
from playwright_ai.gui.suggest.offers import Alternatives, Offer, SceneReview, Suggester
from playwright_ai.gui.suggest.popup import SuggestionPopup
from playwright_ai.gui.suggest.service import ModelService
from playwright_ai.gui.suggest.story import StoryDialog
from playwright_ai.gui.suggest.warmup import WarmUp
from playwright_ai.pages.layout import Kind
from playwright_ai.script.completion import Part, Vocabulary
from playwright_ai.script.outline import speaker_name, speech_at
from playwright_ai.suggest.assistant import Assistant
from playwright_ai.suggest.conditions import Condition
from playwright_ai.suggest.cues import topics
from playwright_ai.suggest.scene import surroundings
from playwright_ai.suggest.sentences import default_conditions
from playwright_ai.worker.messages import Status, Suggestion

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow


class Suggestions(QObject):
    def __init__(self, window: "MainWindow", vocabulary: Callable[[], Vocabulary]) -> None:
        super().__init__(window)
        self._vocabulary = vocabulary
        self._window, self._editor, self._session = window, window.editor, window.session
        self.service = ModelService(self)
        self.banner = DownloadBanner(self.service, lambda: self._editor.theme.accent, window.show_error)
        self.authorship = AuthorshipPanel(window)
        self.device = QLabel(textFormat=Qt.TextFormat.PlainText, toolTip="Where the models run", visible=False)
        self.offer: Offer | None = None
        self.story: StoryDialog | None = None
        self.warm_up = WarmUp(window, self.service, lambda: self.enabled and self._session.preference("warm_up", True))

        window.add_banner(self.banner)
        window.statusBar().addPermanentWidget(self.device)
        self._fill_menu()
        self.service.statusChanged.connect(self._show_status)
        self._editor.contextMenuAboutToShow.connect(self._fill_context_menu)
        self._session.settingChanged.connect(self._follow_settings)
        self._session.opened.connect(self._forget_story)
        self._session.opened.connect(self._follow_settings)
        window.closing.connect(self._forget_story)
        window.closing.connect(self.service.close)
        self._follow_settings()

    @property
    def enabled(self) -> bool:
        return self._session.setting("suggestions", True)

    def suggest_cue(self) -> None:
        """A parenthetical in a speech; anywhere else, the cue that fits is a direction."""
        if speech := speech_at(self._editor.script, self._editor.current_line()):
            controls = SteeringControls(self._feelings().get(speech.speaker))
            self._steer(
                f"Cue for {display_name(speech.speaker)}", controls, self._suggester(Assistant.cues), Kind.DIALOGUE
            )
        else:
            self.suggest_direction()

    def suggest_direction(self) -> None:
        self._steer(
            "Direction", SteeringControls(wide=True), self._suggester(Assistant.cues, kind="direction"), Kind.ACTION
        )

    def suggest_dialogue(self) -> None:
        controls = DialogueControls(self._names(), self._feelings())
        self._steer("Next line", controls, self._suggester(Assistant.next_sentences, kind="dialogue"), Kind.DIALOGUE)

    def suggest_sentence(self) -> None:
        controls = ConditionControls(self._names(), self._conditions())
        self._open(
            Alternatives, "Next sentence", controls, self._suggester(Assistant.next_sentences, model=None), Kind.ACTION
        )

    def review_scene(self) -> None:
        self._open(SceneReview, "Cues for this scene", None, self._suggester(Assistant.scene_cues), Kind.DIALOGUE)

    def open_story(self) -> None:
        """A plan that was closed unfinished is still there."""
        if self.story is None:
            self.story = StoryDialog(self._window, self.service, self._names(), self._conditions()[:1])
            self.story.accepted.connect(self._forget_story)
        self.story.show()
        self.story.activateWindow()

    def choose_cue_model(self, own: bool) -> None:
        try:
            folder = QFileDialog.getExistingDirectory(self._window, "Folder of your own cue model") if own else None
            if folder:
                topics(model=folder)  # refuses a folder that `train cue` didn't write
            self._session.set_setting("cue_model", folder or None)
        finally:
            self._follow_settings()

    def _fill_menu(self) -> None:
        add, menu = partial(self._window.add_action, "Suggest"), self._window.menu("Suggest")
        self.actions = [
            add("Suggest &cue", self.suggest_cue, "Ctrl+K"),
            add("Suggest &direction", self.suggest_direction, "Ctrl+Shift+K"),
            add("Suggest &next sentence", self.suggest_sentence, "Ctrl+J"),
            add("Suggest &line of dialogue", self.suggest_dialogue, "Ctrl+Shift+J"),
            add("Suggest cues for this &scene", self.review_scene),
            add("Story &mode…", self.open_story),
        ]
        for tool, label in ((self.actions[0], "Suggest cue"), (self.actions[2], "Next sentence")):
            tool.setIconText(label)
            self._window.add_tool(tool)
        menu.addSeparator()
        dock = self._window.add_panel("Authorship", self.authorship, Qt.DockWidgetArea.RightDockWidgetArea)
        menu.addAction(dock.toggleViewAction())
        self.switch = add(
            "Suggestions for &this script", partial(self._session.set_setting, "suggestions"), checked=True
        )
        self.own_model = add("", self.choose_cue_model, checked=False)
        menu.addSeparator()
        add(
            "&Keep the models ready",
            partial(self._session.set_preference, "warm_up"),
            checked=self._session.preference("warm_up", True),
        )
        add("&Folder of base models…", self.banner.choose_folder)

    def _fill_context_menu(self, menu: QMenu) -> None:
        if self.enabled:
            self.warm_up.now()
            menu.addSeparator()
            menu.addActions(self.actions[:-1])

    def _follow_settings(self) -> None:
        folder = self._session.setting("cue_model")
        self.own_model.setChecked(bool(folder))
        self.own_model.setText(
            f"My &own cue model: {Path(folder).name.replace('&', '&&')}" if folder else "My &own cue model…"
        )
        self.switch.setChecked(self.enabled)
        for action in self.actions:
            action.setEnabled(self.enabled)
        if not self.enabled:
            self._close_offer()
            self._forget_story()

    def _show_status(self, status: Status) -> None:
        self.device.setText(f"Models on {status.device}")
        self.device.show()
        if status.notice:
            self._window.notify(status.notice)

    def _suggester(self, method: Any, **fixed: Any) -> Suggester:
        """Binds an `Assistant` method to the script and the line as they are now."""
        script, line, setting = self._editor.script, self._editor.current_line(), self._session.setting
        fixed = {"layout": setting("layout", "screenplay"), "model": setting("cue_model")} | fixed

        def suggest(assistant: Assistant, **options: Any) -> list[Suggestion]:
            return method(assistant, script, line, **fixed, **options)

        return suggest

    def _steer(self, title: str, controls: SteeringControls, suggester: Suggester, column: Kind) -> None:
        offer = self._open(Alternatives, title, controls, suggester, column)
        script, model = self._editor.script, self._session.setting("cue_model")
        job = self.service.submit(lambda assistant: assistant.topics(script, model=model), controls.add_topics)
        offer.closed.connect(lambda: self.service.cancel(job))

    def _open(
        self, kind: type[Offer], title: str, controls: Controls | None, suggester: Suggester, column: Kind
    ) -> Offer:
        self._close_offer()
        self._window.show_page()
        popup = SuggestionPopup(self._window, self._editor.theme, title, controls, column)
        offer = self.offer = kind(self._window, self.service, popup, suggester)
        offer.closed.connect(lambda: setattr(self, "offer", None))
        return offer

    def _close_offer(self) -> None:
        if self.offer:
            self.offer.close()

    def _forget_story(self) -> None:
        """One script's material never reaches another's suggestions."""
        if story := self.story:
            self.story = None
            story.hide()
            story.deleteLater()

    def _feelings(self) -> dict[str, str]:
        return self._session.setting("next_emotions", {})

    def _conditions(self) -> list[Condition]:
        return default_conditions(self._editor.script, self._editor.current_line(), self._feelings())

    def _names(self) -> list[str]:
        """The scene's speakers, then the rest of the cast."""
        script = self._editor.script
        here = surroundings(script, self._editor.current_line()).speakers
        cast = self._vocabulary().counts[Part.NAME]  # which is kept counted
        return list(dict.fromkeys([*here, *(display_name(speaker_name(name)) for name, _ in cast.most_common())]))
