"""The Metrics tab: every measure, and what stands beside them."""

from itertools import groupby

from engine.analysis import Analysis
from engine.estimate import Estimate
from engine.measures.catalogue import MEASURES, kappa_band
from engine.presentation.cells import count_cell, number_cell
from engine.presentation.comparison.folds import OWN_FOLDS
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import (
    four_places,
    interval_cell,
    name_cell,
    percentage,
    remarks,
    value_cell,
    with_ci,
    written_as,
)
from engine.presentation.performance.classes import CLASS_VIEWS
from engine.presentation.phrases import joined
from engine.presentation.subject import Subject, always, bootstrap, subject
from engine.presentation.threshold_words import threshold_sentence
from engine.presentation.view import Tab, View
from engine.wording import counted

_STANDARD_ERROR = "How much the AUC would vary from one such sample to the next."


def measures_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    measures = shown.point.measures
    training = subject(analysis, training_rows=True) if shown.result.training else None
    rows: list[tuple[Cell, ...]] = []
    for group, keys in groupby(measures, lambda key: MEASURES[key].group):
        rows.append((Cell(group, strong=True),))
        for key in keys:
            rows += _measure_rows(shown, key, training.point.measures if training else None)
    tested = "Held-out rows" if shown.scores.trained else "Test rows"
    header = ("Measure", tested, "95% CI", "Training rows") if training else ("Measure", "Value", "95% CI")
    caption = joined(
        f"Every measure of {shown.name}, with its 95% confidence interval.",
        "Those of the shares are widened for cross-validation." * bool(shown.performance.refitting > 1),
        threshold_sentence(analysis, shown.key),
        f"The {training.rows} are there only for comparison." if training else "",
        shown.context,
    )
    footnotes = remarks((MEASURES[key].name, estimate) for key, estimate in measures.items())
    return Grid(f"Measures: {shown.name}", caption, header, rows, footnotes=footnotes)


def _measure_rows(shown: Subject, key: str, training: dict[str, Estimate] | None) -> list[tuple[Cell, ...]]:
    estimate, written = shown.point.measures[key], written_as(key, in_full=True)
    band = f" ({kappa_band(estimate.value)})" if key == "kappa" and estimate.value is not None else ""
    method = shown.performance.method if key == "auc" else MEASURES[key].interval
    row = (
        name_cell(key, band),
        value_cell(estimate, written),
        interval_cell(estimate, written, f"Method: {method}." if estimate.low is not None else ""),
    )
    blank = (Cell(""),) * (training is not None)
    rows = [row + ((value_cell(training[key], written),) if training and key in training else blank)]
    if key == "auc" and estimate.se is not None:
        name = Cell("Standard error of the AUC", hover=_STANDARD_ERROR)
        rows.append((name, number_cell(estimate.se, four_places), Cell(""), *blank))
    return rows


def unusable_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    result = shown.result
    rows = []
    for name, used, missing, unclear in zip(
        shown.classes, result.held_out.class_rows, result.missing, result.indeterminate, strict=True
    ):
        total = used + missing + unclear
        share = number_cell((missing + unclear) / total if total else None, percentage)
        rows.append((Cell(name), *map(count_cell, (total, used, missing, unclear)), share))
    caption = joined(
        f"The rows for which {shown.name} gave no usable result, by true class. They are left out of its",
        "measures, which can mislead if one class lacks results more often than another.",
        shown.context,
    )
    outcome = analysis.predictions.outcome
    header = (f"True {outcome}", "Rows", "With a result", "Missing", "Indeterminate", "Share left out")
    return Grid(f"Missing and indeterminate results: {shown.name}", caption, header, rows)


def _unusable(analysis: Analysis) -> int:
    result = subject(analysis).result
    return sum(result.missing) + sum(result.indeterminate)


def unusable_sentence(analysis: Analysis) -> str:
    count = _unusable(analysis)
    return f"It has no usable result for {counted(count, 'further row')}." if count else ""


def accuracy_sentence(shown: Subject) -> str:
    accuracy, guessing = shown.measure("accuracy"), shown.measure("no_information_rate")
    if accuracy.value is None:
        return f"{shown.name} has no result on any test row."
    return (
        f"{shown.name} is right in {with_ci(accuracy, percentage)} of {shown.rows}; always naming the most "
        f"common class would be right in {percentage(guessing.value)}."
    )


def _sentence(analysis: Analysis) -> str:
    return joined(accuracy_sentence(subject(analysis)), unusable_sentence(analysis))


METRICS_TAB = Tab(
    "metrics",
    "Metrics",
    (
        View("measures", "All measures", measures_table, always, follows_threshold=True, wants=bootstrap),
        *CLASS_VIEWS,
        OWN_FOLDS,
        View("missing-results", "Missing results", unusable_table, lambda analysis: _unusable(analysis) > 0),
    ),
    _sentence,
)
