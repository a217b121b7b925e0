"""The score in each true class, with the threshold and the two kinds of error."""

from collections.abc import Callable
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.arrays import Floats
from engine.measures.curves import Density
from engine.presentation.cells import precise_cell
from engine.presentation.content import Drawn, Grid, Plot
from engine.presentation.drawing.frame import finish, height_with_legend, show_shares
from engine.presentation.drawing.handles import HEADROOM, Handles, ThresholdLine, round_threshold
from engine.presentation.drawing.legend import Entry
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look, tint
from engine.wording import plain_number

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

_ERRORS = ("False alarms", "Missed")
_BAR = 0.4
_TALLEST_OVER_LOWER = 6


def _top(density: Density) -> float:
    """One class's spike would flatten the other, and the errors with it, so it runs off the plot."""
    lower, higher = sorted(float(heights.max()) for heights in (density.negative, density.positive))
    return (higher if density.bars or not lower else min(higher, _TALLEST_OVER_LOWER * lower)) or 1.0


def is_cut_off(density: Density) -> bool:
    return bool(1.04 * _top(density) < max(density.negative.max(), density.positive.max()))


@dataclass(frozen=True)
class Cut:
    """`labels` word the threshold, from the longest wording to the shortest."""

    threshold: float
    higher_is_positive: bool
    labels: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class DensityPlot(Plot):
    """`classes` names the negative class and then the positive. Without a `cut`, no errors are shaded."""

    density: Density
    classes: tuple[str, str]
    axis_label: str
    cut: Cut | None = None

    def draw(self, figure: "FigureBase", look: Look) -> Drawn | None:
        from matplotlib.transforms import Bbox, TransformedBbox

        axes, density = figure.add_subplot(), self.density
        artists = self._draw_bars(axes, look) if density.bars else self._draw_curves(axes, look)
        errors = self._add_errors(axes, look) if self.cut else []
        axes.set_ylim(0, 1.04 * _top(density) / (1 - HEADROOM))
        below_label = TransformedBbox(Bbox.from_extents(0, 0, 1, 1 - HEADROOM), axes.transAxes)
        for artist in (*axes.lines, *axes.collections, *errors):
            artist.set_clip_box(below_label)
        legend = [
            Entry(*entry) for entry in zip([*artists, *errors], (*self.classes, *_ERRORS), strict=False)
        ]
        y_label = "Share of the class" if density.bars else "Density"
        width = finish(axes, look, self.axis_label, y_label, legend).width
        if density.bars:
            self._name_bars(axes, width, look)
        if not self.cut:
            return None
        line = ThresholdLine(axes, width, look)

        def show(plot: DensityPlot) -> None:
            assert plot.cut
            line.move(plot._place(plot.cut), plot.cut.labels)
            for patch, outline in zip(errors, plot._error_outlines(plot.cut), strict=True):
                patch.set_xy(outline)

        show(self)
        return Handles(axes, (*errors, *line.artists), show, self._finder())

    def numbers(self) -> Grid:
        density, what = self.density, "Share" if self.density.bars else "Density"
        rows = [
            tuple(map(precise_cell, row))
            for row in zip(density.x, density.negative, density.positive, strict=True)
        ]
        header = (self.axis_label, *(f"{what}: {name}" for name in self.classes))
        return Grid(self.title, self.caption, header, rows, text_columns=0)

    def height_for(self, width: float, look: Look) -> float:
        labels = [(label, "") for label in (*self.classes, *(_ERRORS if self.cut else ()))]
        return height_with_legend(max(0.48 * width, min(0.7 * width, 22 * look.em)), labels, width, look)

    def _draw_curves(self, axes: "Axes", look: Look) -> list["Artist"]:
        density = self.density
        if density.logarithmic:
            axes.set_xscale("log")
        axes.set_xlim(density.x[0], density.x[-1])
        # The height of a density means nothing to a reader; only its shape does.
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
        lines: list[Artist] = []
        for heights, colour, dashes in (
            (density.negative, look.ink.negative, (0, (4, 1.5)) if look.greyscale else "solid"),
            (density.positive, look.ink.positive, "solid"),
        ):
            axes.fill_between(density.x, heights, color=colour, alpha=0.04 if look.greyscale else 0.09, lw=0)
            lines += axes.plot(density.x, heights, color=colour, ls=dashes, zorder=3)
        return lines

    def _draw_bars(self, axes: "Axes", look: Look) -> list["Artist"]:
        density, ink = self.density, look.ink
        places = np.arange(len(density.x))
        axes.set_xlim(-0.6, len(places) - 0.4)
        axes.set_xticks([])
        axes.grid(axis="y")
        show_shares(axes.yaxis)
        fills = (0.0, 0.3) if look.greyscale else (0.22, 0.22)
        return [
            axes.bar(places + shift, heights, _BAR - 0.03, fc=tint(colour, fill, look), ec=colour)[0]
            for heights, colour, fill, shift in (
                (density.negative, ink.negative, fills[0], -_BAR / 2),
                (density.positive, ink.positive, fills[1], _BAR / 2),
            )
        ]

    def _name_bars(self, axes: "Axes", width: float, look: Look) -> None:
        names = [plain_number(float(f"{value:.4g}")) for value in self.density.x]
        each = text_width("\n".join(names), look.small) + look.em
        stride = ceil(each * (len(names) + 0.2) / width)
        axes.set_xticks(range(0, len(names), stride), names[::stride])

    def _add_errors(self, axes: "Axes", look: Look) -> list[Any]:
        from matplotlib.patches import Polygon

        patches = []
        for colour, hatch in ((look.ink.negative, "\\\\\\\\\\\\"), (look.ink.positive, "//////")):
            patch = Polygon([(0, 0)], fc=colour, alpha=0.8 if self.density.bars else 0.5, lw=0, zorder=2.5)
            if look.greyscale:
                patch.set(fc="none", alpha=None, hatch=hatch, hatchcolor=look.ink.text)
            patches.append(axes.add_artist(patch))
        return patches

    def _called(self, cut: Cut) -> Any:
        x = self.density.x
        return x >= cut.threshold if cut.higher_is_positive else x <= cut.threshold

    def _place(self, cut: Cut) -> float:
        if not self.density.bars:
            return cut.threshold
        called = self._called(cut)
        return float(np.sum(~called if cut.higher_is_positive else called)) - 0.5

    def _error_outlines(self, cut: Cut) -> list[Floats]:
        """Around the negative rows that are called positive, and around the positive rows that are not."""
        density, called = self.density, self._called(cut)
        outlines = []
        for heights, wrong, shift in (
            (density.negative, called, -_BAR / 2),
            (density.positive, ~called, _BAR / 2),
        ):
            if density.bars:
                edges = (_BAR - 0.03) / 2 * np.array([-1, -1, 1, 1])
                x = (np.flatnonzero(wrong)[:, None] + shift + edges).ravel()
                y = np.outer(heights[wrong], [0, 1, 1, 0]).ravel()
            else:
                x = np.sort(np.append(density.x[wrong], np.clip(cut.threshold, density.x[0], density.x[-1])))
                x, y = np.pad(x, 1, "edge"), np.pad(np.interp(x, density.x, heights), 1)
            outlines.append(np.column_stack([x, y]) if len(x) else np.zeros((1, 2)))
        return outlines

    def _finder(self) -> Callable[[float, float], float]:
        values = self.density.x
        if not self.density.bars:
            return lambda x, _: round_threshold(x, values[0], values[-1], self.density.logarithmic)
        gaps = np.diff(values) if len(values) > 1 else np.ones(1)
        between = np.append(values - np.append(gaps[0], gaps)[: len(values)] / 2, values[-1] + gaps[-1] / 2)
        return lambda x, _: float(between[min(max(round(x + 0.5), 0), len(values))])
