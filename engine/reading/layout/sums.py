"""Rows of sums or means that stand under a table without a label."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from engine.arrays import Floats, Ints
from engine.reading.buffers import Cells, blank_positions
from engine.reading.cells.annotated import Manner
from engine.reading.cells.marks import grouping_mark
from engine.reading.cells.numbers import read_numbers
from engine.reading.layout.shape import Content, Shape, content
from engine.table import number_text

MOST_SUMMARY_ROWS = 6
_FEWEST_ROWS, _MOST_SECTIONS = 5, 50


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


def unidentified_summaries(columns: Sequence[Cells], positions: Ints, lines: Ints, shape: Shape) -> list[int]:
    """Runs of rows with a blank first cell, of which the first sums up the section above it."""
    nameless = np.flatnonzero(np.isin(positions, blank_positions(columns[0])))
    breaks = np.flatnonzero(np.diff(nameless) > 1) + 1
    if not 0 < len(nameless) <= len(positions) / 3 or len(breaks) >= _MOST_SECTIONS:
        return []
    measured = sorted(at for at in shape.values if 0 < at < len(columns))
    numbers = [_numbers(columns[at])[positions] for at in measured]
    summaries, start = [], 0
    for run in np.split(nameless, breaks):
        if len(run) <= MOST_SUMMARY_ROWS and run[0] - start >= _FEWEST_ROWS:
            given = [values[start : run[0] + 1] for values in numbers if not np.isnan(values[run[0]])]
            matches = sum(map(_ends_in_a_statistic, given))
            apart = lines[positions[run[0]]] - lines[positions[run[0] - 1]] > 1
            if matches >= (1 if apart else max(2, len(given) / 2)):
                summaries += positions[run].tolist()
        start = run[-1] + 1
    return summaries


def _ends_in_a_statistic(values: Floats) -> bool:
    """With few distinct values, any case may hold the median."""
    above, last = values[:-1][~np.isnan(values[:-1])], values[-1]
    if np.count_nonzero(above) < 2:
        return False
    is_median = len(np.unique(above)) > _FEWEST_ROWS and np.isclose(last, np.median(above))
    return bool(
        _is_sum(values, -1) or is_median or (last % 1 > 0 and _is_mean(values, -1, number_text(last)))
    )


def sums_up(columns: Sequence[Cells], positions: Ints, cells: dict[int, str], shape: Shape) -> bool:
    """Whether the row at the last of these positions holds a sum or mean of the others."""
    numbers = ((_numbers(columns[at])[positions], cells[at]) for at in cells.keys() & shape.values)
    return any(_is_sum(values, -1) or _is_mean(values, -1, text) for values, text in numbers)


def _numbers(cells: Cells) -> Floats:
    read = read_numbers(cells, Manner(grouping_mark(cells, None, None, None)[0], insist=True))
    assert read
    return read.values


def _is_sum(values: Floats, row: int) -> bool:
    return bool(np.isclose(values[row], np.nansum(values[:row]), rtol=1e-6))


def _is_mean(values: Floats, row: int, text: str) -> bool:
    """To the decimals that are shown, and at least one."""
    above = values[:row][~np.isnan(values[:row])]
    places = min(6, max(1, len(text.replace(",", ".").partition(".")[2])))
    return bool(len(above) and abs(values[row] - above.mean()) <= 0.51 * 10.0**-places)
