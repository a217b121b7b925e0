"""Rows at the end of a sheet that were prepared, with a running number or a formula, but never used."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Ints
from engine.reading.buffers import Cells, blank_positions, texts_at, to_arrow
from engine.reading.layout.shape import Shape

_FEWEST_ROWS, _FEWEST_WITH_FORMULAS = 3, 10


def unused_rows(columns: Sequence[Cells], positions: Ints, shape: Shape) -> tuple[Ints, bool]:
    """Those among `positions`, and whether they hold more than their numbering."""
    none, last = (positions[:0], False), positions[-_FEWEST_ROWS:]
    if len(positions) <= _FEWEST_ROWS:
        return none

    def ends_blank(cells: Cells) -> bool:
        return len(blank_positions(cells.take(to_arrow(last)))) == len(last)

    # A look at the watched columns spares most wide tables a look at all.
    watched = [columns[at] for at in shape.watched if at < len(columns)]
    if 2 * sum(map(ends_blank, watched)) < len(watched):
        return none
    is_blank = [*map(ends_blank, columns)]
    blank = [cells for cells, flag in zip(columns, is_blank, strict=True) if flag]
    filled = np.zeros(len(columns[0]), int)
    for cells in blank:
        filled += 1
        filled[blank_positions(cells)] -= 1
    used = np.flatnonzero(filled[positions])
    # In a sparse table, a few blank cells at the end are chance.
    if not len(used) or np.median(filled[positions[: used[-1] + 1]]) < max(2, len(blank) / 2):
        return none
    rows = positions[used[-1] + 1 :]
    if not is_blank[0] and not all(is_blank[1:]) and len(rows) < _FEWEST_WITH_FORMULAS:
        # These may be cases whose results are not in yet.
        return none
    formulas = [cells for cells, flag in zip(columns[1:], is_blank[1:], strict=True) if not flag]
    if any(len(texts_at(cells, rows).unique()) > 1 for cells in formulas):
        return none
    return rows, bool(formulas)
