"""Solves the elastic net along a path of strengths λ, each solution starting the next.

It minimises the mean log loss + λ ((1 − α) ‖β‖² / 2 + α ‖β‖₁), with α the lasso's share and free
intercepts. Two classes have one line of coefficients, and more have one each.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.axes import Axes

ENTERING_AT_A_TIME = 100


@dataclass(frozen=True, eq=False)
class Path:
    """Intercepts and slopes for every class, at each strength. With `axes`, the slopes are along those."""

    solutions: list[tuple[Floats, Floats]]
    axes: Axes | None = None

    def last(self) -> tuple[Floats, Floats]:
        intercepts, slopes = self.solutions[-1]
        return intercepts, self.axes.back(slopes) if self.axes else slopes

    def log_odds(self, matrix: Floats) -> Iterator[Floats]:
        matrix = self.axes.along(matrix) if self.axes else matrix
        return ((slopes @ matrix.T).T + intercepts for intercepts, slopes in self.solutions)


class ElasticNet:
    def __init__(self, matrix: Floats, truth: Ints, class_count: int, weights: Floats | None) -> None:
        self._matrix = matrix
        self._weights = np.full(len(truth), 1 / len(truth)) if weights is None else weights / weights.sum()
        self._observed = (truth == np.arange(class_count)[:, None]) * self._weights
        self._free = slice(1 if class_count == 2 else 0, None)
        shares = np.maximum(self._observed.sum(axis=1), 1e-9)
        self._first_intercepts = np.log(shares / shares[0])

    def strongest_lasso(self) -> float:
        """The λ at which the lasso keeps nothing."""
        gradient = self._loss(self._matrix, self._first_intercepts, self._no_slopes(self._matrix))[2]
        return float(np.abs(gradient).max())

    def path(self, strengths: Floats, lasso_share: float, tolerance: float) -> Path:
        if lasso_share == 0:
            axes = Axes(self._matrix)
            return Path(list(self._ridge_path(axes, strengths, tolerance)), axes)
        return Path(list(self._lasso_path(strengths, lasso_share, tolerance)))

    def _ridge_path(self, axes: Axes, strengths: Floats, tolerance: float) -> Iterator[tuple[Floats, Floats]]:
        """Ridge is the same on the principal axes, which are few and on which the loss is nearly round."""
        rotated = axes.along(self._matrix)
        intercepts, slopes = self._first_intercepts, self._no_slopes(rotated)
        for strength in strengths:
            stretch = 1 / np.sqrt(axes.squares / len(rotated) + 10 * strength)
            intercepts, slopes = self._solve(rotated, intercepts, slopes, strength, 0, stretch, tolerance)
            yield intercepts, slopes

    def _lasso_path(
        self, strengths: Floats, share: float, tolerance: float
    ) -> Iterator[tuple[Floats, Floats]]:
        """Solves on the columns in use, and lets in any other whose gradient outweighs the penalty."""
        intercepts, slopes = self._first_intercepts, self._no_slopes(self._matrix)
        pull = np.abs(self._loss(self._matrix, intercepts, slopes)[2]).max(axis=0)
        for strength in strengths:
            slopes, active, solved = slopes.copy(), np.count_nonzero(slopes, axis=0) > 0, False
            while True:
                wanting = np.flatnonzero(~active & (pull > share * strength * (1 + 1e-9)))
                if solved and not len(wanting):
                    break
                active[wanting[np.argsort(-pull[wanting])[:ENTERING_AT_A_TIME]]] = True
                intercepts, slopes[:, active] = self._solve(
                    self._matrix[:, active],
                    intercepts,
                    slopes[:, active],
                    (1 - share) * strength,
                    share * strength,
                    np.ones(active.sum()),
                    tolerance,
                )
                pull, solved = np.abs(self._loss(self._matrix, intercepts, slopes)[2]).max(axis=0), True
            yield intercepts, slopes

    def _solve(
        self,
        matrix: Floats,
        intercepts: Floats,
        slopes: Floats,
        ridge: float,
        lasso: float,
        stretch: Floats,
        tolerance: float,
    ) -> tuple[Floats, Floats]:
        """Under the lasso a slope is a positive part less a negative part, which makes the penalty smooth."""
        from scipy.optimize import Bounds, minimize

        free, lines = self._free, len(intercepts[self._free])
        signs = np.array([1.0, -1.0] if lasso else [1.0])[:, None, None]
        intercepts, slopes = intercepts.copy(), slopes.copy()

        def unpack(vector: Floats) -> None:
            intercepts[free] = vector[:lines]
            slopes[free] = (signs * vector[lines:].reshape(len(signs), lines, -1)).sum(axis=0) * stretch

        def objective(vector: Floats) -> tuple[float, Floats]:
            unpack(vector)
            loss, by_intercept, by_slope = self._loss(matrix, intercepts, slopes)
            loss += ridge * float(np.vdot(slopes, slopes)) / 2 + lasso * float(vector[lines:].sum())
            by_part = signs * (by_slope + ridge * slopes[free]) * stretch + lasso
            return loss, np.concatenate([by_intercept, by_part.ravel()])

        parts = signs * slopes[free] / stretch
        first = np.concatenate([intercepts[free], (np.maximum(parts, 0) if lasso else parts).ravel()])
        bounds = Bounds(np.where(np.arange(len(first)) < lines, -np.inf, 0), np.inf) if lasso else None
        options = {"gtol": tolerance, "ftol": tolerance**2, "maxiter": 1000}
        unpack(minimize(objective, first, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x)
        return intercepts, slopes

    def _loss(self, matrix: Floats, intercepts: Floats, slopes: Floats) -> tuple[float, Floats, Floats]:
        """The mean log loss, and its gradients in the free intercepts and slopes."""
        values = np.zeros(self._observed.shape)
        values[self._free] = slopes[self._free] @ matrix.T + intercepts[self._free, None]
        values -= values.max(axis=0)
        odds = np.exp(values)
        total = odds.sum(axis=0)
        residuals = odds[self._free] * (self._weights / total) - self._observed[self._free]
        loss = float(np.log(total) @ self._weights - np.vdot(values, self._observed))
        return loss, residuals.sum(axis=1), residuals @ matrix

    def _no_slopes(self, matrix: Floats) -> Floats:
        return np.zeros((len(self._observed), matrix.shape[1]))
