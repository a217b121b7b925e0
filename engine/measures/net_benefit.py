"""Net benefit (Vickers and Elkin, 2006): cases found, less false alarms weighted by the odds of a risk."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.measures.counts import ThresholdCounts
from engine.measures.curves import DecisionCurve

# Whole percentages, with finer steps below 5% for rare conditions.
RISKS = np.concatenate([np.arange(1, 50), np.arange(50, 1000, 10)]) / 1000


def net_benefit(
    sensitivity: Floats | float, false_positive_rate: Floats | float, prevalence: float, risk: Floats | float
) -> Floats:
    return np.asarray(sensitivity * prevalence - false_positive_rate * (1 - prevalence) * risk / (1 - risk))


def decision_curve_of(counts: ThresholdCounts, cuts: Ints, prevalence: float) -> DecisionCurve:
    """`cuts` says who is treated at each of `RISKS`."""
    rates = counts.tp[cuts] / counts.positives, counts.fp[cuts] / counts.negatives
    treat_all = net_benefit(1, 1, prevalence, RISKS)
    return DecisionCurve(RISKS, net_benefit(*rates, prevalence, RISKS), treat_all, prevalence)
