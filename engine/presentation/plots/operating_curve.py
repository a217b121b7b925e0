"""A curve traced by the threshold, such as the ROC curve, with the present threshold on it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Floats
from engine.measures.curves import Curve
from engine.presentation.content import Drawn
from engine.presentation.drawing.handles import Handles
from engine.presentation.drawing.legend import Entry
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look
from engine.presentation.plots.lines import LinePlot

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

_THRESHOLD = "Threshold"
# In ems: a smaller plot has no corner that is sure to be empty.
_SMALLEST_WITH_READOUT = 19


@dataclass(frozen=True, eq=False, kw_only=True)
class OperatingCurve(LinePlot):
    """`thresholds` belong to the points of `path`. `youden` is a point and its threshold in words.

    `readout` is written in the lower right corner, or in the upper left if the curve `sags` below chance.
    """

    path: Curve
    thresholds: Floats
    point: tuple[float, float]
    youden: tuple[float, float, str] | None = None
    youden_label: str = ""
    readout: str = ""
    sags: bool = False

    def draw(self, figure: "FigureBase", look: Look) -> Drawn:
        axes, ink = figure.add_subplot(), look.ink
        legend = self.draw_lines(axes, look)
        marks = {"ls": "none", "marker": "o", "clip_on": False, "in_layout": False, "zorder": 4}
        [dot] = axes.plot([], [], color=ink.text, mec=ink.ground, ms=0.8 * look.font_size)
        dot.set(**marks)
        legend.append(Entry(dot, _THRESHOLD))
        if self.youden:
            [ring] = axes.plot(*self.youden[:2], mfc="none", mec=ink.text, ms=1.15 * look.font_size)
            ring.set(**marks, mew=look.stroke / 2)
            legend.append(Entry(ring, self.youden_label, self.youden[2], self.youden_label))
        side = self.finish(axes, look, legend).width
        x, y, across, up = (0.03, 0.97, "left", "top") if self.sags else (0.97, 0.04, "right", "bottom")
        readout = axes.text(
            x, y, "", transform=axes.transAxes, ha=across, va=up, size=look.small, linespacing=1.4
        )
        readout.set_in_layout(False)

        def show(plot: OperatingCurve) -> None:
            dot.set_data([plot.point[0]], [plot.point[1]])
            fits = (
                side >= _SMALLEST_WITH_READOUT * look.em and text_width(plot.readout, look.small) < 0.6 * side
            )
            readout.set_text(plot.readout if fits else "")

        show(self)
        return Handles(axes, (dot, readout), show, self._nearest_threshold)

    def legend_texts(self) -> list[tuple[str, str]]:
        youden = [(self.youden_label, self.youden[2])] if self.youden else []
        return [*super().legend_texts(), (_THRESHOLD, ""), *youden]

    def _nearest_threshold(self, x: float, y: float) -> float:
        distances = np.hypot(self.path.x - x, self.path.y - y)
        return float(self.thresholds[np.argmin(np.where(np.isfinite(self.thresholds), distances, np.inf))])
