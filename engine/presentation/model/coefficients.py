"""The table of coefficients and odds ratios."""

import math
from dataclasses import dataclass
from functools import partial

from engine.analysis import Analysis
from engine.descriptions import Coefficient
from engine.estimate import Estimate
from engine.presentation.cells import Written, bounds
from engine.presentation.content import Cell, Grid
from engine.presentation.lazy_rows import LazyRows
from engine.presentation.model.described import described, fitted_on
from engine.presentation.model.steps import Steps, steps_of
from engine.presentation.phrases import condition
from engine.wording import DASH, decimals, listed, p_value, quoted, significant

_ODDS_RATIO = "How many times the odds are multiplied by this change, with the other predictors held fixed."


def ratio_text(ratio: float | None, places: int | None = None) -> str:
    """Three digits, unless `places` are given for a ratio near 1."""
    if ratio is not None and not 1e-99 < ratio < 1e99:
        # Past this it is 0 or infinite only because a float cannot hold it.
        return "<1e−99" if ratio < 1 else ">1e+99"
    if ratio and not 1e-4 <= ratio < 1e5:
        return f"{ratio:.2e}".replace("-", "−")
    return decimals(ratio, places) if places and ratio and 0.05 < ratio < 10 else significant(ratio)


def ratio_writer(ratio: Estimate) -> Written:
    """Gives a ratio and its bounds the same places: two, or as many as it takes to tell them from 1."""
    gap = max((abs(each - 1) for each in (ratio.value, ratio.low, ratio.high) if each is not None), default=1)
    return partial(ratio_text, places=min(6, 1 - math.floor(math.log10(gap))) if 0 < gap < 0.1 else 2)


def stepped(analysis: Analysis) -> dict[str, Coefficient]:
    """By predictor, a coefficient of each one whose odds ratio can be stated per a step."""
    return {
        coefficient.predictor: coefficient
        for coefficient in described(analysis).coefficients
        if coefficient.predictor is not None and coefficient.default_step is not None
    }


def odds_of(analysis: Analysis) -> str:
    if analysis.predictions.two_classes:
        return f"the odds of {condition(analysis)}"
    reference = described(analysis).reference_class
    return f"the odds of each class of {analysis.predictions.outcome} against {reference or 'the rest'}"


@dataclass(frozen=True)
class _Columns:
    classes: bool
    errors: bool
    intervals: bool
    tests: bool


def coefficient_table(analysis: Analysis) -> Grid:
    description = described(analysis)
    coefficients = description.coefficients
    columns = _Columns(
        classes=coefficients[0].against_reference is not None,
        errors=any(each.estimate.se is not None for each in coefficients),
        intervals=any(each.estimate.low is not None for each in coefficients),
        tests=any(each.p is not None for each in coefficients),
    )
    header = (
        *["Class"] * columns.classes,
        "Term",
        "Change",
        "Odds ratio",
        *["95% CI"] * columns.intervals,
        "Coefficient",
        *["Standard error"] * columns.errors,
        *["z", "p"] * columns.tests,
    )
    footnotes = [description.inference]
    if description.dropped:
        names = listed([quoted(term) for term in description.dropped])
        footnotes.append(f"Left out, because the other terms determine them: {names}.")
    return Grid(
        f"Coefficients: {analysis.shown.name}",
        f"Odds ratios and coefficients for {odds_of(analysis)}. A coefficient is the change in log-odds "
        f"per one unit of its term. {fitted_on(analysis)}",
        header,
        LazyRows(coefficients, partial(_row, columns, steps_of(analysis))),
        text_columns=2 + columns.classes,
        footnotes=tuple(filter(None, footnotes)),
    )


def _row(columns: _Columns, steps: Steps, coefficient: Coefficient) -> tuple[Cell, ...]:
    estimate, ratio = coefficient.estimate, steps.ratio(coefficient)
    written = ratio_writer(ratio)
    cells = [Cell(coefficient.against_reference or "")] * columns.classes
    cells += [Cell(coefficient.term), Cell(steps.per(coefficient))]
    cells.append(Cell(written(ratio.value), ratio.value, ratio.remark or _ODDS_RATIO))
    if columns.intervals:
        cells.append(Cell(bounds(ratio, written) or DASH, hover=ratio.remark, low=ratio.low, high=ratio.high))
    cells.append(Cell(significant(estimate.value, 4), estimate.value, estimate.remark))
    if columns.errors:
        cells.append(Cell(significant(estimate.se, 4), estimate.se))
    if columns.tests:
        cells += [
            Cell(decimals(coefficient.z, 2), coefficient.z),
            Cell(p_value(coefficient.p), coefficient.p),
        ]
    return tuple(cells)
