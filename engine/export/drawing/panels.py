"""Several figures or tables as one figure, lettered A, B, C."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import TYPE_CHECKING

from engine.export.document import caption_lead
from engine.export.drawing.typeset import Typeset, as_plot
from engine.notes import FourfoldError
from engine.presentation.content import Cell, Content, Grid, Plot
from engine.presentation.drawing.frame import TITLE_SCALE, room_in
from engine.presentation.drawing.text import line_height, text_width
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.figure import FigureBase

MOST_PANELS = 12
# A share of the figure's width or height.
_GUTTER = 0.04
# Heights, in widths.
_USUAL_SHAPE, _MUCH_TOO_TALL = 1.1, 1.5
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")


@dataclass(frozen=True, eq=False)
class Panels(Plot):
    """`headings` stand above the `plots`, which fill rows of `across` from the left."""

    plots: tuple[Plot, ...]
    headings: tuple[str, ...]
    across: int

    @property
    def lettered(self) -> list[tuple[str, Plot]]:
        return list(zip(ascii_uppercase, self.plots, strict=False))

    def draw(self, figure: "FigureBase", look: Look) -> None:
        from engine.presentation.drawing.figure import draw_plot

        heights = self._heights(room_in(figure, look).width, look)
        grid = figure.add_gridspec(
            len(heights), self.across, height_ratios=heights, wspace=_GUTTER, hspace=_GUTTER
        )
        for position, (plot, heading) in enumerate(zip(self.plots, self.headings, strict=True)):
            draw_plot(figure.add_subfigure(grid[divmod(position, self.across)]), plot, look, heading)

    def numbers(self) -> Grid:
        """Only which panel is which: each has numbers of its own."""
        rows = [(Cell(letter), Cell(plot.title)) for letter, plot in self.lettered]
        return Grid(self.title, self.caption, ("Panel", "Shows"), rows, text_columns=2)

    def height_for(self, width: float, look: Look) -> float:
        return sum(self._heights(width, look))

    def _heights(self, width: float, look: Look) -> list[float]:
        each = width / self.across
        heights = [
            _panel_height(plot, each, look) + title_height(heading, each, look) + 1.2 * look.em
            for plot, heading in zip(self.plots, self.headings, strict=True)
        ]
        return [max(heights[start : start + self.across]) for start in range(0, len(heights), self.across)]


def _panel_height(plot: Plot, width: float, look: Look) -> float:
    """One that is only a little too tall gives way, so that two rows fit on a journal's page."""
    height = plot.height_for(width, look)
    gives_way = not isinstance(plot, Typeset) and height < _MUCH_TOO_TALL * width
    return min(height, _USUAL_SHAPE * width) if gives_way else height


def panels_of(contents: Sequence[Content], across: int = 2, titled: bool = False) -> Panels:
    if not 1 <= len(contents) <= MOST_PANELS:
        raise FourfoldError(f"A figure takes 1 to {MOST_PANELS} panels, not {len(contents)}.")
    plots = tuple(map(as_plot, contents))
    lettered = list(zip(ascii_uppercase, plots, strict=False))
    return Panels(
        "Figure",
        _caption(lettered),
        plots,
        tuple(f"{letter}. {plot.title}" if titled else letter for letter, plot in lettered),
        min(across, len(plots)),
    )


def _caption(lettered: Sequence[tuple[str, Plot]]) -> str:
    """The sentences with which every panel's caption ends, on the rows and the classes, are said once."""
    captions = [_SENTENCE_END.split(plot.caption) for _, plot in lettered]
    shared: list[str] = []
    while all(captions) and len({sentences[-1] for sentences in captions}) == 1:
        shared[:0] = {sentences.pop() for sentences in captions}
    own = [
        " ".join([f"({letter}) {caption_lead('', plot.title)}", *sentences])
        for (letter, plot), sentences in zip(lettered, captions, strict=True)
    ]
    return " ".join([*own, *shared]).strip()


def title_height(title: str, width: float, look: Look) -> float:
    """What a title above a figure of this width adds to its height, in inches."""
    size = TITLE_SCALE * look.font_size
    lines = 1 + (text_width(title, size, bold=True) > width - look.em)
    return lines * line_height(size) + 0.8 * look.em if title else 0.0
