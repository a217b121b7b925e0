"""Which candidate is ahead: by AUC, and by its errors at the current thresholds."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Floats
from engine.estimate import Estimate
from engine.evaluation.refitting import training_overlap
from engine.evaluation.results import Comparison
from engine.evaluation.samples import held_out_sample, job_for, tested
from engine.jobs import Job
from engine.measures.confusion import NO_ROWS
from engine.measures.intervals import ALPHA, holm, wald
from engine.measures.sample import Sample
from engine.measures.two_by_two import mcnemar_p
from engine.predictions import Predictions
from engine.queries.thresholds import predicted_classes, threshold_value


@dataclass(frozen=True)
class Ranking:
    """Keys by falling AUC. The leader is `ahead_of` those that it beats after Holm's adjustment."""

    order: tuple[str, ...]
    ahead_of: tuple[str, ...]
    level_with: tuple[str, ...]

    @property
    def leader(self) -> str:
        return self.order[0]


@dataclass(frozen=True)
class ErrorComparison:
    """McNemar's test on the `rows` that both have. Each difference is a minus b."""

    a: str
    b: str
    rows: int
    only_a_right: int
    only_b_right: int
    accuracy_difference: Estimate
    sensitivity_difference: Estimate | None
    specificity_difference: Estimate | None
    p: float | None
    p_holm: float | None = None


def comparison_of(analysis: Analysis, a: str, b: str) -> Comparison:
    """The pair's comparison, turned so that `a` comes first."""
    found = next(one for one in analysis.evaluation.comparisons if {one.a, one.b} == {a, b})
    if found.a == a:
        return found
    gap = found.difference
    value, low, high = (None if number is None else 0.0 - number for number in (gap.value, gap.high, gap.low))
    turned = replace(gap, value=value, low=low, high=high)
    return replace(found, a=a, b=b, auc_a=found.auc_b, auc_b=found.auc_a, difference=turned)


def ranking(analysis: Analysis) -> Ranking:
    aucs = {key: result.held_out.auc.value for key, result in analysis.evaluation.candidates.items()}
    leader, *rest = sorted(aucs, key=lambda key: (aucs[key] is None, -(aucs[key] or 0)))
    against = [comparison_of(analysis, leader, key) for key in rest]
    beaten = [
        one.b
        for one in against
        if one.p_holm is not None and one.p_holm < ALPHA and (one.difference.value or 0) > 0
    ]
    level = tuple(key for key in rest if key not in beaten)
    return Ranking((leader, *rest), tuple(beaten), level)


@dataclass(frozen=True)
class ErrorComparisons(Request[tuple[ErrorComparison, ...]]):
    thresholds: tuple[tuple[str, float | None], ...]

    def compute(self, job: Job, analysis: Analysis) -> tuple[ErrorComparison, ...]:
        return job_for(job, analysis.predictions).call(
            compare_errors, analysis.predictions, dict(self.thresholds)
        )


def errors_request(analysis: Analysis) -> ErrorComparisons:
    return ErrorComparisons(
        tuple((key, threshold_value(analysis, key)) for key in analysis.evaluation.candidates)
    )


def compare_errors(
    predictions: Predictions, thresholds: dict[str, float | None]
) -> tuple[ErrorComparison, ...]:
    scores = predictions.scores
    right = {
        key: predicted_classes(scores[key], scores[key].held_out, threshold) == predictions.truth
        for key, threshold in thresholds.items()
    }
    found = []
    for a, b in combinations(thresholds, 2):
        kept = tested(predictions, scores[a], scores[b])
        sample = held_out_sample(predictions, scores[a], kept)
        gain = (right[a].astype(float) - right[b])[kept]
        overlap = training_overlap(predictions, scores[a], scores[b])
        wins, losses = (np.count_nonzero(side) / sample.repeats for side in (gain > 0, gain < 0))
        sensitivity, specificity = (
            paired_difference(sample.where(members), gain[members], overlap) if members is not None else None
            for members in ((sample.positive, ~sample.positive) if predictions.two_classes else (None, None))
        )
        accuracy = paired_difference(sample, gain, overlap)
        p = mcnemar_p(wins, losses, overlap * _design_effect(sample, gain)) if len(gain) else None
        rows = int(kept.any(axis=0).sum())
        found.append(
            ErrorComparison(a, b, rows, round(wins), round(losses), accuracy, sensitivity, specificity, p)
        )
    return tuple(replace(one, p_holm=p) for one, p in zip(found, holm([one.p for one in found]), strict=True))


def _design_effect(sample: Sample, gain: Floats) -> float:
    """Under no difference (Durkalski and others, 2003), and never below 1."""
    if not sample.clustered or not gain.any():
        return 1.0
    sums = sample.by_unit(gain)
    return max(float(sums @ sums) / float(gain @ gain) / sample.repeats, 1.0)


def paired_difference(sample: Sample, gain: Floats, overlap: float) -> Estimate:
    """Of two shares of the same rows, with the interval of Agresti and Min (2005)."""
    if not len(gain):
        return Estimate.undefined(NO_ROWS)
    rows, value = len(gain) / sample.repeats, float(gain.mean())
    scale = overlap * _design_effect(sample, gain - value)
    rows, discordant = rows / scale, float(np.abs(gain).mean())
    centre = value * rows / (rows + 2)
    se = math.sqrt(((discordant * rows + 1) / (rows + 2) - centre**2) / (rows + 2))
    bounds = wald(centre, se, sample.degrees_of_freedom, (-1, 1))
    return Estimate(value, min(bounds.low or 0.0, value), max(bounds.high or 0.0, value), se)
