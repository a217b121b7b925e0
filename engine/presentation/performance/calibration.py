"""The Calibration tab: whether the risks are right."""

from dataclasses import replace
from math import ceil

import numpy as np

from engine.analysis import Analysis
from engine.measures.curves import Calibration
from engine.presentation.cells import count_cell, estimate_cell, number_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import percentage, with_ci
from engine.presentation.phrases import class_label, condition, joined, sampling_sentence
from engine.presentation.plots.calibration import CalibrationPlot
from engine.presentation.plots.lines import Axis, Line, Stroke
from engine.presentation.subject import Subject, subject
from engine.presentation.view import Tab, View
from engine.wording import decimals

# An interval that reaches past these says too little to call the risks right.
_CLOSE_RATIO = (0.8, 1.25)


def _two_places(value: float | None) -> str:
    return decimals(value, 2)


_FIGURES = (
    ("calibration_intercept", "intercept", _two_places),
    ("calibration_slope", "slope", _two_places),
    ("observed_expected", "observed/expected", _two_places),
    ("brier", "Brier score", decimals),
)


def _calibration(shown: Subject) -> Calibration:
    calibration = shown.performance.calibration
    assert calibration
    return calibration


def calibration_plot(analysis: Analysis) -> CalibrationPlot:
    shown = subject(analysis)
    calibration = _calibration(shown)
    groups = [
        (each.predicted, each.observed.value, each.observed.low, each.observed.high)
        for each in calibration.groups
    ]
    predicted, observed, low, high = np.array(groups, float).reshape(-1, 4).T
    occupied = calibration.edges[1:][calibration.negatives + calibration.positives > 0]
    reach = [*occupied, *observed, *high, *(calibration.smooth.y if calibration.smooth else ())]
    top = min(1.0, ceil(10 * np.nanmax([0.1, *reach])) / 10)
    lines = [
        Line("Groups of rows", predicted, observed, shown.series, Stroke.POINTS, low, high, brief=""),
        Line("", np.array([0, top]), np.array([0, top]), None, Stroke.DOTTED),
    ]
    if smooth := calibration.smooth:
        lows, highs = (calibration.band.low, calibration.band.high) if calibration.band else (None, None)
        lines.insert(0, Line("", smooth.x, smooth.y, shown.series, low=lows, high=highs))
    estimates = [
        (name, estimate, written)
        for key, name, written in _FIGURES
        if (estimate := shown.measure(key)).value is not None
    ]
    figures = [f"{name} {written(estimate.value)}" for name, estimate, written in estimates]
    slope = shown.measure("calibration_slope").value
    brief = shown.name if slope is None else f"Slope {_two_places(slope)}"
    lines[0] = replace(lines[0], label=shown.name, figures=", ".join(figures), brief=brief)
    in_full = ", ".join(f"{name} {with_ci(estimate, written)}" for name, estimate, written in estimates)
    caption = joined(
        f"How often {condition(analysis)} occurred at each risk that {shown.name} predicted, with 95% "
        "confidence intervals; the diagonal is the ideal. The strip shows where each class's risks lie, on "
        "a square-root scale.",
        f"Calibration: {in_full}.",
        sampling_sentence(analysis),
        shown.context,
    )
    return CalibrationPlot(
        f"Calibration: {shown.name}",
        caption,
        lines=tuple(lines),
        x=Axis("Predicted risk"),
        y=Axis("Observed risk"),
        square=True,
        edges=calibration.edges,
        negatives=calibration.negatives,
        positives=calibration.positives,
        classes=(class_label(analysis, shown.classes[0]), class_label(analysis, shown.classes[1])),
        top=top,
    )


def groups_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    rows = [
        (
            Cell(str(place)),
            count_cell(group.rows),
            number_cell(group.predicted, percentage),
            estimate_cell(group.observed, percentage),
        )
        for place, group in enumerate(_calibration(shown).groups, 1)
    ]
    caption = joined(
        "The rows in groups of rising predicted risk, and what happened in each.",
        sampling_sentence(analysis),
        shown.context,
    )
    header = ("Group", "Rows", "Mean predicted risk", "Observed (95% CI)")
    return Grid(f"Predicted and observed risk: {shown.name}", caption, header, rows)


def calibration_sentence(shown: Subject, figures: bool = True) -> str:
    """Calls the risks wrong only if an interval excludes the ideal, and right only if both are narrow."""
    ratio, slope = shown.measure("observed_expected"), shown.measure("calibration_slope")
    if ratio.low is None or ratio.high is None or slope.low is None or slope.high is None:
        return ""
    faults = [
        words
        for words, found in (
            ("too high overall", ratio.high < 1),
            ("too low overall", ratio.low > 1),
            ("too extreme", 0 <= slope.high < 1),
            ("in the wrong order", slope.high < 0),
            ("too cautious", slope.low > 1),
        )
        if found
    ]
    narrow = _CLOSE_RATIO[0] <= min(ratio.low, slope.low) and max(ratio.high, slope.high) <= _CLOSE_RATIO[1]
    if faults:
        verdict = f"are {'slightly ' * narrow}{' and '.join(faults)}"
    elif narrow:
        verdict = "agree closely with what happened on average"
    elif slope.low <= 0:
        verdict = "may have nothing to do with what happened"
    else:
        verdict = "show no clear fault, but the data leave room for one"
    if not figures:
        return f"The predicted risks {verdict}."
    return (
        f"The predicted risks {verdict}: observed/expected is {with_ci(ratio, _two_places)} and the slope "
        f"{with_ci(slope, _two_places)}, where 1 is ideal."
    )


def _has_calibration(analysis: Analysis) -> bool:
    return subject(analysis).performance.calibration is not None


def _sentence(analysis: Analysis) -> str:
    verdict = calibration_sentence(subject(analysis)) or "These rows allow no verdict on the risks."
    return joined(verdict, sampling_sentence(analysis))


CALIBRATION = View("calibration", "Calibration", calibration_plot, _has_calibration)
CALIBRATION_TAB = Tab(
    "calibration",
    "Calibration",
    (CALIBRATION, View("risk-groups", "Risk groups", groups_table, _has_calibration)),
    _sentence,
)
