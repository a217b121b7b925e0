"""Net benefit (Vickers and Elkin, 2006): cases found, less false alarms weighted by the odds of a risk."""

import math

import numpy as np
from scipy import special

from engine.arrays import Floats, Ints
from engine.estimate import Estimate
from engine.measures.clustering import effective_rows
from engine.measures.counts import NEGATIVES, POSITIVES, ThresholdCounts
from engine.measures.curves import DecisionCurve
from engine.measures.intervals import wald

# Whole percentages, with finer steps below 5% for rare conditions.
RISKS = np.concatenate([np.arange(1, 50), np.arange(50, 1000, 10)]) / 1000
USUAL_RISKS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9)


def risks_around(prevalence: float) -> tuple[float, ...]:
    """The three usual risks nearest the prevalence, which is where a model changes the most decisions."""
    gaps = np.abs(special.logit(USUAL_RISKS) - special.logit(prevalence))
    return tuple(USUAL_RISKS[at] for at in sorted(np.argsort(gaps)[:3]))


def net_benefit(
    sensitivity: Floats | float, false_positive_rate: Floats | float, prevalence: float, risk: Floats | float
) -> Floats:
    return np.asarray(sensitivity * prevalence - false_positive_rate * (1 - prevalence) * risk / (1 - risk))


def decision_curve_of(counts: ThresholdCounts, cuts: Ints, prevalence: float) -> DecisionCurve:
    """`cuts` says who is treated at each of `RISKS`."""
    rates = counts.tp[cuts] / counts.positives, counts.fp[cuts] / counts.negatives
    treat_all = net_benefit(1, 1, prevalence, RISKS)
    return DecisionCurve(RISKS, net_benefit(*rates, prevalence, RISKS), treat_all, prevalence)


def net_benefit_estimate(
    counts: ThresholdCounts, cut: int, risk: float, population: float | None
) -> Estimate:
    """A `population` prevalence is taken as known; the sample's own adds its error to the interval."""
    (tn, fp), (fn, tp) = counts.matrix(cut).tolist()
    sensitivity, alarms, odds = tp / (tp + fn), fp / (fp + tn), risk / (1 - risk)
    prevalence = population or (tp + fn) / (tp + fn + fp + tn)
    positives, negatives = counts.effective_rows(cut)
    variance = prevalence**2 * sensitivity * (1 - sensitivity) / positives
    variance += ((1 - prevalence) * odds) ** 2 * alarms * (1 - alarms) / negatives
    if population is None:
        rows = effective_rows(
            tp + fn, tp + fn + fp + tn, POSITIVES, POSITIVES + NEGATIVES, counts.clustering(cut)
        )
        variance += (sensitivity + odds * alarms) ** 2 * prevalence * (1 - prevalence) / rows
    value = float(net_benefit(sensitivity, alarms, prevalence, risk))
    return wald(value, math.sqrt(variance)) if variance else Estimate(value)
