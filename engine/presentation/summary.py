"""The Summary: headline figures, a paragraph that claims no more than the intervals allow, and four plots."""

from collections.abc import Sequence
from typing import Any

from engine.analysis import Analysis, Request
from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES, kappa_band
from engine.measures.prevalence import WITHHELD
from engine.presentation.comparison.ranking import leader_sentence, several
from engine.presentation.content import Grid, Prose
from engine.presentation.measure_text import (
    interval_cell,
    name_cell,
    percentage,
    remarks,
    value_cell,
    with_ci,
    written_as,
)
from engine.presentation.performance.calibration import CALIBRATION, calibration_sentence
from engine.presentation.performance.classes import PRECISION, RECALL, recall_sentence
from engine.presentation.performance.confusion import TRUST, held_out_matrix, order_sentence
from engine.presentation.performance.decision import DECISION
from engine.presentation.performance.density import DENSITY
from engine.presentation.performance.metrics import accuracy_sentence, unusable_sentence
from engine.presentation.performance.predictive import PREVALENCE, thousand_sentence
from engine.presentation.performance.roc import CLASS_ROCS, ROC
from engine.presentation.performance.thresholds import CURVES
from engine.presentation.phrases import condition, joined, sampling_sentence, validation_sentence
from engine.presentation.subject import Subject, always, bootstrap, subject
from engine.presentation.threshold_words import (
    expected_sentence,
    positive_means,
    positive_rule,
    threshold_sentence,
)
from engine.presentation.view import Tab, View
from engine.queries.operating import youden_beside_default
from engine.wording import counted, listed, percent, quoted

_MATRIX = View("confusion-matrix", "Confusion matrix", held_out_matrix, always, follows_threshold=True)
_AUC_WORDS = ((0.7, "weak"), (0.8, "fair"), (0.9, "good"), (2.0, "excellent"))
_MOST_HEADLINES = 6
_HEADLINES = (
    "auc",
    "sensitivity",
    "specificity",
    "ppv",
    "npv",
    "calibration_slope",
    "lr_positive",
    "lr_negative",
)
_CLASS_HEADLINES = (
    "accuracy",
    "no_information_rate",
    "weighted_kappa",
    "within_one",
    "kappa",
    "auc",
    "macro_f1",
    "balanced_accuracy",
)


def summary_requests(analysis: Analysis) -> Sequence[Request[Any]]:
    return bootstrap(analysis)


def essential_views(analysis: Analysis) -> tuple[View, ...]:
    """Up to four plots that suit the candidate's scale."""
    if not analysis.predictions.two_classes:
        wanted: tuple[View, ...] = (_MATRIX, CLASS_ROCS, RECALL, TRUST, PRECISION)
    elif CALIBRATION.applies(analysis):
        wanted = (ROC, DENSITY, CALIBRATION, DECISION, _MATRIX)
    else:
        wanted = (ROC, DENSITY, CURVES, _MATRIX, PREVALENCE, DECISION)
    return tuple(view for view in wanted if view.applies(analysis))[:4]


def headline(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    measures = shown.point.measures
    keys = [
        key
        for key in (_HEADLINES if shown.two_classes else _CLASS_HEADLINES)
        if key in measures and (key != "auc" or shown.graded) and measures[key] != WITHHELD
    ][:_MOST_HEADLINES]
    rows = [
        (
            name_cell(key),
            value_cell(measures[key], written_as(key), strong=True),
            interval_cell(measures[key], written_as(key)),
        )
        for key in keys
    ]
    return Grid(
        f"Headline figures: {shown.name}",
        joined(positive_means(shown), expected_sentence(shown), sampling_sentence(analysis), shown.context),
        ("Measure", "Value", "95% CI"),
        rows,
        footnotes=remarks((MEASURES[key].name, measures[key]) for key in keys),
    )


def paragraph(analysis: Analysis, beside_headline: bool = False) -> Prose:
    """`beside_headline`, it does not repeat the measures that stand there."""
    shown = subject(analysis)
    parts = _two_class_parts(shown, beside_headline) if shown.two_classes else _many_class_parts(shown)
    if several(analysis):
        parts.append(leader_sentence(analysis))
    return Prose(f"Summary: {shown.name}", tuple(filter(None, [_giveaway_sentence(shown), *parts])))


def separation_words(auc: Estimate) -> str:
    """Judges an AUC by both ends of its interval, never by its value."""
    if auc.low is None or auc.high is None:
        return "without an interval, so it cannot be told from guessing"
    if auc.high < 0.5:
        return "which is worse than guessing: its scores point the wrong way in these rows"
    if auc.low <= 0.5:
        return "so these data do not show that it beats guessing"
    worst, best = (next(word for limit, word in _AUC_WORDS if end < limit) for end in (auc.low, auc.high))
    if worst == best:
        return f"so its separation of the classes is {worst}"
    return f"so its separation of the classes could be anywhere from {worst} to {best}"


def _auc_sentence(shown: Subject) -> str:
    auc = shown.measure("auc")
    if not shown.graded:
        return ""
    if auc.value is None:
        return joined("Its AUC is undefined.", auc.remark)
    name = "AUC" if shown.two_classes else "mean AUC of each class against the rest"
    return f"Its {name} is {with_ci(auc)}, {separation_words(auc)}."


def _two_class_parts(shown: Subject, brief: bool) -> list[str]:
    analysis, point = shown.analysis, shown.point
    judged = (
        f"{shown.name} was judged on {shown.rows}, of which {point.tp + point.fn:,} have "
        f"{condition(analysis)}, the positive class."
    )
    first = joined(
        judged,
        unusable_sentence(analysis),
        _auc_sentence(shown),
        validation_sentence(analysis, shown.scores.trained),
    )
    second = joined(
        threshold_sentence(analysis, shown.key),
        _finds_sentence(shown, brief),
        expected_sentence(shown),
        _youden_sentence(shown),
    )
    typed = analysis.choices.prevalence is not None or not shown.graded
    third = joined(
        sampling_sentence(analysis),
        calibration_sentence(shown, figures=not brief),
        thousand_sentence(shown) if typed else "",
    )
    return [first, second, third]


def _finds_sentence(shown: Subject, brief: bool) -> str:
    point = shown.point
    positives, negatives = point.tp + point.fn, point.tn + point.fp
    sensitivity, specificity = (
        "" if brief else f", a {key} of {with_ci(shown.measure(key), percentage)}"
        for key in ("sensitivity", "specificity")
    )
    parts = [
        *[f"finds {point.tp:,} of the {counted(positives, 'case')}{sensitivity}"] * bool(positives),
        *[f"clears {point.tn:,} of the {counted(negatives, 'other')}{specificity}"] * bool(negatives),
    ]
    return f"It {(' and ' if brief else ', and ').join(parts)}." * bool(parts)


def _youden_sentence(shown: Subject) -> str:
    best = youden_beside_default(shown.analysis, shown.key)
    if best is None:
        return ""
    point = shown.point
    misses = point.fn > point.tp
    fault = "That misses most cases." if misses else "That is a false alarm in most of the others."
    if best.tp <= point.tp if misses else best.tn <= point.tn:
        return fault
    sensitivity, specificity = (percent(best.measures[key].value) for key in ("sensitivity", "specificity"))
    return (
        f"{fault} The Youden point, {positive_rule(shown, best)}, would find "
        f"{sensitivity} and clear {specificity} in this sample."
    )


def _many_class_parts(shown: Subject) -> list[str]:
    analysis = shown.analysis
    first = joined(
        f"The task is to tell apart the {len(shown.classes)} classes of {analysis.predictions.outcome}.",
        accuracy_sentence(shown),
        unusable_sentence(analysis),
        validation_sentence(analysis, shown.scores.trained),
    )
    second = joined(_kappa_sentence(shown), _auc_sentence(shown))
    return [first, second, joined(recall_sentence(shown), order_sentence(shown))]


def _giveaway_sentence(shown: Subject) -> str:
    """No interval allows for this, so it comes before any of them."""
    description = shown.analysis.run.descriptions.get(shown.key)
    suspects = {note.column for note in shown.analysis.notes if note.code == "gives-outcome-away"}
    used = [quoted(name) for name in (description.predictors if description else ()) if name in suspects]
    if not used:
        return ""
    return (
        f"These figures may be far too good: the model uses {listed(used)}, which may give the outcome away."
    )


def _kappa_sentence(shown: Subject) -> str:
    kappa = shown.measure("kappa")
    if kappa.low is None or kappa.high is None:
        return ""
    bands = " to ".join(dict.fromkeys((kappa_band(kappa.low), kappa_band(kappa.high))))
    return f"Kappa is {with_ci(kappa)}: the agreement with the truth is {bands}."


SUMMARY_TAB = Tab(
    "summary",
    "Summary",
    (
        View("summary", "In words", paragraph, always, follows_threshold=True, wants=summary_requests),
        View(
            "headline", "Headline figures", headline, always, follows_threshold=True, wants=summary_requests
        ),
    ),
    lambda analysis: subject(analysis).context,
)
