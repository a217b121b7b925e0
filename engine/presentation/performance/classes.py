"""Each of three or more classes against the rest."""

from functools import partial

from engine.analysis import Analysis
from engine.measures.catalogue import MEASURES
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import percentage, remarks, share_with_ci, written_as
from engine.presentation.phrases import class_label, condition, joined
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.subject import Subject, bootstrap, many_classes, subject
from engine.presentation.view import View

SHARE_LIMITS = (0.0, 1.0)


def class_table(analysis: Analysis) -> Grid:
    shown = subject(analysis)
    results = shown.point.per_class
    keys = [
        key for key in ("precision", "recall", "f1", "auc") if any(key in each.measures for each in results)
    ]
    rows = [
        (
            Cell(each.name),
            count_cell(each.rows),
            *(estimate_cell(each.measures.get(key), written_as(key)) for key in keys),
        )
        for each in results
    ]
    caption = joined(
        "Each class against the rest, with 95% confidence intervals. Precision says how far to trust a",
        "prediction of the class; recall says how much of the class is found.",
        shown.context,
    )
    header = (analysis.predictions.outcome, "Rows", *(MEASURES[key].name for key in keys))
    footnotes = remarks(
        (condition(analysis, each.name), each.measures.get(key)) for each in results for key in keys
    )
    return Grid(f"Results by class: {shown.name}", caption, header, rows, footnotes=footnotes)


def class_forest(key: str, analysis: Analysis) -> ForestPlot:
    shown, measure = subject(analysis), MEASURES[key]
    return ForestPlot(
        f"{measure.name} by class: {shown.name}",
        joined(measure.explanation, "Lines are 95% confidence intervals.", shown.context),
        tuple(
            ForestRow(class_label(analysis, each.name), each.measures[key], shown.series)
            for each in shown.point.per_class
        ),
        measure.name,
        limits=SHARE_LIMITS,
        written=percentage,
        row_heading=analysis.predictions.outcome,
        shares=True,
    )


def recall_sentence(shown: Subject) -> str:
    """The classes that are found most and least often."""
    recalls = {
        each.name: recall
        for each in shown.point.per_class
        if (recall := each.measures["recall"]).value is not None
    }
    if len({recall.value for recall in recalls.values()}) < 2:
        return ""
    worst, *_, best = sorted(recalls, key=lambda name: recalls[name].value or 0.0)
    return (
        f"It finds {share_with_ci(recalls[best])} of the rows with {condition(shown.analysis, best)}, and "
        f"{share_with_ci(recalls[worst])} of those with {condition(shown.analysis, worst)}."
    )


def _sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    reading = (
        f"Precision is how often {shown.name} is right when it names a class, and recall how much of the "
        "class it finds."
    )
    return joined(reading, recall_sentence(shown))


_view = partial(View, applies=many_classes, sentence=_sentence)
PRECISION = _view("precision-by-class", "Share right (precision)", partial(class_forest, "precision"))
RECALL = _view("recall-by-class", "Share found (recall)", partial(class_forest, "recall"))
CLASS_VIEWS = (_view("by-class", "By class", class_table, wants=bootstrap), PRECISION, RECALL)
