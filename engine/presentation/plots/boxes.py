"""Box plots, one to a row, with each value as a dot."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Floats
from engine.presentation.cells import count_cell, number_cell
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import FOOT_MARGIN, label_axis, room_in
from engine.presentation.drawing.rows import RowName, height_of_rows, name_rows
from engine.presentation.look import Look, series_colour, tint

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

_HALF_HEIGHT = 0.29
# In ems.
_ROW = 2.8


@dataclass(frozen=True, eq=False)
class Box:
    """It has at least one value."""

    label: str
    values: Floats
    series: int

    @property
    def five_numbers(self) -> Floats:
        return np.quantile(self.values, [0, 0.25, 0.5, 0.75, 1])


@dataclass(frozen=True, eq=False)
class BoxPlot(Plot):
    """The whiskers reach the lowest and the highest value."""

    boxes: tuple[Box, ...]
    axis_label: str

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room, axes = room_in(figure, look), figure.add_subplot()
        height = room.height - (FOOT_MARGIN + 1.5) * look.em
        names = name_rows(axes, self._names(), room.width, height, look)
        for row, box in enumerate(self.boxes):
            colour = look.ink.text if look.greyscale else series_colour(box.series, look)
            lowest, first, median, third, highest = box.five_numbers
            top, bottom = row - _HALF_HEIGHT, row + _HALF_HEIGHT
            axes.plot([lowest, highest], [row, row], color=colour, lw=look.stroke / 2, zorder=1.5)
            corners = ([first, third, third, first], [top, top, bottom, bottom])
            axes.fill(*corners, fc=tint(colour, 0.18, look), ec=colour, zorder=1.8)
            axes.plot([median, median], [top, bottom], color=colour, solid_capstyle="butt")
            # Neighbouring values take turns in three lanes, so that equal ones do not hide each other.
            lanes = row + 0.15 * (np.arange(1, len(box.values) + 1) % 3 - 1)
            axes.plot(np.sort(box.values), lanes, "o", color=colour, ms=0.3 * names.size, mew=0, alpha=0.7)
        axes.grid(axis="x")
        label_axis(axes.xaxis, self.axis_label, room.width - names.width - 2 * look.em, look)

    def numbers(self) -> Grid:
        rows = [
            (
                Cell(box.label, series=box.series),
                count_cell(len(box.values)),
                *map(number_cell, (*box.five_numbers, box.values.mean())),
            )
            for box in self.boxes
        ]
        spread = ("Lowest", "First quartile", "Median", "Third quartile", "Highest", "Mean")
        return Grid(self.title, self.caption, (self.axis_label, "Values", *spread), rows)

    def height_for(self, width: float, look: Look) -> float:
        return height_of_rows(self._names(), width, look, _ROW)

    def _names(self) -> list[RowName]:
        return [RowName(box.label) for box in self.boxes]
