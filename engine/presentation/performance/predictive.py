"""Predictive values at a prevalence, told as counts."""

from engine.analysis import Analysis
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import percentage, remarks
from engine.presentation.phrases import condition, joined
from engine.presentation.plots.lines import UNIT_RANGE, Axis, Line, LinePlot
from engine.presentation.plots.moving_lines import MovingLines
from engine.presentation.subject import Subject, subject, two_classes
from engine.presentation.threshold_words import positive_means
from engine.presentation.view import View
from engine.queries.usefulness import predictive_values
from engine.wording import exact_percent

_HEADER = ("Of 1,000", "With the condition", "Without it", "Total", "The result is right in")


def thousand_sentence(shown: Subject) -> str:
    values = predictive_values(shown.analysis, shown.key)
    if values is None:
        return ""
    (tn, fp), (fn, tp) = values.of_thousand.tolist()
    source = "" if values.typed else ", as in this sample"
    return (
        f"At a prevalence of {exact_percent(values.prevalence)}{source}, {tp + fp:,} of 1,000 such patients "
        f"would test positive, and {tp:,} of those would have {condition(shown.analysis)}. So would {fn:,} "
        f"of the {tn + fn:,} who test negative."
    )


def thousand_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    title = f"Predictive values: {shown.name}"
    values = predictive_values(shown.analysis, shown.key)
    if values is None:
        reason = (
            "Predictive values need the prevalence where the test will be used, which these rows cannot give."
        )
        return Grid(title, joined(reason, shown.context), _HEADER, ())
    (tn, fp), (fn, tp) = values.of_thousand.tolist()
    rows = [
        (
            Cell("Test positive (PPV)"),
            *map(count_cell, (tp, fp, tp + fp)),
            estimate_cell(values.ppv, percentage, True),
        ),
        (
            Cell("Test negative (NPV)"),
            *map(count_cell, (fn, tn, fn + tn)),
            estimate_cell(values.npv, percentage, True),
        ),
        (Cell("Total"), *map(count_cell, (tp + fn, fp + tn, tp + fp + fn + tn)), Cell("")),
    ]
    caption = joined(
        thousand_sentence(shown),
        "Brackets hold 95% confidence intervals.",
        positive_means(shown),
        shown.context,
    )
    # The remark on a value with an interval only names the prevalence, as the title does.
    unusual = (each for each in (("PPV", values.ppv), ("NPV", values.npv)) if each[1].low is None)
    return Grid(
        f"{title}, at a prevalence of {exact_percent(values.prevalence)}",
        caption,
        _HEADER,
        rows,
        footnotes=remarks(unusual),
    )


def prevalence_plot(analysis: Analysis) -> LinePlot:
    shown = subject(analysis)
    values = predictive_values(shown.analysis, shown.key)
    assert values
    return MovingLines(
        f"Predictive values by prevalence: {shown.name}",
        joined(
            "How often a positive and a negative result would be right at each prevalence, if sensitivity "
            "and specificity stayed as they are here.",
            positive_means(shown),
            shown.context,
        ),
        lines=(
            Line("PPV", values.ppv_curve.x, values.ppv_curve.y, 1, figures=percentage(values.ppv.value)),
            Line("NPV", values.npv_curve.x, values.npv_curve.y, 0, figures=percentage(values.npv.value)),
        ),
        x=Axis("Prevalence", (0, 1), shares=True),
        y=Axis("Predictive value", UNIT_RANGE, shares=True),
        mark=(values.prevalence, f"Prevalence {exact_percent(values.prevalence)}"),
    )


def _has_values(analysis: Analysis) -> bool:
    shown = subject(analysis)
    return shown.two_classes and predictive_values(shown.analysis, shown.key) is not None


PREVALENCE = View(
    "predictive-values-by-prevalence",
    "By prevalence",
    prevalence_plot,
    _has_values,
    follows_threshold=True,
    controls=("prevalence",),
)
# It applies even without a prevalence, because the box to type one in stands beside it.
PREDICTIVE_VIEWS = (
    View(
        "predictive-values",
        "Predictive values",
        thousand_table,
        two_classes,
        follows_threshold=True,
        controls=("prevalence",),
    ),
    PREVALENCE,
)
