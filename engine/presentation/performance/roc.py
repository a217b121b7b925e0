"""The ROC tab."""

from dataclasses import replace

import numpy as np

from engine.analysis import Analysis
from engine.estimate import Estimate
from engine.evaluation.results import Method
from engine.measures.curves import Roc
from engine.presentation.cells import stated
from engine.presentation.measure_text import percentage, with_ci
from engine.presentation.phrases import class_label, condition, joined, mean_over_parts, sampling_sentence
from engine.presentation.plots.lines import UNIT_RANGE, Axis, Line, LinePlot, Stroke
from engine.presentation.plots.operating_curve import OperatingCurve
from engine.presentation.subject import Subject, has_roc, subject
from engine.presentation.threshold_words import positive_from, positive_means, threshold_text
from engine.presentation.view import Tab, View
from engine.queries.operating import OperatingPoint, youden_point
from engine.wording import decimals, percent

CHANCE = Line("", np.array([0.0, 1.0]), np.array([0.0, 1.0]), None, Stroke.DOTTED)
FALSE_ALARMS, SENSITIVITY = Axis("1 − specificity", UNIT_RANGE), Axis("Sensitivity", UNIT_RANGE)


def _number(estimate: Estimate) -> float:
    return np.nan if estimate.value is None else estimate.value


def _place(point: OperatingPoint) -> tuple[float, float]:
    return 1 - _number(point.measures["specificity"]), _number(point.measures["sensitivity"])


def _youden_name(point: OperatingPoint | None) -> str:
    """One that was frozen on the first file need not be the best point of this curve."""
    frozen = point and point.origin and not point.origin.from_these_rows
    return "Youden point of the first file" if frozen else "Youden point"


def roc_line(label: str, roc: Roc, auc: Estimate, series: int) -> Line:
    return Line(label, roc.curve.x, roc.curve.y, series, figures=f"AUC {stated(auc)}")


def _auc_method(shown: Subject, roc: Roc) -> str:
    performance = shown.performance
    folded = performance.method is Method.FOLDS
    return joined(
        f"The AUC{f', {mean_over_parts(shown.analysis)},' * folded} is {with_ci(performance.auc)}.",
        f"Its interval is by {performance.method}." * (performance.auc.low is not None),
        f"The drawn curve pools the held-out rows, and its area is {decimals(roc.area)}." * folded,
    )


def roc_plot(analysis: Analysis) -> OperatingCurve:
    shown, choices = subject(analysis), analysis.choices
    roc = shown.performance.roc
    assert roc
    own = roc_line(shown.name, roc, shown.performance.auc, shown.series)
    lines = [CHANCE, replace(own, brief=f"AUC {decimals(shown.performance.auc.value)}")]
    if choices.band:
        nothing = np.full(len(roc.band.x), np.nan)
        lines.append(Line("", roc.band.x, nothing, shown.series, low=roc.band.low, high=roc.band.high))
    if choices.smoothed and roc.smoothed:
        area = f"AUC {decimals(shown.measure('smoothed_auc').value)}"
        lines.append(Line("Smoothed", roc.smoothed.x, roc.smoothed.y, None, Stroke.DASHED, figures=area))
    best = youden_point(shown.analysis, shown.key)
    youden = None
    if best and best.threshold is not None:
        youden = (*_place(best), threshold_text(shown, best.threshold))
    caption = joined(
        f"The sensitivity and specificity of {shown.name} at every threshold; the diagonal is guessing.",
        _auc_method(shown, roc),
        "The band is a 95% confidence interval for the sensitivity at each specificity." * choices.band,
        ("The smoothed curve is binormal." if roc.smoothed else "These scores allow no smoothed curve.")
        * choices.smoothed,
        positive_means(shown),
        shown.context,
    )
    readout = (
        f"Threshold {positive_from(shown)}",
        f"Sensitivity {percentage(shown.measure('sensitivity').value)}",
        f"Specificity {percentage(shown.measure('specificity').value)}",
    )
    return OperatingCurve(
        f"ROC curve: {shown.name}",
        caption,
        lines=tuple(lines),
        x=FALSE_ALARMS,
        y=SENSITIVITY,
        square=True,
        path=roc.curve,
        thresholds=roc.thresholds,
        point=_place(shown.point),
        youden=youden,
        youden_label=_youden_name(best),
        readout="\n".join(readout),
        sags=roc.area < 0.5,
    )


def precision_recall_plot(analysis: Analysis) -> OperatingCurve:
    shown = subject(analysis)
    result = shown.performance.precision_recall
    assert result
    average = shown.measure("average_precision")
    figures = f"average precision {decimals(average.value)}"
    return OperatingCurve(
        f"Precision–recall curve: {shown.name}",
        joined(
            "The share of positive results that are right, against the share of cases that are found.",
            f"The average precision is {with_ci(average)}; guessing gives the prevalence.",
            sampling_sentence(analysis),
            positive_means(shown),
            shown.context,
        ),
        lines=(
            Line(shown.name, result.curve.x, result.curve.y, shown.series, Stroke.STEPS, figures=figures),
            Line("Guessing", CHANCE.x, np.full(2, result.chance), None, Stroke.DOTTED),
        ),
        x=Axis("Recall (sensitivity)", UNIT_RANGE),
        y=Axis("Precision (PPV)", UNIT_RANGE),
        square=True,
        path=result.curve,
        thresholds=result.thresholds,
        point=(_number(shown.measure("sensitivity")), _number(shown.measure("ppv"))),
    )


def class_rocs_plot(analysis: Analysis) -> LinePlot:
    shown = subject(analysis)
    lines = [
        replace(
            roc_line(class_label(analysis, each.name), each.roc, each.measures["auc"], series),
            brief=f"{each.name}: AUC {decimals(each.measures['auc'].value, 2)}",
        )
        for series, each in enumerate(shown.performance.per_class)
        if each.roc
    ]
    caption = joined(
        f"How well {shown.name} tells each class from all the others, with 95% confidence intervals.",
        "The curves pool the held-out rows." * (shown.performance.method is Method.FOLDS),
        shown.context,
    )
    title = f"ROC curves by class: {shown.name}"
    return LinePlot(title, caption, lines=(CHANCE, *lines), x=FALSE_ALARMS, y=SENSITIVITY, square=True)


def _has_precision_recall(analysis: Analysis) -> bool:
    return has_roc(analysis) and subject(analysis).performance.precision_recall is not None


def _has_class_rocs(analysis: Analysis) -> bool:
    shown = subject(analysis)
    return not shown.two_classes and any(each.roc for each in shown.performance.per_class)


def _sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    auc = shown.measure("auc")
    if not shown.two_classes:
        return (
            f"Over the classes, {shown.name} has a mean AUC of {with_ci(auc)} on {shown.rows}; "
            "guessing has 0.5."
        )
    ranks = (
        f"{shown.name} has an AUC of {with_ci(auc)} on {shown.rows}: it ranks a row with "
        f"{condition(analysis)} ahead of one without {percent(auc.value)} of the time."
    )
    best = youden_point(shown.analysis, shown.key)
    if not best or best.threshold is None:
        return ranks
    sensitivity, specificity = (
        percentage(best.measures[key].value) for key in ("sensitivity", "specificity")
    )
    return (
        f"{ranks} The {_youden_name(best)}, {threshold_text(shown, best.threshold)}, has sensitivity "
        f"{sensitivity} and specificity {specificity}."
    )


def _precision_sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    result = shown.performance.precision_recall
    assert result
    return (
        "The curve shows how often a positive result is right as more of the cases are found. "
        f"{shown.name} has an average precision of {with_ci(shown.measure('average_precision'))}; "
        f"guessing has {decimals(result.chance)}."
    )


ROC = View("roc-curve", "ROC curve", roc_plot, has_roc, follows_threshold=True, controls=("smoothed", "band"))
CLASS_ROCS = View("roc-by-class", "Each class against the rest", class_rocs_plot, _has_class_rocs)
PRECISION_RECALL = View(
    "precision-recall",
    "Precision–recall",
    precision_recall_plot,
    _has_precision_recall,
    follows_threshold=True,
    sentence=_precision_sentence,
)
ROC_TAB = Tab("roc", "ROC", (ROC, PRECISION_RECALL, CLASS_ROCS), _sentence)
