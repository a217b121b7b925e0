"""What a result means in practice: predictive values at a prevalence, and net benefit."""

from dataclasses import dataclass

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.evaluation.evaluate import check_prevalence
from engine.measures.curves import Curve, DecisionCurve
from engine.measures.net_benefit import RISKS, decision_curve_of
from engine.measures.prevalence import predictive_values_at, risk_given, shift_risk
from engine.queries.operating import operating_point, performance
from engine.queries.resampling import cut_of
from engine.queries.settings import population_prevalence, risks_withheld
from engine.queries.thresholds import threshold_value
from engine.study import Scale

_PREVALENCES = np.concatenate([np.geomspace(0.0001, 0.01, 30)[:-1], np.linspace(0.01, 0.999, 150)])


@dataclass(frozen=True, eq=False)
class PredictiveValues:
    """`typed` is False for the sample's own prevalence. `of_thousand` is the matrix for 1,000 such patients.

    The curves give each value against the prevalence.
    """

    prevalence: float
    typed: bool
    ppv: Estimate
    npv: Estimate
    of_thousand: Ints
    ppv_curve: Curve
    npv_curve: Curve


def predictive_values(analysis: Analysis, key: str) -> PredictiveValues | None:
    """None without rows of two classes, or for a case-control sample without a prevalence."""
    check_prevalence(analysis.choices.prevalence)
    counts, typed = (
        performance(analysis, key).counts,
        analysis.choices.prevalence or population_prevalence(analysis),
    )
    if not counts or not counts.both_classes or (typed is None and risks_withheld(analysis)):
        return None
    point = operating_point(analysis, key)
    found, alarms = point.tp / (point.tp + point.fn), point.fp / (point.fp + point.tn)
    prevalence = typed or (point.tp + point.fn) / point.rows
    values = predictive_values_at(point.measures, typed) if typed else point.measures
    cases = round(1000 * prevalence)
    tp, fp = round(cases * found), round((1000 - cases) * alarms)
    return PredictiveValues(
        prevalence,
        typed is not None,
        values["ppv"],
        values["npv"],
        np.array([[1000 - cases - fp, fp], [cases - tp, tp]]),
        Curve(_PREVALENCES, risk_given(found, alarms, _PREVALENCES)),
        Curve(_PREVALENCES, 1 - risk_given(1 - found, 1 - alarms, _PREVALENCES)),
    )


def decision_curve(analysis: Analysis, key: str) -> DecisionCurve | None:
    """A probability is acted on wherever it reaches the risk, and a marker or label by its verdict."""
    counts, scores = performance(analysis, key).counts, analysis.predictions.scores[key]
    if not counts or not counts.both_classes or risks_withheld(analysis):
        return None
    in_sample, population = (
        counts.positives / (counts.positives + counts.negatives),
        population_prevalence(analysis),
    )
    if scores.scale is Scale.PROBABILITY:
        cuts = counts.cuts_at(on_score_scale(RISKS, in_sample, population if scores.trained else None))
    else:
        cuts = np.full(len(RISKS), cut_of(counts, threshold_value(analysis, key)))
    return decision_curve_of(counts, cuts, population or in_sample)


def on_score_scale(risks: Floats, in_sample: float, population: float | None) -> Floats:
    """A model that learnt from a case-control sample gives its risks at that sample's prevalence."""
    return shift_risk(risks, population, in_sample) if population else risks


def useful_range(curve: DecisionCurve) -> tuple[float, float] | None:
    """The widest unbroken range of risks in which the candidate beats treating all and treating none."""
    better = curve.net_benefit > np.maximum(curve.treat_all, 0) + 1e-12
    starts, ends = np.flatnonzero(np.diff(better, prepend=False, append=False)).reshape(-1, 2).T
    if not len(starts):
        return None
    widest = np.argmax(curve.risks[ends - 1] - curve.risks[starts])
    return float(curve.risks[starts[widest]]), float(curve.risks[ends[widest] - 1])
