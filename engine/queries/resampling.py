"""The bootstraps that follow once a threshold is settled."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Floats, Ints
from engine.choices import Rule, Threshold
from engine.estimate import Estimate
from engine.evaluation.folds import class_cells
from engine.evaluation.results import Performance
from engine.evaluation.samples import (
    first_file_sample,
    held_out_sample,
    off_thread,
    training_sample,
    without_scores,
)
from engine.jobs import Job
from engine.measures.bootstrap import RepeatedChoice, repeat_choice, resample_matrix
from engine.measures.clustering import group_tables
from engine.measures.confusion import class_f1, summaries
from engine.measures.counts import ThresholdCounts
from engine.measures.intervals import exact_bounds, percentile_bounds
from engine.measures.rules import Target, cut_for, quantile_bounds
from engine.measures.sample import Sample
from engine.predictions import Predictions, Scores
from engine.queries.settings import DEFAULT_PROBABILITY
from engine.queries.thresholds import predicted_classes, setting_of

Bounds = tuple[float, float] | tuple[None, None]


@dataclass(frozen=True)
class SummaryBounds:
    measures: dict[str, Bounds]
    class_f1: tuple[Bounds, ...]


@dataclass(frozen=True)
class Correction:
    """A chosen threshold with its interval and, if these rows chose it, what to expect of it in new ones."""

    threshold: Estimate
    measures: dict[str, Estimate]


def cut_of(counts: ThresholdCounts, threshold: float | None) -> int:
    """A label has no threshold: it is 1 or 0."""
    return int(counts.cuts_at(DEFAULT_PROBABILITY if threshold is None else threshold))


def matrix_of(performance: Performance, threshold: float | None) -> Ints:
    if performance.counts:
        return performance.counts.matrix(cut_of(performance.counts, threshold))
    assert performance.confusion is not None
    return performance.confusion


@dataclass(frozen=True)
class SummaryIntervals(Request[SummaryBounds]):
    key: str
    threshold: float | None
    training_rows: bool

    def compute(self, job: Job, analysis: Analysis) -> SummaryBounds:
        result, seed = analysis.evaluation.candidates[self.key], analysis.inputs.study.seed
        performance = result.training if self.training_rows and result.training else result.held_out
        matrix = matrix_of(performance, self.threshold)
        if not performance.rows:
            return SummaryBounds({}, ((None, None),) * len(matrix))
        tables = None
        if performance.patients is not None:
            tables = off_thread(job, _patients_cells, analysis.predictions, result.scores, self, matrix.size)
        resampled = resample_matrix(matrix, tables, performance.patients or 0, seed, performance.refitting)
        return SummaryBounds(
            {key: percentile_bounds(values) for key, values in summaries(resampled).items()},
            tuple(percentile_bounds(values) for values in class_f1(resampled).T),
        )


def _sample(predictions: Predictions, scores: Scores, training_rows: bool) -> Sample:
    return (training_sample(predictions, scores) if training_rows else None) or held_out_sample(
        predictions, scores
    )


def _patients_cells(
    predictions: Predictions, scores: Scores, request: SummaryIntervals, cells: int
) -> Floats:
    sample = _sample(predictions, scores, request.training_rows)
    cell: Ints
    if predictions.two_classes:
        cell = 2 * sample.truth + predicted_classes(scores, sample.sign * sample.score, request.threshold)
    else:
        cell = class_cells(sample)
    return group_tables(sample, cell, cells)


@dataclass(frozen=True)
class ChoiceRepeated(Request[Correction]):
    """Applies the rule anew in each resample, and scores the rows that the resample left out."""

    key: str
    rule: Threshold

    def compute(self, job: Job, analysis: Analysis) -> Correction:
        setting, seed = setting_of(analysis, self.key, self.rule), analysis.inputs.study.seed
        assert setting
        counts, target = setting.counts, setting.target
        assert counts
        assert target
        if counts.products is None and counts.repeats == 1:
            repeated = job.call(repeat_choice, counts, target, seed)
        else:
            scores, first = analysis.predictions.scores[self.key], not setting.origin.from_these_rows
            slim = replace(counts, products=None)
            repeated = job.call(
                _repeat_by_unit, without_scores(analysis.predictions), scores, first, slim, target, seed
            )
        threshold = widened(Estimate(setting.value), threshold_bounds(counts, setting.rule, repeated))
        corrected = corrected_measures(counts, target, repeated) if setting.origin.from_these_rows else {}
        return Correction(threshold, corrected)


def threshold_bounds(counts: ThresholdCounts, rule: Threshold, repeated: RepeatedChoice) -> Bounds:
    """A resample never reaches past the most extreme case, so it would cut a quantile's interval short."""
    if rule.rule not in (Rule.SENSITIVITY, Rule.ASSURED_SENSITIVITY, Rule.SPECIFICITY):
        return percentile_bounds(repeated.thresholds)
    required = Rule.SPECIFICITY if rule.rule is Rule.SPECIFICITY else Rule.SENSITIVITY
    return quantile_bounds(counts, Target(required, rule.value or 0.0))


def corrected_measures(
    counts: ThresholdCounts, target: Target, repeated: RepeatedChoice
) -> dict[str, Estimate]:
    cut = cut_for(counts, target)
    cases, controls = counts.effective_rows(cut)
    found, cleared = counts.tp[cut] / counts.positives, 1 - counts.fp[cut] / counts.negatives
    return {
        "sensitivity_corrected": _expected(repeated.sensitivity, found, cases),
        "specificity_corrected": _expected(repeated.specificity, cleared, controls),
    }


def _repeat_by_unit(
    predictions: Predictions,
    scores: Scores,
    first_file: bool,
    counts: ThresholdCounts,
    target: Target,
    seed: int,
) -> RepeatedChoice:
    sample = first_file_sample(predictions, scores) if first_file else held_out_sample(predictions, scores)
    return repeat_choice(counts, target, seed, sample)


def _expected(share: float | None, apparent: float, rows: float) -> Estimate:
    """The share is a mean over the resamples' thresholds, and the one in use may lie to one side of those.

    So the interval spans the exact ones of both the share and the `apparent` share at that threshold.
    """
    if share is None:
        return Estimate.undefined("A class has too few patients for any to be left out of a resample.")
    share = float(np.clip(share, 0, 1))
    low, high = exact_bounds(np.array([share, apparent]), rows)
    return Estimate(share, float(low.min()), float(high.max()))


def widened(estimate: Estimate, bounds: Bounds) -> Estimate:
    """The estimate with these bounds, stretched to hold its value. Bounds that coincide are no interval."""
    low, high = bounds
    if estimate.value is None or low is None or high is None:
        return estimate
    low, high = min(low, estimate.value), max(high, estimate.value)
    return replace(estimate, low=low, high=high) if low < high else estimate
