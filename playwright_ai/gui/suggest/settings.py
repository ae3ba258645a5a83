"""The settings in the Suggest menu, and the button in the status bar that says which model is in use."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QFileDialog, QMenu, QToolButton

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.suggest.server import ServerSettings
from playwright_ai.gui.suggest.server_dialog import BUILT_IN_ONLY
from playwright_ai.gui.suggest.service import ModelService
from playwright_ai.gui.suggest.shared_worker import shared_worker
from playwright_ai.suggest.conditions import Drafter
from playwright_ai.weights import catalog, sizes
from playwright_ai.weights.download import megabytes, total_size
from playwright_ai.weights.manifest import ModelName
from playwright_ai.weights.sizes import Size
from playwright_ai.worker.device import allow_gpu, may_use_gpu
from playwright_ai.worker.messages import Status
from playwright_ai.worker.pytorch import has_pytorch

if TYPE_CHECKING:
    from playwright_ai.gui.window import MainWindow

_T = TypeVar("_T")

DRAFTER_NAMES = {Drafter.BOTH: "both models", Drafter.CHAE: "CHAE alone", Drafter.SCRIPT: "the script model alone"}
_SIZE_NAMES = {None: "&Automatic", Size.SMALL: "&Small", Size.LARGE: "&Large"}


class Settings(QObject):
    changed = Signal()  # also when another script opens, with settings of its own
    sizeChosen = Signal()

    def __init__(self, window: "MainWindow", service: ModelService) -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self._device = ""
        self.server = ServerSettings(window, service)
        self.server.changed.connect(self._follow)
        self.size_menu = QMenu("Model si&ze", window.menu("Suggest"))
        self.size_menu.aboutToShow.connect(self._describe_sizes)  # the command line may have changed them
        self.in_use = QToolButton(autoRaise=True, focusPolicy=Qt.FocusPolicy.NoFocus, accessibleName="Model in use")
        self.in_use.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.in_use.setMenu(QMenu(self.in_use))
        self.in_use.menu().aboutToShow.connect(self._describe_sizes)
        window.statusBar().addPermanentWidget(self.in_use)
        self._session.opened.connect(self._follow)
        self._session.settingChanged.connect(self._notice_setting)
        self._session.preferenceChosen.connect(self._notice_setting)

    @property
    def enabled(self) -> bool:
        return self._session.setting("suggestions", True)

    @property
    def model(self) -> str | None:
        """The folder of the writer's own script model, unless a server writes in its place."""
        return None if self.server.in_use else self._session.setting("cue_model")

    @property
    def drafter(self) -> Drafter:
        return Drafter.BOTH if self.server.in_use else self._chosen_drafter

    @property
    def keep_ready(self) -> bool:
        return self._session.preference("warm_up", True) and not self.server.in_use

    @property
    def _chosen_drafter(self) -> Drafter:
        return next((each for each in Drafter if each == self._session.preference("drafter")), Drafter.BOTH)

    def fill_menu(self) -> None:
        add, menu = partial(self._window.add_action, "Suggest"), self._window.menu("Suggest")
        prefer = self._session.set_preference
        self.switch = add(
            "Suggestions for &this script", partial(self._session.set_setting, "suggestions"), checked=True
        )
        self.own_model = add("", self.choose_own_model, checked=False)
        menu.addSeparator()
        menu.addMenu(self.size_menu)
        self.sizes = self._add_choices(self.size_menu, _SIZE_NAMES, self.choose_size)
        self.gpu = add("Use a &GPU where there is one", self._allow_gpu, checked=may_use_gpu())
        drafters = menu.addMenu("Sentences dra&fted by")
        self.drafters = self._add_choices(drafters, DRAFTER_NAMES, partial(prefer, "drafter"))
        self._keeping = add("&Keep the models ready", partial(prefer, "warm_up"), checked=True)
        self._for_built_in = [self.own_model, drafters.menuAction(), self._keeping]
        self.server.fill_menu(menu)
        self.in_use.menu().addActions([*self.sizes.values(), self.gpu, self.server.action, self.server.consent])
        self.in_use.menu().insertSeparator(self.server.action)
        self._follow()

    def choose_size(self, size: Size | None) -> None:
        sizes.choose_size(size)
        self._follow()
        self.sizeChosen.emit()

    def choose_own_model(self, own: bool) -> None:
        try:
            folder = QFileDialog.getExistingDirectory(self._window, "Folder of your own cue model") if own else None
            if folder:
                catalog.check_kind(ModelName.CUE, folder)
            self._session.set_setting("cue_model", folder or None)
        finally:
            self._follow()

    def show_status(self, status: Status) -> None:
        self._device = status.device
        self._name_model()
        if status.notice:
            self._window.notify(status.notice)

    def _allow_gpu(self, allowed: bool) -> None:
        """A request that is under way starts again, in a new worker."""
        allow_gpu(allowed)
        shared_worker().client.close()
        self._device = ""
        self._follow()

    def _add_choices(self, menu: QMenu, names: Mapping[_T, str], choose: Callable[[_T], None]) -> dict[_T, QAction]:
        group = QActionGroup(menu)

        def add(choice: _T) -> QAction:
            label = names[choice][0].upper() + names[choice][1:]
            return group.addAction(self._window.add_action(menu, label, lambda _: choose(choice), checked=False))

        return {choice: add(choice) for choice in names}

    def _notice_setting(self, key: str) -> None:
        if key in ("suggestions", "cue_model", "drafter", "warm_up"):
            self._follow()

    def _follow(self) -> None:
        self.own_model.setChecked(bool(self.model))
        self.own_model.setText(
            f"My &own cue model: {Path(self.model).name.replace('&', '&&')}" if self.model else "My &own cue model…"
        )
        self.switch.setChecked(self.enabled)
        self.drafters[self._chosen_drafter].setChecked(True)
        self._keeping.setChecked(self._session.preference("warm_up", True))
        for action in self._for_built_in:
            action.setEnabled(not self.server.in_use)
        self._name_model()
        self.changed.emit()

    def _name_model(self) -> None:
        if self.server.in_use:
            model = self.in_use.fontMetrics().elidedText(self.server.choice.model, Qt.TextElideMode.ElideMiddle, 200)
            place = f"Sends to {self.server.recipient}" if self.server.recipient else "Server on this computer"
            self.in_use.setText(f"{place}: {model}".replace("&", "&&"))
            self.in_use.setToolTip(f"A model server writes the suggestions. {BUILT_IN_ONLY}")
            return
        if not has_pytorch():
            self.in_use.setText("No model")
            self.in_use.setToolTip("The built-in models need PyTorch, which isn't installed. A model server doesn't.")
            return
        self.in_use.setToolTip("Which model writes the suggestions, and where it runs")
        name = "Own" if self.model else (_chosen_size() or sizes.size_for_memory()).title()
        self.in_use.setText(f"{name} model on {self._device}" if self._device else f"{name} model")

    def _describe_sizes(self) -> None:
        chosen = _chosen_size()
        for size, action in self.sizes.items():
            action.setText(_SIZE_NAMES[size] + _about(size))
            action.setChecked(size is chosen)
            action.setEnabled(not (sizes.is_set_by_environment() or self.server.in_use))
        self._name_model()


def _about(size: Size | None) -> str:
    if size is None:
        return f": {sizes.size_for_memory()}, for this computer's memory"
    files = sizes.files_of(size)
    state = "downloaded" if all(file.path.is_file() for file in files) else "to download"
    return f": {megabytes(total_size(files))} {state}" if files else ""


def _chosen_size() -> Size | None:
    """A choice that names no size is reported by the next request, and mustn't keep the window from opening."""
    try:
        return sizes.chosen_size()
    except PlaywrightError:
        return None
