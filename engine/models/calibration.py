"""Turns a model's raw output into probabilities that mean what they say."""

from collections.abc import Callable

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.models.base import Training, as_shares, rescaled
from engine.models.linear.estimation import estimate

Predictor = Callable[[Floats], Floats]

ENOUGH_OF_EACH_CLASS = 100
# libsvm solves to 0.001, so scores that differ by less than this hold only its error.
LEAST_SPREAD = 1e-4


def softmax(values: Floats) -> Floats:
    return as_shares(np.exp(values - values.max(axis=1, keepdims=True)))


def platt(values: Floats, positive: Mask) -> tuple[float, float]:
    """The intercept and slope of Platt's sigmoid, whose softened targets keep both finite.

    The slope is kept above zero: a reversal in held-out rows is noise, and would turn the ranking round.
    """
    count = int(positive.sum())
    targets = np.where(positive, (count + 1) / (count + 2), 1 / (len(positive) - count + 2))
    centre, spread = float(values.mean()), float(values.std())
    if spread > LEAST_SPREAD:
        twice, truth = np.tile((values - centre) / spread, 2)[:, None], np.repeat([0, 1], len(values))
        intercepts, slopes = estimate(twice, np.arange(1), truth, 2, np.append(1 - targets, targets)).lines()
        if (slope := float(slopes[1, 0]) / spread) > 0:
            return float(intercepts[1]) - slope * centre, slope
    return float(np.log(targets.sum() / (1 - targets).sum())), 0.001


def at_measured_prevalence(train: Callable[[Training], Predictor], training: Training) -> Predictor:
    """Trains a flexible model and, after balancing, brings its probabilities back to the real prevalence.

    Such a model follows single rows, so balancing inflates it far less than `class_factors` says, and they
    would overshoot. The factors used instead make its inner held-out probabilities average to the shares.
    """
    if training.class_factors is None:
        return train(training)
    parts, counts = [], np.zeros(len(training.classes))
    for split in training.inner_splits():
        if len(np.unique(split.training.truth)) > 1:
            parts.append(train(split.training)(split.matrix))
            counts += np.bincount(split.truth, minlength=len(counts))
        if counts.min() >= ENOUGH_OF_EACH_CLASS:
            break
    factors = training.class_factors
    if parts:
        held_out, factors = np.vstack(parts), np.ones(len(counts))
        for _ in range(50):
            # One imagined row of each class keeps the factors finite.
            expected = rescaled(held_out, factors).sum(axis=0) + len(factors) * factors / factors.sum()
            factors = factors * (counts + 1) / expected
    predict = train(training)
    return lambda matrix: rescaled(predict(matrix), factors)


def for_all_classes(probabilities: Floats, codes: Ints, training: Training) -> Floats:
    """Gives probability 0 to the classes that are not among `codes`."""
    padded = np.zeros((len(probabilities), len(training.classes)))
    padded[:, codes] = probabilities
    return padded
