"""The Thresholds tab."""

from engine.analysis import Analysis
from engine.estimate import Estimate
from engine.presentation.cells import count_cell, estimate_cell, number_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import name_cell, percentage, remarks, written_as
from engine.presentation.phrases import condition, joined
from engine.presentation.plots.lines import Axis, Line
from engine.presentation.plots.threshold_curves import ThresholdCurves
from engine.presentation.subject import Subject, bootstrap, has_roc, subject
from engine.presentation.threshold_words import (
    expected_sentence,
    positive_from,
    positive_means,
    threshold_sentence,
    threshold_text,
)
from engine.presentation.view import Tab, View
from engine.queries.threshold_table import ThresholdTable, Zone, grey_zone, threshold_table
from engine.wording import decimals, percent, significant

_AT_THE_THRESHOLD = ("sensitivity", "specificity", "ppv", "npv", "lr_positive", "lr_negative")


def _table(shown: Subject) -> ThresholdTable:
    table = threshold_table(shown.analysis, shown.key)
    assert table
    return table


def curves_plot(analysis: Analysis) -> ThresholdCurves:
    shown = subject(analysis)
    table, threshold = _table(shown), shown.point.threshold
    assert threshold is not None
    lines = [
        Line(label, table.thresholds, values, series)
        for label, values, series in (
            ("Sensitivity", table.sensitivity, 1),
            ("Specificity", table.specificity, 0),
            ("PPV", table.ppv, 4),
            ("NPV", table.npv, 2),
        )
        if (values >= 0).any()
    ]
    rule = positive_from(shown)
    reached = ", ".join(
        f"{key} {percent(shown.measure(key).value)}" for key in ("sensitivity", "specificity")
    )
    return ThresholdCurves(
        f"Measures against the threshold: {shown.name}",
        joined(
            (
                f"What {shown.name} gains and loses as its threshold moves; the upright line is the "
                "threshold in use."
            ),
            positive_means(shown),
            shown.context,
        ),
        lines=tuple(lines),
        x=Axis(f"Threshold: {shown.score_label}", logarithmic=table.logarithmic),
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
    if span.low is not None:
        value += f" ({significant(span.low)} to {significant(span.high)})"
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
        "expected in new "
        "patients." * corrected,
        "Brackets hold 95% confidence intervals.",
        shown.context,
    )
    header = ("Measure", "In this sample", *("Expected in new patients",) * corrected)
    footnotes = remarks((name_cell(key).text, shown.measure(key)) for key in _AT_THE_THRESHOLD)
    return Grid(f"The threshold in use: {shown.name}", caption, header, rows, footnotes=footnotes)


def all_thresholds_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    table = _table(shown)

    def row(at: int) -> tuple[Cell, ...]:
        threshold = float(table.thresholds[at])
        shares = (table.sensitivity, table.specificity, table.ppv, table.npv)
        return (
            Cell(threshold_text(shown, threshold), threshold),
            *(number_cell(values[at], percentage) for values in shares),
            *(number_cell(values[at], significant) for values in (table.lr_positive, table.lr_negative)),
            number_cell(table.youden[at], decimals),
            *(count_cell(values[at]) for values in (table.tp, table.fp, table.fn, table.tn)),
        )

    count = len(table.thresholds)
    caption = joined(
        f"What {shown.name} does at each threshold.",
        f"These are {count:,} of the {table.total:,} thresholds, spread over their range."
        * (count < table.total),
        (
            "TP, FP, FN and TN count the true and false positives and negatives. A dash stands where "
            "a measure would"
        ),
        "divide by zero, or needs a prevalence.",
        shown.context,
    )
    first = f"Positive {'≥' if shown.point.higher_is_positive else '≤'}"
    header = (
        first,
        "Sensitivity",
        "Specificity",
        "PPV",
        "NPV",
        "LR+",
        "LR−",
        "Youden's J",
        "TP",
        "FP",
        "FN",
        "TN",
    )
    return Grid(
        f"All thresholds: {shown.name}", caption, header, [row(at) for at in range(count)], text_columns=0
    )


def grey_zone_table(analysis: Analysis) -> Grid:
    shown, choices = subject(analysis), analysis.choices
    zones = grey_zone(shown.analysis, shown.key)
    assert zones
    assert zones.rule_out.threshold is not None
    assert zones.rule_in.threshold is not None
    low, high = (threshold_text(shown, each) for each in (zones.rule_out.threshold, zones.rule_in.threshold))

    def row(name: str, scores: str, zone: Zone) -> tuple[Cell, ...]:
        counts = map(count_cell, (zone.rows, zone.positives, zone.negatives))
        shares = (estimate_cell(estimate, percentage) for estimate in (zone.share, zone.risk))
        return (Cell(name, strong=True), Cell(scores), *counts, *shares)

    beyond = "<" if shown.point.higher_is_positive else ">"
    rows = [
        row("Ruled out", f"{beyond} {low}", zones.ruled_out),
        row("Grey zone", "none" if zones.overlap else "between", zones.grey),
        row("Ruled in", positive_from(shown, zones.rule_in), zones.ruled_in),
    ]
    aims = (
        f"a sensitivity of {percent(choices.rule_out_sensitivity, 1)} to rule out and a specificity of "
        f"{percent(choices.rule_in_specificity, 1)} to rule in"
    )
    found = (
        f"One threshold reaches both {aims}, so no grey zone is needed."
        if zones.overlap
        else (
            f"Asking for {aims} leaves {percent(zones.grey.share.value)} of the rows undecided, "
            f"from {low} to {high}."
        )
    )
    caption = joined(
        found,
        "These aims are met in this sample; new patients may fall short of them.",
        "Brackets hold 95% confidence intervals.",
        shown.context,
    )
    header = ("Zone", "Score", "Rows", "Cases", "Others", "Share of rows", f"Risk of {condition(analysis)}")
    footnotes = remarks(
        (each[0].text, zone.risk)
        for each, zone in zip(rows, (zones.ruled_out, zones.grey, zones.ruled_in), strict=True)
    )
    return Grid(f"Rule-out, rule-in and the grey zone: {shown.name}", caption, header, rows, 2, footnotes)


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
        ),
    ),
    _sentence,
)
