"""Tells copies of a row from rows that match by coincidence."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.table import Column

_MOST_CHANCE = 0.05
_MOST_SHARE_BY_CHANCE = 0.05
_NO_CHANCE = 1e-12
_FIRST_LOOK = 8
_FEW_MATCHES = 5


def copy_sets(columns: Sequence[Column], rows: Ints, truth: Ints) -> Ints | None:
    """A number per row that copies share, or None without copies.

    A row's chance is the number of other rows expected to match it, given how frequent each of its values
    is. Matches are copies up to the highest chance at which coincidence explains at most 5% of them.
    Matching rows that outnumber one of ten folds are a common pattern, such as "nothing found".
    """
    if not columns or len(rows) < 2:
        return None
    # A few measurements nearly always tell all rows apart, however many more there are.
    if len(columns) > _FIRST_LOOK and np.diff(np.sort(_fingerprints(columns[:_FIRST_LOOK], rows))).all():
        return None
    _, pattern, sizes = np.unique(_fingerprints(columns, rows), return_inverse=True, return_counts=True)
    matched = (sizes[pattern] > 1) & (sizes[pattern] <= max(2, len(rows) // 10))
    if not matched.any():
        return None
    highest = np.zeros(len(sizes))
    np.maximum.at(highest, pattern, _chances(columns, rows, truth, matched, sizes[pattern]))
    chance = highest[pattern]
    order = np.argsort(chance)
    ranked = chance[order]
    explained = np.cumsum(ranked) <= _MOST_SHARE_BY_CHANCE * np.cumsum(matched[order])
    last_of_tie = np.append(np.diff(ranked) > 0, True)
    limits = ranked[explained & last_of_tie & (ranked <= _MOST_CHANCE)]
    copied = matched & (chance <= limits.max(initial=-1))
    return np.where(copied, pattern, len(sizes) + np.arange(len(rows))) if copied.any() else None


def joined(first: Ints | None, second: Ints | None) -> Ints | None:
    """Groups in which rows are together if either grouping has them together."""
    if first is None or second is None:
        return second if first is None else first
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    offset = int(first.max()) + 1
    size = offset + int(second.max()) + 1
    links = coo_array((np.ones(len(first), bool), (first, second + offset)), shape=(size, size))
    component: Ints = connected_components(links, directed=False)[1]
    return component[first]


def _bits(column: Column, rows: Ints) -> Ints:
    """Integers that are equal where the cells are, missing ones included."""
    values = column.values[rows]
    if values.dtype.kind == "f":
        # Adding zero turns −0 into 0.
        return np.where(np.isnan(values), np.inf, values + 0.0).view(np.uint64)
    return values.astype(np.int64).view(np.uint64)


def _fingerprints(columns: Sequence[Column], rows: Ints) -> Ints:
    """64 bits per row: two unequal rows among five million share them less than once in a million tables."""
    mixed = np.zeros(len(rows), np.uint64)
    for column in columns:
        mixed ^= _bits(column, rows).view(np.uint64)
        for multiplier in (0xBF58476D1CE4E5B9, 0x94D049BB133111EB):
            mixed ^= mixed >> np.uint64(31)
            mixed *= np.uint64(multiplier)
        mixed += np.uint64(1)
    return mixed


def _chances(columns: Sequence[Column], rows: Ints, truth: Ints, matched: Mask, sizes: Ints) -> Floats:
    """The larger of the chance among all rows and within the row's class.

    Columns agree with one another largely because they follow the class, as in healthy rows that are
    normal in everything. Frequencies leave out the row itself, and an empty cell is no evidence. Of a few
    matching rows, of which there are `sizes`, only one counts, or copies would make their own values common.
    """
    left_out = np.clip(sizes, 2, _FEW_MATCHES) - 1

    def sharing(counts: Ints) -> Ints:
        return np.asarray(np.maximum(counts - left_out, np.minimum(counts - 1, 1)))

    others = len(rows) - 1
    classmates = np.maximum(np.bincount(truth)[truth] - 1, 1)
    overall, within = np.full(len(rows), float(others)), classmates.astype(float)
    for column in columns:
        _, value, counts = np.unique(_bits(column, rows), return_inverse=True, return_counts=True)
        missing = column.missing[rows]
        overall *= np.where(missing, 1, sharing(counts[value]) / others)
        cell = value * (int(truth.max()) + 1) + truth
        within *= np.where(missing, 1, sharing(np.bincount(cell)[cell]) / classmates)
        if max(overall[matched].max(), within[matched].max()) < _NO_CHANCE:
            break
    return np.asarray(np.maximum(overall, within))
