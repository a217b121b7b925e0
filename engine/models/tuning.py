"""Pools a measure over the inner splits, for each value of a setting."""

from collections.abc import Sequence

import numpy as np

from engine.arrays import Floats


def pooled(means: Sequence[Floats], sizes: Sequence[int]) -> tuple[Floats, Floats]:
    """The mean over all held-out rows, and its standard error from the spread between splits."""
    mean = np.average(means, axis=0, weights=sizes)
    return mean, np.std(means, axis=0) / np.sqrt(max(1, len(means) - 1))


def first_lowest(losses: Floats) -> int:
    """List the simplest model first, and it wins a tie."""
    return int(np.argmax(losses <= losses.min() + 1e-12))


def plain(values: Floats) -> tuple[float, ...]:
    return tuple(np.asarray(values, float).tolist())
