"""A plot as pixels, kept with its background so that the parts which move can be redrawn alone."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from engine.presentation.content import Drawn, Plot
from engine.presentation.drawing.figure import draw_plot, new_figure, styled
from engine.presentation.look import Look
from engine.presentation.plots.lines import Axis, Line, LinePlot
from gui.results.colours import SCREEN_DPI


class Picture:
    def __init__(self, size: QSize, pixel_ratio: float, look: Look) -> None:
        self._look = look
        self.size, self._pixel_ratio = size, pixel_ratio
        dpi = SCREEN_DPI * pixel_ratio
        # matplotlib rounds a size down to whole pixels, and a picture stretched by one pixel is blurred.
        width, height = ((round(side * pixel_ratio) + 0.01) / dpi for side in (size.width(), size.height()))
        self.figure = new_figure(width, height, look, dpi)
        self._canvas: Any = FigureCanvasAgg(self.figure)
        self._background: object = None
        self.drawn: Drawn | None = None

    @property
    def image(self) -> QImage:
        """It shares the canvas's memory."""
        pixels = self._canvas.renderer.buffer_rgba()
        image = QImage(pixels, pixels.shape[1], pixels.shape[0], QImage.Format.Format_RGBX8888)
        image.setDevicePixelRatio(self._pixel_ratio)
        return image

    @property
    def can_follow(self) -> bool:
        return bool(self.drawn and self.drawn.moving)

    def draw(self, plot: Plot) -> Iterator[None]:
        """Pauses between making the artists, laying them out and painting them, which each take a while."""
        self.drawn = draw_plot(self.figure, plot, self._look)
        yield
        with styled(self._look):
            if engine := self.figure.get_layout_engine():
                engine.execute(self.figure)
        self.figure.set_layout_engine("none")
        yield
        for artist in self.drawn.moving if self.drawn else ():
            artist.set_animated(True)
        self._canvas.draw()
        if self.can_follow:
            self._background = self._canvas.copy_from_bbox(self.figure.bbox)
            with styled(self._look):
                self._paint_moving()

    def follow(self, plot: Plot) -> None:
        assert self.drawn
        self._canvas.restore_region(self._background)
        with styled(self._look):
            self.drawn.follow(plot)
            self._paint_moving()

    def point_at(self, across: float, up: float, clamped: bool) -> tuple[float, float] | None:
        """The data at these shares of the width and height, or at the nearest point if `clamped`."""
        if not self.drawn:
            return None
        axes = self.drawn.axes
        pixel = self.figure.transFigure.transform((across, up))
        inside = np.clip(pixel, axes.bbox.min, axes.bbox.max)
        if not clamped and not np.array_equal(pixel, inside):
            return None
        x, y = axes.transData.inverted().transform(inside)
        return float(x), float(y)

    def _paint_moving(self) -> None:
        assert self.drawn
        for artist in sorted(self.drawn.moving, key=lambda artist: artist.get_zorder()):
            artist.draw(self._canvas.renderer)


def warm_up_drawing() -> Iterator[None]:
    """The first figure also loads the fonts."""
    line = Line("Line", np.arange(2.0), np.arange(2.0))
    picture = Picture(QSize(300, 200), 1, Look())
    yield
    yield from picture.draw(LinePlot("", "", lines=(line,), x=Axis("x"), y=Axis("y")))
