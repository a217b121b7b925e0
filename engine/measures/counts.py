"""The positives and negatives above each threshold: the one primitive behind every two-class curve."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints, Mask
from engine.measures.clustering import Clustering, effective_rows, refitted_only
from engine.measures.sample import Sample

# Masks over the flattened matrix (tn, fp, fn, tp).
CLEARED, FALSE_ALARMS, MISSES, HITS = np.eye(4)
NEGATIVES, POSITIVES = CLEARED + FALSE_ALARMS, MISSES + HITS

# Turns (tp, fp, positives, negatives) into that matrix.
_TO_CELLS = np.array([[0, -1, 0, 1], [0, 1, 0, 0], [-1, 0, 1, 0], [1, 0, 0, 0]], float)
_PAIRS = ((0, 0), (0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (1, 3))


@dataclass(frozen=True, eq=False)
class ThresholdCounts:
    """Cut k calls the k highest of the distinct `values` positive, and gives `tp[k]` and `fp[k]`.

    The counts are summed over the repeats. `values` descend, and are the scores times `sign`.
    `products` holds, for each cut, the sums over patients of the `_PAIRS` of their own counts.
    `chosen` remembers the cuts of rules, so that only the first look-up reads every count.
    """

    values: Floats
    tp: Floats
    fp: Floats
    repeats: int = 1
    sign: int = 1
    products: Floats | None = None
    patients: int = 0
    refitting: float = 1.0
    chosen: dict[tuple[object, ...], int] = field(default_factory=dict)

    @property
    def positives(self) -> float:
        return float(self.tp[-1])

    @property
    def negatives(self) -> float:
        return float(self.fp[-1])

    @property
    def both_classes(self) -> bool:
        return self.positives > 0 and self.negatives > 0

    @cached_property
    def corners(self) -> Ints:
        """The two ends, and the cuts that follow a positive and precede a negative: no other can be best."""
        inner = (self.tp[1:-1] > self.tp[:-2]) & (self.fp[2:] > self.fp[1:-1])
        return np.concatenate([[0], np.flatnonzero(inner) + 1, [len(self.values)]]).astype(np.int32)

    def cuts_at(self, thresholds: Floats | float) -> Ints:
        """Positive means at or beyond the threshold, which is in the score's own units."""
        below = np.searchsorted(self.values[::-1], np.multiply(thresholds, self.sign), side="left")
        return np.asarray(len(self.values) - below)

    def thresholds_of(self, cuts: Ints | int) -> Floats:
        """Midway between two observed values. The ends are the last value and a step beyond the first."""
        values, last = self.values, len(self.values) - 1
        called, spared = values[np.maximum(np.subtract(cuts, 1), 0)], values[np.minimum(cuts, last)]
        midway = called / 2 + spared / 2
        step = (values[0] - values[1]) / 2 if last else max(abs(values[0]), 1.0) / 100
        beyond = max(values[0] + step, np.nextafter(values[0], np.inf))
        # Two neighbouring floats have nothing between them.
        oriented = np.where(np.equal(cuts, 0), beyond, np.where(midway > spared, midway, called))
        return np.asarray(self.sign * oriented + 0.0)

    def matrix(self, cut: int) -> Ints:
        """Truth in rows, the positive class last. With repeats, their mean to the nearest row."""
        tp, fp, positives, negatives = (round(count) for count in self._totals(cut).tolist())
        return np.array([[negatives - fp, fp], [positives - tp, tp]])

    def clustering(self, cut: int) -> Clustering | None:
        cells = _TO_CELLS @ self._totals(cut)
        if self.products is None:
            return refitted_only(cells, self.refitting)
        products = np.zeros((4, 4))
        products[tuple(zip(*_PAIRS, strict=True))] = self.products[:, cut]
        # At the last cut, a patient's tp and fp are all of their positives and negatives.
        products[2, 2], products[2, 3], products[3, 3] = self.products[[0, 1, 4], -1]
        products += np.triu(products, 1).T
        of_cells = _TO_CELLS @ products @ _TO_CELLS.T / self.repeats**2
        return Clustering(cells, of_cells, self.patients, self.refitting)

    def effective_rows(self, cut: int) -> tuple[float, float]:
        """How many independent rows the sensitivity, and the specificity, rest on."""
        clustering = self.clustering(cut)
        tp, fp, positives, negatives = self._totals(cut).tolist()
        return (
            effective_rows(tp, positives, HITS, POSITIVES, clustering),
            effective_rows(fp, negatives, FALSE_ALARMS, NEGATIVES, clustering),
        )

    def _totals(self, cut: int) -> Floats:
        return np.divide(
            [self.tp[cut], self.fp[cut], self.positives, self.negatives], self.repeats, dtype=float
        )


def count_thresholds(sample: Sample) -> tuple[ThresholdCounts, Ints]:
    """The counts, and each entry's level: the position of its score among their `values`."""
    order = np.argsort(sample.score)[::-1]
    ordered, positive = sample.score[order], sample.positive[order]
    # Narrow types and few copies: at a million rows, fresh memory costs more than the sort.
    is_cut, running = np.ones(len(order) + 1, bool), np.zeros(len(order) + 1, np.int32)
    starts = is_cut[:-1]
    np.not_equal(ordered[1:], ordered[:-1], out=starts[1:])
    called = np.flatnonzero(is_cut)
    np.cumsum(positive, dtype=np.int32, out=running[1:])
    tp = running[is_cut].astype(float)
    levels = np.empty(len(order), np.int32)
    np.cumsum(starts[1:], dtype=np.int32, out=running[1:-1])
    levels[order] = running[:-1]
    products = None
    if sample.clustered and sample.unit is not None and len(order):
        products = _running_products(sample.unit[order], positive, called)
    values = ordered[starts]
    counts = ThresholdCounts(
        values, tp, called - tp, sample.repeats, sample.sign, products, sample.units, sample.refitting
    )
    return counts, levels


def _running_products(patient: Ints, positive: Mask, called: Ints) -> Floats:
    """Calling one more row positive changes only its own patient's term in each sum."""
    # A stable order, by a plain sort of both numbers in one: several times faster than a stable argsort.
    by_patient = np.sort(patient.astype(np.int64) << 32 | np.arange(len(patient))) & 0xFFFFFFFF
    sizes = np.bincount(patient)
    cases = np.bincount(patient, positive)
    tp, rows = np.empty(len(patient)), np.empty(len(patient))
    tp[by_patient] = np.cumsum(positive[by_patient]) - np.repeat(np.cumsum(cases) - cases, sizes)
    rows[by_patient] = np.arange(1, len(patient) + 1) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    after = (tp, rows - tp, cases[patient], (sizes - cases)[patient])
    before = (tp - positive, after[1] - ~positive, *after[2:])
    steps = (after[a] * after[b] - before[a] * before[b] for a, b in _PAIRS)
    return np.array([np.append(0, np.cumsum(step))[called] for step in steps])
