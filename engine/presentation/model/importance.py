"""Which predictors a model relies on."""

from collections.abc import Sequence
from typing import Any

from engine.analysis import Analysis, Request
from engine.estimate import Estimate
from engine.explaining.importance import Importance, Importances
from engine.presentation.phrases import joined, measured_on, rows_words, series_of
from engine.presentation.plots.bars import Bar, BarPlot
from engine.wording import decimals

_MOST_BARS = 20


def importance_requests(analysis: Analysis) -> Sequence[Request[Any]]:
    return (Importance(analysis.shown.key),)


def importance_plot(analysis: Analysis) -> BarPlot:
    shown = analysis.shown
    found: Importances = analysis.answers[Importance(shown.key)]
    series, count = series_of(analysis, shown.key), len(found.predictors)
    bars = tuple(
        Bar(each.predictor, Estimate(each.drop, each.drop - each.spread, each.drop + each.spread), series)
        for each in found.predictors[:_MOST_BARS]
    )
    caption = joined(
        f"How far the AUC of {shown.name} falls from {decimals(found.auc)} when one predictor's values are "
        f"shuffled. Lines reach one standard deviation over {found.spread_over} to each side.",
        "Predictors that carry the same information stand in for each other, so each can look unimportant.",
        f"The {len(bars)} largest of {count:,} are drawn." * (len(bars) < count),
        found.remark,
        measured_on(analysis, rows_words(analysis, found.rows, trained=True), trained=True),
    )
    return BarPlot(
        f"Importance of each predictor: {shown.name}",
        caption,
        bars,
        "Fall in AUC when shuffled",
        row_heading="Predictor",
        whiskers="± 1 SD",
    )


def importance_sentence(analysis: Analysis) -> str:
    found: Importances = analysis.answers[Importance(analysis.shown.key)]
    if not found.predictors:
        return found.remark
    most = found.predictors[0]
    if most.drop <= most.spread:
        return f"{analysis.shown.name} keeps about the same AUC whichever one predictor is shuffled."
    return (
        f"{analysis.shown.name} relies most on {most.predictor}: with those values shuffled among the "
        f"rows, its AUC falls by {decimals(most.drop)}."
    )
