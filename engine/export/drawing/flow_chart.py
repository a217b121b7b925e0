"""Boxes joined by arrows, from the top down. Lengths are in inches from the top left corner."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.export.plain_text import one_line
from engine.presentation.cells import count_cell
from engine.presentation.content import Cell, Grid, Plot
from engine.presentation.drawing.frame import room_in
from engine.presentation.drawing.text import line_height, wrapped
from engine.presentation.look import Look, tint

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

# In ems.
_PADDING, _GAP, _ARROW, _WIDEST = 0.6, 1.2, 2.6, 21


@dataclass(frozen=True)
class Box:
    name: str
    lines: tuple[str, ...]
    rows: int | None = None


@dataclass(frozen=True)
class Step:
    """The `boxes` stand side by side. `aside` branches off on the way to the next step."""

    boxes: tuple[Box, ...]
    aside: Box | None = None


@dataclass(frozen=True)
class _Placed:
    """`source` is where the arrow that leads to the box starts."""

    centre: float
    top: float
    width: float
    height: float
    lines: tuple[tuple[str, bool], ...]
    source: tuple[float, float] | None
    aside: bool


@dataclass(frozen=True, eq=False)
class FlowChart(Plot):
    """Lanes run side by side. Only the last step of a lane may have several boxes."""

    lanes: tuple[tuple[Step, ...], ...]

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room = room_in(figure, look)
        axes = figure.add_subplot()
        axes.set_position((0, 0, 1, 1))
        axes.set(xlim=(0, room.width), ylim=(room.height, 0))
        axes.set_axis_off()
        for box in self._placed(room.width, look):
            _draw_box(axes, box, look)
            _draw_arrow(axes, box, look)

    def numbers(self) -> Grid:
        boxes = [box for lane in self.lanes for step in lane for box in (*step.boxes, step.aside) if box]
        rows = [
            (
                Cell(box.name),
                Cell("; ".join(box.lines)),
                Cell("") if box.rows is None else count_cell(box.rows),
            )
            for box in boxes
        ]
        return Grid(self.title, self.caption, ("Step", "Of which", "Rows"), rows, text_columns=2)

    def height_for(self, width: float, look: Look) -> float:
        return max(box.top + box.height for box in self._placed(width, look)) + _PADDING * look.em

    def _placed(self, width: float, look: Look) -> list[_Placed]:
        room, gap, arrow = width / len(self.lanes), _GAP * look.em, _ARROW * look.em
        placed = []
        sources: list[tuple[float, float] | None] = [None] * len(self.lanes)
        top = _PADDING * look.em
        for steps in zip(*self.lanes, strict=True):
            boxes, asides = [], []
            for lane, step in enumerate(steps):
                each = min(_WIDEST * look.em, room / len(step.boxes) - gap)
                first = (lane + 0.5) * room - (len(step.boxes) - 1) / 2 * (each + gap)
                for position, box in enumerate(step.boxes):
                    boxes.append(_place(box, first + position * (each + gap), top, each, sources[lane], look))
                sources[lane] = (first, top + boxes[-1].height)
            top += max(box.height for box in boxes)
            for lane, step in enumerate(steps):
                if step.aside:
                    middle, each = (lane + 0.5) * room, min(_WIDEST * look.em, room / 2 - arrow - gap / 2)
                    centre = middle + arrow + each / 2
                    asides.append(_place(step.aside, centre, top + gap, each, (middle, top), look, True))
            top += max([arrow, *(box.height + 2 * gap for box in asides)])
            placed += [*boxes, *asides]
        return placed


def _place(
    box: Box,
    centre: float,
    top: float,
    width: float,
    source: tuple[float, float] | None,
    look: Look,
    aside: bool = False,
) -> _Placed:
    inner = width - 2 * _PADDING * look.em
    heading = box.name if box.rows is None else f"{box.name} (n = {box.rows:,})"
    lines = tuple(
        (line, bold)
        for text, bold in ((heading, True), *((text, False) for text in box.lines))
        for line in wrapped(one_line(text), inner, look.font_size, 4, bold).split("\n")
    )
    height = len(lines) * line_height(look.font_size) + 2 * _PADDING * look.em
    return _Placed(centre, top, width, height, lines, source, aside)


def _draw_box(axes: "Axes", box: _Placed, look: Look) -> None:
    from matplotlib.patches import Rectangle

    fill = look.ink.ground if box.aside else tint(look.ink.faint, 0.6, look)
    corner = (box.centre - box.width / 2, box.top)
    axes.add_patch(Rectangle(corner, box.width, box.height, facecolor=fill, edgecolor=look.ink.muted))
    for number, (line, bold) in enumerate(box.lines):
        baseline = box.top + (_PADDING + 0.97) * look.em + number * line_height(look.font_size)
        axes.text(box.centre, baseline, line, ha="center", weight="bold" if bold else "normal")


def _draw_arrow(axes: "Axes", box: _Placed, look: Look) -> None:
    from matplotlib.patches import Polygon

    if box.source is None:
        return
    (x, y), head, half = box.source, 0.6 * look.em, 0.25 * look.em
    if box.aside:
        end, level = box.centre - box.width / 2, box.top + box.height / 2
        path = [(x, level), (end - head, level)]
        tip = [(end, level), (end - head, level - half), (end - head, level + half)]
    else:
        fork, end = box.top - 0.55 * _ARROW * look.em, box.top
        path = [(x, y), (x, fork), (box.centre, fork), (box.centre, end - head)]
        tip = [(box.centre, end), (box.centre - half, end - head), (box.centre + half, end - head)]
    axes.plot(*zip(*path, strict=True), color=look.ink.muted, linewidth=look.font_size / 11)
    axes.add_patch(Polygon(tip, facecolor=look.ink.muted, linewidth=0))
