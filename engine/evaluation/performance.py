"""Everything that can be said of one candidate on one set of rows without a threshold."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.choices import Rule
from engine.estimate import Estimate
from engine.evaluation.folds import TOO_FEW_SITES, auc_over_folds, class_matrix, too_few_sites
from engine.evaluation.results import ClassResult, Fold, Method, Performance
from engine.measures.auc import area, delong, mean_placements, placements
from engine.measures.calibration import calibration, class_scoring_rules
from engine.measures.confusion import (
    agreement,
    class_measures,
    order_measures,
    summary_estimates,
)
from engine.measures.counts import count_thresholds
from engine.measures.density import density
from engine.measures.prevalence import WITHHELD, at_prevalence
from engine.measures.roc import precision_recall, roc
from engine.measures.rules import Target, cut_for
from engine.measures.sample import Sample
from engine.predictions import Predictions, Scores
from engine.study import Scale, Study

_RISK_MEASURES = ("brier", "log_loss", "observed_expected", "calibration_intercept", "calibration_slope")
_ONE_POINT = "A verdict has a single point on the ROC curve, so its AUC is its balanced accuracy."


def fixed_method(sample: Sample) -> Method:
    return Method.CLUSTERED if sample.clustered else Method.DELONG


def performance_of(
    predictions: Predictions, scores: Scores, study: Study, sample: Sample, folds: Sequence[Fold] = ()
) -> Performance:
    """With `folds`, the AUC is their mean. Everything else pools the rows."""
    if predictions.two_classes:
        performance = _two_classes(sample, scores, study, folds)
    else:
        performance = _many_classes(sample, scores.scale, predictions, folds)
    if too_few_sites(predictions, folds):
        measures = performance.measures | dict.fromkeys(
            {"auc", "weighted_auc"} & {*performance.measures}, TOO_FEW_SITES
        )
        if performance.roc:
            measures["pooled_auc"] = Estimate(performance.roc.area)
        per_class = tuple(
            replace(one, measures=one.measures | {"auc": TOO_FEW_SITES}) for one in performance.per_class
        )
        performance = replace(performance, method=Method.FOLDS, measures=measures, per_class=per_class)
    return replace(performance, refitting=sample.refitting)


def _two_classes(sample: Sample, scores: Scores, study: Study, folds: Sequence[Fold]) -> Performance:
    counts, levels = count_thresholds(sample)
    over_folds = auc_over_folds(sample, folds)
    measures = {"auc": over_folds or delong(sample, placements(sample, counts, levels))}
    method = Method.FOLDS if over_folds else fixed_method(sample)
    result = Performance(
        sample.class_rows(2), sample.units if sample.clustered else None, method, measures, counts
    )
    if not counts.both_classes:
        return result
    if scores.scale is Scale.LABEL:
        remark = f"{_ONE_POINT} {measures['auc'].remark}".strip()
        return replace(result, measures={"auc": replace(measures["auc"], remark=remark)})
    # Looked up now, so that the window's first question about a threshold reads no long array.
    cut_for(counts, Target(Rule.YOUDEN))
    if over_folds:
        measures["pooled_auc"] = Estimate(area(counts))
    curve, measures["smoothed_auc"] = roc(counts)
    probability = scores.scale is Scale.PROBABILITY
    result = replace(result, roc=curve, density=density(counts, probability))
    if study.case_control and study.prevalence is None:
        withheld = dict.fromkeys(("average_precision", *(_RISK_MEASURES if probability else ())), WITHHELD)
        return replace(result, measures=measures | withheld)

    population = study.prevalence if study.case_control else None
    precision, average = precision_recall(counts, population or float(sample.positive.mean()))
    risks, dependent = calibration(sample, population, scores.trained) if probability else (None, {})
    for key, estimate in {"average_precision": average, **dependent}.items():
        remark = f"{estimate.remark} {at_prevalence(population)}".strip() if population else estimate.remark
        measures[key] = replace(estimate, remark=remark)
    return replace(result, measures=measures, precision_recall=precision, calibration=risks)


def _many_classes(
    sample: Sample, scale: Scale, predictions: Predictions, folds: Sequence[Fold]
) -> Performance:
    classes, (matrix, clustering) = len(predictions.classes), class_matrix(sample)
    sizes = matrix.sum(axis=1)
    placed, per_class = [], []
    for which, name in enumerate(predictions.classes):
        against_rest = sample.against_rest(which)
        counts, levels = count_thresholds(against_rest)
        placed.append(placements(against_rest, counts, levels))
        auc = auc_over_folds(against_rest, folds, np.eye(classes)[which]) or delong(against_rest, placed[-1])
        result = ClassResult(
            name, int(sizes[which]), class_measures(matrix, which, clustering) | {"auc": auc}
        )
        if counts.both_classes and scale is not Scale.LABEL:
            result = replace(result, roc=roc(counts)[0], density=density(counts, probability=True))
        per_class.append(result)

    measures = agreement(matrix, clustering) | summary_estimates(matrix)
    if predictions.ordered:
        measures |= order_measures(matrix, clustering)
    method = fixed_method(sample)
    for key, weights in (("auc", np.ones(classes)), ("weighted_auc", sizes.astype(float))):
        over_folds = auc_over_folds(sample, folds, weights)
        measures[key] = over_folds or delong(sample, mean_placements(placed, weights), weights)
        method = Method.FOLDS if over_folds else method
    if scale is Scale.PROBABILITY and matrix.any():
        measures |= class_scoring_rules(sample)
    patients = sample.units if sample.clustered else None
    return Performance(
        tuple(sizes.tolist()), patients, method, measures, confusion=matrix, per_class=tuple(per_class)
    )
