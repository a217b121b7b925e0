"""Rows of sums or means that stand under a table without a label."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.reading.buffers import Cells
from engine.reading.cells.marks import grouping_mark
from engine.reading.cells.numbers import read_numbers
from engine.reading.layout.shape import Content, Shape, content

MOST_SUMMARY_ROWS = 6
_FEWEST_ROWS = 5


def unlabelled_summaries(
    columns: Sequence[Cells], positions: Ints, last_rows: Sequence[dict[int, str]], shape: Shape
) -> int:
    """How many of the `last_rows` are summaries. `positions` are those of all rows.

    The first must be the sums or means of the rows above. Those under it fill no other columns.
    """

    numbers = cache(lambda at: _numbers(columns[at])[positions])
    for count in range(min(len(last_rows), len(positions) - _FEWEST_ROWS), 0, -1):
        first, *others = last_rows[-count:]
        sparse = len(first) < shape.filled
        if not first or (others and not sparse) or any(cells.keys() - first.keys() for cells in others):
            continue
        if any(content(text) is not Content.VALUE for text in first.values()):
            continue
        if all(_is_sum(numbers(at), -count) for at in first):
            # The sum of a column of zeros proves nothing.
            telling = sum(np.count_nonzero(numbers(at)[:-count] > 0) > 1 for at in first)
            if telling >= (1 if sparse else 2):
                return count
        fractions = sum(numbers(at)[-count] % 1 > 0 for at in first) if sparse else 0
        if fractions > 1 and all(_is_mean(numbers(at), -count, text) for at, text in first.items()):
            return count
    return 0


def sums_up(columns: Sequence[Cells], positions: Ints, cells: dict[int, str], shape: Shape) -> bool:
    """Whether the row at the last of these positions holds a sum or mean of the others."""
    numbers = ((_numbers(columns[at])[positions], cells[at]) for at in cells.keys() & shape.values)
    return any(_is_sum(values, -1) or _is_mean(values, -1, text) for values, text in numbers)


def _numbers(cells: Cells) -> Floats:
    read = read_numbers(cells, grouping_mark(cells, None, None, None)[0], (), insist=True)
    assert read
    return read.values


def _is_sum(values: Floats, row: int) -> bool:
    return bool(np.isclose(values[row], np.nansum(values[:row]), rtol=1e-6))


def _is_mean(values: Floats, row: int, text: str) -> bool:
    """To the decimals that are shown, and at least one."""
    above = values[:row][~np.isnan(values[:row])]
    places = min(6, max(1, len(text.replace(",", ".").partition(".")[2])))
    return bool(len(above) and abs(values[row] - above.mean()) <= 0.51 * 10.0**-places)
