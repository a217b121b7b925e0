"""Curves on common axes."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING

from engine.arrays import Floats
from engine.presentation.cells import precise_cell
from engine.presentation.content import Cell, Drawn, Grid, Plot
from engine.presentation.drawing.frame import Room, finish, height_with_legend, show_shares
from engine.presentation.drawing.legend import Entry
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look, series_colour, series_dashes, series_marker

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase
    from matplotlib.lines import Line2D

# In ems: from this width a square plot has its legend at the side.
_WIDE = 44


class Stroke(Enum):
    SOLID = auto()
    DASHED = auto()
    DOTTED = auto()
    STEPS = auto()
    JOINED_POINTS = auto()
    POINTS = auto()


@dataclass(frozen=True, eq=False)
class Line:
    """A line without a series is a grey guide. One without a label is left out of the legend and the table.

    `low` and `high` draw a band, or whiskers on points. `figures` and `brief` are as in a legend's `Entry`.
    """

    label: str
    x: Floats
    y: Floats
    series: int | None = 0
    stroke: Stroke = Stroke.SOLID
    low: Floats | None = None
    high: Floats | None = None
    figures: str = ""
    brief: str | None = None


@dataclass(frozen=True)
class Axis:
    """`shares` writes percentages; `whole` keeps ticks to whole numbers."""

    label: str
    limits: tuple[float, float] | None = None
    logarithmic: bool = False
    shares: bool = False
    whole: bool = False


UNIT_RANGE = (-0.015, 1.015)


@dataclass(frozen=True, eq=False, kw_only=True)
class LinePlot(Plot):
    """`mark` is a labelled upright line, such as the setting that was chosen. `rug` marks the x axis."""

    lines: tuple[Line, ...]
    x: Axis
    y: Axis
    mark: tuple[float, str] | None = None
    square: bool = False
    rug: tuple[float, ...] = ()

    def draw(self, figure: "FigureBase", look: Look) -> Drawn | None:
        axes = figure.add_subplot()
        self.finish(axes, look, self.draw_lines(axes, look))
        return None

    def draw_lines(self, axes: "Axes", look: Look) -> list[Entry]:
        crowd = len({line.series for line in self.lines} - {None})
        drawn = [(line, _draw_line(axes, line, look, crowd)) for line in self.lines]
        entries = [
            Entry(artist, line.label, line.figures, line.brief) for line, artist in drawn if line.label
        ]
        if self.mark:
            upright = axes.axvline(self.mark[0], color=look.ink.text, lw=look.stroke / 2)
            entries.append(Entry(upright, self.mark[1]))
        if self.rug:
            along_foot = axes.get_xaxis_transform()
            axes.vlines(self.rug, 0, 0.03, transform=along_foot, color=look.ink.muted, lw=look.stroke / 2)
        return entries

    def finish(self, axes: "Axes", look: Look, legend: list[Entry]) -> Room:
        _scale_axes(axes, self.x, self.y)
        axes.grid(axis="both" if self.square else "y")
        return finish(axes, look, self.x.label, self.y.label, legend, self.square)

    def legend_texts(self) -> list[tuple[str, str]]:
        texts = [(line.label, line.figures) for line in self.lines if line.label]
        return [*texts, (self.mark[1], "")] if self.mark else texts

    def numbers(self) -> Grid:
        lines = [line for line in self.lines if line.label] or list(self.lines)
        banded = any(line.low is not None for line in lines)
        rows = []
        for line in lines:
            for at in range(len(line.x)):
                columns = (line.x, line.y, line.low, line.high)[: 4 if banded else 2]
                cells = (precise_cell(None if column is None else column[at]) for column in columns)
                rows.append((Cell(line.label), *cells))
        header = ("Curve", self.x.label, self.y.label, *(("Lower bound", "Upper bound") * banded))
        return Grid(self.title, self.caption, header, rows)

    def height_for(self, width: float, look: Look) -> float:
        texts = self.legend_texts()
        if width < _WIDE * look.em:
            return height_with_legend((0.95 if self.square else 0.72) * width, texts, width, look)
        # Beside the plot, a name that is too long to share a line with its figures needs another.
        lines = sum(2.7 if text_width(" ".join(text), look.small) > 0.4 * width else 1.5 for text in texts)
        needed = (7 + lines) * look.em
        if needed > 0.75 * width:
            return max(0.8 * width, height_with_legend(0.68 * width, texts, width, look))
        return max((0.58 if self.square else 0.55) * width, needed)


def _scale_axes(axes: "Axes", x: Axis, y: Axis) -> None:
    from matplotlib.ticker import MaxNLocator

    for name, axis, scale in (("x", axes.xaxis, x), ("y", axes.yaxis, y)):
        if scale.logarithmic:
            axes.set(**{f"{name}scale": "log"})
        if scale.limits:
            axes.set(**{f"{name}lim": scale.limits})
        if scale.shares:
            show_shares(axis)
        if scale.whole:
            axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))


def _draw_line(axes: "Axes", line: Line, look: Look, crowd: int) -> "Line2D":
    """`crowd` counts the plot's series. One that stands alone needs no dashes or grey to be told apart."""
    guide, series = line.series is None, (line.series or 0) if crowd > 1 else 0
    colour = look.ink.muted if guide else series_colour(series if look.greyscale else line.series or 0, look)
    dashes = {Stroke.DASHED: (0, (4, 2.5)), Stroke.DOTTED: (0, (1, 2.8)), Stroke.POINTS: "none"}
    pointed = line.stroke in (Stroke.POINTS, Stroke.JOINED_POINTS)
    if line.low is not None and line.high is not None:
        if line.stroke is Stroke.POINTS:
            axes.vlines(line.x, line.low, line.high, color=colour, lw=look.stroke / 2)
        else:
            axes.fill_between(line.x, line.low, line.high, color=colour, alpha=0.16, lw=0)
    [artist] = axes.plot(
        line.x,
        line.y,
        color=colour,
        lw=look.stroke * (0.55 if guide else 0.8 if crowd > 5 else 1),
        ls=dashes.get(line.stroke, series_dashes(series, look)),
        drawstyle="steps-pre" if line.stroke is Stroke.STEPS else "default",
        marker=series_marker(series, look) if pointed else "",
        mec=look.ink.ground,
        mew=look.stroke / 3,
        zorder=1.8 if guide else 2,
    )
    return artist
