"""The figures' look and the candidates' colours, in the window's present theme."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from engine.presentation.look import Look, series_colour
from gui.theme import THEME

# Qt's logical pixels to the inch, at any scaling.
SCREEN_DPI = 96


def screen_look(font_size: float) -> Look:
    return Look(font_size, dark=THEME.dark)


def series_dot(series: int) -> QIcon:
    return _dot(series_colour(series, Look(dark=THEME.dark)))


@cache
def _dot(colour: str) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawEllipse(4, 4, 40, 40)
    made = QIcon(picture)
    made.addPixmap(picture, QIcon.Mode.Selected)
    return made
