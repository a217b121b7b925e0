"""Tables and prose set as figures. Lengths are in inches from the top left corner."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING, cast

from engine.export.plain_text import printable
from engine.export.table_layout import PADDING, Part, fitted, shortened
from engine.presentation.content import Cell, Content, Grid, Plot, Prose
from engine.presentation.drawing.frame import room_in
from engine.presentation.drawing.text import line_height, wrapped
from engine.presentation.look import Look

if TYPE_CHECKING:
    from matplotlib.figure import Figure, FigureBase, SubFigure
    from matplotlib.transforms import Affine2DBase

_MOST_ROWS, _MOST_LINES = 64, 150
_MOST_LINES_IN_A_CELL = 8
# In ems.
_MARGIN, _ROW_PADDING = 0.5, 0.3


@dataclass(frozen=True)
class Words:
    x: float
    top: float
    text: str
    size: float
    bold: bool = False
    right: bool = False
    muted: bool = False


@dataclass
class Sheet:
    """What has been set so far. A rule is its depth and its thickness in points."""

    width: float
    look: Look
    depth: float = 0.0
    words: list[Words] = field(default_factory=list)
    rules: list[tuple[float, float]] = field(default_factory=list)

    @property
    def margin(self) -> float:
        return _MARGIN * self.look.em

    def add_paragraph(self, text: str, size: float, muted: bool = False) -> None:
        self.depth += 0.5 * self.look.em
        for line in _lines(text, self.width - 2 * self.margin, size, False, _MOST_LINES):
            self.words.append(Words(self.margin, self.depth, line, size, muted=muted))
            self.depth += line_height(size)

    def add_part(self, part: Part) -> None:
        self.depth += self.margin * (3 if self.rules else 1)
        self.rules.append((self.depth, self.look.font_size / 10))
        self._add_row(tuple(Cell(name, strong=True) for name in part.header), part, sunk=True)
        self.rules.append((self.depth, self.look.font_size / 18))
        for row in part.rows:
            self._add_row(row, part)
        self.rules.append((self.depth, self.look.font_size / 10))

    def _add_row(self, row: tuple[Cell, ...], part: Part, sunk: bool = False) -> None:
        size, padding = part.font_size, PADDING * part.font_size / 72
        widths = [width / 72 for width in part.widths]
        if len(row) < len(widths):
            row, widths = (Cell(row[0].text, strong=True),), [sum(widths)]
        edges = list(accumulate(widths, initial=self.margin))
        cells = [
            _lines(cell.text, width - 2 * padding, size, cell.strong, _MOST_LINES_IN_A_CELL)
            for cell, width in zip(row, widths, strict=True)
        ]
        tallest = max(map(len, cells))
        self.depth += _ROW_PADDING * self.look.em
        for position, (cell, lines) in enumerate(zip(row, cells, strict=True)):
            right = position >= part.text_columns and len(row) > 1
            x = edges[position + 1] - padding if right else edges[position] + padding
            for number, line in enumerate(lines, sunk * (tallest - len(lines))):
                self.words.append(
                    Words(x, self.depth + number * line_height(size), line, size, cell.strong, right)
                )
        self.depth += tallest * line_height(size) + _ROW_PADDING * self.look.em


@dataclass(frozen=True, eq=False)
class Typeset(Plot):
    content: Grid | Prose

    def draw(self, figure: "FigureBase", look: Look) -> None:
        from matplotlib.lines import Line2D
        from matplotlib.transforms import ScaledTranslation

        room = room_in(figure, look)
        sheet = self._set(room.width, look)
        sized = cast("Figure | SubFigure", figure)
        title_height = sized.bbox.height / sized.dpi - room.height
        corner = ScaledTranslation(0, 1, cast("Affine2DBase", sized.transSubfigure))
        inches = sized.dpi_scale_trans + corner
        # Constrained layout insists on an axes.
        figure.add_subplot().set_axis_off()
        for words in sheet.words:
            figure.text(
                words.x,
                -title_height - words.top - 0.97 * words.size / 72,
                words.text,
                transform=inches,
                size=words.size,
                weight="bold" if words.bold else "normal",
                ha="right" if words.right else "left",
                color=look.ink.muted if words.muted else look.ink.text,
                in_layout=False,
            )
        for depth, thickness in sheet.rules:
            ends = (sheet.margin, room.width - sheet.margin), [-title_height - depth] * 2
            rule = Line2D(*ends, linewidth=thickness, color=look.ink.text, solid_capstyle="butt")
            rule.set(transform=inches, in_layout=False)
            figure.add_artist(rule)

    def numbers(self) -> Grid:
        if isinstance(self.content, Grid):
            return self.content
        return Grid(self.title, "", ("Text",), [(Cell(text),) for text in self.content.paragraphs])

    def height_for(self, width: float, look: Look) -> float:
        sheet = self._set(width, look)
        return sheet.depth + sheet.margin

    def _set(self, width: float, look: Look) -> Sheet:
        sheet, content = Sheet(width, look), self.content
        if isinstance(content, Prose):
            for paragraph in content.paragraphs:
                if sheet.depth > _MOST_LINES * line_height(look.font_size):
                    sheet.add_paragraph(
                        "The rest is too long for an image. The report has it.", look.small, True
                    )
                    break
                sheet.add_paragraph(paragraph, look.font_size)
            return sheet
        grid = shortened(content, _MOST_ROWS, "The table's numbers in Excel have them all.")
        for part in fitted(grid, 72 * (width - 2 * sheet.margin), look.font_size):
            sheet.add_part(part)
        for note in grid.footnotes:
            sheet.add_paragraph(note, look.small, muted=True)
        return sheet


def as_plot(content: Content) -> Plot:
    if isinstance(content, Plot):
        return content
    return Typeset(content.title, content.caption if isinstance(content, Grid) else "", content)


def _lines(text: str, width: float, size: float, bold: bool, most: int) -> list[str]:
    paragraphs = printable(text).split("\n")
    return [line for each in paragraphs for line in wrapped(each, width, size, most, bold).split("\n")]
