"""The Thresholds tab."""

from functools import partial

from engine.analysis import Analysis
from engine.arrays import Floats
from engine.estimate import Estimate
from engine.presentation.cells import count_cell, estimate_cell, number_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.lazy_rows import LazyRows
from engine.presentation.measure_text import name_cell, percentage, remarks, written_as
from engine.presentation.performance.grey_zone import grey_zone_sentence, grey_zone_table
from engine.presentation.phrases import joined, sampling_sentence
from engine.presentation.plots.lines import Axis, Line, Stroke
from engine.presentation.plots.threshold_curves import ThresholdCurves
from engine.presentation.subject import Subject, bootstrap, has_roc, subject
from engine.presentation.threshold_words import (
    expected_sentence,
    positive_from,
    positive_means,
    rounded_thresholds,
    threshold_bounds,
    threshold_sentence,
    threshold_text,
)
from engine.presentation.view import Tab, View
from engine.queries.threshold_table import ThresholdTable, threshold_table
from engine.wording import decimals, percent, plain_number, significant

_AT_THE_THRESHOLD = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")
_MOST_POINTS_MARKED = 12
_MOST_DRAWN, _MOST_LISTED = 400, 5_000


def _table(shown: Subject, most: int) -> ThresholdTable:
    table = threshold_table(shown.analysis, shown.key, most)
    assert table
    return table


def curves_plot(analysis: Analysis) -> ThresholdCurves:
    shown = subject(analysis)
    table, threshold = _table(shown, _MOST_DRAWN), shown.point.threshold
    assert threshold is not None
    stroke = Stroke.JOINED_POINTS if len(table.thresholds) <= _MOST_POINTS_MARKED else Stroke.SOLID
    lines = [
        Line(label, table.thresholds, values, series, stroke)
        for label, values, series in (
            ("Sensitivity", table.sensitivity, 1),
            ("Specificity", table.specificity, 0),
            ("PPV", table.ppv, 3),
            ("NPV", table.npv, 2),
        )
        if (values >= 0).any()
    ]
    rule, scale = (
        positive_from(shown),
        "the predicted probability" if shown.scores.trained else shown.score_label,
    )
    reached = ", ".join(
        f"{key} {percent(shown.measure(key).value)}" for key in ("sensitivity", "specificity")
    )
    return ThresholdCurves(
        f"Measures against the threshold: {shown.name}",
        joined(
            f"What {shown.name} gains and loses as its threshold moves; the upright line is the one in use.",
            sampling_sentence(analysis),
            positive_means(shown),
            shown.context,
        ),
        lines=tuple(lines),
        x=Axis(f"Threshold of {scale}", logarithmic=table.logarithmic),
        y=Axis("Value of the measure", shares=True),
        threshold=threshold,
        labels=(f"Positive {rule}: {reached}", f"Positive {rule}", rule),
    )


def chosen_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    point = shown.point
    assert point.threshold is not None
    corrected = "sensitivity_corrected" in point.measures
    span = point.threshold_interval or Estimate(point.threshold)
    blank = (Cell(""),) * corrected
    value = threshold_text(shown, point.threshold)
    if interval := threshold_bounds(shown):
        value += f" ({interval})"
    hover = "The interval shows where the same rule would put the threshold in other samples like this one."
    rows = [
        (Cell("Threshold", hover=hover), Cell(value, point.threshold, low=span.low, high=span.high), *blank)
    ]
    for key in _AT_THE_THRESHOLD:
        expected = point.measures.get(f"{key}_corrected")
        beside = (estimate_cell(expected, percentage, strong=True),) if expected else blank
        rows.append((name_cell(key), estimate_cell(shown.measure(key), written_as(key)), *beside))
    caption = joined(
        threshold_sentence(analysis, shown.key),
        "A threshold that is chosen from the data fits their accidents too. To take that out, the choice was "
        "repeated in many resamples and tested each time on the rows left out: quote the figures "
        "expected in new patients." * corrected,
        "Brackets hold 95% confidence intervals.",
        shown.context,
    )
    header = ("Measure", "In this sample", *("Expected in new patients",) * corrected)
    footnotes = remarks((name_cell(key).text, shown.measure(key)) for key in _AT_THE_THRESHOLD)
    return Grid(f"The threshold in use: {shown.name}", caption, header, rows, footnotes=footnotes)


def all_thresholds_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    table = _table(shown, _MOST_LISTED)
    count = len(table.thresholds)
    caption = joined(
        f"What {shown.name} does at each threshold.",
        f"These are {count:,} of the {table.total:,}, spread along the ROC curve." * (count < table.total),
        "TP, FP, FN and TN count the true and false positives and negatives. A dash stands where a measure "
        "would divide by zero.",
        sampling_sentence(analysis),
        shown.context,
    )
    first = f"Positive {'≥' if shown.point.higher_is_positive else '≤'}"
    measures = ("Sensitivity", "Specificity", "PPV", "NPV", "LR+", "LR−", "Youden's J")
    rounded = rounded_thresholds(shown, table.thresholds)
    rows = LazyRows(range(count), partial(_threshold_row, table, rounded))
    header = (first, *measures, "TP", "FP", "FN", "TN")
    return Grid(f"All thresholds: {shown.name}", caption, header, rows, text_columns=0)


def _threshold_row(table: ThresholdTable, rounded: Floats, at: int) -> tuple[Cell, ...]:
    shares = (table.sensitivity, table.specificity, table.ppv, table.npv)
    return (
        Cell(plain_number(rounded[at]), float(table.thresholds[at])),
        *(number_cell(values[at], percentage) for values in shares),
        *(number_cell(values[at], significant) for values in (table.lr_positive, table.lr_negative)),
        number_cell(table.youden[at], decimals),
        *(count_cell(values[at]) for values in (table.tp, table.fp, table.fn, table.tn)),
    )


def _varies(analysis: Analysis) -> bool:
    counts = subject(analysis).performance.counts
    return has_roc(analysis) and counts is not None and len(counts.values) > 1


def _sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    sensitivity, specificity = (percent(shown.measure(key).value) for key in ("sensitivity", "specificity"))
    return joined(
        threshold_sentence(analysis, shown.key),
        f"In this sample its sensitivity is {sensitivity} and its specificity {specificity}.",
        expected_sentence(shown),
    )


CURVES = View(
    "threshold-curves", "Against the threshold", curves_plot, _varies, follows_threshold=True, wants=bootstrap
)
THRESHOLDS_TAB = Tab(
    "thresholds",
    "Thresholds",
    (
        CURVES,
        View("threshold", "This threshold", chosen_table, _varies, follows_threshold=True, wants=bootstrap),
        View("all-thresholds", "All thresholds", all_thresholds_table, _varies),
        View(
            "grey-zone",
            "Grey zone",
            grey_zone_table,
            _varies,
            controls=("rule_out_sensitivity", "rule_in_specificity"),
            sentence=grey_zone_sentence,
        ),
    ),
    _sentence,
)
