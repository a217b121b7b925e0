"""The one way to make a styled figure and draw a plot in it, without pyplot or lasting settings."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure, FigureBase
from matplotlib.layout_engine import ConstrainedLayoutEngine

from engine.presentation.content import Drawn, Plot
from engine.presentation.drawing.fonts import font_families
from engine.presentation.drawing.frame import TITLE_SCALE, room_in
from engine.presentation.drawing.text import wrapped
from engine.presentation.look import Look


@contextmanager
def styled(look: Look) -> Iterator[None]:
    """Artists made in here have the look, whatever the user's own matplotlibrc says."""
    with matplotlib.rc_context(_settings(look)), warnings.catch_warnings():
        # A character that no installed font has is drawn as a box, which tells the user all there is to tell.
        warnings.filterwarnings("ignore", r"Glyph \d+ .* missing from font")
        yield


class StyledFigure(Figure):
    """Keeps its look whenever it is drawn or saved, since matplotlib makes ticks only then."""

    look = Look()

    def draw(self, renderer: RendererBase) -> None:
        with styled(self.look):
            super().draw(renderer)

    def draw_artist(self, a: Artist) -> None:
        with styled(self.look):
            super().draw_artist(a)

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with styled(self.look):
            super().savefig(*arguments, **options)


class _Layout(ConstrainedLayoutEngine):
    """Lays out axes as if they filled their cells, within which square ones then shrink.

    Left to itself, constrained layout takes the slack around square axes for margin, and clips their labels.
    """

    def execute(self, fig: Figure) -> Any:
        shapes = [(axes, axes.get_box_aspect()) for axes in fig.axes]
        for axes, _ in shapes:
            axes.set_box_aspect(None)
        try:
            return super().execute(fig)
        finally:
            for axes, shape in shapes:
                axes.set_box_aspect(shape)


def new_figure(width: float, height: float, look: Look, dpi: float = 100) -> StyledFigure:
    """An empty figure with constrained layout. Sizes are in inches."""
    layout = _Layout(w_pad=0.4 * look.em, h_pad=0.4 * look.em, wspace=0, hspace=0)
    with styled(look):
        figure = StyledFigure((width, height), dpi, layout=layout)
    figure.look = look
    return figure


def draw_plot(figure: FigureBase, plot: Plot, look: Look, title: str = "") -> Drawn | None:
    """Draws on an empty figure or subfigure, fitted to its size: after a resize, clear and draw again."""
    if isinstance(figure, StyledFigure):
        figure.look = look
        figure.set_facecolor(look.ink.ground)
    with styled(look):
        if title:
            size, width = TITLE_SCALE * look.font_size, room_in(figure, look).width
            figure.suptitle(
                wrapped(title, width - look.em, size, most_lines=2, bold=True),
                x=0.5 * look.em / width,
                ha="left",
                size=size,
                weight="bold",
            )
        return plot.draw(figure, look)


def _settings(look: Look) -> dict[Any, Any]:
    ink, hairline = look.ink, look.font_size / 13
    first, *fallbacks = font_families()
    ticks = {
        f"{axis}tick.{name}": value
        for axis in "xy"
        for name, value in (
            ("color", ink.rule),
            ("labelcolor", ink.text),
            ("labelsize", look.small),
            ("major.size", look.font_size / 3),
            ("major.width", hairline),
            ("major.pad", look.font_size / 3),
        )
    }
    return ticks | {
        # The generic family makes an SVG name Arial for computers without the first font.
        "font.family": [first, "sans-serif", *fallbacks],
        "font.sans-serif": [first, "Arial", "Helvetica"],
        "font.size": look.font_size,
        "text.color": ink.text,
        "text.parse_math": False,
        "text.usetex": False,
        "text.hinting": "no_hinting",
        "figure.facecolor": ink.ground,
        "savefig.facecolor": "auto",
        "savefig.bbox": None,
        "axes.facecolor": "none",
        "axes.edgecolor": ink.rule,
        "axes.linewidth": hairline,
        "axes.labelcolor": ink.text,
        "axes.labelsize": look.font_size,
        "axes.labelpad": look.font_size / 2,
        "axes.titlesize": look.font_size,
        "axes.titleweight": "bold",
        # A fixed height spares matplotlib from measuring the axes again to place a title.
        "axes.titley": 1.0,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.formatter.useoffset": False,
        "axes.formatter.use_mathtext": False,
        "axes.formatter.limits": (-6, 9),
        "grid.color": ink.faint,
        "grid.linewidth": hairline,
        "lines.linewidth": look.stroke,
        "lines.markersize": 0.55 * look.font_size,
        "lines.solid_capstyle": "round",
        "hatch.linewidth": 0.7 * hairline,
        "patch.linewidth": hairline,
        "legend.frameon": False,
        "legend.fontsize": look.small,
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
    }
