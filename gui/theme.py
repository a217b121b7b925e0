"""The window's colours, type and icons, in a light and a dark form.

A widget takes a style from resources/theme/window.qss through `with_role`.
"""

from dataclasses import asdict, dataclass
from string import Template
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from resources import RESOURCES

W = TypeVar("W", bound=QWidget)


@dataclass(frozen=True)
class Colours:
    """`surface` is what results and cards lie on; `window` is the ground around it."""

    window: str
    surface: str
    hover: str
    line: str
    outline: str
    text: str
    muted: str
    accent: str
    accent_hover: str
    accent_soft: str
    on_accent: str
    caution: str
    caution_soft: str
    serious: str
    serious_soft: str


LIGHT = Colours(
    window="#f4f6f8",
    surface="#ffffff",
    hover="#eaeef2",
    line="#e0e5ea",
    outline="#c3cbd4",
    text="#1c2530",
    muted="#5b6775",
    accent="#0b66b0",
    accent_hover="#09568f",
    accent_soft="#e2effa",
    on_accent="#ffffff",
    caution="#8a5a00",
    caution_soft="#fff5dc",
    serious="#b3261e",
    serious_soft="#fdecea",
)
DARK = Colours(
    window="#171b20",
    surface="#1f242b",
    hover="#2b323b",
    line="#323a44",
    outline="#49535f",
    text="#e6eaef",
    muted="#9ca8b6",
    accent="#62b0f0",
    accent_hover="#86c3f5",
    accent_soft="#1f3850",
    on_accent="#0c1a27",
    caution="#f0c05a",
    caution_soft="#3a3120",
    serious="#ff938a",
    serious_soft="#432626",
)


class Theme(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.dark = False

    @property
    def colours(self) -> Colours:
        return DARK if self.dark else LIGHT

    def apply(self, application: QApplication, dark: bool) -> None:
        self.dark = dark
        folder = RESOURCES / "theme"
        sheet = Template((folder / "window.qss").read_text(encoding="utf-8"))
        application.setStyle("Fusion")
        application.setPalette(_palette(self.colours))
        application.setStyleSheet(sheet.substitute(asdict(self.colours), folder=folder.as_posix()))
        for widget in application.allWidgets():
            if isinstance(widget, QAbstractButton) and widget.property("glyph"):
                set_icon(widget, *widget.property("glyph"))
        self.changed.emit()


THEME = Theme()


def icon(name: str, colour: str = "muted") -> QIcon:
    """A Phosphor icon such as "copy", in the field of `Colours` that is named."""
    # Its fonts take a while to load, which the first paint should not wait for.
    import qtawesome

    colours = THEME.colours
    made: QIcon = qtawesome.icon(f"ph.{name}", color=getattr(colours, colour), color_disabled=colours.outline)
    return made


def set_icon(button: QAbstractButton, name: str, colour: str = "muted") -> None:
    """Gives the button an icon that follows the theme."""
    button.setProperty("glyph", [name, colour])
    button.setIcon(icon(name, colour))


def with_role(widget: W, role: str) -> W:
    widget.setProperty("role", role)
    widget.style().unpolish(widget)
    widget.style().polish(widget)
    return widget


def system_is_dark() -> bool:
    return QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.surface), QColor(colours.window))
    for colour, roles in (
        (colours.surface, (role.Base, role.Button, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText, role.HighlightedText)),
        (colours.muted, (role.PlaceholderText,)),
        (colours.accent_soft, (role.Highlight,)),
        (colours.accent, (role.Link, role.Accent)),
        (colours.line, (role.Mid,)),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.outline))
    return palette
