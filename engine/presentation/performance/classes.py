"""Each of three or more classes against the rest."""

from functools import partial

from engine.analysis import Analysis
from engine.measures.catalogue import MEASURES
from engine.presentation.cells import count_cell, estimate_cell
from engine.presentation.content import Cell, Grid
from engine.presentation.measure_text import percentage, remarks, written_as
from engine.presentation.phrases import joined
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.subject import bootstrap, many_classes, subject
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
    footnotes = remarks((each.name, each.measures.get(key)) for each in results for key in keys)
    return Grid(f"Results by class: {shown.name}", caption, header, rows, footnotes=footnotes)


def class_forest(key: str, analysis: Analysis) -> ForestPlot:
    shown, measure = subject(analysis), MEASURES[key]
    return ForestPlot(
        f"{measure.name} by class: {shown.name}",
        joined(measure.explanation, "Lines are 95% confidence intervals.", shown.context),
        tuple(ForestRow(each.name, each.measures[key], shown.series) for each in shown.point.per_class),
        measure.name,
        limits=SHARE_LIMITS,
        written=percentage,
        row_heading=analysis.predictions.outcome,
        shares=True,
    )


PRECISION = View("precision-by-class", "Precision", partial(class_forest, "precision"), many_classes)
RECALL = View("recall-by-class", "Recall", partial(class_forest, "recall"), many_classes)
CLASS_VIEWS = (View("by-class", "By class", class_table, many_classes, wants=bootstrap), PRECISION, RECALL)
