"""A threshold in words: its value, where it came from, and what it finds."""

import math

from engine.analysis import Analysis
from engine.choices import Rule
from engine.presentation.cells import bounds
from engine.presentation.phrases import condition, joined
from engine.presentation.subject import Subject, subject
from engine.queries.operating import OperatingPoint
from engine.queries.thresholds import Origin, rule_words
from engine.study import Scale
from engine.wording import percent, plain_number, significant

_FEWEST_DIGITS, _MOST_DIGITS, _MOST_FOR_A_MODEL = 3, 9, 4


def rounded_threshold(shown: Subject, threshold: float) -> float:
    """With as many digits as a reader needs to get the same matrix from the same column."""
    if not math.isfinite(threshold):
        return threshold
    counts = shown.performance.counts
    most = _MOST_DIGITS
    if shown.scores.trained:
        # Nobody applies a model's threshold by hand, but 0.99997 must not read as 1.
        nines = int(-math.log10(1 - threshold)) if 0 < threshold < 1 else 0
        most = min(_MOST_FOR_A_MODEL + nines, _MOST_DIGITS)
    for digits in range(_FEWEST_DIGITS, most + 1):
        rounded = float(f"{threshold:.{max(digits, len(str(int(abs(threshold)))))}g}")
        if counts is None or counts.cuts_at(rounded) == counts.cuts_at(threshold):
            break
    return rounded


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
    sources = {
        Origin.DEFAULT: "the usual threshold, set beforehand",
        Origin.TYPED: "a threshold set by hand",
        Origin.CHOSEN: "a threshold chosen from these same rows",
        Origin.TRAINING: "a threshold chosen from the training data",
        Origin.EXPLORATORY: "an exploratory threshold, chosen again on the test file",
    }
    details = []
    if point.rule and point.rule.rule is not Rule.FIXED:
        details.append(f"rule: “{rule_words(point.rule)}”")
    if point.threshold_interval and (span := bounds(point.threshold_interval, significant)):
        details.append(f"95% CI {span}")
    aside = f" ({'; '.join(details)})" if details else ""
    return joined(f"Positive means {positive_rule(shown)}, {sources[point.origin]}{aside}.", point.remark)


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
    if origin is None or not origin.from_these_rows:
        return ""
    sensitivity, specificity = (
        shown.measure(f"{key}_corrected").value for key in ("sensitivity", "specificity")
    )
    if sensitivity is None or specificity is None:
        return "A threshold chosen from the data flatters itself, so expect somewhat less in new patients."
    return (
        f"Allowing for the luck of choosing the threshold here, expect a sensitivity of about "
        f"{percent(sensitivity)} and a specificity of about {percent(specificity)} in new patients."
    )
