"""The area under the ROC curve and its uncertainty."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.measures.counts import ThresholdCounts
from engine.measures.intervals import Z, corrected_mean, on_logit_scale
from engine.measures.sample import Sample

ONE_CLASS = Estimate.undefined("It needs rows both with and without the condition.")
SCORE_LIMITS = "Few or no rows are out of order, so the interval is widened to Newcombe's score limits."
# The smaller class's size times the share of pairs out of order.
_FEW_OUT_OF_ORDER = 1.5
_RARE_CLASS = 5
# With mn / (m + n) this large, chance moves an AUC near 0.8 by 0.05, about as much as sites differ.
_HALF_WEIGHT_SIZE = 20


@dataclass(frozen=True, eq=False)
class Placements:
    """An AUC, and the term that each entry adds to its error. Paired tests subtract these."""

    value: float
    terms: Floats


def area(counts: ThresholdCounts) -> float:
    """Ties count half. NaN unless both classes have rows."""
    if not counts.both_classes:
        return math.nan
    twice = np.diff(counts.fp) @ (counts.tp[1:] + counts.tp[:-1])
    return float(twice) / (2 * counts.positives * counts.negatives)


def placements(sample: Sample, counts: ThresholdCounts, levels: Ints) -> Placements:
    """A row's placement is the share of the other class that it is ranked correctly against."""
    value = area(counts)
    if math.isnan(value):
        return Placements(value, np.zeros(len(levels)))
    pairs = counts.positives * counts.negatives
    of_negative, of_positive = by_level = np.empty((2, len(counts.values)))
    np.add(counts.tp[1:], counts.tp[:-1], out=of_negative)
    np.add(counts.fp[1:], counts.fp[:-1], out=of_positive)
    of_negative -= 2 * counts.positives * value
    np.subtract(2 * counts.negatives * (1 - value), of_positive, out=of_positive)
    by_level /= 2 * pairs
    return Placements(value, by_level[sample.positive.view(np.int8), levels])


def mean_placements(of_classes: list[Placements], weights: Floats) -> Placements:
    """The weighted mean over the classes that have an AUC."""
    kept = [
        (one, weight) for one, weight in zip(of_classes, weights, strict=True) if not math.isnan(one.value)
    ]
    total = sum(weight for _, weight in kept)
    if not total:
        return of_classes[0]
    terms = sum((weight / total * one.terms for one, weight in kept), np.zeros(len(of_classes[0].terms)))
    return Placements(float(sum(weight * one.value for one, weight in kept) / total), terms)


def standard_error(sample: Sample, terms: Floats) -> float:
    """Obuchowski's (1997), which is DeLong's (1988) when each row stands alone. NaN with too few rows."""
    if sample.score.ndim > 1:
        return math.sqrt(sample.variance_of_sum(terms))
    variance, sums = 0.0, []
    for members in (sample.positive, ~sample.positive):
        units = np.count_nonzero(members if sample.unit is None else np.bincount(sample.unit, members))
        if units < 2:
            return math.nan
        sums.append(sample.by_unit(terms * members))
        variance += float(sums[-1] @ sums[-1]) * units / (units - 1)
    if sample.clustered:
        variance += 2 * float(sums[0] @ sums[1]) * sample.units / (sample.units - 1)
    return math.sqrt(max(variance, 0.0))


def least_error(sample: Sample, weights: Floats | None = None) -> float:
    """What classes too small to show their own spread add to a mean AUC, at guessing's variance of 1/12m."""
    if sample.score.ndim == 1:
        return 0.0
    sizes = np.array([sample.fewest_independent(sample.truth == one) for one in range(sample.score.shape[1])])
    weights = (sizes > 0) * (1.0 if weights is None else weights)
    rare = (sizes > 0) & (sizes < _RARE_CLASS)
    return math.sqrt(np.sum((weights[rare] / weights.sum()) ** 2 / (12 * sizes[rare])))


def auc_estimate(sample: Sample, value: float, se: float, degrees: float, weights: Floats | None) -> Estimate:
    """`weights` are those of three or more classes in their mean, if they are not equal."""
    if math.isnan(value):
        return ONE_CLASS
    if min(value, 1 - value) < 1e-12:
        whole = float(round(value))
        return _with_score_limits(Estimate(whole, whole, whole, 0.0), sample)
    if math.isnan(se):
        return Estimate(value, remark="An interval needs at least two patients in each class.")
    se = max(se, least_error(sample, weights))
    if se < 1e-12:
        return Estimate(value, remark="There is no spread to make an interval from.")
    estimate = on_logit_scale(value, se, degrees)
    return _with_score_limits(estimate, sample) if sample.score.ndim == 1 else estimate


def _with_score_limits(auc: Estimate, sample: Sample) -> Estimate:
    """When hardly any rows are out of order, the standard error rests on those few and is too hopeful."""
    assert auc.value is not None
    assert auc.low is not None
    assert auc.high is not None
    present = np.flatnonzero(np.bincount(sample.truth))
    fewer, *others = sorted(sample.fewest_independent(sample.truth == one) for one in present)
    if min(auc.value, 1 - auc.value) * fewer >= _FEW_OUT_OF_ORDER:
        return auc
    low = min(auc.low, _score_limit(auc.value, fewer, sum(others)))
    high = max(auc.high, 1 - _score_limit(1 - auc.value, fewer, sum(others)))
    return (
        auc if (low, high) == (auc.low, auc.high) else replace(auc, low=low, high=high, remark=SCORE_LIMITS)
    )


def _score_limit(auc: float, fewer: float, more: float) -> float:
    """The lowest true AUC within 1.96 of its own standard errors of this one (Newcombe, 2006, method 5)."""
    low, high = 0.0, auc
    for _ in range(50):
        true = (low + high) / 2
        shape = 1 + ((fewer + more) / 2 - 1) * ((1 - true) / (2 - true) + true / (1 + true))
        too_far = (auc - true) ** 2 > Z**2 * true * (1 - true) * shape / (fewer * more)
        low, high = (true, high) if too_far else (low, true)
    return low


def delong(sample: Sample, placed: Placements, weights: Floats | None = None) -> Estimate:
    se = standard_error(sample, placed.terms) * math.sqrt(sample.refitting)
    return auc_estimate(sample, placed.value, se, sample.degrees_of_freedom, weights)


def site_weights(class_rows: Ints) -> Floats:
    """The weight of one site's AUC of each class against the rest, from 0 to 1.

    It is the inverse of the variance in a random-effects model: large sites count about alike, since
    sites truly differ, while the AUC of a handful of rows is mostly chance.
    """
    size = class_rows * (1 - class_rows / class_rows.sum())
    return np.asarray(size / (size + _HALF_WEIGHT_SIZE))


def fold_means(by_fold: Floats, fold_weights: Floats, weights: Floats) -> Floats:
    """From AUCs by fold and class, one figure per fold, whose mean is the weighted mean of the classes'.

    A rare class is absent from some folds. Its deviations are scaled up in the others, so that its
    absence neither moves the mean nor counts as spread, and `fold_weights` scale them in the same way.
    Folds without any AUC are dropped.
    """
    known = ~np.isnan(by_fold)
    if not known.any():
        return np.empty(0)
    used = np.ix_(known.any(axis=1), known.any(axis=0))
    by_fold, shares = np.nan_to_num(by_fold[used]), (known * fold_weights)[used]
    weights, means = weights[known.any(axis=0)], np.average(by_fold, axis=0, weights=shares)
    deviations = (by_fold - means) * shares / shares.mean(axis=0)
    return np.asarray((means + deviations) @ weights / weights.sum())


def mean_of_folds(sample: Sample, by_fold: Floats, folds: int, weights: Floats | None = None) -> Estimate:
    """A model of noise scores below 0.5 in all folds alike, so there the error is at least guessing's."""
    value, se, degrees = corrected_mean(by_fold, folds)
    if value < 0.5 and sample.score.ndim == 1:
        cases, controls = (sample.fewest_independent(each) for each in (sample.positive, ~sample.positive))
        se = max(se, math.sqrt((1 / cases + 1 / controls) / 12 * (1 + folds / (folds - 1))))
    return auc_estimate(sample, value, se, degrees, weights)
