"""Ranks predictors by how strongly each alone goes with the class."""

import numpy as np

from engine.arrays import Floats, Ints
from engine.models.encoding import Encoding


def best_predictors(encoding: Encoding, matrix: Floats, truth: Ints, count: int) -> Ints:
    """Their positions, in their own order. `matrix` is centred, as `learn_encoding` gives it.

    A number scores n·η², which ranks as the analysis of variance does, and a category Pearson's χ². The
    Wilson–Hilferty cube root puts χ² of different degrees of freedom on one scale.
    """
    sizes = np.bincount(truth)
    present = np.flatnonzero(sizes)
    sums = np.array([(truth == each).astype(float) @ matrix for each in present])
    between = (sums**2 / sizes[present, None]).sum(axis=0)
    total = np.einsum("ij,ij->j", matrix, matrix)
    by_column = len(truth) * np.divide(between, total, out=np.zeros_like(total), where=total > 0)
    chi_squared = np.maximum.reduceat(by_column, encoding.starts[:-1])
    degrees = np.full(len(chi_squared), max(len(present) - 1.0, 1))
    for at, coding in encoding.special.items():
        if len(coding.levels) > 2:
            levels = slice(encoding.starts[at], encoding.starts[at + 1])
            chi_squared[at] = by_column[levels] @ (1 - encoding.centre[levels])
            degrees[at] *= len(coding.levels) - 1
    spread = 2 / (9 * degrees)
    strength = (np.cbrt(chi_squared / degrees) - 1 + spread) / np.sqrt(spread)
    return np.sort(np.argsort(-strength, kind="stable")[:count])
