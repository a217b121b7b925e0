"""Paired tests of two candidates' AUCs, on the rows that both have."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Mask
from engine.estimate import Estimate
from engine.evaluation.folds import TOO_FEW_SITES, auc_by_fold, folds_of, folds_per_repeat, too_few_sites
from engine.evaluation.performance import fixed_method
from engine.evaluation.refitting import training_overlap
from engine.evaluation.results import Comparison, Fold, Method
from engine.evaluation.samples import has_folds, held_out_sample, tested
from engine.measures.auc import (
    Placements,
    delong,
    least_error,
    mean_of_folds,
    mean_placements,
    placements,
    standard_error,
)
from engine.measures.counts import count_thresholds
from engine.measures.intervals import corrected_mean, holm, two_sided_p, wald
from engine.measures.sample import Sample
from engine.predictions import Predictions, Scores

POOLED_FLOOR = "A model may be guessing, so the error is that of the pooled rows, which is the larger."
_BOTH_PERFECT = "Both are perfect in these rows, so the interval comes from their own lower limits."


@dataclass(frozen=True, eq=False)
class _Side:
    """One candidate's AUC on the shared rows, with what a paired test subtracts: by fold, or by row."""

    auc: Estimate
    method: Method
    parts: Floats
    folds: int = 0


def placements_of(sample: Sample) -> Placements:
    if sample.score.ndim == 1:
        return placements(sample, *count_thresholds(sample))
    classes = sample.score.shape[1]
    return mean_placements(
        [placements_of(sample.against_rest(which)) for which in range(classes)], np.ones(classes)
    )


def compare_pairs(
    predictions: Predictions, pairs: Sequence[tuple[str, str]], folds: dict[str, tuple[Fold, ...]]
) -> list[Comparison]:
    """`folds` are each candidate's on its own rows, which serve wherever those are the shared ones."""
    on_own_rows: dict[tuple[str, bool, int], _Side] = {}

    def side(scores: Scores, kept: Mask, by_folds: bool) -> _Side:
        if not (kept == tested(predictions, scores)).all():
            return _side(predictions, scores, kept, folds_of(predictions, scores, kept) if by_folds else ())
        key = (scores.key, by_folds, len(kept))
        if key not in on_own_rows:
            on_own_rows[key] = _side(predictions, scores, kept, folds[scores.key] if by_folds else ())
        return on_own_rows[key]

    comparisons = []
    for a, b in pairs:
        first, second = predictions.scores[a], predictions.scores[b]
        kept = tested(predictions, first, second)
        by_folds = has_folds(predictions) and (first.trained or second.trained)
        one, other = side(first, kept, by_folds), side(second, kept, by_folds)
        guesses = any(_may_be_guessing(*each) for each in ((first, one), (second, other)))
        floor = _pooled_error(predictions, first, second, kept) if guesses else 0.0
        difference, p = _difference(one, other, held_out_sample(predictions, first, kept), floor)
        rows = int(kept.any(axis=0).sum())
        comparisons.append(Comparison(a, b, rows, one.auc, other.auc, difference, one.method, p))
    return comparisons


def _side(predictions: Predictions, scores: Scores, kept: Mask, folds: Sequence[Fold]) -> _Side:
    sample, by_fold = held_out_sample(predictions, scores, kept), auc_by_fold(folds)
    if len(by_fold):
        count = folds_per_repeat(folds)
        return _Side(mean_of_folds(sample, by_fold, count), Method.FOLDS, by_fold, count)
    if too_few_sites(predictions, folds):
        return _Side(TOO_FEW_SITES, Method.FOLDS, by_fold)
    placed = placements_of(sample)
    return _Side(delong(sample, placed), fixed_method(sample), placed.terms)


def _may_be_guessing(scores: Scores, side: _Side) -> bool:
    return scores.trained and side.method is Method.FOLDS and (side.auc.low or 0.0) <= 0.5


def _pooled_error(predictions: Predictions, first: Scores, second: Scores, kept: Mask) -> float:
    """DeLong's error of the difference in the pooled rows, widened by Nadeau and Bengio's factor.

    A model with nothing to learn follows the same chance pattern in every fold. Its folds then agree more
    than their sizes warrant, and their spread alone would understate the error.
    """
    one, other = (held_out_sample(predictions, scores, kept) for scores in (first, second))
    se = standard_error(one, placements_of(one).terms - placements_of(other).terms)
    return 0.0 if math.isnan(se) else se * math.sqrt(training_overlap(predictions, first, second))


def _difference(one: _Side, other: _Side, sample: Sample, floor: float) -> tuple[Estimate, float | None]:
    if one.auc.value is None or other.auc.value is None:
        return one.auc if one.auc.value is None else other.auc, None
    value, degrees = one.auc.value - other.auc.value, math.inf
    if one.auc.value == other.auc.value == 1 and one.auc.low and other.auc.low:
        # Neither has any spread, yet either may truly be as low as its own limit.
        return Estimate(0.0, one.auc.low - 1, 1 - other.auc.low, remark=_BOTH_PERFECT), 1.0
    if one.method is Method.FOLDS:
        _, se, degrees = corrected_mean(one.parts - other.parts, one.folds)
    else:
        se, degrees = standard_error(sample, one.parts - other.parts), sample.degrees_of_freedom
    se = max(se, floor, least_error(sample))
    p = None if math.isnan(se) else two_sided_p(value, se, degrees)
    if p is None:
        return Estimate(value, remark="There is too little spread to test the difference."), None
    return replace(wald(value, se, degrees, (-1, 1)), remark=POOLED_FLOOR * (0 < floor == se)), p


def with_holm(comparisons: Sequence[Comparison]) -> tuple[Comparison, ...]:
    adjusted = holm([comparison.p for comparison in comparisons])
    return tuple(replace(one, p_holm=p) for one, p in zip(comparisons, adjusted, strict=True))
