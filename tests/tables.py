"""Builds a table from arrays, for tests that are not about reading."""

import numpy as np

from engine.recipe import Kind
from engine.table import Column, Source, Table


def make_column(name, values):
    """Numbers make a number column; strings make a category, with None or '' for missing."""
    if np.asarray(values).dtype.kind in "biuf":
        return Column(name, Kind.NUMBER, np.asarray(values, float))
    levels = tuple(sorted({str(value) for value in values if value}))
    code = {level: position for position, level in enumerate(levels)}
    return Column(name, Kind.CATEGORY, np.array([code.get(value, -1) for value in values], np.int32), levels)


def make_table(columns, name="made.csv"):
    made = tuple(make_column(*item) for item in columns.items())
    rows = np.arange(1, len(made[0].values) + 1)
    return Table(made, rows, rows + 1, Source(name, rows_in_file=len(rows)))
