"""Observed against predicted risk, above a strip that shows where the risks lie."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Floats
from engine.presentation.drawing.legend import Entry
from engine.presentation.look import Look, tint
from engine.presentation.plots.lines import LinePlot

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

# The height of each half of the strip, as a share of the risks' range.
_STRIP = 0.075


@dataclass(frozen=True, eq=False, kw_only=True)
class CalibrationPlot(LinePlot):
    """`negatives` and `positives` count the rows between `edges`. Both axes end at `top`."""

    edges: Floats
    negatives: Floats
    positives: Floats
    classes: tuple[str, str]
    top: float

    def draw(self, figure: "FigureBase", look: Look) -> None:
        axes, ink = figure.add_subplot(), look.ink
        legend = self.draw_lines(axes, look)
        middle = -(_STRIP + 0.025) * self.top
        for counts, direction, colour, name in (
            (self.positives, 1, ink.positive, self.classes[1]),
            (self.negatives, -1, ink.negative, self.classes[0]),
        ):
            # Square roots keep the sparse high risks visible beside the crowd of low ones.
            heights = middle + direction * _STRIP * self.top * np.sqrt(counts / max(counts.max(), 1))
            strip = axes.stairs(heights, self.edges, baseline=middle, fill=True, fc=tint(colour, 0.7, look))
            legend.append(Entry(strip, name))
        axes.set_xlim(-0.015 * self.top, 1.015 * self.top)
        axes.set_ylim(middle - (_STRIP + 0.01) * self.top, 1.015 * self.top)
        self.finish(axes, look, legend)
        ticks = [tick for tick in axes.get_xticks() if 0 <= tick <= 1.001 * self.top]
        axes.set(xticks=ticks, yticks=ticks)
        axes.spines["left"].set_bounds(0, self.top)

    def legend_texts(self) -> list[tuple[str, str]]:
        return [*super().legend_texts(), *((name, "") for name in reversed(self.classes))]
