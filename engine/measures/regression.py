"""The small logistic regressions that calibration is judged by."""

from dataclasses import dataclass

import numpy as np
from scipy import special

from engine.arrays import Floats

_MOST_STEPS = 60
_ROWS_FOR_A_START = 20_000


@dataclass(frozen=True, eq=False)
class LogisticFit:
    coefficients: Floats
    covariance: Floats
    fitted: Floats


def fit_logistic(
    terms: Floats, outcome: Floats, weights: Floats, offset: Floats, ridge: float = 0.0
) -> LogisticFit | None:
    """Newton's method, with a row of `terms` for each coefficient. None if the estimate does not exist.

    The first is the intercept. `ridge` shrinks those from the third on, which keeps a spline's bends finite.
    """
    penalty = np.diag(np.where(np.arange(len(terms)) > 1, ridge, 0.0))
    if outcome.min() == outcome.max():
        return None
    coefficients: Floats = np.zeros(len(terms))
    coefficients[0] = special.logit(weights @ outcome / weights.sum()) - offset.mean()
    if len(outcome) > 2 * _ROWS_FOR_A_START:
        some = slice(None, None, len(outcome) // _ROWS_FOR_A_START)
        start = fit_logistic(terms[:, some], outcome[some], weights[some], offset[some], ridge)
        coefficients = start.coefficients if start else coefficients

    def at(trial: Floats) -> tuple[Floats, float]:
        linear = trial @ terms + offset
        losses = np.maximum(linear, 0) + np.log1p(np.exp(-np.abs(linear))) - outcome * linear
        return linear, float(weights @ losses + trial @ penalty @ trial / 2)

    linear, loss = at(coefficients)
    for _ in range(_MOST_STEPS):
        fitted = special.expit(linear)
        information = (terms * (weights * fitted * (1 - fitted))) @ terms.T + penalty
        sizes = np.linalg.eigvalsh(information)
        if sizes[0] <= max(1e-13 * sizes[-1], 1e-12):
            return None
        covariance = np.linalg.inv(information)
        step = covariance @ (terms @ (weights * (outcome - fitted)) - penalty @ coefficients)
        if (
            np.abs(step).max() < 1e-5 * max(1.0, np.abs(coefficients).max())
            and step @ information @ step < 1e-10
        ):
            return LogisticFit(coefficients + step, covariance, fitted)
        while (trial := at(coefficients + step))[1] > loss * (1 + 1e-12):
            step /= 2
        coefficients, (linear, loss) = coefficients + step, trial
    return None
