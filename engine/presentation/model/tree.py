"""A pruned tree drawn from the top down or, where its leaves do not fit side by side, as an outline."""

import heapq
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.analysis import Analysis
from engine.descriptions import TreeNode
from engine.presentation.content import Grid, Plot
from engine.presentation.drawing.frame import room_in
from engine.presentation.drawing.text import LINE_SPACING, line_height, text_width, wrapped
from engine.presentation.look import Look, series_colour, tint
from engine.presentation.model.described import described, fitted_on
from engine.presentation.model.rules import AT_ONE_HALF, rules_table
from engine.wording import counted, percent

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import FigureBase

_MOST_LEAVES, _MOST_LEVELS = 16, 7
# In ems: the room for a leaf, for a level, and for one step into an outline.
_LEAF, _LEVEL, _INDENT = 6.4, 6.4, 1.3


@dataclass(frozen=True)
class Box:
    """A node as it is drawn, in reading order. A question has no `class_index`.

    `answer` is the one that leads here from the box at position `parent`.
    """

    text: str
    remark: str
    depth: int
    parent: int | None
    answer: str
    class_index: int | None


@dataclass(frozen=True, eq=False)
class TreePlot(Plot):
    boxes: tuple[Box, ...]
    two_classes: bool
    rules: Grid

    def draw(self, figure: "FigureBase", look: Look) -> None:
        room, axes = room_in(figure, look), figure.add_subplot()
        width, height = room.width - look.em, room.height - look.em
        axes.set(xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        roomy = self._fits_across(room.width, look) and height >= 0.8 * self._levels * _LEVEL * look.em
        (self._draw_top_down if roomy else self._draw_outline)(axes, width, height, look)

    def numbers(self) -> Grid:
        return self.rules

    def height_for(self, width: float, look: Look) -> float:
        if self._fits_across(width, look):
            return (self._levels * _LEVEL + 3) * look.em
        lines = sum(text.count("\n") + 1.5 for text in self._outline(width - look.em, look.font_size, look))
        return lines * line_height(look.font_size) + 3 * look.em

    @property
    def _levels(self) -> int:
        return 1 + max(box.depth for box in self.boxes)

    def _fits_across(self, width: float, look: Look) -> bool:
        leaves = (len(self.boxes) + 1) // 2
        return self._levels <= _MOST_LEVELS and leaves * _LEAF * look.em <= width - look.em

    def _colour(self, box: Box, look: Look) -> str:
        if box.class_index is None:
            return look.ink.rule
        if self.two_classes:
            return look.ink.positive if box.class_index else look.ink.negative
        return series_colour(box.class_index, look)

    def _draw_top_down(self, axes: "Axes", width: float, height: float, look: Look) -> None:
        """Leaves have a slot each and questions lie midway over their answers, so no two boxes can meet."""
        leaves = [at for at, box in enumerate(self.boxes) if box.class_index is not None]
        slot, pitch = min(width / len(leaves), 16 * look.em), min(height / self._levels, 8 * look.em)
        left, top = (width - slot * len(leaves)) / 2, (height - pitch * self._levels) / 2
        x = {at: left + (place + 0.5) * slot for place, at in enumerate(leaves)}
        for at, box in reversed(list(enumerate(self.boxes))):
            if box.parent is not None:
                x[box.parent] = x.get(box.parent, 0) + x[at] / 2
        for at, box in enumerate(self.boxes):
            y, leaf, colour = top + (box.depth + 0.5) * pitch, at in leaves, self._colour(box, look)
            if box.parent is not None:
                bend = y - pitch / 2
                _connect(axes, [x[box.parent], x[box.parent], x[at], x[at]], [y - pitch, bend, bend, y], look)
                plate = {"fc": look.ink.ground, "lw": 0, "pad": 1}
                _write(
                    axes, x[at], bend, box.answer, look.small, color=look.ink.muted, ha="center", bbox=plate
                )
            room = (1 if leaf else 1.9) * slot - 1.2 * look.em
            text = wrapped(box.text, room, look.small, 2 if leaf else 3)
            if leaf:
                text += "\n" + wrapped(box.remark, room, look.small, 3 - text.count("\n"))
            ground = tint(colour, 0.16, look) if leaf else look.ink.ground
            outline = {"boxstyle": "round,pad=0.4", "fc": ground, "ec": colour, "lw": look.stroke / 2}
            _write(axes, x[at], y, text, look.small, ha="center", bbox=outline)

    def _indent(self, width: float, look: Look) -> float:
        return min(_INDENT * look.em, 0.35 * width / self._levels)

    def _outline(self, width: float, size: float, look: Look) -> list[str]:
        texts = []
        for box in self.boxes:
            words = box.text if box.class_index is None else f"{box.text} ({box.remark})"
            room = width - box.depth * self._indent(width, look) - 1.6 * look.em
            texts.append(wrapped(f"{box.answer}: {words}" if box.answer else words, room, size, 2))
        return texts

    def _draw_outline(self, axes: "Axes", width: float, height: float, look: Look) -> None:
        texts = self._outline(width, look.font_size, look)
        lines = [text.count("\n") + 1.5 for text in texts]
        line = min(height / sum(lines), 1.2 * line_height(look.font_size))
        size, indent = min(look.font_size, 1.15 * line * 72 / LINE_SPACING), self._indent(width, look)
        ends = (
            box.depth * indent + text_width(text, size) for box, text in zip(self.boxes, texts, strict=True)
        )
        left = max(0.4 * look.em, (width - max(ends) - look.em) / 2)
        middles = [(sum(lines[:at]) + own / 2) * line for at, own in enumerate(lines)]
        for box, text, y in zip(self.boxes, texts, middles, strict=True):
            x, colour = left + box.depth * indent, self._colour(box, look)
            if box.parent is not None:
                _connect(axes, [x - indent, x - indent, x], [middles[box.parent], y, y], look)
            face = look.ink.ground if box.class_index is None else colour
            axes.plot(x, y, "o", ms=0.65 * size, mfc=face, mec=colour, clip_on=False, in_layout=False)
            _write(axes, x + 0.7 * look.em, y, text, size)


def _connect(axes: "Axes", x: list[float], y: list[float], look: Look) -> None:
    axes.plot(x, y, color=look.ink.rule, lw=look.stroke / 2, zorder=1)


def _write(axes: "Axes", x: float, y: float, text: str, size: float, **style: Any) -> None:
    axes.text(x, y, text, size=size, va="center", in_layout=False, **style)


def tree_plot(analysis: Analysis) -> TreePlot:
    description = described(analysis)
    nodes, opened = description.tree, _largest_branches(description.tree)
    boxes: list[Box] = []

    def add(at: int, parent: int | None, answer: str) -> None:
        node, own = nodes[at], len(boxes)
        if at in opened and node.yes is not None and node.no is not None:
            boxes.append(Box(f"{node.question.removesuffix('?')}?", "", node.depth, parent, answer, None))
            add(node.yes, own, "Yes")
            add(node.no, own, "No")
            return
        of_class = description.classes.index(node.predicted)
        remark = f"{percent(node.counts[of_class] / sum(node.counts))} of {sum(node.counts):,}"
        text = node.predicted if node.yes is None else f"mostly {node.predicted}, split further"
        boxes.append(Box(text, remark, node.depth, parent, answer, of_class))

    add(0, None, "")
    leaves = (len(nodes) + 1) // 2
    caption = (
        f"The pruned tree for {analysis.predictions.outcome}, with {counted(leaves, 'leaf', 'leaves')}. "
        f"Each gives its class, and that class's share of the training rows that reach it. {AT_ONE_HALF} "
    )
    if leaves > _MOST_LEAVES:
        caption += f"Only the {len(opened)} largest splits are drawn; the rules have them all. "
    return TreePlot(
        f"Tree: {analysis.shown.name}",
        caption + fitted_on(analysis),
        tuple(boxes),
        analysis.predictions.two_classes,
        rules_table(analysis),
    )


def _largest_branches(nodes: tuple[TreeNode, ...]) -> set[int]:
    opened: set[int] = set()
    waiting = [(0, 0)]
    while waiting and len(opened) < _MOST_LEAVES - 1:
        _, at = heapq.heappop(waiting)
        for child in (nodes[at].yes, nodes[at].no):
            if child is not None:
                opened.add(at)
                heapq.heappush(waiting, (-sum(nodes[child].counts), child))
    return opened
