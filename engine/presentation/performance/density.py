"""The Density tab."""

from dataclasses import replace

import numpy as np

from engine.analysis import Analysis
from engine.evaluation.results import ClassResult
from engine.measures.curves import Density
from engine.presentation.phrases import class_label, condition, joined
from engine.presentation.plots.density import Cut, DensityPlot, is_cut_off
from engine.presentation.subject import has_roc, subject
from engine.presentation.threshold_words import positive_from, positive_means, positive_rule
from engine.presentation.view import Tab, View
from engine.wording import counted


def _reading_aid(density: Density) -> str:
    if density.bars:
        return "Each class's bars add up to 100%."
    scaled = "Each curve has the same area, whatever the size of its class."
    return joined(
        scaled,
        "The taller one runs off the top." * is_cut_off(density),
        "The axis is logarithmic, because the values are skewed." * density.logarithmic,
    )


def _sized(name: str, rows: int) -> str:
    return f"{name} (n = {rows:,})"


def density_plot(analysis: Analysis) -> DensityPlot:
    shown = subject(analysis)
    density, point = shown.performance.density, shown.point
    assert density
    assert point.threshold is not None
    rule, errors = positive_from(shown), f"{point.fn:,} missed, {counted(point.fp, 'false alarm')}"
    caption = joined(
        f"The scores of {shown.name} in each true class.",
        _reading_aid(density),
        positive_means(shown),
        f"The shaded parts are the errors: {errors}.",
        shown.context,
    )
    labels = (class_label(analysis, name) for name in shown.classes)
    negative, positive = map(_sized, labels, shown.performance.class_rows)
    cut = Cut(
        point.threshold, point.higher_is_positive, (f"Positive {rule}: {errors}", f"Positive {rule}", rule)
    )
    title = f"Scores by true class: {shown.name}"
    return DensityPlot(title, caption, density, (negative, positive), shown.score_label, cut)


def _shown_class(analysis: Analysis) -> ClassResult | None:
    shown = subject(analysis)
    drawable = [each for each in shown.performance.per_class if each.density and not shown.two_classes]
    chosen = [each for each in drawable if each.name == analysis.choices.shown_class]
    return max(chosen or drawable, key=lambda each: each.rows, default=None)


def shown_class(analysis: Analysis) -> str | None:
    """The class that was picked, or else the largest."""
    one = _shown_class(analysis)
    return one.name if one else None


def _without_tie_breaks(density: Density) -> Density:
    """Joins the bars of probabilities that differ only by the hair that settles a tied vote."""
    if not density.bars:
        return density
    x, bar = np.unique(density.x.round(4), return_inverse=True)
    negative, positive = (
        np.bincount(bar, heights).astype(float) for heights in (density.negative, density.positive)
    )
    return replace(density, x=x, negative=negative, positive=positive)


def class_density_plot(analysis: Analysis) -> DensityPlot:
    shown, one = subject(analysis), _shown_class(analysis)
    assert one
    assert one.density
    label = class_label(analysis, one.name)
    return DensityPlot(
        f"Scores for {condition(analysis, one.name)}: {shown.name}",
        joined(
            f"The probability that {shown.name} gives to {label}, in rows of that class and in the others.",
            _reading_aid(one.density),
            shown.context,
        ),
        _without_tie_breaks(one.density),
        (_sized("Other classes", shown.performance.rows - one.rows), _sized(label, one.rows)),
        f"Predicted probability of {label}",
    )


def _has_density(analysis: Analysis) -> bool:
    return has_roc(analysis) and subject(analysis).performance.density is not None


def _sentence(analysis: Analysis) -> str:
    shown = subject(analysis)
    if one := _shown_class(analysis):
        return (
            f"The less the two overlap, the better {shown.name} tells the {counted(one.rows, 'row')} with "
            f"{condition(analysis, one.name)} from the other {shown.performance.rows - one.rows:,}."
        )
    if shown.point.threshold is None:
        return ""
    point = shown.point
    return (
        f"With {positive_rule(shown)} as positive, {point.fn:,} of {point.tp + point.fn:,} with "
        f"{condition(analysis)} are missed and {point.fp:,} of {point.tn + point.fp:,} without are false "
        "alarms. Where the classes overlap, no threshold avoids both errors."
    )


DENSITY = View("score-density", "Scores by class", density_plot, _has_density, follows_threshold=True)
DENSITY_TAB = Tab(
    "density",
    "Density",
    (
        DENSITY,
        View(
            "class-density",
            "One class against the rest",
            class_density_plot,
            lambda analysis: _shown_class(analysis) is not None,
            controls=("shown_class",),
        ),
    ),
    _sentence,
)
