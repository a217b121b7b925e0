"""Estimates a logistic model: by maximum likelihood where that exists, and otherwise by Firth's method."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.axes import independent_columns, middle_values
from engine.models.linear.likelihood import Point, Problem, advance, evaluate, maximise
from engine.models.linear.separation import is_separated, margins, proves_overlap, separates
from engine.notes import FourfoldError

SUBSAMPLE_ROWS = 10_000
STEPS_TO_DECIDE = 40
# Once a pivot has shrunk this far, a Newton step is too inexact to prove anything.
TRUSTED_PIVOT = 1e-6
# Among extreme values, rounding can stop the climb early. This is within a hundredth of a standard error.
NEAR_ENOUGH = 1e-4

_NO_ESTIMATE = (
    "Logistic regression found no stable estimate. Look for predictors that are nearly the same or have "
    "extreme values, or use penalised logistic regression."
)


@dataclass(frozen=True, eq=False)
class Solution:
    problem: Problem
    point: Point
    firth: bool

    def lines(self) -> tuple[Floats, Floats]:
        return self.problem.lines(self.point.parameters)


def estimate(
    matrix: Floats, columns: Ints, truth: Ints, class_count: int, weights: Floats | None = None
) -> Solution:
    """Every class must have a row. Collinear columns are left out."""
    columns = independent_columns(matrix, columns)
    problem = Problem(matrix, columns, middle_values(matrix)[columns], truth, class_count, weights)
    overlapping = _from_subsample(problem) or _point_of_overlap(problem)
    firth = overlapping is None
    point = maximise(problem, overlapping or start(problem, firth), firth)
    if not point.shortfall < NEAR_ENOUGH:
        raise FourfoldError(_NO_ESTIMATE)
    return Solution(problem, point, firth)


def start(problem: Problem, firth: bool = False) -> Point:
    point = evaluate(problem, problem.without_slopes(), firth)
    if point is None:
        raise FourfoldError(_NO_ESTIMATE)
    return point


def _from_subsample(problem: Problem) -> Point | None:
    """If a subsample has full rank and overlaps, so does the whole, and its estimate saves most steps."""
    stride = len(problem.truth) // max(SUBSAMPLE_ROWS, len(problem.truth) // 30, 20 * problem.size)
    if stride < 3:
        return None
    matrix, truth = np.asfortranarray(problem.matrix[::stride]), problem.truth[::stride]
    if len(np.unique(truth)) < problem.class_count:
        return None
    if len(independent_columns(matrix, problem.columns)) < len(problem.columns):
        return None
    weights = None if problem.weights is None else problem.weights[::stride]
    part = Problem(matrix, problem.columns, problem.origin, truth, problem.class_count, weights)
    point = _point_of_overlap(part)
    return None if point is None else evaluate(problem, maximise(part, point, until=1e-3).parameters)


def _point_of_overlap(problem: Problem) -> Point | None:
    """A point on the way to the maximum, or None if there is no maximum.

    Newton's steps nearly always prove one or the other. The linear programme decides the rest.
    """
    point = first = start(problem)
    for _ in range(STEPS_TO_DECIDE):
        step = point.covariance @ point.gradient
        step_margins = margins(problem, step)
        if proves_overlap(step_margins):
            return point
        if separates(step_margins) or separates(margins(problem, point.parameters)):
            return None
        following = advance(problem, point, step)
        if following is None or (following.pivots < TRUSTED_PIVOT * first.pivots).any():
            break
        point = following
    return None if is_separated(problem) else point
