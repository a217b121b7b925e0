"""The effect of one predictor across its range."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Floats
from engine.estimate import Estimate
from engine.explaining.effect import Effect, EffectCurve
from engine.explaining.importance import Importance
from engine.presentation.content import Plot
from engine.presentation.measure_text import percentage
from engine.presentation.model.described import described, fitted_on
from engine.presentation.phrases import class_label, condition, joined, series_of, with_unit
from engine.presentation.plots.forest import ForestPlot, ForestRow
from engine.presentation.plots.lines import Axis, Line, LinePlot, Stroke
from engine.recipe import Kind
from engine.table import Column
from engine.wording import counted, exact_percent, plain_number

_MOST_POINTS_MARKED = 12
_MOST_ROWS = 40
_SECONDS_IN_A_YEAR = 365.2425 * 86_400


def effect_predictors(analysis: Analysis) -> tuple[str, ...]:
    return described(analysis).predictors


def effect_predictor(analysis: Analysis) -> str:
    """The one that was picked, or else the one that seems to matter most."""
    description, picked = described(analysis), analysis.choices.effect_predictor
    if picked is not None and picked in description.predictors:
        return picked
    if tested := [
        (abs(each.z), each.predictor) for each in description.coefficients if each.z and each.predictor
    ]:
        return max(tested)[1]
    question = description.tree[0].question if description.tree else ""
    if asked := [name for name in description.predictors if question.startswith(f"{name} ")]:
        return max(asked, key=len)
    # A curve that is already there comes first, so that a later answer never makes this view wait again.
    key = analysis.shown.key
    drawn = [each.predictor for each in analysis.answers if isinstance(each, Effect) and each.key == key]
    importances = analysis.answer(Importance(key))
    ranked = [each.predictor for each in importances.predictors] if importances else []
    return next(name for name in (*drawn, *ranked, *description.predictors) if name in description.predictors)


def effect_requests(analysis: Analysis) -> Sequence[Request[Any]]:
    return (Effect(analysis.shown.key, effect_predictor(analysis)),)


def effect_plot(analysis: Analysis) -> Plot:
    curve: EffectCurve = analysis.answers[effect_requests(analysis)[0]]
    title = f"Effect of {curve.values.name}: {analysis.shown.name}"
    return (_of_categories if curve.values.has_levels else _of_numbers)(analysis, curve, title)


def effect_sentence(analysis: Analysis) -> str:
    curve: EffectCurve = analysis.answers[effect_requests(analysis)[0]]
    name, classes = curve.values.name, analysis.predictions.classes
    moved = len(classes) - 1 if analysis.predictions.two_classes else int(np.ptp(curve.mean, axis=0).argmax())
    means = curve.mean[:, moved]
    lowest, highest = int(means.argmin()), int(means.argmax())
    of = f"the mean predicted probability of {condition(analysis, classes[moved])}"
    if percentage(means[lowest]) == percentage(means[highest]):
        return f"Changing {name} alone leaves {of} at {percentage(means[lowest])}."
    low, high = (f"{percentage(means[at])} at {_value(curve.values, at)}" for at in (lowest, highest))
    return (
        f"Changing {name} alone moves {of} from {low} to {high}. That describes the model, and not a cause."
    )


def _value(column: Column, at: int) -> str:
    if column.kind is not Kind.NUMBER:
        return column.text(at)
    return joined(plain_number(float(f"{column.values[at]:.4g}")), column.unit)


def _caption(analysis: Analysis, curve: EffectCurve, reading_aid: str) -> str:
    predictions = analysis.predictions
    of = condition(analysis) if predictions.two_classes else f"each class of {predictions.outcome}"
    return joined(
        f"The mean predicted probability of {of} if {counted(curve.rows, 'training row')} all had this "
        f"value of {curve.values.name} and kept their other values.",
        reading_aid,
        "It shows how the model behaves, and not what causes the outcome.",
        _prevalence_sentence(analysis, curve),
        fitted_on(analysis),
    )


def _prevalence_sentence(analysis: Analysis, curve: EffectCurve) -> str:
    if curve.prevalence is not None:
        return f"The probabilities are adjusted to a prevalence of {exact_percent(curve.prevalence)}."
    sampled = "The probabilities reflect the share of cases in this sample, and are not a patient's risk."
    return sampled * analysis.inputs.study.case_control


def _axis_label(analysis: Analysis) -> str:
    predictions = analysis.predictions
    return (
        "Predicted probability"
        + f" of {class_label(analysis, predictions.classes[-1])}" * predictions.two_classes
    )


def _of_numbers(analysis: Analysis, curve: EffectCurve, title: str) -> LinePlot:
    column, two = curve.values, analysis.predictions.two_classes
    x = _positions(column)
    few = len(x) <= _MOST_POINTS_MARKED
    stroke = Stroke.JOINED_POINTS if few else Stroke.SOLID
    if two:
        series = series_of(analysis, analysis.shown.key)
        lines = [Line("", x, curve.mean[:, -1], series, stroke, curve.low[:, -1], curve.high[:, -1])]
    else:
        classes = enumerate(analysis.predictions.classes)
        lines = [Line(class_label(analysis, name), x, curve.mean[:, at], at, stroke) for at, name in classes]
    rug = () if few else curve.deciles
    reading_aid = joined(
        "The band holds the middle half of those rows; it is not a confidence interval." * two,
        "The marks along the foot divide the training rows into tenths." * bool(rug),
    )
    drawn = (curve.mean[:, -1], curve.high[:, -1]) if two else curve.mean
    top = min(1.0, 1.1 * float(np.max(drawn, initial=0.01)))
    label = with_unit(column.name, "year" if column.kind is Kind.DATE else column.unit)
    return LinePlot(
        title,
        _caption(analysis, curve, reading_aid),
        lines=tuple(lines),
        x=Axis(label, whole=few and bool(np.all(x == np.round(x)))),
        y=Axis(_axis_label(analysis), (-0.015 * top, 1.015 * top), shares=True),
        rug=rug,
    )


def _positions(column: Column) -> Floats:
    """A date is placed by its year and the part of it that has passed."""
    if column.kind is not Kind.DATE:
        return column.values.astype(float)
    seconds: Floats = column.values.astype("datetime64[s]").astype(float)
    return 1970 + seconds / _SECONDS_IN_A_YEAR


def _of_categories(analysis: Analysis, curve: EffectCurve, title: str) -> ForestPlot:
    column, predictions = curve.values, analysis.predictions
    two = predictions.two_classes
    classes = [1] if two else range(len(predictions.classes))
    points = min(len(column.values), max(2, _MOST_ROWS // len(classes)))
    rows = []
    for at in classes:
        series = series_of(analysis, analysis.shown.key) if two else at
        rows += [ForestRow(condition(analysis, predictions.classes[at]), None)] * (not two)
        for point in range(points):
            estimate = Estimate(curve.mean[point, at], curve.low[point, at], curve.high[point, at])
            rows.append(ForestRow(column.text(point), estimate, series))
    reading_aid = joined(
        "Lines hold the middle half of those rows; they are not confidence intervals.",
        f"The first {points} of {len(column.values)} categories are drawn." * (points < len(column.values)),
    )
    return ForestPlot(
        title,
        _caption(analysis, curve, reading_aid),
        tuple(rows),
        _axis_label(analysis),
        limits=(0.0, 1.0),
        written=percentage,
        row_heading=column.name,
        side_label=column.name,
        shares=True,
        heading="Mean (middle half)",
    )
