"""Resampling of rows, or of patients, for the measures that have no formula for their interval.

Rows that fall in one cell are interchangeable, so a resample is drawn as a count for each cell. Its cost
then depends on the number of cells and not of rows.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.measures.clustering import group_tables
from engine.measures.counts import ThresholdCounts
from engine.measures.roc import spread_cuts
from engine.measures.rules import Target, choose_cuts
from engine.measures.sample import Sample

RESAMPLES = 2000
_BATCH = 100
_MOST_CELLS = 800
_COARSE_CELLS = 128

# The rows drawn and the rows left out, each by class, resample and cell.
_Draw = Callable[[], tuple[Floats, Floats]]


@dataclass(frozen=True, eq=False)
class RepeatedChoice:
    """Each resample's threshold, and the mean of how those did on the rows that were left out."""

    thresholds: Floats
    sensitivity: float | None
    specificity: float | None


def resample_matrix(
    matrix: Ints, tables: Floats | None, patients: int, seed: int, refitting: float
) -> Floats:
    """A stack of resampled matrices. `tables` gives each patient's cells, to resample by patient.

    Resamples are smaller by the factor `refitting`, which widens their spread by as much.
    """
    random, rows = np.random.default_rng(seed), int(matrix.sum())
    # Plain resampling takes an empty cell to be impossible, and gives a perfect test no interval.
    allowance = np.where(matrix.ravel() == 0, 0.5, 0.0) * (len(matrix) == 2)
    if tables is None:
        cells = matrix.ravel() + allowance * refitting
        drawn = random.multinomial(math.ceil(rows / refitting), cells / cells.sum(), RESAMPLES).astype(float)
    else:
        drawn = _times_drawn(random, len(tables), RESAMPLES, math.ceil(len(tables) / refitting)) @ tables
        drawn += random.poisson(allowance, drawn.shape) * rows / patients
    return drawn.reshape(RESAMPLES, *matrix.shape)


def _times_drawn(random: np.random.Generator, units: int, resamples: int, draws: int) -> Floats:
    drawn = random.integers(units, size=(resamples, draws)) + units * np.arange(resamples)[:, None]
    times = np.bincount(drawn.ravel(), minlength=resamples * units)
    return times.reshape(resamples, units).astype(np.float32)


def repeat_choice(
    counts: ThresholdCounts, target: Target, seed: int, sample: Sample | None = None
) -> RepeatedChoice:
    """Rows are resampled within each class. With `sample`, its units are resampled instead."""
    random = np.random.default_rng(seed)
    edges = _edges(counts, target, random)
    draw = _by_unit(counts, edges, random, sample) if sample else _by_row(counts, edges, random)
    batches = [_choose_and_test(counts, edges, target, *draw()) for _ in range(RESAMPLES // _BATCH)]
    thresholds, *called = np.concatenate(batches, axis=1)
    alarms, hits = (float(np.nanmean(shares)) if np.isfinite(shares).any() else None for shares in called)
    return RepeatedChoice(counts.sign * thresholds, hits, None if alarms is None else 1 - alarms)


def _edges(counts: ThresholdCounts, target: Target, random: np.random.Generator) -> Ints:
    """The cuts between cells: all if they are few. Else a pilot finds where the cells must be fine."""
    if len(counts.values) <= _MOST_CELLS:
        return np.arange(len(counts.values) + 1)
    coarse = spread_cuts(counts, _COARSE_CELLS)
    coarse = coarse[np.append(np.diff(coarse) > 1, True) | (coarse == 0)]
    draw = _by_row(counts, coarse, random)
    negatives, positives = _running(np.concatenate([draw()[0] for _ in range(4)], axis=1))
    chosen = choose_cuts(positives, negatives, target)
    first, last = coarse[np.clip([chosen.min() - 2, chosen.max() + 2], 0, len(coarse) - 1)]
    fine = counts.corners[(counts.corners >= first) & (counts.corners <= last)]
    return np.union1d(coarse, fine[:: len(fine) // _MOST_CELLS + 1])


def _by_row(counts: ThresholdCounts, edges: Ints, random: np.random.Generator) -> _Draw:
    sizes = np.diff([counts.fp[edges], counts.tp[edges]])

    def draw() -> tuple[Floats, Floats]:
        drawn, left_out = np.zeros((2, 2, _BATCH, sizes.shape[1]))
        for which, size in enumerate(sizes):
            cells = np.flatnonzero(size)
            rows = size[cells]
            times = random.multinomial(int(rows.sum()), rows / rows.sum(), _BATCH)
            drawn[which][:, cells] = times
            # How many of a cell's rows these draws are expected to miss: exact for a single row.
            left_out[which][:, cells] = rows * (1 - 1 / rows) ** times
        return drawn, left_out

    return draw


def _by_unit(counts: ThresholdCounts, edges: Ints, random: np.random.Generator, sample: Sample) -> _Draw:
    cells = len(edges) - 1
    cell = np.searchsorted(-counts.values[edges[:-1]], -sample.score, side="right") - 1
    tables = group_tables(sample, cell + cells * sample.positive, 2 * cells) * sample.repeats
    by_class = np.ascontiguousarray(np.rint(tables).reshape(-1, 2, cells).swapaxes(0, 1), np.float32)

    def draw() -> tuple[Floats, Floats]:
        times = _times_drawn(random, len(tables), _BATCH, len(tables))
        return (times @ by_class).astype(float), ((times == 0).astype(np.float32) @ by_class).astype(float)

    return draw


def _running(by_cell: Floats) -> Floats:
    running = np.zeros((*by_cell.shape[:-1], by_cell.shape[-1] + 1))
    np.cumsum(by_cell, axis=-1, out=running[..., 1:])
    return running


def _choose_and_test(
    counts: ThresholdCounts, edges: Ints, target: Target, drawn: Floats, left_out: Floats
) -> Floats:
    """Rows of the oriented threshold, and the shares of left-out negatives and positives that it calls."""
    negatives, positives = _running(drawn)
    chosen = choose_cuts(positives, negatives, target)
    rows = negatives + positives
    called = np.take_along_axis(rows, chosen[:, None], 1)
    # The threshold lies midway between the nearest values that were drawn.
    after_called, before_spared = edges[(rows < called).sum(axis=1)], edges[(rows <= called).sum(axis=1) - 1]
    values, last = counts.values, len(counts.values)
    lowest, highest = values[np.maximum(after_called - 1, 0)], values[np.minimum(before_spared, last - 1)]
    threshold = np.where(before_spared == last, lowest, lowest / 2 + highest / 2)
    threshold[after_called == 0] = counts.sign * counts.thresholds_of(0)
    beyond = (values[edges[:-1]] / 2 + values[edges[1:] - 1] / 2) >= threshold[:, None]
    with np.errstate(invalid="ignore"):
        shares = np.einsum("kbc,bc->kb", left_out, beyond) / left_out.sum(axis=-1)
    return np.vstack([threshold, shares])[:, (negatives[:, -1] > 0) & (positives[:, -1] > 0)]
