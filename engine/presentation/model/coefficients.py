"""The table of coefficients and odds ratios."""

import math
from dataclasses import dataclass
from functools import partial

from engine.analysis import Analysis
from engine.descriptions import Coefficient, Form, odds_ratio
from engine.estimate import Estimate
from engine.presentation.content import Cell, Grid
from engine.presentation.model.described import described, fitted_on
from engine.presentation.model.lazy_rows import LazyRows
from engine.presentation.phrases import condition
from engine.wording import DASH, decimals, listed, p_value, quoted, significant

_ODDS_RATIO = "How many times the odds are multiplied by this change, with the other predictors held fixed."


def per(coefficient: Coefficient, steps: dict[str, float]) -> str:
    """The change that the odds ratio is for, as in 'per 10 years' or 'against female'."""
    if coefficient.form is Form.LEVEL:
        return f"against {coefficient.reference}" if coefficient.reference else ""
    if coefficient.predictor is None or coefficient.default_step is None:
        return ""
    step = steps.get(coefficient.predictor, coefficient.default_step)
    if coefficient.form is Form.LOG:
        return "per doubling" if step == 2 else f"per {step:g}-fold rise"
    return f"per {step:g} {coefficient.unit}".strip()


def ratio_of(coefficient: Coefficient, steps: dict[str, float]) -> Estimate:
    return odds_ratio(coefficient, steps.get(coefficient.predictor or ""))


def ratio_text(ratio: float | None, closest: float | None = None) -> str:
    """Three digits, or as many as it takes to tell `closest`, by default the ratio itself, from 1."""
    closest = ratio if closest is None else closest
    if ratio is None or closest is None or not 0 < abs(closest - 1) < 0.1:
        return f"{ratio:.2e}" if ratio and 1e5 <= ratio < math.inf else significant(ratio)
    places = min(6, 1 - math.floor(math.log10(abs(closest - 1))))
    return decimals(ratio, places) if 0.5 < ratio < 2 else ratio_text(ratio)


def ratio_interval(ratio: Estimate) -> str:
    if ratio.low is None or ratio.high is None:
        return ""
    closest = max(ratio.low, ratio.high, key=lambda bound: abs(bound - 1))
    return f"{ratio_text(ratio.low, closest)} to {ratio_text(ratio.high, closest)}"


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
        *["95% interval"] * columns.intervals,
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
        LazyRows(coefficients, partial(_row, columns, analysis.choices.steps)),
        text_columns=2 + columns.classes,
        footnotes=tuple(filter(None, footnotes)),
    )


def _row(columns: _Columns, steps: dict[str, float], coefficient: Coefficient) -> tuple[Cell, ...]:
    estimate, ratio = coefficient.estimate, ratio_of(coefficient, steps)
    cells = [Cell(coefficient.against_reference or "")] * columns.classes
    cells += [Cell(coefficient.term), Cell(per(coefficient, steps))]
    cells.append(Cell(ratio_text(ratio.value), ratio.value, ratio.remark or _ODDS_RATIO))
    if columns.intervals:
        cells.append(Cell(ratio_interval(ratio) or DASH, hover=ratio.remark, low=ratio.low, high=ratio.high))
    cells.append(Cell(significant(estimate.value, 4), estimate.value, estimate.remark))
    if columns.errors:
        cells.append(Cell(significant(estimate.se, 4), estimate.se))
    if columns.tests:
        cells += [
            Cell(decimals(coefficient.z, 2), coefficient.z),
            Cell(p_value(coefficient.p), coefficient.p),
        ]
    return tuple(cells)
