"""Standard errors, profile intervals and joint tests of a logistic estimate."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.linear.estimation import Solution, start
from engine.models.linear.likelihood import Point, evaluate, maximise, row_gradients

PROFILE_CONVERGED = 1e-8
# While the limit is still far off, a rough maximum shows the way as well as an exact one.
PROFILE_ROUGH = 1e-3
MOST_TRIALS = 20
# No further coefficient is profiled after about this many seconds' worth of work.
PROFILE_SECONDS = 2.5


@dataclass(frozen=True)
class Profiled:
    """A contrast's limits, and the root of its penalised likelihood-ratio χ²."""

    low: float
    high: float
    root: float


def profiles(solution: Solution, contrasts: Floats, roots: Floats) -> dict[int, Profiled]:
    """By position, the profiles of Firth's estimate, with limits where the deviance's root is at `roots`.

    Where they cannot all be afforded, those that the penalty moves most come first: on the others the
    likelihood is nearly quadratic, and Wald's interval nearly the same.
    """
    problem, point, found = solution.problem, solution.point, {}
    moved = np.abs(contrasts @ point.covariance @ point.penalty_gradient)
    moved /= standard_errors(contrasts, point.covariance)
    seconds = 2e-4 + (len(problem.truth) + 2 * problem.size) * problem.size * (7e-9 + 7e-11 * problem.size)
    last_start = problem.evaluations + PROFILE_SECONDS / seconds
    for at in np.argsort(-moved, kind="stable").tolist():
        if problem.evaluations > last_start:
            break
        low, high = (_limit(solution, contrasts[at], side * roots[at]) for side in (-1, 1))
        root = _root_at_zero(solution, contrasts[at])
        if low is not None and high is not None and root is not None:
            found[at] = Profiled(low, high, root)
    return found


def standard_errors(contrasts: Floats, covariance: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", contrasts @ covariance, contrasts)))


def robust_covariance(solution: Solution, patient: Ints) -> Floats:
    """The cluster sandwich, times G / (G − 1) for G patients. `patient` counts from 0 without gaps."""
    count = int(patient.max()) + 1
    sums = np.zeros((count, solution.problem.size))
    for rows, gradients in row_gradients(solution.problem, solution.point.parameters):
        np.add.at(sums, patient[rows], gradients.T)
    spread = sums @ solution.point.covariance
    return np.multiply(spread.T @ spread, count / (count - 1))


def repeated_patients(patient: Ints | None) -> Ints | None:
    """The patients numbered from 0, or None if none has a second row."""
    if patient is None:
        return None
    distinct, numbered = np.unique(patient, return_inverse=True)
    return numbered if len(distinct) < len(patient) else None


def drop_in_deviance(solution: Solution, contrasts: Floats) -> float:
    """The likelihood-ratio χ² for slopes' contrasts being zero. Firth's keeps the full model's penalty."""
    problem, firth = solution.problem, solution.firth
    restricted = maximise(problem, start(problem, firth), firth, contrasts, until=1e-12)
    return max(0.0, 2 * (solution.point.objective - restricted.objective))


def _limit(solution: Solution, contrast: Floats, signed_root: float) -> float | None:
    """Where the signed root of the penalised profile deviance of `contrast @ parameters` has this value.

    That root is nearly straight, so Newton's method, kept within a bracket, needs few steps.
    """
    best, side, target = solution.point, math.copysign(1, signed_root), abs(signed_root)
    centre = float(contrast @ best.parameters)
    distance = target * math.sqrt(contrast @ best.covariance @ contrast)
    inside, outside, point = 0.0, math.inf, best
    for _ in range(MOST_TRIALS):
        reached = _profile(solution, point, contrast, centre + side * distance, PROFILE_ROUGH)
        if reached is not None and abs(_root(best, reached) - target) < 0.03:
            reached = maximise(solution.problem, reached, True, contrast[None], PROFILE_CONVERGED)
        proposal = math.nan
        if reached is None:
            outside = distance
        else:
            point, root = reached, _root(best, reached)
            inside, outside = (distance, outside) if root < target else (inside, distance)
            along = point.covariance @ contrast
            steepness = -side * float(along @ point.gradient / (along @ contrast))
            if steepness > 0:
                proposal = distance + (target - root) * root / steepness
                if abs(target - root) < 1e-3:
                    return centre + side * proposal
        farthest = min(outside, 3 * distance)
        distance = proposal if inside < proposal < farthest else (inside + farthest) / 2
    return None


def _root_at_zero(solution: Solution, contrast: Floats) -> float | None:
    """The root of the penalised likelihood-ratio χ² for the contrast being zero."""
    point = _profile(solution, solution.point, contrast, 0.0, PROFILE_CONVERGED)
    return None if point is None else _root(solution.point, point)


def _root(best: Point, point: Point) -> float:
    return math.sqrt(max(0.0, 2 * (best.objective - point.objective)))


def _profile(solution: Solution, near: Point, contrast: Floats, value: float, until: float) -> Point | None:
    """The penalised maximum at which the contrast has this value."""
    along = near.covariance @ contrast
    parameters = near.parameters + along * (value - contrast @ near.parameters) / (along @ contrast)
    point = evaluate(solution.problem, parameters, firth=True)
    return point and maximise(solution.problem, point, True, contrast[None], until)
