"""The directions in which a matrix varies: which columns repeat others, and its principal axes."""

import numpy as np

from engine.arrays import Floats, Ints

# A direction with less than this share of the variance is rounding error.
NEGLIGIBLE = 1e-10
BLOCK_ROWS = 20_000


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


def principal_axes(matrix: Floats) -> tuple[Floats, Floats]:
    """Orthonormal axes, as columns, that span the rows, and the sum of squares along each.

    It decomposes the smaller of the two cross-products, so 200 rows of 20,000 columns cost little.
    """
    wide = matrix.shape[1] > len(matrix)
    squares, vectors = np.linalg.eigh(matrix @ matrix.T if wide else matrix.T @ matrix)
    kept = squares > NEGLIGIBLE * squares.max(initial=NEGLIGIBLE)
    squares, vectors = squares[kept], vectors[:, kept]
    return (matrix.T @ (vectors / np.sqrt(squares)) if wide else vectors), squares


def columns_of(matrix: Floats, columns: Ints) -> Floats:
    """Without a copy when it is all of them."""
    return matrix if len(columns) == matrix.shape[1] else matrix[:, columns]
