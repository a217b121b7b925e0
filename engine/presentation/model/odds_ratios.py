"""The forest plot of odds ratios."""

import heapq
from itertools import groupby

from engine.analysis import Analysis
from engine.descriptions import Coefficient, Description, Form
from engine.presentation.model.coefficients import odds_of, ratio_writer
from engine.presentation.model.described import described, fitted_on
from engine.presentation.model.steps import PER_UNIT, Steps, steps_of
from engine.presentation.phrases import class_label, joined, series_of
from engine.presentation.plots.forest import ForestPlot, ForestRow

# About what fills a journal's page.
_MOST_ROWS = 40


def with_ratios(description: Description) -> list[Coefficient]:
    return [c for c in description.coefficients if c.predictor is not None and c.form is not Form.SPLINE]


def odds_ratio_plot(analysis: Analysis) -> ForestPlot:
    description, steps = described(analysis), steps_of(analysis)
    every = with_ratios(description)
    kept = sorted(heapq.nlargest(_MOST_ROWS, range(len(every)), key=lambda at: _strength(every[at])))
    series = series_of(analysis, analysis.shown.key)
    # Beside another step, an unnamed one would make its predictor look weak.
    stepped = any((steps.of(every[at]) or 1) != 1 for at in kept)
    rows = []
    for of_class, group in groupby((every[at] for at in kept), lambda each: each.against_reference):
        if of_class is not None:
            rows.append(
                ForestRow(
                    f"{class_label(analysis, of_class)} against {description.reference_class or 'the rest'}",
                    None,
                )
            )
        for each in group:
            ratio = steps.ratio(each)
            rows.append(ForestRow(_label(each, steps, stepped), ratio, series, written=ratio_writer(ratio)))
    intervals = any(each.estimate.low is not None for each in every)
    axis_label = "Odds ratio"
    sentences = [f"Odds ratios{', with 95% intervals,' * intervals} for {odds_of(analysis)}."]
    sentences.append("They are per one unit of a number, unless another change is named.")
    if len(kept) < len(every):
        which = "clearest" if every[0].z is not None else "largest"
        axis_label += f" (the {len(kept)} {which} of {len(every):,})"
        sentences.append(f"The {len(kept)} {which} of {len(every):,} are drawn; the table has them all.")
    if any(each.form is Form.SPLINE for each in description.coefficients):
        sentences.append("A predictor that enters as a spline has no single odds ratio, and is left out.")
    return ForestPlot(
        f"Odds ratios: {analysis.shown.name}",
        joined(*sentences, description.inference, fitted_on(analysis)),
        tuple(rows),
        axis_label,
        reference=1.0,
        logarithmic=True,
        row_heading="Term",
        heading="Odds ratio" + " (95% CI)" * intervals,
    )


def _strength(coefficient: Coefficient) -> float:
    return abs((coefficient.estimate.value if coefficient.z is None else coefficient.z) or 0.0)


def _label(coefficient: Coefficient, steps: Steps, name_unit_step: bool) -> str:
    change = steps.per(coefficient)
    name = coefficient.predictor if coefficient.form is Form.LOG else coefficient.term
    if coefficient.form is Form.LEVEL and coefficient.reference:
        return f"{name} vs {coefficient.reference}"
    return f"{name}, {change}" if change and (name_unit_step or change != PER_UNIT) else f"{name}"
