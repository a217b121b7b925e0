"""Measures against the threshold, with the present threshold as an upright line."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.presentation.content import Drawn
from engine.presentation.drawing.handles import HEADROOM, Handles, ThresholdLine, round_threshold
from engine.presentation.look import Look
from engine.presentation.plots.lines import LinePlot

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase


@dataclass(frozen=True, eq=False, kw_only=True)
class ThresholdCurves(LinePlot):
    """The lines are shares. `labels` word the threshold, from the longest wording to the shortest."""

    threshold: float
    labels: tuple[str, ...]

    def draw(self, figure: "FigureBase", look: Look) -> Drawn:
        axes = figure.add_subplot()
        legend = self.draw_lines(axes, look)
        axes.set_yticks([0, 0.25, 0.5, 0.75, 1])
        axes.set_ylim(-0.015, 1.02 / (1 - HEADROOM))
        axes.spines["left"].set_bounds(-0.015, 1)
        axes.margins(x=0.01)
        line = ThresholdLine(axes, self.finish(axes, look, legend).width, look)
        low, high = float(self.lines[0].x[0]), float(self.lines[0].x[-1])

        def show(plot: ThresholdCurves) -> None:
            line.move(plot.threshold, plot.labels)

        show(self)
        return Handles(
            axes, line.artists, show, lambda x, _: round_threshold(x, low, high, self.x.logarithmic)
        )
