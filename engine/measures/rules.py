"""The cut that each rule chooses. The counts may be one set or a stack of resamples, along the last axis."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np
from scipy import special

from engine.arrays import Floats, Ints, Mask
from engine.choices import Rule
from engine.measures.counts import ThresholdCounts
from engine.measures.intervals import TAIL

ASSURANCE = 0.95
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Target:
    """A rule made concrete. `value` is the share to reach, or the cost of a miss in false alarms."""

    rule: Rule
    value: float = 0.0


def choose_cuts(tp: Floats, fp: Floats, target: Target) -> Ints:
    positives, negatives = tp[..., -1:], fp[..., -1:]
    if target.rule is Rule.SENSITIVITY:
        # The fewest false alarms that reach it, and then every case that comes without another.
        reached = tp >= target.value * positives - _ROUNDING
        return _last(fp <= np.take_along_axis(fp, reached.argmax(axis=-1, keepdims=True), -1))
    if target.rule is Rule.SPECIFICITY:
        allowed = _last(fp <= (1 - target.value) * negatives + _ROUNDING)
        return np.asarray((tp >= np.take_along_axis(tp, allowed[..., None], -1)).argmax(axis=-1))
    # Scaled by positives × negatives, the rates are whole numbers, and so ties are exact.
    missed, alarmed = (positives - tp) * negatives, fp * positives
    distance = missed * missed + alarmed * alarmed
    if target.rule is Rule.CORNER:
        return _last(distance == distance.min(axis=-1, keepdims=True))
    loss = missed + alarmed if target.rule is Rule.YOUDEN else target.value * (positives - tp) + fp
    # Of equally good cuts, the one nearest the corner, and then the more sensitive.
    distance[loss > loss.min(axis=-1, keepdims=True) + _ROUNDING] = np.inf
    return _last(distance == distance.min(axis=-1, keepdims=True))


def _last(marked: Mask) -> Ints:
    return np.asarray(marked.shape[-1] - 1 - marked[..., ::-1].argmax(axis=-1))


def cut_for(counts: ThresholdCounts, target: Target) -> int:
    key = (target.rule, target.value)
    if key not in counts.chosen:
        cuts = counts.corners
        counts.chosen[key] = int(cuts[choose_cuts(counts.tp[cuts], counts.fp[cuts], target)])
    return counts.chosen[key]


def cases_to_assure(sensitivity: float) -> float:
    """The fewest cases with which finding them all shows this sensitivity."""
    return math.ceil(math.log(1 - ASSURANCE) / math.log(sensitivity)) if sensitivity < 1 else math.inf


def independent_cases(counts: ThresholdCounts) -> int:
    """At the last cut a patient's rows all agree, so this is the most cautious effective size."""
    return math.floor(counts.effective_rows(len(counts.values))[0] + _ROUNDING)


def share_that_assures(sensitivity: float, cases: int) -> float:
    """The share of the cases to find, so that a lower true sensitivity would do so at most 5% of the time."""
    if cases < cases_to_assure(sensitivity):
        return 1.0
    return (_binomial_quantile(ASSURANCE, cases, sensitivity) + 1) / cases


def _binomial_quantile(chance: float, rows: int, share: float) -> int:
    return bisect_left(range(rows), chance, key=lambda count: special.bdtr(count, rows, share))


def quantile_bounds(counts: ThresholdCounts, target: Target) -> tuple[float, float]:
    """The exact interval of the threshold that truly has a required sensitivity or specificity.

    That threshold is a quantile of one class, so the number of its rows beyond it is binomial. Where
    the class is too small to bound it, the interval runs to the end of all the scores.
    """
    of_cases, last = target.rule is Rule.SENSITIVITY, len(counts.values)
    called, share = (counts.tp, target.value) if of_cases else (counts.fp, 1 - target.value)
    rows = max(math.floor(counts.effective_rows(cut_for(counts, target))[not of_cases] + _ROUNDING), 1)
    fewest, most = (_binomial_quantile(chance, rows, share) for chance in (TAIL, 1 - TAIL))
    cuts = np.searchsorted(called, np.array([fewest, most + 1]) / rows * called[-1] - _ROUNDING)
    low, high = sorted((counts.sign * counts.values[np.clip(cuts - 1, 0, last - 1)]).tolist())
    return low, high
