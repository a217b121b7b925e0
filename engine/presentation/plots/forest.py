"""Estimates with their intervals, one to a row."""

import math
from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.estimate import Estimate
from engine.presentation.cells import Written, bounds, estimate_cell
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import FOOT_MARGIN, label_axis, room_in, show_shares
from engine.presentation.drawing.rows import (
    Names,
    RowName,
    height_of_rows,
    name_rows,
    names_width,
    write_beside,
)
from engine.presentation.drawing.text import line_height, text_width, wrapped
from engine.presentation.look import Look, series_colour
from engine.wording import decimals

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

# In ems: the axis keeps this much if the figures can take two lines, and never less than the second.
_ROOMY_AXIS, _SHORTEST_AXIS = 11, 7
_ROW_OF_TWO_LINES, _SIDE_LABEL = 2.9, 1.7


@dataclass(frozen=True)
class ForestRow:
    """A row without an estimate is a heading. A `strong` one, such as a total, is drawn as a diamond.

    `rows` is how many it rests on. `written` is for a row that needs more digits than the plot gives.
    """

    label: str
    estimate: Estimate | None
    series: int = 0
    strong: bool = False
    rows: int | None = None
    written: Written | None = None

    @property
    def name(self) -> RowName:
        return RowName(self.label, self.rows, self.strong or self.estimate is None)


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
    side_label: str = ""

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room, axes = room_in(figure, look), figure.add_subplot()
        height = room.height - (FOOT_MARGIN + 3) * look.em
        names = name_rows(axes, [row.name for row in self.rows], room.width, height, look)
        if self.logarithmic:
            axes.set_xscale("log")
        axes.set_xlim(self.limits or self._span())
        if self.shares:
            show_shares(axes.xaxis)
        axes.grid(axis="x")
        if self.reference is not None:
            axes.axvline(self.reference, color=look.ink.muted, lw=look.stroke / 2, ls=(0, (4, 3)))
        self._draw_estimates(axes, names.size / look.font_size, look)
        left = room.width - names.width - (2 + _SIDE_LABEL * bool(self.side_label)) * look.em
        axes.set_ylabel(wrapped(self.side_label, height, look.font_size, most_lines=1))
        figures = self._write_figures(axes, left, names, look)
        label_axis(axes.xaxis, self.axis_label, left - figures, look, overhang=min(names.width, figures))

    def numbers(self) -> Grid:
        rows = [
            (Cell(str(row.name)), estimate_cell(row.estimate, row.written or self.written))
            if row.estimate
            else (Cell(row.label),)
            for row in self.rows
        ]
        return Grid(self.title, self.caption, (self.row_heading, self.heading), rows)

    def height_for(self, width: float, look: Look) -> float:
        names = [row.name for row in self.rows]
        left = width - names_width(names, width, look) - (_ROOMY_AXIS + 3) * look.em
        left -= _SIDE_LABEL * bool(self.side_label) * look.em
        cramped = text_width("\n".join(self._figures(" ").values()), look.small) > left
        return height_of_rows(names, width, look, _ROW_OF_TWO_LINES * cramped)

    def _figures(self, before_interval: str | None) -> dict[float, str]:
        """Each row's value and, unless there is nothing to put before it, its interval."""
        texts: dict[float, str] = {}
        for at, row in enumerate(self.rows):
            if row.estimate:
                written = row.written or self.written
                span = before_interval and bounds(row.estimate, written)
                texts[at] = written(row.estimate.value) + (f"{before_interval}({span})" if span else "")
        return texts

    def _write_figures(self, axes: "Axes", room: float, names: Names, look: Look) -> float:
        """Writes the estimates at the right, with their intervals where there is room. Gives the width."""
        size, values = min(names.size, look.small), self._figures(None)
        layouts = [(" ", _ROOMY_AXIS), *[("\n", _SHORTEST_AXIS)] * (names.pitch > 2.1 * line_height(size))]
        fitting = (
            texts
            for joint, axis in (*layouts, (" ", _SHORTEST_AXIS))
            if text_width("\n".join((texts := self._figures(joint)).values()), size)
            <= room - (axis + 1) * look.em
        )
        texts = next(fitting, values)
        width = text_width("\n".join(texts.values()), size)
        for text in write_beside(axes, texts, size, right=True):
            text.set_in_layout(text_width(text.get_text(), size) == width)
        if texts != values:
            fits = text_width(self.heading, size) <= width + look.em
            heading = self.heading if fits else self.heading.replace(" (", "\n(")
            [text] = write_beside(axes, {-0.5: heading}, size, right=True, color=look.ink.muted)
            text.set(va="bottom", in_layout=True)
            width = max(width, text_width(heading, size))
        return width + look.em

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

    def _draw_estimates(self, axes: "Axes", scale: float, look: Look) -> None:
        """One artist draws all that share a colour and a marker. What runs off ends in an arrow."""
        left, right = map(float, axes.get_xlim())
        points: dict[tuple[str, str], list[tuple[float, float]]] = defaultdict(list)
        for at, row in enumerate(self.rows):
            if row.estimate is None or (value := row.estimate.value) is None:
                continue
            colour = look.ink.text if row.strong or look.greyscale else series_colour(row.series, look)
            ends = [end for end in (row.estimate.low, row.estimate.high) if end is not None] or [value]
            points[colour, ""] += [*((min(max(end, left), right), at) for end in ends), (math.nan, at)]
            for x, marker, shown in (
                (value, "D" if row.strong else "o", left <= value <= right),
                (left, "<", ends[0] < left),
                (right, ">", ends[-1] > right),
            ):
                if shown:
                    points[colour, marker].append((x, at))
        for (colour, marker), places in points.items():
            [line] = axes.plot(*zip(*places, strict=True), color=colour, marker=marker, solid_capstyle="butt")
            line.set(lw=0 if marker else look.stroke * scale, ms=0.6 * look.font_size * scale, mew=0)
            line.set(clip_on=False, in_layout=False)
