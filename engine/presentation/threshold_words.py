"""A threshold in words: its value, where it came from, and what it finds."""

from functools import partial

import numpy as np

from engine.analysis import Analysis
from engine.arrays import Floats
from engine.choices import Rule
from engine.presentation.cells import bounds
from engine.presentation.measure_text import share_with_ci
from engine.presentation.phrases import condition, joined
from engine.presentation.subject import Subject, subject
from engine.queries.operating import OperatingPoint
from engine.queries.thresholds import rule_words
from engine.study import Scale
from engine.wording import plain_number, significant

_FEWEST_DIGITS, _MOST_DIGITS, _MOST_FOR_A_MODEL = 3, 10, 4
_SAMPLE_SCALE = "That probability reflects the share of cases in this sample, and is not a patient's risk."


def rounded_thresholds(shown: Subject, thresholds: Floats) -> Floats:
    """With as many digits as a reader needs to get the same matrix from the same column."""
    counts, rounded = shown.performance.counts, thresholds.copy()
    pending = np.flatnonzero(np.isfinite(thresholds))
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        exact = thresholds[pending]
        rounded[pending] = [_to_digits(each, digits) for each in exact.tolist()]
        if counts is None:
            break
        moved = counts.cuts_at(rounded[pending]) != counts.cuts_at(exact)
        if shown.scores.trained and digits >= _MOST_FOR_A_MODEL:
            # Nobody applies a model's threshold by hand, but 0.99997 must not read as 1.
            moved &= 1 - exact < 10.0 ** (1 - digits)
        pending = pending[moved]
    return rounded


def _to_digits(value: float, digits: int) -> float:
    """Whole digits all stay."""
    return float(round(value) if abs(value) >= 10**digits else f"{value:.{digits}g}")


def rounded_threshold(shown: Subject, threshold: float) -> float:
    return float(rounded_thresholds(shown, np.array([threshold], float))[0])


def threshold_text(shown: Subject, threshold: float) -> str:
    return plain_number(rounded_threshold(shown, threshold))


def positive_from(shown: Subject, point: OperatingPoint | None = None) -> str:
    """As in '≥ 0.205'."""
    point = point or shown.point
    assert point.threshold is not None
    return f"{'≥' if point.higher_is_positive else '≤'} {threshold_text(shown, point.threshold)}"


def positive_rule(shown: Subject, point: OperatingPoint | None = None) -> str:
    """As in 'CRP ≥ 20 mg/l' or 'probability ≥ 0.5'."""
    if shown.scores.scale is Scale.PROBABILITY:
        return f"probability {positive_from(shown, point)}"
    return f"{shown.name} {positive_from(shown, point)} {shown.scores.unit}".strip()


def positive_means(shown: Subject) -> str:
    """For captions; empty where there is no threshold."""
    return "" if shown.point.threshold is None else f"Positive means {positive_rule(shown)}."


def threshold_sentence(analysis: Analysis, key: str) -> str:
    """Says whether the threshold was set beforehand or chosen, and from which rows."""
    shown = subject(analysis, key)
    point = shown.point
    if point.threshold is None or point.origin is None:
        return ""
    if point.origin.from_these_rows and not shown.performance.roc:
        return joined(positive_means(shown), point.remark)
    interval = threshold_bounds(shown)
    ruled = (
        f", by the rule “{rule_words(point.rule)}”"
        if point.rule and point.rule.rule is not Rule.FIXED
        else ""
    )
    return joined(
        f"Positive means {positive_rule(shown)}{f' (95% CI {interval})' * bool(interval)}.",
        f"This threshold was {point.origin}{ruled}.",
        point.remark,
        _SAMPLE_SCALE * (shown.scores.trained and analysis.inputs.study.case_control),
    )


def threshold_bounds(shown: Subject) -> str:
    """The interval of a chosen threshold, with no fewer digits than the threshold itself."""
    point = shown.point
    if point.threshold is None or point.threshold_interval is None:
        return ""
    figures = threshold_text(shown, point.threshold).partition("e")[0]
    digits = len("".join(filter(str.isdigit, figures)).lstrip("0"))
    return bounds(point.threshold_interval, partial(significant, digits=max(digits, _FEWEST_DIGITS)))


def finds_and_clears(shown: Subject) -> str:
    point = shown.point
    return (
        f"Of {point.tp + point.fn:,} with {condition(shown.analysis)}, {shown.name} finds {point.tp:,} and "
        f"misses {point.fn:,}; of {point.tn + point.fp:,} without, it clears {point.tn:,} and wrongly flags "
        f"{point.fp:,}."
    )


def expected_sentence(shown: Subject) -> str:
    """What a threshold that was chosen from these rows will do in others."""
    origin = shown.point.origin
    if origin is None or not origin.from_these_rows or not shown.performance.roc:
        return ""
    sensitivity, specificity = (shown.measure(f"{key}_corrected") for key in ("sensitivity", "specificity"))
    if sensitivity.value is None or specificity.value is None:
        return "A threshold chosen from the data flatters itself, so expect somewhat less in new patients."
    return (
        "Allowing for the luck of choosing the threshold, expect in new patients a sensitivity of "
        f"{share_with_ci(sensitivity)} and a specificity of {share_with_ci(specificity)}."
    )
