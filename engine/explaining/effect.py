"""The effect of one predictor across its range: partial dependence, in the predictor's own units."""

from dataclasses import dataclass, replace

import numpy as np

from engine.analysis import Analysis, Request
from engine.arrays import Floats
from engine.jobs import Job
from engine.measures.prevalence import shift_risk
from engine.notes import FourfoldError
from engine.recipe import Kind
from engine.table import Column
from engine.validation.plan import training_mask, training_prevalence
from engine.validation.refit import Refit
from engine.validation.tables import Tables, at_rows, shared_tables
from engine.wording import quoted

_POINTS = 40
_MOST_ROWS = 300
_CELLS_AT_ONCE = 4_000_000
# A model says little about the last few values at either end, which would also squeeze the axis.
_RANGE = (0.01, 0.99)
_BAND = (0.25, 0.75)


@dataclass(frozen=True, eq=False)
class EffectCurve:
    """The probabilities that `rows` training rows get when the predictor is set to each of some values.

    `values` is a column of the predictor's kind, with its name and unit; `values.text(i)` words a point.
    `mean`, and the quartiles `low` and `high` over the rows, have the shape (points, classes).
    `deciles` of a number show where the data lie. With cases and controls, the probabilities are brought
    to the study's `prevalence`, and where that is None they reflect the sample.
    """

    values: Column
    mean: Floats
    low: Floats
    high: Floats
    deciles: tuple[float, ...]
    rows: int
    prevalence: float | None = None


@dataclass(frozen=True)
class Effect(Request[EffectCurve]):
    key: str
    predictor: str

    def compute(self, job: Job, analysis: Analysis) -> EffectCurve:
        job.progress(0, f"Varying {self.predictor}")
        name = analysis.inputs.table.column(self.predictor).name
        study = analysis.inputs.study
        prevalence = study.prevalence if study.case_control and analysis.predictions.two_classes else None
        refit = Refit.of(analysis.inputs, self.key)
        return job.call(_curve, shared_tables(analysis.inputs), refit, name, prevalence)


def _curve(tables: Tables, refit: Refit, name: str, prevalence: float | None) -> EffectCurve:
    plan, model = refit.plan(tables), refit.model(tables)
    if name not in model.predictors:
        raise FourfoldError(f"The model does not use {quoted(name)}, so that has no effect on it.")
    training = plan.predictions.rows[training_mask(plan.predictions)]
    column = tables.column(name)
    known = at_rows(column, training[~column.missing[training]])
    if not len(known.values):
        raise FourfoldError(f"{quoted(name)} is empty in the training rows, so it has no effect.")
    values = _grid(known)
    points = len(values.values)
    any_row = np.full(points, training[0])
    varied = model.matrix(
        model.rows(
            lambda each: values if each == name else at_rows(tables.column(each), any_row), np.arange(points)
        )
    )
    at, starts = model.predictors.index(name), model.learners[0].training.encoding.starts
    terms = slice(starts[at], starts[at + 1])
    some = np.random.default_rng(plan.seed).permutation(training)[:_MOST_ROWS]
    matrix = model.matrix(model.rows(tables.column, some))
    parts = []
    for batch in np.array_split(varied, min(points, 1 + points * matrix.size // _CELLS_AT_ONCE)):
        stack = np.tile(matrix, (len(batch), 1, 1))
        stack[:, :, terms] = batch[:, None, terms]
        parts.append(model.of_matrix(stack.reshape(-1, matrix.shape[1])).reshape(len(batch), len(some), -1))
    probabilities = np.concatenate(parts)
    if prevalence is not None:
        risk = shift_risk(probabilities[..., 1], training_prevalence(plan.predictions), prevalence)
        probabilities = np.stack([1 - risk, risk], axis=-1)
    low, high = np.quantile(probabilities, _BAND, axis=1)
    deciles = np.quantile(known.values, np.arange(1, 10) / 10).tolist() if column.kind is Kind.NUMBER else ()
    return EffectCurve(values, probabilities.mean(axis=1), low, high, tuple(deciles), len(some), prevalence)


def _grid(known: Column) -> Column:
    """The commonest categories, every value of a number that has few, or else even steps."""
    distinct, counts = np.unique(known.values, return_counts=True)
    if known.has_levels or len(distinct) <= _POINTS:
        return replace(known, values=np.sort(distinct[np.argsort(-counts, kind="stable")[:_POINTS]]))
    numbers = known.values.astype(float)
    low, high = np.quantile(numbers, _RANGE)
    if low == high:
        low, high = numbers.min(), numbers.max()
    steps = np.linspace(low, high, _POINTS)
    return replace(
        known, values=steps.astype(np.int64).astype(known.values.dtype) if known.kind is Kind.DATE else steps
    )
