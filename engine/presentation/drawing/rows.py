"""Names down the side of a plot that has a row for each thing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.presentation.drawing.frame import FOOT_MARGIN
from engine.presentation.drawing.text import line_height, text_width, wrapped
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes

NAMES_SHARE = 0.38
_ROOMIEST_ROW = 4.5


@dataclass(frozen=True)
class Names:
    """The inches that the names take, their type size, and the rows that the axes have room for."""

    width: float
    size: float
    rows: float


def name_rows(axes: "Axes", names: Sequence[str], width: float, height: float, look: Look) -> Names:
    """Puts row 0 at the top of axes that are about `height` inches high. Names take at most `width`."""
    count = max(len(names), 1)
    pitch = max(height, look.em) / count
    size = min(look.font_size, look.font_size * pitch / line_height(look.font_size))
    lines = max(1, min(3, int(pitch / line_height(size) - 0.15)))
    labels = [wrapped(name, width, size, lines) for name in names]
    axes.set_yticks(range(len(names)), labels, size=size)
    axes.tick_params(axis="y", length=0, pad=0.7 * size)
    axes.spines["left"].set_visible(False)
    # A few rows in a tall figure stay together rather than drift apart.
    rows = max(count, height / (_ROOMIEST_ROW * look.em))
    spare = (rows - count) / 2
    axes.set_ylim(count - 0.5 + spare, -0.5 - spare)
    return Names(text_width("\n".join(labels), size) + look.em, size, rows)


def height_of_rows(names: Sequence[str], width: float, look: Look) -> float:
    """The height of a figure this wide in which the names have the lines that they need."""
    breaks = [wrapped(name, NAMES_SHARE * width, look.font_size).count("\n") for name in names]
    pitch = (max(breaks, default=0) + 1) * line_height(look.font_size) + 0.75 * look.em
    return max(len(names), 2) * pitch + (FOOT_MARGIN + 3.5) * look.em
