"""Estimates with their intervals, one to a row."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.estimate import Estimate
from engine.presentation.cells import Written, estimate_cell, stated
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import FOOT_MARGIN, label_axis, room_in, show_shares
from engine.presentation.drawing.rows import NAMES_SHARE, height_of_rows, name_rows
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look, series_colour
from engine.wording import decimals

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase


@dataclass(frozen=True)
class ForestRow:
    """A row without an estimate is a heading. A `strong` one, such as a total, is drawn as a diamond."""

    label: str
    estimate: Estimate | None
    series: int = 0
    strong: bool = False


@dataclass(frozen=True, eq=False)
class ForestPlot(Plot):
    """`reference` is the value of no effect. `written` must be a module-level function, to be pickled."""

    rows: tuple[ForestRow, ...]
    axis_label: str
    reference: float | None = None
    logarithmic: bool = False
    limits: tuple[float, float] | None = None
    written: Written = decimals
    row_heading: str = ""
    shares: bool = False
    heading: str = "Estimate (95% CI)"

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room, axes = room_in(figure, look), figure.add_subplot()
        height = room.height - (FOOT_MARGIN + 3) * look.em
        names = name_rows(axes, [row.label for row in self.rows], NAMES_SHARE * room.width, height, look)
        for label, row in zip(axes.get_yticklabels(), self.rows, strict=True):
            if row.strong or row.estimate is None:
                label.set_fontweight("bold")
        if self.logarithmic:
            axes.set_xscale("log")
        low, high = self.limits or self._span()
        axes.set_xlim(low, high)
        if self.shares:
            show_shares(axes.xaxis)
        axes.grid(axis="x")
        if self.reference is not None:
            axes.axvline(self.reference, color=look.ink.muted, lw=look.stroke / 2, ls=(0, (4, 3)))
        for position, row in enumerate(self.rows):
            _draw_row(axes, position, row, names.size / look.font_size, look)
        left = room.width - names.width - 2 * look.em
        left -= self._write_figures(axes, left - 8 * look.em, min(names.size, look.small), look)
        label_axis(axes.xaxis, self.axis_label, left, look)

    def numbers(self) -> Grid:
        rows = [
            (Cell(row.label), estimate_cell(row.estimate, self.written))
            if row.estimate
            else (Cell(row.label),)
            for row in self.rows
        ]
        return Grid(self.title, self.caption, (self.row_heading, f"{self.axis_label}: {self.heading}"), rows)

    def height_for(self, width: float, look: Look) -> float:
        return height_of_rows([row.label for row in self.rows], width, look)

    def _write_figures(self, axes: "Axes", widest: float, size: float, look: Look) -> float:
        """Writes the estimates at the right, with their intervals where there is room. Gives the width."""
        estimates = {at: row.estimate for at, row in enumerate(self.rows) if row.estimate}
        texts = {at: stated(estimate, self.written) for at, estimate in estimates.items()}
        if any(estimate.low is not None for estimate in estimates.values()):
            texts[-1] = self.heading
        if text_width("\n".join(texts.values()), size) > widest:
            texts = {at: self.written(estimate.value) for at, estimate in estimates.items()}
        for at, text in texts.items():
            axes.annotate(
                text,
                (1, max(at, -0.5)),
                (1.2 * size, 0.3 * size if at < 0 else 0),
                xycoords=axes.get_yaxis_transform(),
                textcoords="offset points",
                va="bottom" if at < 0 else "center_baseline",
                size=size,
                color=look.ink.muted if at < 0 else look.ink.text,
                annotation_clip=False,
            )
        return text_width("\n".join(texts.values()), size) + look.em

    def _span(self) -> tuple[float, float]:
        estimates = [row.estimate for row in self.rows if row.estimate]
        values = self._placed([self.reference, *(estimate.value for estimate in estimates)]) or [0.0]
        ends = values + self._placed([end for each in estimates for end in (each.low, each.high)])
        low, high = min(ends), max(ends)
        if self.logarithmic:
            # One vast interval would squeeze all the others into a dot; it ends in an arrow instead.
            low, high = max(low, min(values) - math.log(30)), min(high, max(values) + math.log(30))
        pad = 0.06 * (high - low) or 0.5
        return (math.exp(low - pad), math.exp(high + pad)) if self.logarithmic else (low - pad, high + pad)

    def _placed(self, values: list[float | None]) -> list[float]:
        finite = [value for value in values if value is not None and math.isfinite(value)]
        return [math.log(value) for value in finite if 1e-12 < value < 1e12] if self.logarithmic else finite


def _draw_row(axes: "Axes", position: int, row: ForestRow, scale: float, look: Look) -> None:
    estimate = row.estimate
    if estimate is None or estimate.value is None:
        return
    colour = look.ink.text if row.strong or look.greyscale else series_colour(row.series, look)
    left, right = map(float, axes.get_xlim())
    size = 0.6 * look.font_size * scale
    marks = [(estimate.value, "D" if row.strong else "o")] if left <= estimate.value <= right else []
    ends = [end for end in (estimate.low, estimate.high) if end is not None] or [estimate.value]
    within = [min(max(end, left), right) for end in ends]
    axes.plot(within, [position] * len(within), color=colour, lw=look.stroke * scale, solid_capstyle="butt")
    marks += [(left, "<")] * bool(ends[0] < left) + [(right, ">")] * bool(ends[-1] > right)
    for x, marker in marks:
        axes.plot(x, position, marker=marker, ms=size, mew=0, color=colour, clip_on=False, in_layout=False)
