"""The change in a predictor that its odds ratio is stated for."""

import math
from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.descriptions import Coefficient, Form, odds_ratio
from engine.estimate import Estimate
from engine.presentation.model.described import described
from engine.table import Column
from engine.wording import plain_number

PER_UNIT = "per unit"
_NARROW, _WIDE = 0.25, 100
_MOST_SAMPLED = 10_000


@dataclass(frozen=True, eq=False)
class Steps:
    """`chosen` are the user's steps, and `numbers` the predictors that enter as they are, both by name."""

    chosen: dict[str, float]
    numbers: dict[str, Column]

    def of(self, coefficient: Coefficient) -> float | None:
        """The user's step, or one unit, or a power of ten where one unit is too large or too small."""
        name = coefficient.predictor
        if name is None or coefficient.default_step is None:
            return None
        if name in self.chosen:
            return self.chosen[name]
        return _round_step(self.numbers[name]) if name in self.numbers else coefficient.default_step

    def ratio(self, coefficient: Coefficient) -> Estimate:
        return odds_ratio(coefficient, self.of(coefficient))

    def per(self, coefficient: Coefficient) -> str:
        """As in 'per 10 years' or 'against female'."""
        if coefficient.form is Form.LEVEL:
            return f"against {coefficient.reference}" if coefficient.reference else ""
        step = self.of(coefficient)
        if coefficient.predictor is None or step is None:
            return ""
        if coefficient.form is Form.LOG:
            return "per doubling" if step == 2 else f"per {step:g}-fold rise"
        profile = self.numbers[coefficient.predictor].profile
        if profile.distinct == 2 and profile.high - profile.low == step:
            return f"{plain_number(profile.high)} against {plain_number(profile.low)}"
        if coefficient.unit or step != 1:
            return f"per {plain_number(step)} {coefficient.unit}".strip()
        return PER_UNIT


def steps_of(analysis: Analysis) -> Steps:
    columns = analysis.inputs.table.by_name
    plain = (each.predictor for each in described(analysis).coefficients if each.form is Form.VALUE)
    return Steps(analysis.choices.steps, {name: columns[name] for name in plain if name is not None})


def _round_step(column: Column) -> float:
    """Goes by the middle half of the distinct values, because a skewed marker's range is mostly empty."""
    span = column.profile.high - column.profile.low
    if not (0 < span < 2 or span >= _WIDE):
        return 1.0
    values = column.values[:: 1 + len(column.values) // _MOST_SAMPLED]
    distinct = np.unique(np.append(values[~np.isnan(values)], (column.profile.low, column.profile.high)))
    spread = float(np.ptp(np.quantile(distinct, (0.25, 0.75))))
    return float(f"1e{math.floor(math.log10(spread))}") if span < 1 or not _NARROW <= spread < _WIDE else 1.0
