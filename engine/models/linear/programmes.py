"""The two linear programmes of `logistic-lp`, each solved as its dual.

`signed` has a column for each row of data: sᵢ × (1, xᵢ), with sᵢ = +1 for a positive row and −1 otherwise.
The duals have one equality per coefficient, and the coefficients are those equalities' prices.
"""

from typing import Any

import numpy as np

from engine.arrays import Floats
from engine.notes import FourfoldError

SOLVED_AT_ONCE = 5000
ROWS_AT_A_TIME = 1000


def least_shortfall(signed: Floats, weights: Floats) -> tuple[Floats, float]:
    """Minimises Σ wᵢuᵢ subject to sᵢzᵢ ≥ 1 − uᵢ and uᵢ ≥ 0. Gives the coefficients and the objective.

    The dual maximises Σ αᵢ subject to Σ αᵢsᵢ(1, xᵢ) = 0 and 0 ≤ αᵢ ≤ wᵢ. With many rows, a subsample's
    answer shows which lie well beyond the margin (αᵢ = 0) or well short of it (αᵢ = wᵢ). Each of those two
    sets is summed into one row. That can only lower the objective, so an answer that leaves every summed
    row on its own side is exact; rows that crossed are freed and it is solved again.
    """
    count = signed.shape[1]
    if count <= max(SOLVED_AT_ONCE, 40 * len(signed)):
        return _shortfall_dual(signed, weights)
    sample = np.random.default_rng(0).permutation(count)[: count // 4]
    gap = least_shortfall(signed[:, sample], weights[sample])[0] @ signed - 1
    side = np.sign(gap)
    side[np.argsort(np.abs(gap))[: int(3 * np.sqrt(count * len(signed)))]] = 0
    while True:
        free, sums = side == 0, np.column_stack([weights * (side < 0), weights * (side > 0)])
        totals = np.maximum(sums.sum(axis=0), 1e-300)
        coefficients, objective = _shortfall_dual(
            np.hstack([signed[:, free], signed @ sums / totals]),
            np.append(weights[free], totals),
        )
        crossed = side * (coefficients @ signed - 1) < -1e-9
        if not crossed.any():
            return coefficients, objective
        side[crossed] = 0


def widest_margin(signed: Floats, bound: float) -> Floats:
    """Maximises r subject to r ≤ sᵢzᵢ ≤ bound.

    Few rows decide the answer. So it starts with a subsample and adds the rows that lie furthest outside
    the subsample's range of margins, until there are none.
    """
    active = np.arange(0, signed.shape[1], 1 + signed.shape[1] // ROWS_AT_A_TIME)
    while True:
        coefficients = _margin_dual(signed[:, active], bound)
        margins = coefficients @ signed
        below, above = margins[active].min() - margins, margins - max(bound, margins[active].max())
        worst = [
            np.argsort(-excess)[: min(ROWS_AT_A_TIME // 4, np.sum(excess > 1e-9))]
            for excess in (below, above)
        ]
        if not sum(map(len, worst)):
            return coefficients
        active = np.concatenate([active, *worst])


def _margin_dual(signed: Floats, bound: float) -> Floats:
    """Minimises bound × Σ νᵢ subject to Σ (νᵢ − μᵢ)sᵢ(1, xᵢ) = 0, Σ μᵢ = 1 and μ, ν ≥ 0."""
    terms, count = signed.shape
    equalities = np.vstack([np.hstack([-signed, signed]), np.repeat([1.0, 0.0], count)])
    answer = _solve(np.repeat([0.0, bound], count), equalities, np.append(np.zeros(terms), 1), (0, None))
    return np.array(answer.eqlin.marginals[:terms])


def _shortfall_dual(signed: Floats, weights: Floats) -> tuple[Floats, float]:
    bounds = np.column_stack([np.zeros(len(weights)), weights])
    answer = _solve(-np.ones(len(weights)), signed, np.zeros(len(signed)), bounds)
    return -answer.eqlin.marginals, max(0.0, -float(answer.fun))


def _solve(costs: Floats, equalities: Floats, sides: Floats, bounds: object) -> Any:
    from scipy.optimize import linprog

    answer = linprog(costs, A_eq=equalities, b_eq=sides, bounds=bounds, options={"presolve": False})
    if not answer.success:
        raise FourfoldError(
            "The linear programme could not be solved. Look for extreme values among the predictors."
        )
    return answer
