"""The multinomial likelihood, plain or with Firth's penalty, and its maximum. Two classes are a special case.

Parameters are one vector: for each class after the first, an intercept and then a slope per column.
The intercept is the log-odds at `Problem.origin`.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.arrays import Floats, Ints

BLOCK_CELLS = 250_000
KEPT_CELLS = 4_000_000
# Twice the gain in log-likelihood that a further step promises; its root is the error in standard errors.
CONVERGED = 1e-16
MOST_STEPS = 1000
REMEMBERED_STEPS = 10
LONGEST_STEP = 5


@dataclass(eq=False)
class Problem:
    """`columns` of `matrix` must be independent. Rows are taken in blocks, so a big matrix is not copied.

    Columns are measured from `origin`: around the mean, one extreme value would leave all other rows so
    alike that the column could not be told from the intercept.
    `evaluations` counts the passes over the rows so far: a measure of effort that, unlike time, repeats.
    """

    matrix: Floats
    columns: Ints
    origin: Floats
    truth: Ints
    class_count: int
    weights: Floats | None = None
    evaluations: int = 0

    @property
    def shape(self) -> tuple[int, int]:
        return self.class_count - 1, len(self.columns) + 1

    @property
    def size(self) -> int:
        return self.shape[0] * self.shape[1]

    def design(self, rows: slice | Ints) -> Floats:
        """A row of ones and the columns, of shape (terms, rows)."""
        part = self.matrix[rows].T
        design = np.ones((self.shape[1], part.shape[1]))
        np.subtract(
            part if len(part) == len(self.columns) else part[self.columns], self.origin[:, None], design[1:]
        )
        return design

    def blocks(self) -> Iterator[tuple[slice, Floats]]:
        step = max(500, BLOCK_CELLS // self.size)
        for start in range(0, len(self.truth), step):
            rows = slice(start, start + step)
            yield rows, self.design(rows) if self._whole is None else self._whole[:, rows]

    @cached_property
    def _whole(self) -> Floats | None:
        return self.design(slice(None)) if len(self.truth) * self.shape[1] <= KEPT_CELLS else None

    def without_slopes(self) -> Floats:
        """The maximum when only the intercepts are free."""
        counts = np.bincount(self.truth, self.weights, self.class_count)
        parameters = np.zeros(self.shape)
        parameters[:, 0] = np.log(counts[1:] / counts[0])
        return parameters.ravel()

    def lines(self, parameters: Floats) -> tuple[Floats, Floats]:
        """Intercepts and slopes on all the matrix's columns, for every class. The first class's are zero."""
        own = parameters.reshape(self.shape)
        slopes = np.zeros((self.class_count, self.matrix.shape[1]))
        slopes[1:, self.columns] = own[:, 1:]
        return np.append(0, own[:, 0] - own[:, 1:] @ self.origin), slopes

    def log_odds(self, parameters: Floats) -> Floats:
        """Each class against the first, of shape (classes, rows)."""
        intercepts, slopes = self.lines(parameters)
        log_odds = np.zeros((self.class_count, len(self.truth)))
        log_odds[1:] = slopes[1:] @ self.matrix.T + intercepts[1:, None]
        return log_odds


@dataclass(frozen=True, eq=False)
class Point:
    """The likelihood at `parameters`. `objective` and `gradient` include Firth's penalty if it is on.

    `covariance` is the inverse of Fisher's information, and `pivots` the diagonal of its Cholesky factor.
    `penalty_gradient` is the penalty's part of `gradient`.
    """

    parameters: Floats
    log_likelihood: float
    objective: float
    gradient: Floats
    penalty_gradient: Floats
    covariance: Floats
    pivots: Floats

    @property
    def shortfall(self) -> float:
        """Twice the gain that Newton's step promises."""
        return float(self.gradient @ self.covariance @ self.gradient)


def evaluate(problem: Problem, parameters: Floats, firth: bool = False) -> Point | None:
    """None where the information is singular to working precision."""
    from scipy.linalg.lapack import dpotrf, dpotri

    problem.evaluations += 1
    lines, terms = problem.shape
    log_likelihood, gradient = 0.0, np.zeros(problem.shape)
    information = np.zeros((problem.size, problem.size))
    for rows, design in problem.blocks():
        weights = np.ones(design.shape[1]) if problem.weights is None else problem.weights[rows]
        shares, logs = _shares(parameters, design)
        observed = problem.truth[rows] == np.arange(problem.class_count)[:, None]
        log_likelihood += float((logs * observed).sum(axis=0) @ weights)
        gradient += ((observed[1:] - shares) * weights) @ design.T
        part = np.empty_like(information)
        if lines > 1:
            stacked = ((shares * np.sqrt(weights))[:, None] * design).reshape(problem.size, -1)
            part = -(stacked @ stacked.T)
        for line, share in enumerate(shares):
            scaled = design * np.sqrt(weights * share * (1 - share))
            own = slice(line * terms, (line + 1) * terms)
            part[own, own] = scaled @ scaled.T
        information += part
    factor, failed = dpotrf(information, lower=True)
    if failed or not np.isfinite(log_likelihood):
        return None
    lower = dpotri(factor, lower=True)[0]
    covariance, pivots = lower + np.tril(lower, -1).T, factor.diagonal()
    penalty = float(np.log(pivots).sum()) if firth else 0.0
    pull = _penalty_gradient(problem, parameters, covariance) if firth else np.zeros(problem.size)
    return Point(
        parameters,
        log_likelihood,
        log_likelihood + penalty,
        gradient.ravel() + pull,
        pull,
        covariance,
        pivots,
    )


def maximise(
    problem: Problem, point: Point, firth: bool = False, fixed: Floats | None = None, until: float = CONVERGED
) -> Point:
    """Climbs from `point`, keeping `fixed @ parameters` as it is there.

    Plain steps are Newton's. The information is not the whole curvature under Firth's penalty, so there
    it serves as the starting matrix of limited-memory BFGS.
    """
    history: list[tuple[Floats, Floats]] = []
    for _ in range(MOST_STEPS):
        step = _direction(point, history, fixed)
        if step @ point.gradient < until:
            break
        following = advance(problem, point, step, firth)
        if following is None:
            if not history:
                break
            history = []
            continue
        moved, change = following.parameters - point.parameters, point.gradient - following.gradient
        if firth:
            history = [*history[1 - REMEMBERED_STEPS :], (moved, change)] if moved @ change > 0 else []
        point = following
    return point


def advance(problem: Problem, point: Point, step: Floats, firth: bool = False) -> Point | None:
    """Takes the step, halved until it does not go downhill by more than rounding can explain.

    No log-odds may move by more than its own size plus `LONGEST_STEP`. A longer step can gain overall and
    yet drive a rare class's probabilities to 0, where the information vanishes and there is no way back.
    """
    reach = np.abs(problem.log_odds(step)) / (np.abs(problem.log_odds(point.parameters)) + LONGEST_STEP)
    step = step / max(1, reach.max())
    for halvings in range(30):
        trial = evaluate(problem, point.parameters + step / 2**halvings, firth)
        if trial is not None and trial.objective >= point.objective - 1e-12 * (1 + abs(point.objective)):
            return trial
    return None


def row_gradients(problem: Problem, parameters: Floats) -> Iterator[tuple[slice, Floats]]:
    """Each row's part of the plain gradient, in blocks of shape (parameters, rows)."""
    for rows, design in problem.blocks():
        observed = problem.truth[rows] == np.arange(1, problem.class_count)[:, None]
        yield rows, ((observed - _shares(parameters, design)[0])[:, None] * design).reshape(problem.size, -1)


def _shares(parameters: Floats, design: Floats) -> tuple[Floats, Floats]:
    """The probabilities of the classes after the first, and the log-probabilities of all."""
    lines = parameters.reshape(-1, len(design))
    logs = np.zeros((len(lines) + 1, design.shape[1]))
    logs[1:] = lines @ design
    logs -= logs.max(axis=0)
    odds = np.exp(logs)
    total = odds.sum(axis=0)
    return odds[1:] / total, logs - np.log(total)


def _penalty_gradient(problem: Problem, parameters: Floats, covariance: Floats) -> Floats:
    """The gradient of ½ ln|information|.

    With H the covariance of a row's log-odds and π its probabilities, the row adds
    ½ π_c (H_cc − Σ π_a H_aa − 2 (Hπ)_c + 2 π'Hπ) x to class c. For two classes that is h (½ − π) x.
    """
    lines, terms = problem.shape
    blocks = covariance.reshape(lines, terms, lines, terms)
    gradient = np.zeros(problem.shape)
    for rows, design in problem.blocks():
        shares = _shares(parameters, design)[0]
        own = np.array([np.einsum("ij,ij->j", blocks[c, :, c] @ design, design) for c in range(lines)])
        mixed = own * shares
        if lines > 1:
            spread = covariance @ (shares[:, None] * design).reshape(problem.size, -1)
            mixed = np.einsum("cij,ij->cj", spread.reshape(lines, terms, -1), design)
        each = own - 2 * mixed
        pull = shares * (each - (shares * each).sum(axis=0)) / 2
        gradient += (pull if problem.weights is None else pull * problem.weights[rows]) @ design.T
    return gradient.ravel()


def _direction(point: Point, history: list[tuple[Floats, Floats]], fixed: Floats | None) -> Floats:
    gradient, amounts = point.gradient, []
    for moved, change in reversed(history):
        amounts.append(moved @ gradient / (moved @ change))
        gradient = gradient - amounts[-1] * change
    step = point.covariance @ gradient
    if fixed is not None:
        along = point.covariance @ fixed.T
        step = step - along @ np.linalg.solve(fixed @ along, fixed @ step)
    for (moved, change), amount in zip(history, reversed(amounts), strict=True):
        step = step + (amount - change @ step / (moved @ change)) * moved
    return step
