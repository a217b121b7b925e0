"""The directions in which a matrix varies: which columns repeat others, and its principal axes."""

import numpy as np

from engine.arrays import Floats, Ints

# A direction with less than this share of the variance is rounding error.
NEGLIGIBLE = 1e-10
BLOCK_ROWS = 20_000
ROWS_FOR_MEDIAN = 200


def independent_columns(matrix: Floats, columns: Ints) -> Ints:
    """Those of `columns` that an intercept and the earlier ones do not determine. R keeps the same ones."""
    gram = np.zeros((len(columns), len(columns)))
    shift = matrix[0, columns]  # Makes a constant column exactly zero.
    total = np.zeros(len(columns))
    for start in range(0, len(matrix), BLOCK_ROWS):
        block = matrix[start : start + BLOCK_ROWS].T[columns] - shift[:, None]
        gram += block @ block.T
        total += block.sum(axis=1)
    gram -= np.outer(total, total) / len(matrix)
    factor = np.zeros_like(gram)
    for at in range(len(columns)):
        remainder = gram[at, at:] - factor[:at, at] @ factor[:at, at:]
        if remainder[0] > NEGLIGIBLE * gram[at, at] > 0:
            factor[at, at:] = remainder / np.sqrt(remainder[0])
    return columns[factor.diagonal() > 0]


class Axes:
    """The orthonormal axes that span a matrix's rows. `squares` is the sum of squares along each.

    A wide matrix's axes are kept as combinations of its rows, so 200 rows of 20,000 columns cost little.
    """

    def __init__(self, matrix: Floats) -> None:
        self._rows = matrix if matrix.shape[1] > len(matrix) else None
        squares, vectors = np.linalg.eigh(matrix.T @ matrix if self._rows is None else matrix @ matrix.T)
        kept = squares > NEGLIGIBLE * squares.max(initial=NEGLIGIBLE)
        self.squares: Floats = squares[kept]
        self._vectors: Floats = vectors[:, kept] / (1 if self._rows is None else np.sqrt(self.squares))

    def along(self, rows: Floats) -> Floats:
        """Each row's coordinates on the axes."""
        if self._rows is None:
            return (self._vectors.T @ rows.T).T
        return self._vectors * self.squares if rows is self._rows else rows @ self._rows.T @ self._vectors

    def back(self, coordinates: Floats) -> Floats:
        """The rows that have these coordinates."""
        combinations = coordinates @ self._vectors.T
        return combinations if self._rows is None else combinations @ self._rows


def middle_values(matrix: Floats) -> Floats:
    """A value near each column's median. Unlike the mean, it lies among the rows even if one is extreme."""
    sample = np.sort(matrix[:: 1 + len(matrix) // ROWS_FOR_MEDIAN], axis=0)
    return np.array(sample[len(sample) // 2])


def columns_of(matrix: Floats, columns: Ints) -> Floats:
    """Without a copy when it is all of them."""
    return matrix if len(columns) == matrix.shape[1] else matrix[:, columns]
