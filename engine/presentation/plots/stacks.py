"""Bars that each divide a whole into three parts: too low, right and too high."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.arrays import Ints
from engine.presentation.cells import count_cell, number_cell
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import (
    FOOT_MARGIN,
    height_with_legend,
    label_axis,
    room_in,
    show_shares,
)
from engine.presentation.drawing.legend import Entry, legend_below, plan_legend
from engine.presentation.drawing.rows import RowName, height_of_rows, name_rows
from engine.presentation.drawing.text import text_width, wrapped
from engine.presentation.look import Look, tint
from engine.wording import percent

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

# In ems.
_ROW = 2.4


@dataclass(frozen=True, eq=False)
class StackPlot(Plot):
    """`counts` has a row, not all zero, for each of `labels` and a column for each of `parts`."""

    labels: tuple[str, ...]
    parts: tuple[str, str, str]
    counts: Ints
    row_heading: str
    axis_label: str

    def draw(self, figure: "FigureBase", look: Look) -> None:
        from matplotlib.collections import PatchCollection
        from matplotlib.patches import Rectangle

        room, axes, ink = room_in(figure, look), figure.add_subplot(), look.ink
        plan = plan_legend([(part, "") for part in self.parts], room.width - look.em, room.height / 4, look)
        height = room.height - plan.height - (FOOT_MARGIN + 1.5) * look.em
        names = name_rows(axes, self._names(), room.width, height, look)
        length, size = room.width - names.width - 4.5 * look.em, min(names.size, look.small)
        shares = self.counts / self.counts.sum(axis=1, keepdims=True)
        starts = np.cumsum(shares, axis=1) - shares
        strengths = (0.3, 0.0, 0.4) if look.greyscale else (0.42, 0.3, 0.42)
        legend = []
        for part, colour in enumerate((ink.negative, ink.muted, ink.positive)):
            fill = tint(colour, strengths[part], look)
            edge = ink.text if look.greyscale else ink.ground
            spans = zip(starts[:, part], shares[:, part], strict=True)
            boxes = [Rectangle((x, row - 0.36), share, 0.72) for row, (x, share) in enumerate(spans)]
            axes.add_collection(PatchCollection(boxes, fc=fill, ec=edge), autolim=False)
            legend.append(Entry(Rectangle((0, 0), 1, 1, fc=fill, ec=edge), self.parts[part]))
        for row, part in np.ndindex(shares.shape):
            text = percent(shares[row, part])
            if text_width(text, size) + look.em / 2 < shares[row, part] * length:
                middle = starts[row, part] + shares[row, part] / 2
                axes.text(middle, row, text, ha="center", va="center_baseline", size=size, in_layout=False)
        axes.set_xlim(0, 1)
        show_shares(axes.xaxis)
        label_axis(axes.xaxis, self.axis_label, length, look)
        axes.set_ylabel(wrapped(self.row_heading, height, look.font_size, most_lines=1))
        legend_below(figure, legend, plan)

    def numbers(self) -> Grid:
        rows = [
            (
                Cell(label),
                count_cell(counts.sum()),
                *(number_cell(count / counts.sum(), lambda share: percent(share, 1)) for count in counts),
            )
            for label, counts in zip(self.labels, self.counts, strict=True)
        ]
        return Grid(self.title, self.caption, (self.row_heading, "Rows", *self.parts), rows)

    def height_for(self, width: float, look: Look) -> float:
        height = height_of_rows(self._names(), width, look, _ROW)
        return height_with_legend(height, [(part, "") for part in self.parts], width, look)

    def _names(self) -> list[RowName]:
        totals = self.counts.sum(axis=1).tolist()
        return [RowName(label, total) for label, total in zip(self.labels, totals, strict=True)]
