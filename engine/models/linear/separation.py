"""Decides exactly whether the maximum-likelihood estimate exists.

It does not when the classes are separated: some direction raises the log-odds of a row's own class
against another, and lowers none (Albert and Anderson, 1984).
"""

import numpy as np

from engine.arrays import Floats
from engine.models.linear.likelihood import Problem

TOLERANCE = 1e-8
CONSTRAINTS_AT_A_TIME = 1000


def margins(problem: Problem, direction: Floats) -> Floats:
    """The log-odds of each row's own class against every class, of shape (classes, rows)."""
    log_odds = problem.log_odds(direction)
    return np.subtract(log_odds[problem.truth, np.arange(len(problem.truth))], log_odds)


def separates(margin: Floats) -> bool:
    return bool(margin.max() > 0 and margin.min() >= -TOLERANCE * margin.max())


def proves_overlap(step_margins: Floats) -> bool:
    """Takes the margins of a Newton step, from any point.

    The classes overlap if and only if positive weights make the rows' margin vectors sum to zero
    (Stiemke's lemma). The other classes' probabilities, moved linearly by the Newton step, make them sum
    to zero, and stay positive when the step changes no log-odds by 1 or more. Half of that allows for
    rounding.
    """
    return bool(np.ptp(step_margins, axis=0).max() < 0.5)


def is_separated(problem: Problem) -> bool:
    """Maximises the sum of all margins while none is negative, by linear programming.

    It constrains a subsample first and adds the rows that the answer violates. An optimum of zero under
    some of the constraints is one under all, so memory stays small however many rows there are.
    """
    from scipy.optimize import linprog

    classes = np.arange(problem.class_count)[:, None]
    total = np.zeros(problem.shape)
    for rows, design in problem.blocks():
        total += (problem.class_count * (problem.truth[rows] == classes[1:]) - 1) @ design.T
    pairs = np.flatnonzero(problem.truth != classes)
    active = pairs[:: max(1, len(pairs) // CONSTRAINTS_AT_A_TIME)]
    while True:
        other, row = np.divmod(active, len(problem.truth))
        signs = (problem.truth[row] == classes[1:]).astype(float) - (other == classes[1:])
        constraints = (signs[:, None] * problem.design(row)).reshape(problem.size, -1).T
        answer = linprog(-total.ravel(), -constraints, np.zeros(len(active)), bounds=(-1, 1))
        if -answer.fun < 1e-6:
            return False
        margin = margins(problem, answer.x).ravel()
        violated = np.setdiff1d(np.flatnonzero(margin < -TOLERANCE * margin.max()), active)
        if not len(violated):
            return True
        active = np.append(active, violated[np.argsort(margin[violated])[:CONSTRAINTS_AT_A_TIME]])
