"""The light and the dark look."""

from dataclasses import dataclass, fields

from PySide6.QtGui import QColor, QPalette


@dataclass(frozen=True)
class Theme:
    dark: bool
    paper: QColor
    ink: QColor
    faint: QColor  # marks and captions; still readable on paper and on panels
    rule: QColor
    desk: QColor  # behind the paper
    panel: QColor
    accent: QColor
    selection: QColor
    note: QColor
    ghost: QColor
    warning: QColor
    mark: QColor  # behind accepted suggestions
    found: QColor  # behind search results

    def palette(self) -> QPalette:
        role = QPalette.ColorRole
        palette = QPalette(self.panel, self.panel)
        for colour, roles in (
            (self.ink, (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)),
            (self.paper, (role.Base, role.ToolTipBase)),
            (self.panel, (role.Window, role.Button, role.AlternateBase)),
            (self.faint, (role.PlaceholderText,)),
            (self.rule, (role.Mid,)),
            (self.selection, (role.Highlight,)),
            (self.accent, (role.Link, role.Accent)),
        ):
            for each in roles:
                palette.setColor(each, colour)
        for each in (role.WindowText, role.Text, role.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, each, self.ghost)
        return palette

    def style_sheet(self) -> str:
        colours = {each.name: getattr(self, each.name).name() for each in fields(self) if each.type is QColor}
        return _STYLE_SHEET.format(**colours)


def _theme(dark: bool, **colours: str) -> Theme:
    return Theme(dark, **{name: QColor(colour) for name, colour in colours.items()})


LIGHT = _theme(
    dark=False,
    paper="#fffefb",
    ink="#1f2124",
    faint="#6d6b66",
    rule="#d8d5cd",
    desk="#e8e6e0",
    panel="#f5f4f0",
    accent="#1d6a7a",
    selection="#c9e4e9",
    note="#8f6200",
    ghost="#8d8f92",
    warning="#c0392b",
    mark="#ece6fa",
    found="#ffe9a3",
)
DARK = _theme(
    dark=True,
    paper="#23262a",
    ink="#e2e0da",
    faint="#9a9ea3",
    rule="#3a3f45",
    desk="#15171a",
    panel="#1c1f22",
    accent="#6fc3d2",
    selection="#2d4f58",
    note="#dfb55c",
    ghost="#7f858b",
    warning="#f0796b",
    mark="#37324d",
    found="#5c4d1a",
)

_STYLE_SHEET = """
QMainWindow::separator {{ background: {rule}; width: 1px; height: 1px; }}
QMenuBar {{ background: {panel}; padding: 2px 4px; }}
QMenuBar::item {{ padding: 5px 10px; border-radius: 5px; background: transparent; }}
QMenuBar::item:selected {{ background: {selection}; }}
QMenu {{ background: {paper}; border: 1px solid {rule}; padding: 5px; }}
QMenu::item {{ padding: 5px 24px 5px 12px; border-radius: 4px; }}
QMenu::item:selected {{ background: {selection}; }}
QMenu::item:disabled {{ color: {ghost}; }}
QMenu::separator {{ height: 1px; background: {rule}; margin: 5px 6px; }}
QStatusBar {{ background: {panel}; border-top: 1px solid {rule}; color: {faint}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QLabel, QStatusBar QToolButton {{ color: {faint}; padding: 2px 8px; }}
QStatusBar QToolButton::menu-indicator {{ image: none; }}
#caption {{ color: {faint}; font-weight: 600; padding: 10px 10px 6px 10px; }}
QDockWidget QAbstractItemView {{ background: {panel}; border: none; outline: none; }}
QHeaderView::section {{ background: {panel}; color: {faint}; border: none; border-bottom: 1px solid {rule};
    padding: 4px 6px; }}
QToolBar {{ background: {panel}; border: none; border-bottom: 1px solid {rule}; padding: 3px 6px; spacing: 2px; }}
QLineEdit, #field {{ background: {paper}; border: 1px solid {rule}; border-radius: 5px; padding: 4px 6px; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QPushButton {{ background: {paper}; border: 1px solid {rule}; border-radius: 5px; padding: 5px 14px; }}
QPushButton:hover, QToolButton:hover, QToolButton:checked {{ background: {selection}; }}
QPushButton:default {{ background: {accent}; border-color: {accent}; color: {paper}; }}
QPushButton:disabled {{ background: {panel}; border-color: {rule}; color: {ghost}; }}
QToolButton {{ border: 1px solid transparent; border-radius: 5px; padding: 3px 6px; }}
#field {{ padding: 1px 2px; }}
QLineEdit:focus, #field:focus, QPushButton:focus, QToolButton:focus {{ border-color: {accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 12px; }}
QScrollBar:horizontal {{ height: 12px; }}
QScrollBar::handle {{ background: {ghost}; border-radius: 3px; margin: 3px; }}
QScrollBar::handle:vertical {{ min-height: 36px; }}
QScrollBar::handle:horizontal {{ min-width: 36px; }}
QScrollBar::handle:hover {{ background: {faint}; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
#cards {{ background: {desk}; padding: 9px; }}
#choices {{ background: {paper}; border: 1px solid {rule}; padding: 3px; outline: none; }}
"""
