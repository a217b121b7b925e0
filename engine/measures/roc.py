"""The ROC and precision–recall curves, from the counts at each threshold."""

import math

import numpy as np
from scipy import special

from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.measures.auc import area
from engine.measures.counts import ThresholdCounts
from engine.measures.curves import Band, Curve, PrecisionRecall, Roc
from engine.measures.intervals import TAIL, exact_bounds, on_logit_scale, proportion
from engine.measures.prevalence import risk_given

MOST_POINTS = 2000
_MOST_FITTED_POINTS = 20_000
_RATES = np.concatenate([[0], np.geomspace(0.0005, 0.01, 8)[:-1], np.linspace(0.01, 1, 100)])


def spread_cuts(counts: ThresholdCounts, most: int) -> Ints:
    """Every cut or, past `most`, that many at even steps along the ROC curve, with both ends."""
    last = len(counts.values)
    if last < most:
        return np.arange(last + 1)
    shares = np.linspace(0, 1, most // 4)
    found = [np.searchsorted(called, shares * called[-1]) for called in (counts.tp, counts.fp)]
    # The cut before each one keeps the corner ahead of a long run of ties.
    return np.unique(np.clip(np.concatenate([*found, found[0] - 1, found[1][:-1] - 1, [last]]), 0, last))


def roc(counts: ThresholdCounts) -> tuple[Roc, Estimate]:
    """The curve, and the area under its smoothed form."""
    cuts = spread_cuts(counts, MOST_POINTS)
    curve = Curve(counts.fp[cuts] / counts.negatives, counts.tp[cuts] / counts.positives)
    smoothed, smoothed_area = _binormal(counts)
    return Roc(curve, counts.thresholds_of(cuts), area(counts), _band(counts, curve), smoothed), smoothed_area


def _binormal(counts: ThresholdCounts) -> tuple[Curve | None, Estimate]:
    """As pROC: a least-squares line of probit(specificity) on probit(sensitivity), over the inner points."""
    step = len(counts.tp) // _MOST_FITTED_POINTS + 1
    x = special.ndtri(counts.tp[::step] / counts.positives)
    y = special.ndtri(1 - counts.fp[::step] / counts.negatives)
    inner = np.isfinite(x) & np.isfinite(y)
    x, y = x[inner], y[inner]
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None, Estimate.undefined("The curve has too few inner points to be smoothed.")
    slope = float((x - x.mean()) @ y / ((x - x.mean()) @ x))
    intercept = float(y.mean() - slope * x.mean())
    probits = np.concatenate([[-np.inf], np.linspace(-5, 5, 201), [np.inf]])
    curve = Curve(special.ndtr(-intercept - slope * probits), special.ndtr(probits))
    return curve, Estimate(float(special.ndtr(intercept / math.hypot(1, slope))))


def _band(counts: ThresholdCounts, curve: Curve) -> Band:
    """Sensitivity at a fixed specificity errs for two independent reasons, added here in quadrature.

    One is the sampling of the positives. The other is that of the negatives, which moves the threshold.
    """

    def height(rates: Floats) -> Floats:
        return np.asarray(np.interp(rates, curve.x, curve.y))

    positives, negatives = _typical_effective_rows(counts)
    sensitivity = height(_RATES)
    (low, high), (left, right) = exact_bounds(sensitivity, positives), exact_bounds(_RATES, negatives)
    # Near either end, the true threshold may well lie beyond every negative in the sample.
    lowest = np.where((1 - _RATES) ** negatives < TAIL, height(left), 0.0)
    highest = np.where(_RATES**negatives < TAIL, height(right), 1.0)
    down = np.hypot(sensitivity - low, sensitivity - lowest)
    up = np.hypot(high - sensitivity, highest - sensitivity)
    return Band(
        _RATES,
        np.maximum.accumulate(np.maximum(sensitivity - down, 0)),
        np.minimum.accumulate(np.minimum(sensitivity + up, 1)[::-1])[::-1],
    )


def _typical_effective_rows(counts: ThresholdCounts) -> tuple[float, float]:
    """Those at each class's median, where the likeness of a patient's rows shows best."""
    of_positives, of_negatives = (int(np.searchsorted(one, one[-1] / 2)) for one in (counts.tp, counts.fp))
    return counts.effective_rows(of_positives)[0], counts.effective_rows(of_negatives)[1]


def precision_recall(counts: ThresholdCounts, prevalence: float) -> tuple[PrecisionRecall, Estimate]:
    """The curve, and the average precision with the logit interval of Boyd, Eng and Page (2013)."""

    def precision(cuts: Ints) -> Floats:
        return risk_given(counts.tp[cuts] / counts.positives, counts.fp[cuts] / counts.negatives, prevalence)

    gains = np.diff(counts.tp)
    gaining = np.flatnonzero(gains)
    average = min(float(gains[gaining] @ precision(gaining + 1)) / counts.positives, 1.0)
    positives = _typical_effective_rows(counts)[0]
    if average > 1 - 1e-12:
        estimate = proportion(1.0, positives)
    else:
        estimate = on_logit_scale(average, math.sqrt(average * (1 - average) / positives))
    cuts = spread_cuts(counts, MOST_POINTS)[1:]
    curve = Curve(counts.tp[cuts] / counts.positives, precision(cuts))
    return PrecisionRecall(curve, counts.thresholds_of(cuts), prevalence), estimate
