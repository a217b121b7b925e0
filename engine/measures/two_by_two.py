"""The measures of diagnostic accuracy, from the matrix [[tn, fp], [fn, tp]]."""

import math

import numpy as np
from scipy import special

from engine.arrays import Ints
from engine.estimate import Estimate
from engine.measures.clustering import Clustering, effective_rows, inflation
from engine.measures.confusion import share_of
from engine.measures.counts import CLEARED, FALSE_ALARMS, HITS, MISSES, NEGATIVES, POSITIVES
from engine.measures.intervals import on_log_scale
from engine.wording import significant

NO_CASES = "No row has the condition."
NO_CONTROLS = "Every row has the condition."
NONE_POSITIVE = "No row tests positive."
NONE_NEGATIVE = "No row tests negative."


def diagnostic_measures(matrix: Ints, clustering: Clustering | None = None) -> dict[str, Estimate]:
    every, called = NEGATIVES + POSITIVES, HITS + FALSE_ALARMS
    (_, fp), (fn, _) = matrix.tolist()
    p = mcnemar_p(fp, fn, inflation(clustering, FALSE_ALARMS - MISSES - (fp - fn) / max(matrix.sum(), 1)))
    return {
        "sensitivity": share_of(matrix, HITS, POSITIVES, clustering, NO_CASES),
        "specificity": share_of(matrix, CLEARED, NEGATIVES, clustering, NO_CONTROLS),
        "ppv": share_of(matrix, HITS, called, clustering, NONE_POSITIVE),
        "npv": share_of(matrix, CLEARED, every - called, clustering, NONE_NEGATIVE),
        "prevalence": share_of(matrix, POSITIVES, every, clustering),
        "detection_rate": share_of(matrix, HITS, every, clustering),
        "detection_prevalence": share_of(matrix, called, every, clustering),
        "mcnemar_p": Estimate(p) if fp + fn else Estimate.undefined("There are no errors to compare."),
        **ratios(matrix, clustering),
    }


def mcnemar_p(one_way: float, other_way: float, design_effect: float = 1.0) -> float:
    """With the continuity correction, which never goes past a difference of 0."""
    if one_way + other_way == 0:
        return 1.0
    excess = max(abs(one_way - other_way) - 1, 0)
    return float(special.chdtrc(1, excess**2 / (one_way + other_way) / design_effect))


def ratios(matrix: Ints, clustering: Clustering | None) -> dict[str, Estimate]:
    """By the log method (Simel and others, 1991; Woolf for the odds ratio), on effective sample sizes."""
    (tn, fp), (fn, tp) = matrix.tolist()
    keys = ("lr_positive", "lr_negative", "diagnostic_odds_ratio")
    if not (tp + fn and tn + fp):
        return dict.fromkeys(keys, Estimate.undefined(NO_CONTROLS if tp + fn else NO_CASES))
    worth = [
        [effective_rows(fp, tn + fp, FALSE_ALARMS, NEGATIVES, clustering) / (tn + fp)],
        [effective_rows(tp, tp + fn, HITS, POSITIVES, clustering) / (tp + fn)],
    ]
    cells = matrix * np.array(worth)
    parts = ((tp, fp), (fn, tn), (tp * tn, fp * fn))
    estimates = {}
    for key, (above, below) in zip(keys, parts, strict=True):
        estimate = _ratio(key, *(cells if above and below else cells + 0.5).ravel().tolist())
        if not (above or below):
            estimate = Estimate.undefined(NONE_NEGATIVE if tp + fp else NONE_POSITIVE)
        elif not below:
            remark = (
                "It is infinite, because a cell is 0. With 0.5 added to every cell it is {} ({} to {})."
            ).format(*map(significant, (estimate.value, estimate.low, estimate.high)))
            estimate = Estimate(None, low=estimate.low, remark=remark)
        elif not above:
            remark = "A cell is 0, so 0.5 was added to every cell for the upper limit."
            estimate = Estimate(0.0, 0.0, estimate.high, remark=remark)
        estimates[key] = estimate
    return estimates


def _ratio(key: str, tn: float, fp: float, fn: float, tp: float) -> Estimate:
    if key == "diagnostic_odds_ratio":
        return on_log_scale(tp * tn / (fp * fn), math.sqrt(1 / tp + 1 / fp + 1 / fn + 1 / tn))
    cases, controls = (tp, fp) if key == "lr_positive" else (fn, tn)
    variance = 1 / cases - 1 / (tp + fn) + 1 / controls - 1 / (tn + fp)
    if variance < 1e-15:
        return Estimate(1.0)
    return on_log_scale(cases / (tp + fn) * (tn + fp) / controls, math.sqrt(variance))
