"""The Confusion matrix tab."""

import numpy as np

from engine.analysis import Analysis
from engine.choices import Shares
from engine.presentation.content import Grid
from engine.presentation.phrases import joined
from engine.presentation.plots.matrix import MatrixPlot
from engine.presentation.plots.stacks import StackPlot
from engine.presentation.subject import Subject, always, subject
from engine.presentation.threshold_words import finds_and_clears, positive_means
from engine.presentation.view import Tab, View
from engine.wording import counted, percent

_CONTROLS = ("shares", "totals", "training_rows")
_CELLS = {
    Shares.COUNTS: "Counts of rows",
    Shares.OF_ROW: "Shares of each true class",
    Shares.OF_COLUMN: "Shares of each predicted class",
}


def _chosen_rows(analysis: Analysis) -> Subject:
    return subject(analysis, training_rows=analysis.choices.training_rows)


def _matrix(shown: Subject, shares: Shares, totals: bool) -> MatrixPlot:
    repeated = shown.performance is shown.result.held_out and len(shown.scores.held_out) > 1
    caption = joined(
        f"{_CELLS[shares]} for {shown.name}, with the truth down the side and the prediction across.",
        positive_means(shown),
        "Counts are means over the repeats, to the nearest row." * repeated,
        shown.context,
    )
    outcome = shown.analysis.predictions.outcome
    title = f"Confusion matrix: {shown.name}"
    return MatrixPlot(
        title, caption, shown.point.confusion, shown.classes, outcome, shares, totals, shown.series
    )


def matrix_plot(analysis: Analysis) -> MatrixPlot:
    return _matrix(_chosen_rows(analysis), analysis.choices.shares, analysis.choices.totals)


def matrix_table(analysis: Analysis) -> Grid:
    return matrix_plot(analysis).numbers()


def held_out_matrix(analysis: Analysis) -> MatrixPlot:
    """For the summary, which never shows training rows."""
    return _matrix(subject(analysis), Shares.COUNTS, totals=False)


def _lower_right_higher(shown: Subject) -> np.ndarray:
    """For each predicted class, the rows whose truth lies below it, at it and above it."""
    matrix = shown.point.confusion
    return np.column_stack([np.triu(matrix, 1).sum(0), np.diag(matrix), np.tril(matrix, -1).sum(0)])


def trust_plot(analysis: Analysis) -> StackPlot:
    shown = subject(analysis)
    counts = _lower_right_higher(shown)
    used = np.flatnonzero(counts.sum(axis=1))
    return StackPlot(
        f"How far to trust each prediction: {shown.name}",
        joined(
            f"For each class that {shown.name} predicts, how often the truth is lower, the same or higher.",
            "Classes that are never predicted are left out." * (len(used) < len(counts)),
            shown.context,
        ),
        tuple(shown.classes[at] for at in used),
        ("Truth is lower", "Right", "Truth is higher"),
        counts[used],
        f"Predicted {analysis.predictions.outcome}",
        "Share of those predictions",
    )


def order_sentence(shown: Subject) -> str:
    if "within_one" not in shown.point.measures:
        return ""
    near, higher, lower = (
        percent(shown.measure(key).value) for key in ("within_one", "truth_higher", "truth_lower")
    )
    return (
        f"In this sample {near} of its predictions are within one step; the truth is higher in {higher} and "
        f"lower in {lower}."
    )


def _trust_sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    reading = f"Each bar holds the rows for which {shown.name} made that prediction, split by the truth."
    return joined(reading, order_sentence(shown))


def _is_ordered(analysis: Analysis) -> bool:
    predictions = analysis.predictions
    return predictions.ordered and not predictions.two_classes and subject(analysis).performance.rows > 0


def _sentence(analysis: Analysis) -> str:
    shown = _chosen_rows(analysis)
    if shown.two_classes:
        return joined(finds_and_clears(shown), f"Measured on {shown.rows}.")
    matrix = shown.point.confusion
    right = (
        f"{shown.name} gets {np.trace(matrix):,} of {shown.rows} right "
        f"({percent(shown.measure('accuracy').value)})."
    )
    wrong = matrix - np.diag(np.diag(matrix))
    if not wrong.any():
        return right
    truth, predicted = np.unravel_index(np.argmax(wrong), wrong.shape)
    return (
        f"{right} Its most common mistake is to predict {shown.classes[predicted]} when the truth is "
        f"{shown.classes[truth]} ({counted(int(wrong.max()), 'row')})."
    )


TRUST = View(
    "trust-in-predictions", "Trust in each prediction", trust_plot, _is_ordered, sentence=_trust_sentence
)

CONFUSION_TAB = Tab(
    "confusion",
    "Confusion matrix",
    (
        View("confusion-matrix", "Figure", matrix_plot, always, follows_threshold=True, controls=_CONTROLS),
        View("confusion-table", "Table", matrix_table, always, follows_threshold=True, controls=_CONTROLS),
        TRUST,
    ),
    _sentence,
)
