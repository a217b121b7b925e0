"""What a candidate must be told about a new case."""

from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Mask
from engine.recipe import Kind
from engine.study import ModelCandidate
from engine.table import Column
from engine.validation.plan import training_mask
from engine.validation.roles import candidate_for


@dataclass(frozen=True)
class Field:
    """A category has the `levels` of the training rows, and a number their range from `low` to `high`.

    A date is typed as 2024-01-31. Any field may be left empty.
    """

    name: str
    kind: Kind
    label: str = ""
    unit: str = ""
    levels: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


def needed_columns(analysis: Analysis, key: str) -> tuple[str, ...]:
    """After selection, only the predictors that the final model kept."""
    candidate = candidate_for(analysis.inputs.study, key)
    if isinstance(candidate, ModelCandidate):
        return analysis.run.descriptions[key].predictors
    return (analysis.inputs.table.column(candidate.column).name,)


def case_fields(analysis: Analysis, key: str) -> tuple[Field, ...]:
    table, predictions = analysis.inputs.table, analysis.predictions
    training = np.zeros(table.row_count, bool)
    training[predictions.rows[training_mask(predictions)]] = True
    rows = None if training.all() else training
    return tuple(_field(table.column(name), rows) for name in needed_columns(analysis, key))


def _field(column: Column, rows: Mask | None) -> Field:
    values = column.values if rows is None else column.values[rows]
    levels: tuple[str, ...] = ()
    low = high = None
    if column.has_levels:
        levels = tuple(column.levels[code] for code in np.flatnonzero(np.bincount(values + 1)[1:]))
    elif column.kind is Kind.NUMBER and not np.isnan(lowest := np.fmin.reduce(values)):
        low, high = float(lowest), float(np.fmax.reduce(values))
    return Field(column.name, column.kind, column.label, column.unit, levels, low, high)
