"""Fits a table to a width, for images, Word and PDF alike. Lengths are in points."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.export.document import TABLE_FONT_SIZE, TEXT_WIDTH_MM
from engine.export.image_options import MM_PER_INCH
from engine.export.plain_text import one_line, printable
from engine.presentation.content import Cell, Grid
from engine.presentation.drawing.text import text_width

# In ems: the space on each side of a cell, and the width below which words are not squeezed.
PADDING = 0.5
_NARROWEST_WORDS = 9
# Pages of a table that is cut short anyway help nobody, so a longer one gets only a sample.
_MOST_PRINTED_ROWS, _ROWS_OF_A_SAMPLE = 250, 15


@dataclass(frozen=True)
class Part:
    """Columns that fit side by side. `widths` include the padding."""

    header: tuple[str, ...]
    rows: tuple[tuple[Cell, ...], ...]
    text_columns: int
    widths: tuple[float, ...]
    font_size: float


def shortened(grid: Grid, most: int, where: str) -> Grid:
    """At most `most` rows, with a footnote that says `where` the rest are."""
    if len(grid.rows) <= most:
        return grid
    note = f"These are the first {most:,} of {len(grid.rows):,} rows. {where}"
    return replace(grid, rows=grid.rows[:most], footnotes=(note, *grid.footnotes))


def fitted(grid: Grid, width: float, font_size: float) -> list[Part]:
    """Words wrap first, then intervals go below their values, and then the type gets a point smaller.

    If that is still too wide, the columns go on in further parts, each of which repeats the first.
    """
    parts = _parts(grid, width, font_size)
    return parts if len(parts) == 1 else min(parts, _parts(grid, width, font_size - 1), key=len)


def _parts(grid: Grid, width: float, font_size: float) -> list[Part]:
    header = tuple(map(one_line, grid.header))
    rows = [tuple(replace(cell, text=printable(cell.text)) for cell in row) for row in grid.rows]
    least, wished = _widths(header, rows, grid.text_columns, font_size)
    if least.sum() > width:
        rows = [(*row[: grid.text_columns], *map(_stacked, row[grid.text_columns :])) for row in rows]
        least, wished = _widths(header, rows, grid.text_columns, font_size)
    return [
        Part(
            tuple(header[position] for position in group),
            tuple(
                tuple(row[position] for position in group) if len(row) == len(header) else row for row in rows
            ),
            sum(position < grid.text_columns for position in group),
            tuple(_shared(least[group], wished[group], width).tolist()),
            font_size,
        )
        for group in _groups(least, width)
    ]


def _points(text: str, size: float, bold: bool) -> float:
    return 72 * text_width(text, size, bold)


def _stacked(cell: Cell) -> Cell:
    return replace(cell, text=cell.text.replace(" (", "\n(", 1))


def _widths(
    header: tuple[str, ...], rows: list[tuple[Cell, ...]], text_columns: int, size: float
) -> tuple[Floats, Floats]:
    """Each column's least width, and the width at which nothing in it wraps."""
    least, wished = [], []
    narrowest = _NARROWEST_WORDS * size
    for position, name in enumerate(header):
        cells = [row[position] for row in rows if len(row) == len(header)]
        body = max((_points(cell.text, size, cell.strong) for cell in cells), default=0.0)
        longest_word = max((_points(word, size, True) for word in name.split(" ")), default=0.0)
        whole_name = _points(name, size, True)
        # A heading takes at most about four lines; a long remark among numbers wraps like words.
        heading = min(max(longest_word, whole_name / 4), narrowest)
        least.append(max(heading, min(body, narrowest * (1 if position < text_columns else 1.6))))
        wished.append(max(body, whole_name))
    # A little is spared for rounding, which differs between the programs that set the text.
    spare = (2 * PADDING + 0.2) * size
    return np.add(least, spare), np.add(wished, spare)


def _groups(least: Floats, width: float) -> list[list[int]]:
    if least.sum() <= width or len(least) <= 2:
        return [list(range(len(least)))]
    groups = [[0, 1]]
    for position in range(2, len(least)):
        if least[groups[-1]].sum() + least[position] > width:
            groups.append([0])
        groups[-1].append(position)
    even = [[0, *part.tolist()] for part in np.array_split(np.arange(1, len(least)), len(groups))]
    return even if all(least[group].sum() <= width for group in even) else groups


def _shared(least: Floats, wished: Floats, width: float) -> Floats:
    if wished.sum() <= width:
        widths = wished
    elif least.sum() >= width:
        widths = least
    else:
        widths = least + (wished - least) * (width - least.sum()) / (wished - least).sum()
    return np.multiply(widths, width / float(widths.sum()))


def printed_parts(grid: Grid) -> tuple[list[Part], tuple[str, ...]]:
    """A table as a report's page takes it, and its footnotes."""
    if len(grid.rows) > _MOST_PRINTED_ROWS:
        grid = shortened(grid, _ROWS_OF_A_SAMPLE, "The Excel form of this report has them all.")
    return fitted(grid, TEXT_WIDTH_MM / MM_PER_INCH * 72, TABLE_FONT_SIZE), grid.footnotes
