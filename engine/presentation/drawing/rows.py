"""Names down the side of a plot that has a row for each thing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from engine.presentation.drawing.frame import FOOT_MARGIN
from engine.presentation.drawing.text import line_height, text_width, told_apart, with_tail
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.text import Text

_NAMES_SHARE = 0.38
_MOST_LINES = 3
# In ems. The tallest figure fills a journal's page at 8 points.
_ROOMIEST_ROW, _ROW_GAP, _TALLEST = 4.5, 0.65, 74


@dataclass(frozen=True)
class RowName:
    """`text` may be shortened to fit; `rows`, a count that follows it, never is."""

    text: str
    rows: int | None = None
    bold: bool = False

    def __str__(self) -> str:
        return self.text + self._tail

    def fitted(self, width: float, size: float, lines: int) -> str:
        return with_tail(self.text, self._tail, width, size, lines, self.bold)

    @property
    def _tail(self) -> str:
        return "" if self.rows is None else f" (n = {self.rows:,})"


@dataclass(frozen=True)
class Names:
    """The inches that the names take, their type size, and the inches from one row to the next."""

    width: float
    size: float
    pitch: float


def name_rows(axes: "Axes", names: Sequence[RowName], width: float, height: float, look: Look) -> Names:
    """Puts row 0 at the top of axes that are about `height` inches high, in a figure `width` wide."""
    count = max(len(names), 1)
    pitch = max(height, look.em) / count
    size = min(look.font_size, look.font_size * pitch / line_height(look.font_size))
    lines = max(1, min(_MOST_LINES, int(pitch / line_height(size) - 0.15)))
    labels = told_apart(
        [name.text for name in names],
        lambda at, text: replace(names[at], text=text).fitted(_NAMES_SHARE * width, size, lines),
    )
    texts = write_beside(axes, dict(enumerate(labels)), size)
    widths = [text_width(label, size, name.bold) for label, name in zip(labels, names, strict=True)]
    for text, name, own in zip(texts, names, widths, strict=True):
        text.set(weight="bold" if name.bold else "normal", in_layout=own == max(widths))
    axes.set_yticks([])
    axes.spines["left"].set_visible(False)
    # A few rows in a tall figure stay together rather than drift apart.
    rows = max(count, height / (_ROOMIEST_ROW * look.em))
    spare = (rows - count) / 2
    axes.set_ylim(count - 0.5 + spare, -0.5 - spare)
    widest = max(widths, default=0.0)
    axes.yaxis.labelpad = 72 * widest + 1.4 * size
    return Names(widest + look.em, size, height / rows)


def write_beside(
    axes: "Axes", labels: dict[float, str], size: float, right: bool = False, **style: Any
) -> list["Text"]:
    """Writes labels at these heights. They cost a fraction of what ticks do, being left out of the layout."""
    from matplotlib.transforms import ScaledTranslation

    gap = ScaledTranslation((1.2 if right else -0.8) * size / 72, 0, axes.figure.dpi_scale_trans)
    style |= {"transform": axes.get_yaxis_transform() + gap, "ha": "left" if right else "right"}
    style["in_layout"] = False
    return [
        axes.text(right, y, label, size=size, va="center" if "\n" in label else "center_baseline", **style)
        for y, label in labels.items()
    ]


def names_width(names: Sequence[RowName], width: float, look: Look) -> float:
    """About what `name_rows` will take of a figure this wide."""
    widest = max((text_width(str(name), look.font_size, name.bold) for name in names), default=0.0)
    return min(widest, _NAMES_SHARE * width) + look.em


def height_of_rows(names: Sequence[RowName], width: float, look: Look, least: float = 0.0) -> float:
    """The height of a figure this wide whose rows have the lines that they need, and at `least` these ems."""
    fitted = (name.fitted(_NAMES_SHARE * width, look.font_size, _MOST_LINES) for name in names)
    lines, line = 1 + max((text.count("\n") for text in fitted), default=0), line_height(72)
    count = max(len(names), 2)
    pitch = max(line + 0.35, min(max(lines * line + _ROW_GAP, least), _TALLEST / count))
    return (count * pitch + FOOT_MARGIN + 3.5) * look.em
