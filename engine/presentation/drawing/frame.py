"""What surrounds the data: axis labels, ticks and the legend, each fitted to the room there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10
from typing import TYPE_CHECKING, cast

from engine.presentation.drawing.legend import Entry, legend_below, legend_beside, plan_legend
from engine.presentation.drawing.text import line_height, text_width, wrapped
from engine.presentation.look import Look
from engine.wording import plain_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure, FigureBase, SubFigure

TITLE_SCALE = 1.1

# In ems: what ticks and a label take at the side of the axes and below them.
SIDE_MARGIN, FOOT_MARGIN = 5.5, 4.2
# In ems: a smaller panel than this gets the brief legend.
_SHORT, _NARROW = 26, 36
_ALL_OF_IT = 1e6


@dataclass(frozen=True)
class Room:
    """In inches."""

    width: float
    height: float


def room_in(figure: "FigureBase", look: Look) -> Room:
    """The size of a figure or subfigure, less its title."""
    sized = cast("Figure | SubFigure", figure)
    width, height = (float(pixels / sized.dpi) for pixels in sized.bbox.size)
    if title := figure.get_suptitle():
        height -= (title.count("\n") + 1) * line_height(TITLE_SCALE * look.font_size) + 0.8 * look.em
    return Room(width, height)


def finish(
    axes: "Axes", look: Look, x_label: str, y_label: str, legend: Sequence[Entry] = (), square: bool = False
) -> Room:
    """Adds the legend, the labels and as many ticks as fit, and gives about the size that the axes will have.

    Call it when the data and limits are set.
    """
    room = _with_legend(axes, look, legend, square)
    width, height = room.width - SIDE_MARGIN * look.em, room.height - FOOT_MARGIN * look.em
    if square:
        axes.set_box_aspect(1)
        width = height = min(width, height)
    label_axis(axes.xaxis, x_label, width, look)
    label_axis(axes.yaxis, y_label, height, look)
    if square and axes.get_xlim() == axes.get_ylim():
        axes.set_yticks([tick for tick in axes.get_xticks() if axes.viewLim.containsy(tick)])
    return Room(width, height)


def label_axis(axis: "Axis", label: str, length: float, look: Look, overhang: float = 0.0) -> None:
    """Labels an axis of about this many inches, and thins its ticks unless they were set by hand.

    The label may reach `overhang` inches past each end.
    """
    from matplotlib.ticker import AutoLocator, MaxNLocator

    room = max(length + 2 * overhang, 7 * look.em)
    axis.set_label_text(wrapped(label, room, look.font_size, most_lines=2))
    low, high = sorted(axis.get_view_interval())
    each = 2.1 * look.em
    if axis is axis.axes.xaxis:
        places = -floor(log10((high - low) / 5))
        widest = max(text_width(plain_number(round(end, places)), look.small) for end in (low, high))
        each = max(widest + 1.3 * look.em, 2.7 * look.em)
    most = max(2, min(8, int(length / each)))
    if axis.get_scale() == "log":
        ticks = _logarithmic_ticks(low, high, most)
        axis.set_ticks(ticks, [plain_number(tick) for tick in ticks])
        axis.set_ticks([], minor=True)
    elif isinstance(axis.get_major_locator(), AutoLocator):
        axis.set_major_locator(MaxNLocator(most, steps=[1, 2, 5, 10]))


def show_shares(axis: "Axis") -> None:
    """Writes the ticks of an axis of shares as percentages."""
    axis.set_major_formatter(lambda share, _: f"{plain_number(round(100 * share, 6))}%")


def height_with_legend(
    plot_height: float, labels: Sequence[tuple[str, str]], width: float, look: Look
) -> float:
    """The height of a figure whose plot is this high, with a legend of these labels and figures below it."""
    if not labels:
        return plot_height
    return plot_height + plan_legend(labels, width - look.em, _ALL_OF_IT, look).height + look.em


def _with_legend(axes: "Axes", look: Look, entries: Sequence[Entry], square: bool) -> Room:
    """Adds the legend where it costs the plot least, and gives the room that is left."""
    figure = axes.figure
    room = room_in(figure, look)
    if not entries:
        return room
    if room.height < _SHORT * look.em and room.width < _NARROW * look.em:
        entries = [Entry(e.artist, e.brief) if e.brief else e for e in entries if e.brief != ""]
    texts = [(entry.label, entry.figures) for entry in entries]
    tallest = max(0.36 * room.height, room.height - 0.6 * room.width)
    below = plan_legend(texts, room.width - look.em, tallest, look)
    wide = room.width > max(1.3 * room.height, _NARROW * look.em)
    if not wide or (not square and below.height < 0.13 * room.height):
        legend_below(figure, entries, below)
        return Room(room.width, room.height - below.height - look.em)

    widest = max(0.36 * room.width, min(room.width - room.height - 3 * look.em, 36 * look.em) * square)
    beside = plan_legend(texts, widest, room.height - (FOOT_MARGIN + 1.5) * look.em, look, most_columns=1)
    kept = beside.width + 2 * look.em
    _narrow(figure, (room.width - kept - (SIDE_MARGIN + 2) * look.em, kept))
    legend_beside(axes, entries, beside)
    return Room(room.width - kept, room.height)


def _narrow(figure: "FigureBase", widths: tuple[float, float]) -> None:
    """Moves the figure's one column of axes into the first of two."""
    stack = cast("Figure | SubFigure", figure).get_axes()
    rows = stack[0].get_gridspec()
    grid = figure.add_gridspec(
        len(stack), 2, width_ratios=widths, height_ratios=rows and rows.get_height_ratios()
    )
    for row, axes in enumerate(stack):
        axes.set_subplotspec(grid[row, 0])


def _logarithmic_ticks(low: float, high: float, most: int) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    if high < 4 * low:
        even = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
        return [float(f"{tick:.10g}") for tick in even if low <= tick <= high]
    powers = range(floor(log10(low)), ceil(log10(high)) + 1)
    for steps in ((1, 2, 5), (1, 3), (1,)):
        ticks = [
            tick for power in powers for step in steps if low <= (tick := float(f"{step}e{power}")) <= high
        ]
        if len(ticks) <= most + 1:
            return ticks
    stride = ceil(len(ticks) / most)
    return [tick for tick in ticks if round(log10(tick)) % stride == 0]
