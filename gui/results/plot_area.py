"""Gives a plot the shape that suits it within the room there is, and scrolls one that is too long."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QScrollArea

from engine.presentation.content import Plot
from gui.results.colours import SCREEN_DPI, screen_look
from gui.results.plot_view import PlotView

_FONT_SIZE, _SMALL_FONT_SIZE = 10.0, 8.0
_NARROWEST, _WIDEST = 3 * SCREEN_DPI, 11 * SCREEN_DPI
# Asking a plot with many labels for its height is slow, so few widths are tried.
_STEP = 64
# A plot bears being this much wider, or this much shorter, than it would like.
_STRETCH, _SQUEEZE = 1.2, 0.85


class PlotArea(QScrollArea):
    def __init__(self, small: bool) -> None:
        """A `small` plot fills its place, whatever the shape."""
        super().__init__()
        self._small = small
        self.view = PlotView(_SMALL_FONT_SIZE if small else _FONT_SIZE)
        self.setWidget(self.view)
        self.setAccessibleName("Figure")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        if small:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def show_plot(self, plot: Plot) -> None:
        self.view.resize(self._size_for(plot))
        self.view.show_plot(plot)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.view.plot:
            self.view.resize(self._size_for(self.view.plot))
        super().resizeEvent(event)

    def _size_for(self, plot: Plot) -> QSize:
        if self._small:
            return self.size()
        look = screen_look(self.view.font_size)

        def height_for(width: int) -> int:
            return round(plot.height_for(width / SCREEN_DPI, look) * SCREEN_DPI)

        room = self.width() - self.verticalScrollBar().sizeHint().width()
        widest = min(room, max(_WIDEST, self.height() * 3 // 2))
        for width in range(widest, min(widest - 1, _NARROWEST), -_STEP):
            if height_for(width) <= self.height():
                stretched = min(widest, round(width * _STRETCH) + _STEP // 2)
                return QSize(stretched, min(self.height(), height_for(stretched)))
        height = height_for(widest)
        return QSize(widest, self.height() if height * _SQUEEZE <= self.height() else height)
