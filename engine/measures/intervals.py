"""95% intervals and p-values from an estimate and its uncertainty."""

import math
from collections.abc import Sequence

import numpy as np
from scipy import special

from engine.arrays import Floats
from engine.estimate import Estimate

TAIL = 0.025
ALPHA = 2 * TAIL
Z = float(special.ndtri(1 - TAIL))


def critical_value(degrees: float) -> float:
    return Z if math.isinf(degrees) else float(special.stdtrit(degrees, 1 - TAIL))


def exact_bounds(share: Floats | float, rows: Floats | float) -> tuple[Floats, Floats]:
    """Clopper–Pearson. `rows` may be an effective sample size, which need not be whole."""
    hits, misses = np.multiply(share, rows), np.multiply(1 - share, rows)
    low = np.where(hits > 0, special.betaincinv(hits, misses + 1, TAIL), 0.0)
    return low, np.where(misses > 0, special.betaincinv(hits + 1, misses, 1 - TAIL), 1.0)


def proportion(share: float, rows: float) -> Estimate:
    low, high = exact_bounds(share, rows)
    return Estimate(float(share), float(low), float(high))


def wald(
    value: float, se: float, degrees: float = math.inf, within: tuple[float, float] = (-math.inf, math.inf)
) -> Estimate:
    margin = critical_value(degrees) * se
    low, high = max(value - margin, within[0]), min(value + margin, within[1])
    return Estimate(float(value), float(low), float(high), float(se))


def on_log_scale(value: float, log_se: float, degrees: float = math.inf) -> Estimate:
    factor = math.exp(min(critical_value(degrees) * log_se, 700))
    return Estimate(float(value), float(value / factor), float(value * factor))


def on_logit_scale(value: float, se: float, degrees: float = math.inf) -> Estimate:
    margin = critical_value(degrees) * se / (value * (1 - value))
    low, high = special.expit(special.logit(value) + np.array([-margin, margin]))
    return Estimate(float(value), float(low), float(high), float(se))


def percentile_bounds(resampled: Floats) -> tuple[float, float] | tuple[None, None]:
    """Resamples in which the measure is undefined are left out."""
    defined = resampled[np.isfinite(resampled)]
    if not len(defined):
        return None, None
    low, high = np.quantile(defined, [TAIL, 1 - TAIL])
    return float(low), float(high)


def two_sided_p(difference: float, se: float, degrees: float = math.inf) -> float | None:
    """None where a difference has no spread to be judged by."""
    if se < 1e-12:
        return 1.0 if abs(difference) < 1e-12 else None
    statistic = -abs(difference) / se
    return 2 * float(special.ndtr(statistic) if math.isinf(degrees) else special.stdtr(degrees, statistic))


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    ranked = sorted((p, position) for position, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, position) in enumerate(ranked):
        adjusted[position] = highest = min(1.0, max(highest, p * (len(ranked) - rank)))
    return adjusted


def corrected_mean(by_fold: Floats, folds: int) -> tuple[float, float, int]:
    """The mean over the folds of all repeats, its standard error, and its degrees of freedom.

    Training sets overlap, so Nadeau and Bengio (2003) add the ratio of test to training rows to 1/J.
    J counts the folds of one repeat: more repeats steady the mean and the spread, but add no patients.
    """
    separate = min(len(by_fold), folds)
    variance = np.var(by_fold, ddof=1) * (1 / separate + 1 / (folds - 1))
    return float(np.mean(by_fold)), math.sqrt(variance), separate - 1
