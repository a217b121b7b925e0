"""From a candidate's rule to its threshold, and from a threshold to classes."""

import math
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats, Ints
from engine.choices import Rule, Threshold
from engine.evaluation.samples import called_classes, scored
from engine.measures.counts import ThresholdCounts
from engine.measures.rules import (
    ASSURANCE,
    Target,
    cases_to_assure,
    cut_for,
    independent_cases,
    share_that_assures,
)
from engine.notes import FourfoldError
from engine.predictions import Design, Scores
from engine.queries.settings import (
    DEFAULT_PROBABILITY,
    default_value,
    has_threshold,
    population_prevalence,
    risks_withheld,
)
from engine.study import Scale
from engine.wording import counted

_NOT_APPLIED = "The rule needs rows of both classes, so it was not applied."
_NO_COSTS = "Costs cannot be weighed without the prevalence in the population, so this is the Youden point."


class Origin(StrEnum):
    """Where a threshold came from. The value reads on from "The threshold was"."""

    DEFAULT = "set beforehand at the usual value"
    TYPED = "set by the user"
    CHOSEN = "chosen from these data"
    TRAINING = "chosen from the training data"
    CROSS_VALIDATED = "chosen by cross-validation within the training data"
    EXPLORATORY = "chosen from the test file, which is exploratory"

    @property
    def from_these_rows(self) -> bool:
        return self in (Origin.CHOSEN, Origin.EXPLORATORY)


@dataclass(frozen=True, eq=False)
class Setting:
    """A threshold in the score's own units. One that a rule chose has the `counts` and `target` it used.

    `met` is False where the data are too few for the rule to do what it says; `remark` then explains.
    """

    value: float
    rule: Threshold
    origin: Origin
    counts: ThresholdCounts | None = None
    target: Target | None = None
    remark: str = ""
    met: bool = True


def setting_of(analysis: Analysis, key: str, rule: Threshold | None = None) -> Setting | None:
    """Under `rule`, or else the user's choice or the default. Labels and three or more classes have none."""
    if not has_threshold(analysis, key):
        return None
    result = analysis.evaluation.candidates[key]
    rule = rule or analysis.choices.thresholds.get(key)
    if rule is None and result.scores.scale is Scale.PROBABILITY:
        return Setting(DEFAULT_PROBABILITY, Threshold(Rule.FIXED, DEFAULT_PROBABILITY), Origin.DEFAULT)
    rule = _checked(rule or Threshold(Rule.YOUDEN))
    if rule.rule is Rule.FIXED:
        return Setting(rule.value or 0.0, rule, Origin.TYPED)

    if rule.rule is Rule.COST and risks_withheld(analysis):
        balanced = setting_of(analysis, key, Threshold(Rule.YOUDEN, exploratory=rule.exploratory))
        return balanced and replace(balanced, remark=_NO_COSTS)

    counts, origin = result.held_out.counts, Origin.CHOSEN
    if analysis.predictions.design is Design.SECOND_FILE:
        origin = Origin.EXPLORATORY
        if result.first_file and not rule.exploratory:
            counts = result.first_file
            origin = Origin.TRAINING if result.scores.unseen is None else Origin.CROSS_VALIDATED
    assert counts
    if not counts.both_classes:
        marker = result.scores.scale is Scale.MARKER and len(counts.values)
        middle = float(counts.thresholds_of(len(counts.values) // 2)) if marker else DEFAULT_PROBABILITY
        return Setting(middle, rule, origin, remark=_NOT_APPLIED, met=False)
    target, remark = _target(rule, counts, population_prevalence(analysis))
    value = float(counts.thresholds_of(cut_for(counts, target)))
    return Setting(value, rule, origin, counts, target, remark, met=not remark)


def _checked(threshold: Threshold) -> Threshold:
    rule, default = threshold.rule, default_value(threshold.rule)
    value = default if threshold.value is None or default is None else threshold.value
    if value is not None:
        if not math.isfinite(value):
            raise FourfoldError("A threshold's value must be a finite number.")
        if rule is Rule.COST and value <= 0:
            raise FourfoldError("The cost of a miss, in false alarms, must be above 0.")
        if rule not in (Rule.FIXED, Rule.COST) and not 0 < value <= 1:
            raise FourfoldError(
                "A required sensitivity or specificity is a share above 0 and up to 1, such as 0.95."
            )
    return Threshold(rule, value, threshold.exploratory)


def _target(threshold: Threshold, counts: ThresholdCounts, population: float | None) -> tuple[Target, str]:
    value = threshold.value or 0.0
    if threshold.rule is Rule.COST and population:
        value *= population / (1 - population) * counts.negatives / counts.positives
    if threshold.rule is not Rule.ASSURED_SENSITIVITY:
        return Target(threshold.rule, value), ""
    cases, needed, remark = independent_cases(counts), cases_to_assure(value), ""
    if cases < needed:
        need = f"That needs {counted(int(needed), 'case')}" if value < 1 else "No sample can assure that"
        remark = (
            f"A sensitivity of {_share(value)} is not assured. {need}, and these data amount to {cases:,}. "
            "The threshold finds every case in this sample."
        )
    return Target(Rule.SENSITIVITY, share_that_assures(value, cases)), remark


def threshold_value(analysis: Analysis, key: str) -> float | None:
    setting = setting_of(analysis, key)
    return setting.value if setting else None


def predicted_classes(scores: Scores, values: Floats, threshold: float | None) -> Ints:
    """The class that each of this candidate's `values` is called, or −1 where it is missing."""
    two_classes = scores.held_out.ndim == 2
    if two_classes and threshold is None:
        threshold = DEFAULT_PROBABILITY
    called = called_classes(values, threshold if two_classes else None, scores.higher_is_positive)
    return np.where(scored(values, two_classes), called, -1)


def _share(share: float) -> str:
    return f"{round(100 * share, 6):g}%"


def rule_words(threshold: Threshold) -> str:
    value = _checked(threshold).value or 0.0
    match threshold.rule:
        case Rule.FIXED:
            return "A set value"
        case Rule.YOUDEN:
            return "Best balance of sensitivity and specificity (Youden)"
        case Rule.CORNER:
            return "Closest to the perfect corner of the ROC curve"
        case Rule.SENSITIVITY:
            return f"Miss at most {_share(1 - value)} of cases in this sample"
        case Rule.ASSURED_SENSITIVITY:
            return f"Miss at most {_share(1 - value)} of new cases, with {_share(ASSURANCE)} confidence"
        case Rule.SPECIFICITY:
            return f"False alarms in at most {_share(1 - value)} of non-cases in this sample"
    if value == 1:
        return "A miss is as bad as a false alarm"
    if value < 1:
        return f"A false alarm is {1 / value:.3g} times worse than a miss"
    return f"A miss is {value:g} times worse than a false alarm"
