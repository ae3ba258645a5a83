"""The main window: the page, and the menus, panels and banners that features add to."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QDialog,
    QDockWidget,
    QLabel,
    QMainWindow,
    QMenu,
    QMessageBox,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from playwright_ai.errors import PlaywrightError
from playwright_ai.gui.editor.widget import ScriptEditor
from playwright_ai.gui.features import Features
from playwright_ai.gui.keys import Shortcut, StandardKey, key_sequences
from playwright_ai.gui.storage.session import Session
from playwright_ai.gui.toolbar import Group, Toolbar
from playwright_ai.gui.windows import Windows

_MENUS = ("&File", "&Edit", "F&ormat", "&Script", "&Production", "Su&ggest", "&View", "&Help")
_NOTICE_MS = 8000


class MainWindow(QMainWindow):
    ready = Signal()  # every feature is installed
    closing = Signal()
    fileDropped = Signal(Path)

    def __init__(self, path: Path | None = None, joining: Windows | None = None) -> None:
        """The first window opens the file, or else the last script. One that is `joining` others starts blank."""
        super().__init__()
        self.windows = joining or Windows(lambda windows: MainWindow(joining=windows))
        self.close_guards: list[Callable[[], bool]] = []  # one that returns False keeps the window open
        self._menus = {title.replace("&", ""): self.menuBar().addMenu(title) for title in _MENUS}
        self._after_panels = self.menu("View").addSeparator()
        self.statusBar().setSizeGripEnabled(False)
        self.toolbar = Toolbar()
        self.addToolBar(self.toolbar)
        self.setAcceptDrops(True)
        self.resize(QSize(1440, 920).boundedTo(self.screen().availableSize() * 0.94).expandedTo(QSize(1000, 700)))

        self.editor = ScriptEditor()
        self.views = QStackedWidget()  # the page, or the index cards in its place
        self.views.addWidget(self.editor)
        self.setCentralWidget(centre := QWidget())
        self._column = QVBoxLayout(centre, spacing=0)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.views, 1)

        self.session = Session(self.editor, self, lambda: [each.session for each in self.windows if each is not self])
        self.features = Features(self)
        self._installing = self.features.install_later()
        if joining:
            self.session.start_blank()
        else:
            self.session.start(path)
        self.windows.join(self)
        self.editor.setFocus()
        self.editor.painted.connect(self._install_next, Qt.ConnectionType.SingleShotConnection)

    def end_menu_groups(self) -> None:
        """What is added next stands apart from what the menus hold so far."""
        for menu in self._menus.values():
            menu.addSeparator()

    def _install_next(self) -> None:
        """One feature in each turn of the event loop, so that keys get through between them."""
        QTimer.singleShot(0, self, self._install_waiting)

    def _install_waiting(self) -> None:
        self.end_menu_groups()
        if next(self._installing, None):
            self._install_next()
        elif self.isVisible():
            self._add_window_actions()
            self.ready.emit()

    def _add_window_actions(self) -> None:
        self.add_action("File", "N&ew window…", lambda: self.windows.open_beside(self), "Ctrl+Shift+N")
        self.add_action("File", "Close w&indow", self.close, ("Ctrl+W", StandardKey.Close))
        self.add_action("File", "&Quit", self.windows.quit, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)

    def menu(self, name: str) -> QMenu:
        return self._menus[name]

    def add_action(
        self,
        menu: str | QMenu,
        text: str,
        slot: Callable[..., object],
        shortcut: Shortcut | None = None,
        checked: bool | None = None,
    ) -> QAction:
        """With `checked`, the action is a switch and `slot` is given its state."""
        action = QAction(text, self, checkable=checked is not None, checked=bool(checked))
        action.setShortcuts(key_sequences(shortcut or ()))

        def run() -> None:
            on = action.isChecked()  # as the writer left it
            try:
                self.editor.sweeps.finish()
                slot() if checked is None else slot(on)
            except PlaywrightError as error:
                self.show_error(str(error))

        action.triggered.connect(run)
        (self.menu(menu) if isinstance(menu, str) else menu).addAction(action)
        self.addAction(action)  # so that its shortcut works while the menu bar is hidden
        return action

    def add_panel(
        self, title: str, widget: QWidget, area: Qt.DockWidgetArea, shortcut: str | None = None, icon: str = ""
    ) -> QDockWidget:
        """Hidden, unless it was open when the window last closed."""
        dock = QDockWidget(title, self, objectName=title, accessibleName=title)
        dock.setWidget(widget)
        dock.setTitleBarWidget(QLabel(title, objectName="caption"))
        dock.setFeatures(dock.features() & ~QDockWidget.DockWidgetFeature.DockWidgetFloatable)
        self.addDockWidget(area, dock)
        dock.hide()
        self.restoreDockWidget(dock)
        toggle = dock.toggleViewAction()
        toggle.setShortcuts(key_sequences(shortcut or ()))
        self.menu("View").insertAction(self._after_panels, toggle)
        self.addAction(toggle)
        self.add_tool(toggle, icon, Group.VIEWS if area is Qt.DockWidgetArea.LeftDockWidgetArea else Group.PANELS)
        return dock

    def add_tool(self, action: QAction, icon: str = "", group: Group = Group.SUGGEST) -> None:
        """A button on the toolbar. `icon` names a file in `resources/icons/lucide`."""
        self.toolbar.add_tool(action, icon, group)

    def add_banner(self, widget: QWidget) -> None:
        """Above the page."""
        self._column.insertWidget(self._column.count() - 1, widget)

    def show_page(self) -> None:
        """With the keyboard, and in place of the index cards."""
        self.views.setCurrentWidget(self.editor)
        self.editor.setFocus()

    def modal_dialog(self) -> QDialog | None:
        return next((each for each in self.findChildren(QDialog) if each.isVisible() and each.isModal()), None)

    def notify(self, text: str) -> None:
        self.statusBar().showMessage(text, _NOTICE_MS)

    def show_error(self, text: str) -> None:
        box = QMessageBox(QMessageBox.Icon.Warning, "Playwright AI", text, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.fileDropped.emit(Path(next(url for url in event.mimeData().urls() if url.isLocalFile()).toLocalFile()))

    def closeEvent(self, event: QCloseEvent) -> None:
        if all(guard() for guard in self.close_guards):
            self._installing.close()
            self.closing.emit()
            self.session.close()
            self.windows.leave(self)
        else:
            event.ignore()
