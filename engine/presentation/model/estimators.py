"""Logistic regression by linear programming beside the usual estimate, by maximum likelihood."""

from functools import partial

import numpy as np

from engine.analysis import Analysis
from engine.presentation.content import Cell, Grid
from engine.presentation.lazy_rows import LazyRows
from engine.presentation.phrases import condition
from engine.queries.operating import operating_point
from engine.study import ModelCandidate
from engine.wording import DASH, percent, significant

Weights = dict[str, float]


def estimator_keys(analysis: Analysis) -> list[str]:
    """The candidates of both kinds, if both are there and one of them is on display."""
    models = {
        candidate.key: candidate.model
        for candidate in analysis.inputs.study.candidates
        if isinstance(candidate, ModelCandidate)
        and candidate.model in ("logistic", "logistic-lp")
        and candidate.key in analysis.run.descriptions
        and candidate.key in analysis.predictions.scores
    }
    return list(models) if len(set(models.values())) == 2 and analysis.shown.key in models else []


def estimators_table(analysis: Analysis) -> Grid:
    keys = estimator_keys(analysis)
    weights = [_weights(analysis, key) for key in keys]
    terms = dict.fromkeys(term for each in weights for term in each)
    leading = [
        (Cell("Rows classified correctly"),),
        (Cell("Training rows"), *(_correct(analysis, key, training=True) for key in keys)),
        (Cell("Held-out rows"), *(_correct(analysis, key, training=False) for key in keys)),
        (Cell("Coefficients"),),
    ]
    two = analysis.predictions.two_classes
    outcome = condition(analysis) if two else analysis.predictions.outcome
    return Grid(
        "Linear programming beside maximum likelihood",
        f"Two ways to estimate the logistic model for {outcome}. "
        "Coefficients are in log-odds per unit of the term, from all training rows.",
        ("", *(analysis.predictions.scores[key].name for key in keys)),
        LazyRows([*leading, *terms], partial(_row, weights)),
        footnotes=()
        if two
        else (
            "The linear programme sets each class against the rest, so its coefficients differ in meaning.",
        ),
    )


def _weights(analysis: Analysis, key: str) -> Weights:
    equation = analysis.run.descriptions[key].equation
    if equation is None:
        return {}
    names = ["Intercept", *(term.name for term in equation.terms)]
    return {
        f"{name} ({line.for_class})" if len(equation.lines) > 1 else name: weight
        for line in equation.lines
        for name, weight in zip(names, (line.intercept, *line.weights), strict=True)
    }


def _correct(analysis: Analysis, key: str, training: bool) -> Cell:
    confusion = operating_point(analysis.choosing(training_rows=training), key).confusion
    right, rows = int(np.trace(confusion)), int(confusion.sum())
    return Cell(f"{right:,} of {rows:,} ({percent(right / rows if rows else None, 1)})", right)


def _row(weights: list[Weights], entry: str | tuple[Cell, ...]) -> tuple[Cell, ...]:
    if not isinstance(entry, str):
        return entry
    values = (each.get(entry) for each in weights)
    return (Cell(entry), *(Cell(DASH) if v is None else Cell(significant(v, 4), v) for v in values))
