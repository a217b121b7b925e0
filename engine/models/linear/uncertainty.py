"""Standard errors, profile intervals and joint tests of a logistic estimate."""

import math

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.linear.estimation import Solution, start
from engine.models.linear.likelihood import Point, evaluate, maximise, row_gradients

PROFILE_CONVERGED = 1e-9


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


def profile_limit(solution: Solution, contrast: Floats, signed_root: float) -> float | None:
    """Where the signed root of the penalised profile deviance of `contrast @ parameters` has this value.

    That root is nearly straight, so Newton's method, kept within a bracket, needs few steps.
    """
    best, side, target = solution.point, math.copysign(1, signed_root), abs(signed_root)
    centre = float(contrast @ best.parameters)
    distance = target * math.sqrt(contrast @ best.covariance @ contrast)
    inside, outside, point = 0.0, math.inf, best
    for _ in range(40):
        reached = _profile(solution, point, contrast, centre + side * distance)
        proposal = math.nan
        if reached is None:
            outside = distance
        else:
            point, root = reached, math.sqrt(max(0, 2 * (best.objective - reached.objective)))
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


def profile_deviance_at_zero(solution: Solution, contrast: Floats) -> float | None:
    point = _profile(solution, solution.point, contrast, 0.0)
    return None if point is None else max(0.0, 2 * (solution.point.objective - point.objective))


def _profile(solution: Solution, near: Point, contrast: Floats, value: float) -> Point | None:
    """The penalised maximum at which the contrast has this value."""
    along = near.covariance @ contrast
    parameters = near.parameters + along * (value - contrast @ near.parameters) / (along @ contrast)
    point = evaluate(solution.problem, parameters, firth=True)
    return point and maximise(solution.problem, point, True, contrast[None], PROFILE_CONVERGED)
