"""How the score is distributed among negative and positive rows."""

import numpy as np

from engine.arrays import Floats
from engine.measures.counts import ThresholdCounts
from engine.measures.curves import Density

MOST_BARS = 16
_POINTS = 512


def density(counts: ThresholdCounts, probability: bool) -> Density:
    """Gaussian kernels, reflected at the ends of the score's range so that no area falls outside it."""
    ascending = slice(None, None, -counts.sign)
    values = counts.sign * counts.values[ascending] + 0.0
    negatives, positives = np.diff(counts.fp)[ascending], np.diff(counts.tp)[ascending]
    if len(values) <= MOST_BARS:
        return Density(values, negatives / counts.negatives, positives / counts.positives, bars=True)
    logarithmic = not probability and _long_tailed(values, negatives + positives)
    values = np.log10(values) if logarithmic else values
    grid = np.linspace(0, 1, _POINTS) if probability else np.linspace(values[0], values[-1], _POINTS)
    places = (values - grid[0]) / (grid[-1] - grid[0]) * (_POINTS - 1)
    negative, positive = (
        _smoothed(places, rows, counts.repeats) / (grid[1] - grid[0]) for rows in (negatives, positives)
    )
    return Density(10**grid if logarithmic else grid, negative, positive, False, logarithmic)


def _quantiles(values: Floats, rows: Floats, shares: list[float]) -> Floats:
    return np.asarray(values[np.searchsorted(np.cumsum(rows), np.multiply(shares, rows.sum()))])


def _long_tailed(values: Floats, rows: Floats) -> bool:
    """Whether three quarters of the rows would be squeezed into an eighth of a plain axis."""
    lower, middle, upper = _quantiles(values, rows, [0.25, 0.5, 0.75])
    squeezed = upper - values[0] < (values[-1] - values[0]) / 8
    return bool(values[0] > 0 and squeezed and values[-1] > 10 * middle and upper > lower)


def _smoothed(places: Floats, rows: Floats, repeats: int) -> Floats:
    """The density per grid step, with Silverman's bandwidth."""
    total = rows.sum()
    binned = np.bincount(np.rint(places).astype(np.intp), rows, _POINTS) / total
    steps = np.arange(_POINTS, dtype=float)
    deviation = np.sqrt(binned @ (steps - binned @ steps) ** 2)
    lower, upper = _quantiles(steps, binned, [0.25, 0.75])
    spread = min(deviation, (upper - lower) / 1.34) or deviation
    # Scores piled against an end would get a needle that flattens everything else.
    width = max(0.9 * spread * (total / repeats) ** -0.2, _POINTS / 100)
    mirrored = np.concatenate([binned, binned[-2:0:-1]])
    mirrored[[0, _POINTS - 1]] *= 2
    kernel = np.exp(-2 * (np.pi * width * np.fft.rfftfreq(len(mirrored))) ** 2)
    return np.maximum(np.fft.irfft(np.fft.rfft(mirrored) * kernel, len(mirrored))[:_POINTS], 0)
