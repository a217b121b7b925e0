"""The names around a confusion matrix, and the room that they leave for its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TYPE_CHECKING

from engine.presentation.drawing.frame import Room, room_in
from engine.presentation.drawing.rows import write_beside
from engine.presentation.drawing.text import line_height, text_width, told_apart, wrapped
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

TOTAL = "Total"
_MOST_NAMED = 60
# In ems: an axis label with its gaps, the largest cell, and the column and row of totals.
_LABEL, _LARGEST_CELL, _TOTALS_ACROSS, _TOTALS_DOWN = 3.8, 12, 5.0, 2.4


@dataclass(frozen=True)
class MatrixFrame:
    """`columns` and `rows` give the middle of each, the totals last. Sizes are in inches."""

    cell: Room
    total_width: float
    columns: list[float]
    rows: list[float]


def frame_matrix(
    axes: "Axes", classes: tuple[str, ...], outcome: str, totals: bool, look: Look
) -> MatrixFrame:
    room, count, em = room_in(axes.figure, look), len(classes), look.em
    names = [*classes, *[TOTAL] * totals]
    side = min(text_width("\n".join(names), look.font_size), 0.27 * room.width) + 1e-3
    width = room.width - side - _LABEL * em
    total_width = totals * min(_TOTALS_ACROSS * em, 1.3 * width / (count + 1.3), 0.24 * width)
    cell_width = (width - total_width) / count

    across = _fitted(classes, 0.92 * cell_width, look.font_size, 3 if count == 2 else 2)
    whole_words = all(shown.split() == name.split() for shown, name in zip(across, classes, strict=True))
    upright = not whole_words and cell_width < 6 * em
    head = (max(text.count("\n") for text in across) + 1) * line_height(look.font_size)
    head = min(side, 0.25 * room.height) if upright else head
    height = room.height - head - _LABEL * em
    total_height = totals * min(_TOTALS_DOWN * em, height / (count + 1))
    cell_height = min((height - total_height) / count, cell_width, _LARGEST_CELL * em)
    needed = 0 if upright else text_width("\n".join(across), look.font_size) / 0.92
    cell = Room(min(cell_width, max(1.6 * cell_height, needed)), cell_height)

    size = min(look.font_size, min(cell.height, cell.width) / line_height(1))
    if upright:
        lines = max(1, min(2, int(cell.width / line_height(size))))
        across = _fitted(classes, head, size, lines)
    more_across, more_down = total_width / cell.width, total_height / cell.height
    columns, rows = ([*map(float, range(count)), count - 0.5 + more / 2] for more in (more_across, more_down))
    axes.set(
        xlim=(-0.5, count - 0.5 + more_across), ylim=(count - 0.5 + more_down, -0.5), xticks=[], yticks=[]
    )
    axes.set_box_aspect((count * cell.height + total_height) / (count * cell.width + total_width))
    axes.spines[:].set_visible(False)

    named = [*range(0, count, ceil(count / _MOST_NAMED)), *[count] * (totals and count <= _MOST_NAMED)]
    lines = max(1, min(3, int(cell.height / line_height(size))))
    beside = _fitted(names, side, size, lines)
    down = {rows[at]: beside[at] for at in named}
    write_beside(axes, down, size)
    total_size = min(size, 0.95 * total_width / text_width(TOTAL, 1)) if totals and not upright else size
    for at in named:
        own = (across[at], size) if at < count else (TOTAL, total_size)
        _write_above(axes, columns[at], *own, upright)

    if upright:
        head = text_width("\n".join([*across, TOTAL * totals]), size)
    else:
        head = (max(text.count("\n") for text in across) + 1) * line_height(size)
    axes.xaxis.set_label_position("top")
    axes.set_xlabel(
        wrapped(f"Predicted {outcome}", count * cell.width, look.font_size, 1),
        x=count / 2 / (count + more_across),
        labelpad=72 * head + 1.2 * look.font_size,
        color=look.ink.muted,
    )
    axes.set_ylabel(
        wrapped(f"True {outcome}", count * cell.height, look.font_size, 1),
        y=1 - count / 2 / (count + more_down),
        labelpad=72 * text_width("\n".join(down.values()), size) + 1.5 * look.font_size,
        color=look.ink.muted,
    )
    return MatrixFrame(cell, total_width, columns, rows)


def _fitted(names: Sequence[str], width: float, size: float, lines: int) -> list[str]:
    return told_apart(names, lambda _, name: wrapped(name, width, size, lines))


def _write_above(axes: "Axes", x: float, text: str, size: float, upright: bool) -> None:
    axes.annotate(
        text,
        (x, 1),
        (0, 0.45 * size),
        xycoords=axes.get_xaxis_transform(),
        textcoords="offset points",
        size=size,
        rotation=90 * upright,
        ha="center",
        va="bottom",
        in_layout=False,
        annotation_clip=False,
    )
