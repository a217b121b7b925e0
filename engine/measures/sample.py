"""Scored rows as every measure takes them, and the variance of a sum over them."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints, Mask


@dataclass(frozen=True, eq=False)
class Sample:
    """One entry for each scored row in each repeat. `score` has a column per class if there are over two.

    `unit` numbers what counts once: the patient if `clustered`, and else the row. It is None if each
    entry stands alone. With two classes, `truth` is 1 for the positive and a higher score points to it;
    `sign` is −1 where a marker was negated to make that so. `refitting` is the factor on a variance for
    scores that come from a different fit of a model in each fold.
    """

    truth: Ints
    score: Floats
    unit: Ints | None = None
    clustered: bool = False
    repeats: int = 1
    sign: int = 1
    refitting: float = 1.0

    @cached_property
    def positive(self) -> Mask:
        return np.equal(self.truth, 1)

    @cached_property
    def units(self) -> int:
        return len(self.truth) if self.unit is None else int(np.count_nonzero(np.bincount(self.unit)))

    @property
    def degrees_of_freedom(self) -> float:
        return max(self.units - 1, 1) if self.clustered else np.inf

    def where(self, kept: Mask | Ints) -> "Sample":
        unit = None if self.unit is None else self.unit[kept]
        return replace(self, truth=self.truth[kept], score=self.score[kept], unit=unit)

    def against_rest(self, which: int) -> "Sample":
        truth = (self.truth == which).astype(np.int8)
        return replace(self, truth=truth, score=np.ascontiguousarray(self.score[:, which]))

    def class_rows(self, classes: int) -> tuple[int, ...]:
        return tuple(
            round(count / self.repeats) for count in np.bincount(self.truth, minlength=classes).tolist()
        )

    def by_unit(self, values: Floats) -> Floats:
        return values if self.unit is None else np.asarray(np.bincount(self.unit, values), float)

    def variance_of_sum(self, centred: Floats) -> float:
        """The variance of a sum of terms with mean 0, of which those of one unit may move together."""
        sums = self.by_unit(centred)
        return float(sums @ sums) * self.units / max(self.units - 1, 1)

    def fewest_independent(self, kept: Mask) -> float:
        """How many independent rows these are worth if each unit's rows always agree (Kish)."""
        if self.unit is None:
            return float(np.count_nonzero(kept))
        sizes = self.by_unit(kept.astype(float))
        return float(sizes.sum() ** 2 / (sizes @ sizes)) if kept.any() else 0.0


@dataclass(frozen=True, eq=False)
class Weighted:
    """Rows of both classes. A case-control sample is weighted to stand for a population's `prevalence`."""

    sample: Sample
    prevalence: float | None

    @cached_property
    def weights(self) -> Floats:
        """They sum to the rows of one repeat."""
        share = self.sample.positive.mean()
        target = self.prevalence or share
        by_class = np.array([(1 - target) / (1 - share), target / share]) / self.sample.repeats
        return np.asarray(by_class[self.sample.truth])

    def spread(self, terms: Floats) -> Floats:
        """The covariance of the weighted sums of each row of `terms`."""
        terms = terms * self.weights
        # A case-control sample fixes the size of each class, so only spread within a class counts.
        if self.prevalence:
            for members in (self.sample.positive, ~self.sample.positive):
                terms[:, members] -= terms[:, members].mean(axis=1, keepdims=True)
        sums = np.array([self.sample.by_unit(row) for row in terms])
        return np.asarray(sums @ sums.T * self.sample.units / max(self.sample.units - 1, 1))

    def mean(self, values: Floats) -> tuple[float, float]:
        """With its standard error."""
        total = self.weights.sum()
        mean = float(self.weights @ values / total)
        return mean, math.sqrt(self.spread((values - mean)[None])[0, 0] * self.sample.refitting) / total
