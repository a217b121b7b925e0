"""The forms in which a result is shown: a table, a figure or prose. All text in them is plain text."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.artist import Artist
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase


@dataclass(frozen=True)
class Cell:
    """`value`, `low` and `high` are the unrounded numbers behind `text`.

    `series` marks the cell with a candidate's colour.
    """

    text: str
    value: float | None = None
    hover: str = ""
    strong: bool = False
    series: int | None = None
    low: float | None = None
    high: float | None = None


@dataclass(frozen=True)
class Grid:
    """A table to show. A row of a single cell, in a grid of more columns, heads the rows below it.

    The first `text_columns` columns hold words and align left; the rest hold numbers.
    """

    title: str
    caption: str
    header: tuple[str, ...]
    rows: Sequence[tuple[Cell, ...]]
    text_columns: int = 1
    footnotes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prose:
    title: str
    paragraphs: tuple[str, ...]


class Drawn(Protocol):
    """A plot on screen that the user can act on."""

    @property
    def axes(self) -> "Axes": ...

    @property
    def moving(self) -> Sequence["Artist"]:
        """The artists that depend on the threshold: all that a drag redraws."""

    def follow(self, plot: "Plot") -> None:
        """Updates `moving` to the same view built at another threshold."""

    def threshold_at(self, x: float, y: float) -> float | None:
        """The threshold that a drag to this point of `axes` asks for, if this plot can be dragged."""

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        """The true and the predicted class at this point of `axes`, if this is a confusion matrix."""


@dataclass(frozen=True, eq=False)
class Plot(ABC):
    """A figure: a subclass adds plain numbers as fields and draws them. It can be pickled."""

    title: str
    caption: str

    @abstractmethod
    def draw(self, figure: "FigureBase", look: Look) -> Drawn | None:
        """Draws on an empty figure or subfigure that has constrained layout, without the title."""

    @abstractmethod
    def numbers(self) -> Grid:
        """What is drawn, as a table."""

    def height_for(self, width: float, look: Look) -> float:
        """The height in inches that suits this width."""
        return 0.75 * width


Content = Grid | Plot | Prose
