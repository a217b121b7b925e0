"""Carries risks and predictive values over to a population with another prevalence."""

import numpy as np

from engine.arrays import Floats
from engine.estimate import Estimate
from engine.wording import significant


def shift_risk(risk: Floats | float, before: Floats | float, after: Floats | float) -> Floats:
    """Bayes' rule: the odds change by the ratio of the two prevalences' odds."""
    cases = np.multiply(risk, after) / before
    return np.asarray(cases / (cases + np.subtract(1, risk) * np.subtract(1, after) / np.subtract(1, before)))


def shift_estimate(risk: Estimate, before: float, after: float) -> Estimate:
    if risk.value is None:
        return risk
    value, low, high = shift_risk(np.array([risk.value, risk.low, risk.high]), before, after).tolist()
    return Estimate(value, low, high, remark=at_prevalence(after))


def risk_given(
    among_cases: Floats | float, among_controls: Floats | float, prevalence: Floats | float
) -> Floats:
    """The risk after a result that these shares of cases and controls get; NaN if nobody gets it."""
    cases = np.multiply(among_cases, prevalence)
    with np.errstate(invalid="ignore"):
        return np.asarray(cases / (cases + np.multiply(among_controls, np.subtract(1, prevalence))))


def risk_after(ratio: Estimate, prevalence: float) -> Estimate:
    """The risk after a result with this likelihood ratio. Its interval is the ratio's (Mercaldo, 2007)."""
    if ratio.value is None and ratio.low is None:
        return ratio

    def risk(likelihood_ratio: float | None) -> float:
        return 1.0 if likelihood_ratio is None else float(risk_given(likelihood_ratio, 1, prevalence))

    remark = at_prevalence(prevalence)
    if ratio.low is None:
        return Estimate(risk(ratio.value), remark=remark)
    return Estimate(risk(ratio.value), risk(ratio.low), risk(ratio.high), remark=remark)


def predictive_values_at(measures: dict[str, Estimate], prevalence: float) -> dict[str, Estimate]:
    missed = risk_after(measures["lr_negative"], prevalence)
    value, low, high = (
        None if risk is None else 1 - risk for risk in (missed.value, missed.high, missed.low)
    )
    return {
        "ppv": risk_after(measures["lr_positive"], prevalence),
        "npv": Estimate(value, low, high, remark=missed.remark),
    }


def at_prevalence(prevalence: float) -> str:
    written = significant(100 * prevalence)
    return f"At a prevalence of {written.rstrip('0').rstrip('.') if '.' in written else written}%."


WITHHELD = Estimate.undefined(
    "Cases and controls were picked by their outcome, so this needs the prevalence in the population."
)
