"""Measures of a confusion matrix of any size. The truth is in its rows."""

import math

import numpy as np
from scipy import special

from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.measures.clustering import Clustering, effective_rows, inflation
from engine.measures.intervals import proportion, wald

NO_ROWS = "There are no rows with a result."
_ABSENT = "No row belongs to this class."


def share_of(
    matrix: Ints, hits: Floats, among: Floats, clustering: Clustering | None, if_empty: str = NO_ROWS
) -> Estimate:
    """The share that the cells marked in `hits` are of those marked in `among`."""
    cells = matrix.ravel()
    count, rows = float(np.ravel(hits) @ cells), float(np.ravel(among) @ cells)
    if not rows:
        return Estimate.undefined(if_empty)
    return proportion(count / rows, effective_rows(count, rows, hits, among, clustering))


def whole_rows(matrix: Floats) -> Ints:
    """Rounds a mean over repeats so that each true class keeps its number of rows."""
    rounded = np.floor(matrix + 1e-9)
    short = np.round(matrix.sum(axis=1)) - rounded.sum(axis=1)
    rank = np.argsort(np.argsort(rounded - matrix, axis=1, kind="stable"), axis=1)
    return np.asarray(rounded + (rank < short[:, None]), np.int64)


def agreement(matrix: Ints, clustering: Clustering | None = None) -> dict[str, Estimate]:
    rows, right, every = int(matrix.sum()), np.eye(len(matrix)), np.ones(matrix.shape)
    measures = {
        "accuracy": share_of(matrix, right, every, clustering),
        "error": share_of(matrix, every - right, every, clustering),
        "kappa": kappa(matrix, right, clustering),
    }
    if not rows:
        return measures
    correct, guessing = int(np.trace(matrix)), float(matrix.sum(axis=1).max() / rows)
    scale = effective_rows(correct, rows, right, every, clustering) / rows
    tail = special.betainc(correct * scale, (rows - correct) * scale + 1, guessing) if correct else 1.0
    remaining = max(_bits(matrix) - _bits(matrix.sum(axis=0)), 0.0)
    return measures | {
        "no_information_rate": Estimate(guessing),
        "accuracy_p": Estimate(float(tail)),
        "entropy": Estimate(_bits(matrix.sum(axis=1))),
        "conditional_entropy": Estimate(remaining),
    }


def _bits(counts: Ints) -> float:
    return float(special.entr(counts / counts.sum()).sum()) / math.log(2)


def kappa_value(matrix: Floats | Ints, weights: Floats) -> float | None:
    rows = float(matrix.sum())
    chance = float(matrix.sum(axis=1) @ weights @ matrix.sum(axis=0)) / rows**2 if rows else 1.0
    return None if chance > 1 - 1e-12 else (float((weights * matrix).sum()) / rows - chance) / (1 - chance)


def kappa(matrix: Ints, weights: Floats, clustering: Clustering | None) -> Estimate:
    """With the variance of Fleiss, Cohen and Everitt (1969). `weights` is 1 for full agreement."""
    value = kappa_value(matrix, weights)
    if value is None:
        return Estimate.undefined("The truth and the predictions do not vary.")
    rows = int(matrix.sum())
    shares = matrix / rows
    truth, called = shares.sum(axis=1), shares.sum(axis=0)
    chance = float(truth @ weights @ called)
    if np.trace(matrix) == rows:
        # The usual variance is 0 here, so the bound comes from that of the accuracy.
        lowest = share_of(matrix, np.eye(len(matrix)), np.ones(matrix.shape), clustering).low or 0.0
        return Estimate(1.0, max((lowest - chance) / (1 - chance), -1.0), 1.0)
    influence = weights - np.add.outer(weights @ called, truth @ weights) * (1 - value)
    influence -= (shares * influence).sum()
    variance = float((shares * influence**2).sum()) / (rows * (1 - chance) ** 2)
    if variance < 1e-20:
        return Estimate(round(value, 12) + 0.0)
    return wald(value, math.sqrt(variance * inflation(clustering, influence)), within=(-1, 1))


def order_measures(matrix: Ints, clustering: Clustering | None = None) -> dict[str, Estimate]:
    place, every = np.arange(len(matrix)), np.ones(matrix.shape)
    steps = np.subtract.outer(place, place)
    return {
        "weighted_kappa": kappa(matrix, 1 - (steps / (len(matrix) - 1)) ** 2, clustering),
        "truth_higher": share_of(matrix, every * (steps > 0), every, clustering),
        "truth_lower": share_of(matrix, every * (steps < 0), every, clustering),
        "within_one": share_of(matrix, every * (abs(steps) <= 1), every, clustering),
    }


def class_measures(matrix: Ints, which: int, clustering: Clustering | None = None) -> dict[str, Estimate]:
    is_it = np.eye(len(matrix))[which]
    rest, every = 1 - is_it, np.ones(len(matrix))
    hit = np.outer(is_it, is_it)
    return {
        "precision": share_of(matrix, hit, np.outer(every, is_it), clustering, "It is never predicted."),
        "recall": share_of(matrix, hit, np.outer(is_it, every), clustering, _ABSENT),
        "specificity": share_of(
            matrix, np.outer(rest, rest), np.outer(rest, every), clustering, "Every row is of this class."
        ),
        "f1": f1_of(matrix, which),
    }


def f1_of(matrix: Ints, which: int) -> Estimate:
    value = float(class_f1(matrix)[which])
    return Estimate.undefined(_ABSENT) if math.isnan(value) else Estimate(value)


def class_f1(matrices: Floats | Ints) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(2 * np.diagonal(matrices, 0, -2, -1) / (matrices.sum(-1) + matrices.sum(-2)))


def summaries(matrices: Floats) -> dict[str, Floats]:
    """The measures whose intervals come from resampling, for a stack of matrices; NaN where undefined.

    Means are over the classes that have rows. In them a class that is never predicted has precision 0.
    """
    right, truth, called = np.diagonal(matrices, 0, -2, -1), matrices.sum(-1), matrices.sum(-2)
    rows = truth.sum(-1)
    with np.errstate(invalid="ignore", divide="ignore"):
        recall, f1 = right / truth, class_f1(matrices)
        spread = np.sqrt((rows**2 - (truth**2).sum(-1)) * (rows**2 - (called**2).sum(-1)))
        mcc = np.where(spread > 0, (right.sum(-1) * rows - (truth * called).sum(-1)) / spread, np.nan)
        if matrices.shape[-1] == 2:
            return {
                "balanced_accuracy": recall.mean(-1),
                "youden": recall.sum(-1) - 1,
                "g_mean": np.sqrt(recall.prod(-1)),
                "f1": f1[..., 1],
                "mcc": mcc,
            }
        means = {
            f"{kind}_{name}": (np.nan_to_num(values) * weights).sum(-1) / weights.sum(-1)
            for kind, weights in (("macro", truth > 0), ("weighted", truth))
            for name, values in (("precision", right / called), ("recall", recall), ("f1", f1))
        }
    return {"balanced_accuracy": means["macro_recall"], "mcc": mcc, **means}


def summary_estimates(matrix: Ints) -> dict[str, Estimate]:
    one_truth = np.count_nonzero(matrix.sum(axis=1)) < 2
    reason = "Only one class has rows." if one_truth else "Every row gets the same prediction."
    estimates = {
        key: Estimate.undefined(reason) if np.isnan(value) else Estimate(float(value))
        for key, value in summaries(matrix.astype(float)).items()
    }
    if len(matrix) > 2 and (matrix.any(axis=1) & ~matrix.any(axis=0)).any():
        for key in ("macro_precision", "weighted_precision"):
            estimates[key] = Estimate(estimates[key].value, remark="A class never predicted counts as 0.")
    return estimates
