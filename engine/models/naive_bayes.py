"""Naive Bayes: a normal curve for each number and smoothed shares for each category, in every class."""

import numpy as np

from engine.arrays import Floats
from engine.models.base import BlackBox, Fitted, Group, Learner, Size, Training
from engine.models.calibration import softmax
from engine.models.settings import Settings


def _fit(training: Training, _: Settings) -> Fitted:
    """A number with two values, such as 0 and 1, counts as a category. Weights change only the priors."""
    matrix, encoding = training.matrix, training.encoding
    real = matrix[: training.real_count]
    low, high = real.min(axis=0), real.max(axis=0)
    discrete = ((real == low) | (real == high)).all(axis=0)
    numbers, flags = np.flatnonzero(~discrete), np.flatnonzero(discrete & (low < high))
    middle = (low + high)[flags] / 2
    # Where every level has its own indicator, only the one that is set counts.
    levels = np.where(encoding.categorical, np.diff(encoding.starts)[encoding.owners], 1)[flags]
    classes = []
    for code in range(len(training.classes)):
        rows = matrix[training.truth == code]
        shares = ((rows[:, flags] > middle).sum(axis=0) + 1) / (len(rows) + np.maximum(levels, 2))
        unset = np.where(levels == 1, np.log1p(-shares), 0)
        # The floor keeps a class of one row, or of one value, from ruling out every other value.
        variance = np.maximum(rows.var(axis=0)[numbers], 1 / (len(rows) + 1) ** 2)
        constant = unset.sum() - np.log(variance).sum() / 2
        classes.append((rows.mean(axis=0)[numbers], variance, np.log(shares) - unset, constant))
    log_priors = np.log(np.bincount(training.truth, training.weights))

    def predict(cases: Floats) -> Floats:
        values, is_set = cases[:, numbers], cases[:, flags] > middle
        densities = [
            constant + is_set @ gain - (values - mean) ** 2 @ (0.5 / variance)
            for mean, variance, gain, constant in classes
        ]
        return training.at_real_prevalence(softmax(np.column_stack(densities) + log_priors))

    return BlackBox(training, predict, "naive Bayes, with normal densities and Laplace-smoothed categories")


def _seconds(size: Size, _: Settings) -> float:
    return 0.001 + 2e-8 * size.rows * size.columns


NAIVE_BAYES = Learner(
    "naive-bayes",
    "Naive Bayes",
    Group.CLASSIC,
    "A quick baseline that treats predictors as independent. Its probabilities tend to be too sure.",
    (),
    _seconds,
    _fit,
)
