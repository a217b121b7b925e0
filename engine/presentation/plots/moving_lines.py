"""Curves whose whole shape depends on the threshold."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.presentation.content import Drawn
from engine.presentation.drawing.handles import Handles
from engine.presentation.look import Look
from engine.presentation.plots.lines import LinePlot

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase


@dataclass(frozen=True, eq=False, kw_only=True)
class MovingLines(LinePlot):
    """Every line has a label. A drag redraws the series and their figures within the same axes."""

    def draw(self, figure: "FigureBase", look: Look) -> Drawn:
        axes = figure.add_subplot()
        self.finish(axes, look, self.draw_lines(axes, look))
        legend = axes.get_legend() or figure.legends[0]
        series = {at: axes.lines[at] for at, line in enumerate(self.lines) if line.series is not None}
        texts = legend.get_texts()
        names = {at: texts[at].get_text().removesuffix(self.lines[at].figures) for at in series}

        def show(plot: MovingLines) -> None:
            for at, artist in series.items():
                artist.set_data(plot.lines[at].x, plot.lines[at].y)
                texts[at].set_text(names[at] + plot.lines[at].figures)

        with_figures = any(line.figures for line in self.lines)
        return Handles(axes, (*series.values(), *[legend] * with_figures), show)
