"""Legends, which stand beside or below the axes and so never cover data."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING, Any

from engine.presentation.drawing.text import line_height, text_width, told_apart, with_tail
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase
    from matplotlib.legend import Legend

# In ems of the legend's type.
_HANDLE, _HANDLE_GAP, _COLUMN_GAP, _ROW_GAP = 1.9, 0.6, 1.4, 0.4
# Columns, and lines for each entry.
_CUT_LAYOUTS = ((1, 3), (1, 2), (1, 1), (2, 1), (3, 1))
_SCALES = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3)


@dataclass(frozen=True)
class Entry:
    """`label` may be shortened to fit; `figures`, which follow it, never are.

    Where room is short, `brief` stands for both, and an empty one leaves the entry out.
    """

    artist: "Artist"
    label: str
    figures: str = ""
    brief: str | None = None


@dataclass(frozen=True)
class LegendPlan:
    """The labels as they will be set, and the inches that they take."""

    labels: tuple[str, ...]
    columns: int
    size: float
    width: float
    height: float


def plan_legend(
    texts: Sequence[tuple[str, str]], width: float, height: float, look: Look, most_columns: int = 4
) -> LegendPlan:
    """Fits labels and their figures into a box: whole if possible, else shortened, else in smaller type."""
    layouts = [(columns, 1, False) for columns in range(most_columns, 0, -1)]
    layouts += [(columns, lines, True) for columns, lines in _CUT_LAYOUTS if columns <= most_columns]
    for scale in _SCALES:
        size = look.small * scale
        for columns, lines, cut in layouts:
            plan = _plan(texts, width, size, columns, lines, cut)
            if plan.width <= width and plan.height <= height:
                return plan
    return plan


def legend_below(figure: "FigureBase", entries: Sequence[Entry], plan: LegendPlan) -> "Legend":
    handles = [entry.artist for entry in entries]
    return figure.legend(handles, plan.labels, loc="outside lower center", **_spacing(plan))


def legend_beside(axes: "Axes", entries: Sequence[Entry], plan: LegendPlan) -> "Legend":
    """The caller keeps the room free: constrained layout misjudges a legend on axes of a fixed shape."""
    handles = [entry.artist for entry in entries]
    legend = axes.legend(handles, plan.labels, loc="center left", bbox_to_anchor=(1, 0.5), **_spacing(plan))
    legend.borderaxespad = 1.6
    legend.set_in_layout(False)
    return legend


def _spacing(plan: LegendPlan) -> dict[str, Any]:
    return {
        "ncols": plan.columns,
        "fontsize": plan.size,
        "handlelength": _HANDLE,
        "handletextpad": _HANDLE_GAP,
        "columnspacing": _COLUMN_GAP,
        "labelspacing": _ROW_GAP,
        "borderpad": 0,
        "borderaxespad": 0.4,
    }


def _plan(
    texts: Sequence[tuple[str, str]], width: float, size: float, columns: int, lines: int, cut: bool
) -> LegendPlan:
    em = size / 72
    columns = ceil(len(texts) / ceil(len(texts) / columns))
    beside_text = (_HANDLE + _HANDLE_GAP) * em * columns + _COLUMN_GAP * em * (columns - 1)
    each = (width - beside_text) / columns - 1e-6
    room = each if cut else float("inf")
    tails = [figures and f", {figures}" for _, figures in texts]
    labels = told_apart(
        [label for label, _ in texts], lambda at, label: with_tail(label, tails[at], room, size, lines)
    )
    # matplotlib fills column by column, and gives the first columns the extra entries.
    fewest, longer = divmod(len(labels), columns)
    starts = [column * fewest + min(column, longer) for column in range(columns + 1)]
    stacks = [labels[starts[column] : starts[column + 1]] for column in range(columns)]
    return LegendPlan(
        tuple(labels),
        columns,
        size,
        beside_text + sum(text_width("\n".join(stack), size) for stack in stacks),
        max(
            sum((label.count("\n") + 1) * line_height(size) + 0.8 * _ROW_GAP * em for label in stack)
            for stack in stacks
        ),
    )
