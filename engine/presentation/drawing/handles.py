"""What a drawn plot hands to the window, so that a drag redraws only what moves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import floor, log10
from typing import TYPE_CHECKING, Any

from engine.presentation.content import Plot
from engine.presentation.drawing.text import text_width
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes

# The share of the axes' height that is kept clear of data for a threshold's label.
HEADROOM = 0.12
_STEPS_ACROSS = 300


def _nowhere(_x: float, _y: float) -> None:
    return None


@dataclass(frozen=True)
class Handles:
    """A `Drawn`. `show` is given a plot of the kind that was drawn."""

    axes: "Axes"
    moving: Sequence["Artist"]
    show: Callable[[Any], None]
    find_threshold: Callable[[float, float], float | None] = _nowhere
    find_cell: Callable[[float, float], tuple[int, int] | None] = _nowhere

    def follow(self, plot: Plot) -> None:
        self.show(plot)

    def threshold_at(self, x: float, y: float) -> float | None:
        return self.find_threshold(x, y)

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        return self.find_cell(x, y)


class ThresholdLine:
    """An upright line with its label above the data. Make it when the limits are set."""

    def __init__(self, axes: "Axes", width: float, look: Look) -> None:
        self._axes, self._width, self._size = axes, width, look.small
        [self._line] = axes.plot(
            [0, 0],
            [0, 1 - HEADROOM],
            transform=axes.transAxes,
            color=look.ink.text,
            lw=look.stroke * 0.7,
            marker="v",
            markevery=[1],
            mew=0,
            clip_on=False,
            in_layout=False,
            zorder=4,
        )
        self._label = axes.text(
            0, 1, "", transform=axes.transAxes, va="top", size=self._size, in_layout=False
        )
        self.artists: tuple[Artist, ...] = (self._line, self._label)

    def move(self, x: float, labels: Sequence[str]) -> None:
        """Shows the first of the labels that fits."""
        scale = self._axes.xaxis.get_transform()
        low, high = self._axes.get_xlim()
        start, end, at = scale.transform([low, high, min(max(x, low), high)])
        across = float((at - start) / (end - start))
        self._line.set_xdata([across, across])
        text = next((label for label in labels if text_width(label, self._size) <= self._width), "")
        half = text_width(text, self._size) / self._width / 2
        self._label.set(text=text, x=min(max(across, half), 1 - half), ha="center")


def round_threshold(x: float, low: float, high: float, logarithmic: bool) -> float:
    """Where the pointer is, with no more digits than a pointer can mean."""
    x = min(max(x, low), high)
    if logarithmic or high == low:
        return float(f"{x:.3g}")
    return round(float(x), -floor(log10((high - low) / _STEPS_ACROSS)))
