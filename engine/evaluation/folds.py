"""One candidate's results in each fold, and its AUC as their mean."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.estimate import Estimate
from engine.evaluation.results import Fold
from engine.evaluation.samples import called_classes, held_out_sample
from engine.measures.auc import area, fold_means, mean_of_folds, site_weights
from engine.measures.clustering import Clustering, clustering_of
from engine.measures.confusion import whole_rows
from engine.measures.counts import count_thresholds
from engine.measures.sample import Sample
from engine.predictions import Design, Predictions, Scores

# Each site's model learnt at another prevalence, so ranking rows across sites would be biased downwards.
TOO_FEW_SITES = Estimate.undefined(
    "It is a mean over the sites, and needs two that hold more than one class."
)


def folds_of(predictions: Predictions, scores: Scores, kept: Mask) -> tuple[Fold, ...]:
    """Every fold in which some of the `kept` rows are tested. An existing column is scored in each repeat."""
    found = []
    for repeat, fold_of_row in enumerate(predictions.folds):
        rows = kept[repeat % len(kept)]
        one_repeat = replace(scores, held_out=scores.held_out[[repeat % len(scores.held_out)]])
        whole = held_out_sample(predictions, one_repeat, rows[None])
        fold_of_entry = fold_of_row[rows].astype(np.min_scalar_type(fold_of_row.max()))
        ends = np.cumsum(np.bincount(fold_of_entry))
        for fold, entries in enumerate(np.split(np.argsort(fold_of_entry, kind="stable"), ends[:-1])):
            if len(entries):
                part = Sample(whole.truth[entries], whole.score[entries], sign=whole.sign)
                found.append(_fold(repeat, fold, part, predictions))
    return tuple(found)


def _fold(repeat: int, fold: int, sample: Sample, predictions: Predictions) -> Fold:
    classes = len(predictions.classes)
    weights: Floats = np.ones(classes)
    if predictions.design is Design.SITES:
        weights = site_weights(np.bincount(sample.truth, minlength=classes))
    if sample.score.ndim == 1:
        counts, _ = count_thresholds(sample)
        return Fold(repeat, fold, np.array([area(counts)]), weights[1:], counts=counts)
    aucs = [area(count_thresholds(sample.against_rest(which))[0]) for which in range(classes)]
    return Fold(repeat, fold, np.array(aucs), weights, confusion=class_matrix(sample)[0])


def class_cells(sample: Sample) -> Ints:
    """Each entry's position in the flattened matrix of three or more classes."""
    return np.asarray(
        sample.truth.astype(np.int64) * sample.score.shape[1] + called_classes(sample.score, None)
    )


def class_matrix(sample: Sample) -> tuple[Ints, Clustering | None]:
    classes, cell = sample.score.shape[1], class_cells(sample)
    matrix = np.bincount(cell, minlength=classes**2).reshape(classes, classes) / sample.repeats
    return whole_rows(matrix), clustering_of(sample, cell, classes**2)


def auc_by_fold(folds: Sequence[Fold], weights: Floats | None = None) -> Floats:
    """Empty unless some repeat has an AUC in two folds. `weights` weighs the classes."""
    table = np.array([fold.aucs for fold in folds])
    if not len(table):
        return np.empty(0)
    weights = np.ones(table.shape[1]) if weights is None else weights
    table[:, weights == 0] = np.nan
    by_fold = fold_means(table, np.array([fold.weights for fold in folds]), weights)
    return by_fold if len(by_fold) > len({fold.repeat for fold in folds}) else np.empty(0)


def too_few_sites(predictions: Predictions, folds: Sequence[Fold]) -> bool:
    return predictions.design is Design.SITES and bool(folds) and not len(auc_by_fold(folds))


def folds_per_repeat(folds: Sequence[Fold]) -> int:
    return len({fold.fold for fold in folds})


def auc_over_folds(sample: Sample, folds: Sequence[Fold], weights: Floats | None = None) -> Estimate | None:
    by_fold = auc_by_fold(folds, weights)
    return mean_of_folds(sample, by_fold, folds_per_repeat(folds), weights) if len(by_fold) else None
