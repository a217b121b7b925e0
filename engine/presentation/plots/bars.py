"""Horizontal bars, one to a row."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.estimate import Estimate
from engine.presentation.cells import Written, estimate_cell
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import FOOT_MARGIN, label_axis, room_in, show_shares
from engine.presentation.drawing.rows import RowName, height_of_rows, name_rows
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look, series_colour, tint
from engine.wording import decimals

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase


@dataclass(frozen=True)
class Bar:
    """The estimate's bounds, if it has any, are drawn as a whisker."""

    label: str
    estimate: Estimate
    series: int = 0


@dataclass(frozen=True, eq=False)
class BarPlot(Plot):
    """`written` must be a module-level function, to be pickled. `whiskers` says what the bounds are."""

    bars: tuple[Bar, ...]
    axis_label: str
    written: Written = decimals
    row_heading: str = ""
    whiskers: str = ""
    shares: bool = False

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room, axes = room_in(figure, look), figure.add_subplot()
        height = room.height - (FOOT_MARGIN + 1.5) * look.em
        names = name_rows(axes, self._names(), room.width, height, look)
        size = min(names.size, look.small)
        values = [bar.estimate.value or 0.0 for bar in self.bars]
        colours = [
            look.ink.rule if look.greyscale else tint(series_colour(bar.series, look), 0.85, look)
            for bar in self.bars
        ]
        axes.barh(range(len(values)), values, height=0.62, color=colours, lw=0)
        reach = [0.0, *values]
        texts = [self.written(bar.estimate.value) for bar in self.bars]
        for position, (bar, text) in enumerate(zip(self.bars, texts, strict=True)):
            ends = [end for end in (bar.estimate.low, bar.estimate.high) if end is not None]
            axes.plot(ends, [position] * len(ends), color=look.ink.text, lw=look.stroke / 1.6)
            reach += ends
            end = max(0.0, values[position], *ends)
            axes.annotate(
                text,
                (end, position),
                (size / 2, 0),
                textcoords="offset points",
                va="center_baseline",
                size=size,
                in_layout=False,
            )
        length = room.width - names.width - 2 * look.em
        for_text = min(0.6, (text_width("\n".join(texts), size) + look.em) / length)
        low, span = min(reach), (max(reach) - min(reach)) or 1.0
        axes.set_xlim(low - 0.03 * span * (low < 0), low + span / (1 - for_text))
        axes.axvline(0, color=look.ink.rule, lw=look.stroke / 2, clip_on=False)
        if self.shares:
            show_shares(axes.xaxis)
        label_axis(axes.xaxis, self.axis_label, length, look)

    def numbers(self) -> Grid:
        rows = [(Cell(bar.label), estimate_cell(bar.estimate, self.written)) for bar in self.bars]
        heading = f"{self.axis_label} ({self.whiskers})" if self.whiskers else self.axis_label
        return Grid(self.title, self.caption, (self.row_heading, heading), rows)

    def height_for(self, width: float, look: Look) -> float:
        return height_of_rows(self._names(), width, look)

    def _names(self) -> list[RowName]:
        return [RowName(bar.label) for bar in self.bars]
